$schema: https://json-schema.org/draft/2020-12/schema
title: Recovery
x-plural: recoveries
x-plural-title: Recovery
x-engine: true
description: A way to regain stress, to remove harm, or to relieve its effects.
type: object
properties:
  damage_type:
    title: Damage type
    description: The type of damage that it undoes.
    $ref: "rulewright:reference"
    x-kind: damage_type
  restores:
    title: Restores
    description: Whether it refills stress, removes harm, or works only through its effects.
    enum: [stress, harm, nothing]
  patient:
    title: Patient
    description: >-
      Who can be helped by it. With `oneself`, the patient makes the test; `vehicle` includes any
      object.
    enum: [oneself, anyone, vehicle]
    default: anyone
  skills:
    title: Skills
    description: The skills that may be tested. A character uses their best.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill}
  difficulty:
    title: Difficulty
    description: The difficulty before the patient's harms are counted.
    type: integer
    minimum: 0
    default: 1
  difficulty_per_harm:
    title: Extra difficulty for each harm
    description: Added for each harm of this type that the patient has.
    type: integer
    minimum: 0
    default: 0
  on_oneself:
    title: Extra difficulty on oneself
    description: Added when the patient makes the test.
    type: integer
    minimum: 0
    default: 0
  amount:
    title: Amount
    description: What a success restores before Momentum.
    type: integer
    minimum: 0
    default: 0
  adds_expertise:
    title: Adds Expertise
    description: Whether the tester's Expertise in the skill is added to the amount.
    type: boolean
    default: false
  adds_half:
    title: Adds half of
    description: An attribute of the patient, half of which is added to the amount, rounded down.
    $ref: "rulewright:reference"
    x-kind: attribute
  extra:
    title: Extra amount for Momentum
    description: How much more each purchase with Momentum restores.
    type: integer
    minimum: 0
    default: 0
  extra_cost:
    title: Momentum for each extra amount
    description: >-
      The price of one purchase. Without a price it costs as much as the test's difficulty.
    type: integer
    minimum: 1
  action:
    title: Action
    description: The action that it takes in an action scene.
    $ref: "rulewright:reference"
    x-kind: action
  takes:
    title: Takes
    description: How long it takes and how often it may be tried.
    type: string
required: [damage_type, restores, skills]
