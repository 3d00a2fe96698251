$schema: https://json-schema.org/draft/2020-12/schema
title: Roll table
x-plural: roll_tables
x-engine: true
description: A table rolled on with one d20.
type: object
properties:
  rows:
    title: Rows
    description: What each roll gives.
    type: object
    propertyNames:
      $ref: rulewright:span
    additionalProperties:
      $ref: rulewright:reference
      x-kind: [weapon, equipment, special_skill, civilian]
    x-covers: 1..20
required: [rows]
