$schema: https://json-schema.org/draft/2020-12/schema
title: Standing rule
x-plural: standing_rules
x-plural-title: Standing rules
description: >-
  A rule that applies to every model. Its effects are always in play, unless a skill or a weapon
  suppresses it.
type: object
properties:
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  bonus:
    title: Saving bonus
    description: What it adds to a saving roll.
    type: integer
