$schema: https://json-schema.org/draft/2020-12/schema
title: Cover
x-plural: covers
x-engine: true
x-plural-title: Cover
description: Something to shelter behind, which adds a roll to Soak.
type: object
properties:
  dice:
    title: Dice
    description: The combat dice that it rolls.
    type: integer
    minimum: 0
required: [dice]
