$schema: https://json-schema.org/draft/2020-12/schema
title: Recovery
x-plural: recoveries
x-plural-title: Recovery
x-engine: true
description: A way to win back stress or be rid of harm.
type: object
properties:
  damage_type:
    title: Damage type
    description: The type of damage that it undoes.
    $ref: "rulewright:reference"
    x-kind: damage_type
  restores:
    title: Restores
    description: Whether it refills stress or removes harm.
    enum: [stress, harm]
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
    title: Difficulty for each harm
    description: Added for each harm of this type that the patient has.
    type: integer
    minimum: 0
    default: 0
  on_oneself:
    title: Difficulty on oneself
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
  per_momentum:
    title: For each Momentum
    description: Stress restored by each Momentum.
    type: integer
    minimum: 0
    default: 0
  takes:
    title: Takes
    description: How long it takes and how often it may be tried.
    type: string
required: [damage_type, restores, skills]
