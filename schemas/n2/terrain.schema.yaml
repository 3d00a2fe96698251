$schema: https://json-schema.org/draft/2020-12/schema
title: Terrain
x-plural: terrain
description: A kind of ground or weather.
type: object
properties:
  types:
    title: Types
    description: The environments to which it belongs.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: terrain_type
    minItems: 1
  difficulty:
    title: Difficulty
    description: How much it slows movement.
    $ref: rulewright:reference
    x-kind: terrain_difficulty
  visibility:
    title: Visibility
    description: How much it hides.
    $ref: rulewright:reference
    x-kind: visibility
required: [types]
