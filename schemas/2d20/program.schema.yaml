$schema: https://json-schema.org/draft/2020-12/schema
title: Program
x-plural: programs
description: >-
  Software for a hacking device. An attack uses one that has damage as it would a weapon.
type: object
properties:
  category:
    title: Category
    description: >-
      Its family. CLAW and SWORD attack, SHIELD defends, GADGET assists and UPGRADE is custom work.
    enum: [claw, sword, shield, gadget, upgrade]
  level:
    title: Level
    description: Its rating within the family.
    type: integer
    minimum: 1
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
  security:
    title: Security
    description: Soak against hacking that it gives its user.
    type: integer
    minimum: 0
    x-engine: true
