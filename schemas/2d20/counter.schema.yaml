$schema: https://json-schema.org/draft/2020-12/schema
title: Counter
x-plural: counters
x-engine: true
description: A number that effects keep for someone, with `mark` and `clear`.
type: object
properties:
  lasts:
    title: Lasts
    description: When it goes back to 0.
    enum: [attack, turn, round, scene, for_good]
    default: scene
  per_weapon:
    title: For each weapon
    description: Whether each weapon has its own count. Effects see that of the weapon in use.
    type: boolean
    default: false
