$schema: https://json-schema.org/draft/2020-12/schema
title: Increase
x-plural: increases
x-engine: true
description: A result on a skill table that raises a characteristic.
type: object
properties:
  characteristic:
    title: Characteristic
    description: What rises.
    $ref: rulewright:reference
    x-kind: characteristic
  points:
    title: Points
    description: How far it rises.
    type: integer
    minimum: 1
required: [characteristic, points]
