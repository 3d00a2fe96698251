$schema: https://json-schema.org/draft/2020-12/schema
title: Adversary group
x-plural: adversary_groups
x-engine: true
description: A way for several adversaries to act, and be attacked, as one.
type: object
properties:
  led:
    title: Has a leader
    description: >-
      Whether a stronger adversary leads it, rolling their own d20s and taking damage last.
    type: boolean
    default: false
  single_out_cost:
    title: Momentum to single out
    description: What an attacker pays to hit the leader first.
    type: integer
    minimum: 0
