$schema: https://json-schema.org/draft/2020-12/schema
title: Technique
x-plural: techniques
description: A way to attack someone's nerve. An attack uses it as it would a weapon.
type: object
properties:
  attack_type:
    title: Attack type
    description: >-
      The type of attack, which supplies the skill, the damage type and the damage bonus.
    $ref: "rulewright:reference"
    x-kind: attack_type
  skill:
    title: Skill
    description: The skill tested, if not the attack type's.
    $ref: "rulewright:reference"
    x-kind: skill
  range:
    title: Range
    description: The range at which it is easiest to use.
    $ref: "rulewright:reference"
    x-kind: range
  max_range:
    title: Greatest range
    description: It cannot be used from further away than this.
    $ref: "rulewright:reference"
    x-kind: range
  damage:
    title: Damage
    description: Its damage before any bonus.
    $ref: "rulewright:dice"
    x-engine: true
  qualities:
    title: Qualities
    description: Qualities that its attacks have.
    type: array
    items: {$ref: "rulewright:reference", x-kind: quality}
  uses_weapon:
    title: Uses a weapon
    description: >-
      Whether its damage and Burst, and its range if it has none, come from a weapon in hand.
    type: boolean
    x-engine: true
required: [attack_type]
