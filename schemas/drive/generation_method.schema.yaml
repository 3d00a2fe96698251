$schema: https://json-schema.org/draft/2020-12/schema
title: Generation Method
x-plural: generation_methods
x-engine: true
description: A way to find a new character's characteristics, either with points or with dice.
type: object
properties:
  points:
    title: Points
    description: The points to share out, if characteristics are bought.
    type: integer
    minimum: 0
  dice:
    title: Dice
    description: The roll for each characteristic, if they are rolled.
    $ref: rulewright:dice
  range:
    title: Range
    description: >-
      What a characteristic may be before species adjustments. Its top also limits increases.
    $ref: rulewright:span
required: [range]
