$schema: https://json-schema.org/draft/2020-12/schema
title: Die
x-plural: dice
x-engine: true
description: >-
  A die with special faces. Numbered dice such as d6 and d20 need no entry.
type: object
properties:
  faces:
    description: What each face is worth, in order.
    type: array
    items: {type: integer}
    minItems: 1
    maxItems: 1000
  effect_on:
    title: Effect on
    description: The face positions, counted from 1, that show an Effect.
    type: array
    items: {type: integer, minimum: 1}
  notations:
    description: Other ways in which people's tables write this die, for `import`.
    type: array
    items: {type: string}
required: [faces]
