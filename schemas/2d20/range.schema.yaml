$schema: https://json-schema.org/draft/2020-12/schema
title: Range
x-plural: ranges
x-engine: true
description: A distance, measured in zones.
type: object
properties:
  band:
    title: Band
    description: Its place among the ranges, from 0 for the nearest.
    type: integer
    minimum: 0
  attack_type:
    title: Attack type
    description: The attack made by a weapon of this range that names no other.
    $ref: "rulewright:reference"
    x-kind: attack_type
required: [band, attack_type]
