$schema: https://json-schema.org/draft/2020-12/schema
title: Hacking action
x-plural: hacking_actions
description: Something that a Hacker can attempt.
type: object
properties:
  length:
    title: Length
    description: How much of an Order it takes.
    enum: [short_movement, short, long]
  in_reaction:
    title: In reaction
    description: Whether it can be declared as an ARO.
    type: boolean
    default: false
  successes:
    title: Successes
    description: >-
      The WIP rolls that must succeed in a row. Without it, `hack` does not roll this action.
    type: integer
    minimum: 1
    maximum: 10
    x-engine: true
  targets:
    title: Targets
    description: The unit types that it works on, if it is aimed at a model of some types 
      only.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: unit_type
  target_bts:
    title: Target's BTS
    description: The BTS of a target that is not a model.
    type: integer
    maximum: 0
  examples:
    title: Examples
    description: Typical targets, with their BTS.
    type: object
    additionalProperties:
      type: integer
      maximum: 0
  inflicts:
    title: Inflicts
    description: The state in which success leaves the target.
    $ref: rulewright:reference
    x-kind: condition
  on_critical:
    title: On a critical
    description: The state in which a critical leaves the beaten Hacker.
    $ref: rulewright:reference
    x-kind: condition
  duel:
    title: Duel
    description: Whether the target is a Hacker, who inflicts the same on winning the roll.
    type: boolean
    default: false
