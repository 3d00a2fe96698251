$schema: https://json-schema.org/draft/2020-12/schema
title: Common skill
x-plural: actions
x-plural-title: Common skills
description: Something that any model can spend an Order on.
type: object
properties:
  length:
    title: Length
    description: How much of an Order it takes.
    enum: [short_movement, short, long]
  in_reaction:
    title: In reaction
    description: Whether it can be declared as an ARO.
    type: boolean
    default: false
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  common_target:
    title: Common target
    description: Whether all models of a Coordinated Order must aim it at one target.
    type: boolean
    default: false
  ranges:
    title: Ranges
    description: >-
      The modifier at each distance, in inches. Each band starts where the last ended, and a distance
      on the line counts as the nearer band.
    type: object
    propertyNames:
      $ref: rulewright:span
    additionalProperties:
      type: integer
    x-bands: touching
    x-engine: true
