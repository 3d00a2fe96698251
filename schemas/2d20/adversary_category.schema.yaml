$schema: https://json-schema.org/draft/2020-12/schema
title: Adversary category
x-plural: adversary_categories
x-engine: true
description: How powerful an adversary or a network is.
type: object
properties:
  d20s:
    title: d20s
    description: The d20s rolled in a test before any are bought.
    type: integer
    minimum: 1
    default: 2
  harm_limit:
    title: Harm limit
    description: >-
      It is out of the fight at this many harms of one type. Without a limit it takes harm as a
      player character does.
    type: integer
    minimum: 1
  stress_divisor:
    title: Stress divisor
    description: Its stress is an attribute divided by this, rounded up.
    type: integer
    minimum: 1
    default: 1
  trained_stress:
    title: Training adds to stress
    description: Whether Expertise adds to its stress, as a player character's does.
    type: boolean
    default: false
  heat_cost:
    title: Heat to summon
    description: The price of one as a reinforcement.
    type: integer
    minimum: 0
  infinity_point_cost:
    title: Heat for an Infinity point
    description: What it pays for the benefit of an Infinity point, if it may.
    type: integer
    minimum: 0
  group:
    title: Group
    description: The kind of group that it forms or leads.
    $ref: "rulewright:reference"
    x-kind: adversary_group
