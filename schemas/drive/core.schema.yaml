$schema: https://json-schema.org/draft/2020-12/schema
title: Core numbers
x-plural: core
x-plural-title: Core numbers
x-engine: true
description: >-
  The numbers on which the whole game runs. A ruleset has exactly one such entry: patch it to
  change a number, or give it an effect to change every test and check.
type: object
properties:
  target:
    title: Target number
    description: What an unopposed skill check must reach.
    type: integer
  usual_difficulty:
    title: Usual difficulty
    description: The difficulty of a test or check for which none is named.
    $ref: rulewright:reference
    x-kind: difficulty
  modifiers:
    title: Characteristic modifiers
    description: What a characteristic of each value adds to a skill check.
    type: object
    propertyNames: {title: Characteristic, $ref: "rulewright:span"}
    additionalProperties: {title: Modifier, type: integer}
    minProperties: 1
  modifier_step:
    title: Modifier step
    description: Beyond the last row, the modifier rises by one for each band of this width.
    type: integer
    minimum: 1
  grades:
    title: Grades
    description: The grade of a skill check, by its total less the target number.
    type: object
    propertyNames: {title: Total less the target number, $ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: grade}
    minProperties: 1
  highest_rank:
    title: Highest rank
    description: No skill rises above this rank.
    type: integer
    minimum: 0
  lowest_characteristic:
    title: Lowest characteristic
    description: No species adjustment or setback takes a characteristic below this.
    type: integer
    minimum: 0
  usual_method:
    title: Usual generation method
    description: How characteristics are found when no method and no profile is given.
    $ref: rulewright:reference
    x-kind: generation_method
  usual_equipment:
    title: Usual equipment option
    description: Where a new character's credits come from when no option is named.
    $ref: rulewright:reference
    x-kind: equipment_option
  career_dice:
    title: Career dice
    description: Rolled on a career path to find the career.
    $ref: rulewright:dice
  skill_dice:
    title: Skill dice
    description: Rolled on a skill table.
    $ref: rulewright:dice
  skill_rerolls:
    title: Skill rerolls
    description: How often one skill roll is made again when its prerequisites are not met.
    type: integer
    minimum: 0
    maximum: 100
  rolls_per_term:
    title: Rolls in a term
    description: Skill rolls come in groups of this size, and a survival roll follows each group.
    type: integer
    minimum: 1
  survival_dice:
    title: Survival dice
    description: Must roll higher than the career path's survival number.
    $ref: rulewright:dice
  setback:
    title: Setback
    description: What a failed survival roll costs a character who lives through it.
    type: object
    properties:
      rolls:
        title: Rolls lost
        description: Skill rolls lost.
        type: integer
        minimum: 0
      points:
        title: Points lost
        description: Points lost from one characteristic.
        type: integer
        minimum: 0
      points_at_end:
        title: Points lost at the end
        description: Points lost instead when no skill roll is left to lose.
        type: integer
        minimum: 0
    required: [rolls, points, points_at_end]
required:
  - target
  - usual_difficulty
  - modifiers
  - modifier_step
  - grades
  - highest_rank
  - lowest_characteristic
  - usual_method
  - usual_equipment
  - career_dice
  - skill_dice
  - skill_rerolls
  - rolls_per_term
  - survival_dice
  - setback
