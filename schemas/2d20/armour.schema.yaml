$schema: https://json-schema.org/draft/2020-12/schema
title: Armour
x-plural: armours
x-engine: true
x-plural-title: Armour
description: >-
  Worn protection. Each hit location takes the best piece that covers it, and its effects are in
  play for the wearer.
type: object
properties:
  head:
    title: Head
    description: Soak against a hit to the head.
    type: integer
    minimum: 0
    default: 0
  torso:
    title: Torso
    description: Soak against a hit to the torso.
    type: integer
    minimum: 0
    default: 0
  arms:
    title: Arms
    description: Soak against a hit to either arm.
    type: integer
    minimum: 0
    default: 0
  legs:
    title: Legs
    description: Soak against a hit to either leg.
    type: integer
    minimum: 0
    default: 0
  bts:
    title: BTS
    description: Shielding against toxins, radiation and hacking.
    type: integer
    minimum: 0
    default: 0
  powered:
    title: Powered
    description: Whether it is powered armour.
    type: boolean
    default: false
