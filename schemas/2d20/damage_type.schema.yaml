$schema: https://json-schema.org/draft/2020-12/schema
title: Damage type
x-plural: damage_types
x-engine: true
description: A way of being hurt, with the Soak that resists it.
type: object
properties:
  soak:
    title: Soak
    description: >-
      The layers that resist it. `cover`, `morale_dice` and `interference` are rolled, and the rest
      are fixed.
    type: array
    items: {enum: [armour, cover, morale, morale_dice, security, bts, interference]}
  located:
    title: Rolls a hit location
    description: Whether a hit rolls for a location.
    type: boolean
    default: false
