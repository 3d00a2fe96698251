$schema: https://json-schema.org/draft/2020-12/schema
title: Core numbers
x-plural: core
x-plural-title: Core numbers
x-engine: true
description: >-
  The numbers and entries that the order of play itself relies on. There is one such entry; a
  house rule patches it.
type: object
properties:
  ties:
    title: Ties
    description: >-
      Whether equal dice in a Face to Face Roll go to the higher attribute or always cancel.
    enum: [higher_attribute, cancel]
  wounds_to_die:
    title: Wounds to die
    description: How many further wounds kill a model that has just fallen Unconscious.
    type: integer
    minimum: 1
    maximum: 20
  falling_damage:
    title: Falling damage
    description: Damage for each inch fallen. The total is rounded up.
    type: number
    minimum: 0
  points_per_swc:
    title: Points for each SWC
    description: The army points that allow one point of support weapons.
    type: integer
    minimum: 1
  group_size:
    title: Group size
    description: The most models in one Combat Group.
    type: integer
    minimum: 1
  discover:
    title: Discover
    description: The common skill whose ranges apply to a Discover roll.
    $ref: rulewright:reference
    x-kind: action
  doctor:
    title: Doctor
    description: What the `doctor` procedure uses unless told otherwise.
    $ref: rulewright:reference
    x-kind: [special_skill, equipment]
  engineer:
    title: Engineer
    description: What the `engineer` procedure uses unless told otherwise.
    $ref: rulewright:reference
    x-kind: [special_skill, equipment]
  hacking_defence:
    title: Hacking defence
    description: The hacking action with which a Hacker protects another target.
    $ref: rulewright:reference
    x-kind: hacking_action
  zone_of_control:
    title: Zone of Control
    description: The radius of a model's Zone of Control, in inches.
    type: integer
    minimum: 0
    default: 8
required: [ties, wounds_to_die, falling_damage, points_per_swc, group_size, discover, doctor,
  engineer, hacking_defence]
