$schema: https://json-schema.org/draft/2020-12/schema
title: Learner Type
x-plural: learner_types
x-engine: true
description: >-
  How a character learns. The type whose characteristics have the highest total applies, and that
  total is the number of skill rolls. The type with no characteristics applies on a tie.
type: object
properties:
  characteristics:
    title: Characteristics
    description: The characteristics that are added up.
    type: array
    items: {$ref: "rulewright:reference", x-kind: characteristic}
  quota:
    title: Quota
    description: The share of the rolls, rounded up, that must be on tables of this type.
    type: number
    minimum: 0
    maximum: 1
    default: 0
  bonus_rolls:
    title: Bonus rolls
    description: Skill rolls on top of the total.
    type: integer
    minimum: 0
    default: 0
