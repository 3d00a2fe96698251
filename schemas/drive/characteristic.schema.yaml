$schema: https://json-schema.org/draft/2020-12/schema
title: Characteristic
x-plural: characteristics
x-engine: true
description: One of the numbers that describe a body or a mind, and one digit of a profile.
type: object
properties:
  position:
    title: Position
    description: Its place in a profile, counted from the left.
    type: integer
    minimum: 1
  abbreviation:
    title: Abbreviation
    description: Its short name on a character sheet.
    type: string
required: [position]
