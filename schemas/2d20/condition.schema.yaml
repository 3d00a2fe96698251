$schema: https://json-schema.org/draft/2020-12/schema
title: Condition
x-plural: conditions
description: >-
  A state that someone is in for a while. Its effects are in play for them, and its arguments hold
  any values that it has to remember.
type: object
properties:
  implies:
    title: Implies
    description: Conditions that its bearer also counts as having.
    type: array
    items: {$ref: "rulewright:reference", x-kind: condition}
    x-engine: true
  of:
    title: Affects only
    description: >-
      What can have it, if not everything. A rule that gives it to anything else does nothing. If a
      caller gives it to a vehicle that cannot have it, the crew has it instead.
    type: array
    items: {enum: [creature, vehicle, network]}
  stacking:
    title: Stacking
    description: >-
      What a second application does. `longest` keeps the longer duration and `extend` adds the
      durations; both keep the higher rating. `stack` adds the ratings and counts the applications.
      `replace` forgets the first. `separate` keeps a copy for each set of arguments.
    enum: [longest, extend, stack, replace, separate]
    default: longest
  counts_down:
    title: Counts down
    description: When in its bearer's turn a round of its duration is used up.
    enum: [turn_end, turn_start]
    default: turn_end
  rounds:
    title: Rounds
    description: How long it lasts if whatever applies it does not say; otherwise, until removed.
    type: integer
    minimum: 1
  incapacitates:
    title: Incapacitates
    description: >-
      Whether it takes its bearer out of a fight. A squad acts as a mob, without its leader's dice
      and skills, while the leader has it.
    type: boolean
    default: false
  clearable:
    title: Can be cleared
    description: >-
      Whether the action that clears conditions, Recover in the beta and Absterge in 2018, works on
      it.
    type: boolean
    default: true
