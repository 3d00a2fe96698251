$schema: https://json-schema.org/draft/2020-12/schema
title: Vehicle
x-plural: vehicles
description: A transport that a scenario may provide.
type: object
properties:
  ph:
    title: PH
    description: Physique, rolled to land.
    type: integer
    minimum: 0
  arm:
    title: ARM
    description: Armour, added to saving rolls.
    type: integer
    minimum: 0
    default: 0
  bts:
    title: BTS
    description: Biotechnological Shield, printed as 0 or less.
    type: integer
    maximum: 0
    default: 0
  structure:
    title: STR
    description: 'Structure: the damage that a machine or a building can take.'
    type: integer
    minimum: 1
    maximum: 20
  cargo:
    title: Cargo spaces
    description: The room that it has for passengers.
    type: integer
    minimum: 0
required: [structure]
