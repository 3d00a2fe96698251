$schema: https://json-schema.org/draft/2020-12/schema
title: Action
x-plural: actions
description: Something done on one's turn, or in reaction to another's.
type: object
properties:
  type:
    title: Type
    description: How much of a turn it takes.
    enum: [free, minor, standard, reaction]
  noise:
    title: Noise
    description: What it does to stealth. With `varies`, the GM decides.
    enum: [silent, sneak, noisy, varies]
  crew_roles:
    title: Crew roles
    description: For a vehicle's action, who aboard may take it.
    type: array
    items: {$ref: "rulewright:reference", x-kind: crew_role}
  skills:
    title: Skills
    description: The skills that may be tested for it. A character uses their best.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill}
  difficulty:
    title: Difficulty
    description: The difficulty of its test before modifiers, if it has one.
    type: integer
    minimum: 0
    x-engine: true
  uses_weapon:
    title: Uses a weapon
    description: For a defence, whether the qualities of the defender's weapon are in play.
    type: boolean
    default: false
  uses_impact:
    title: Uses impact damage
    description: For an attack, whether it deals a vehicle's impact damage in place of a weapon's.
    type: boolean
    default: false
  attack_type:
    title: Attack type
    description: The type of attack that it makes.
    $ref: "rulewright:reference"
    x-kind: attack_type
    x-engine: true
  defends_against:
    title: Defends against
    description: The types of attack that it turns into a face-to-face test.
    type: array
    items: {$ref: "rulewright:reference", x-kind: attack_type}
    x-engine: true
required: [type]
