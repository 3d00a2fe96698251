$schema: https://json-schema.org/draft/2020-12/schema
title: Difficulty
x-plural: difficulties
x-engine: true
description: A named level of difficulty.
type: object
properties:
  successes:
    title: Successes
    description: How many successes a test needs.
    type: integer
    minimum: 0
required: [successes]
