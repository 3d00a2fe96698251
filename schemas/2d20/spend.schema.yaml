$schema: https://json-schema.org/draft/2020-12/schema
title: Momentum spend
x-plural: spends
description: >-
  Something that Momentum buys after a successful test. Its effects run once, and read the Momentum
  paid as `spent` and the number of purchases as `bought`.
type: object
properties:
  cost:
    title: Cost
    description: The Momentum that one purchase takes.
    type: integer
    minimum: 0
  repeatable:
    title: Repeatable
    description: Whether it can be bought more than once for one test.
    type: boolean
    default: false
  most:
    title: At most
    description: The most purchases of a repeatable spend.
    type: integer
    minimum: 1
  needs:
    title: Needs
    description: It is offered only to someone who has one of these.
    type: array
    items: {$ref: "rulewright:reference", x-kind: [quality, talent, equipment, weapon, armour, condition], x-rated: false}
  attack_types:
    title: For attacks of type
    description: The attacks that it is meant for. With none listed, it suits any test.
    type: array
    items: {$ref: "rulewright:reference", x-kind: attack_type}
required: [cost]
