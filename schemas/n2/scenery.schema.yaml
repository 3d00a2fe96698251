$schema: https://json-schema.org/draft/2020-12/schema
title: Scenery
x-plural: scenery
description: Part of a building that can be attacked.
type: object
properties:
  arm:
    title: ARM
    description: Armour, added to saving rolls.
    type: integer
    minimum: 0
    default: 0
  structure:
    title: STR
    description: 'Structure: the damage that a machine or a building can take.'
    type: integer
    minimum: 1
    maximum: 20
required: [structure]
