$schema: https://json-schema.org/draft/2020-12/schema
title: Attack type
x-plural: attack_types
x-engine: true
description: A way of attacking. Its effects are in play during such an attack.
type: object
properties:
  skill:
    title: Skill
    description: The skill that is tested.
    $ref: "rulewright:reference"
    x-kind: skill
  attribute:
    title: Damage bonus from
    description: The attribute that gives the damage bonus.
    $ref: "rulewright:reference"
    x-kind: attribute
  damage_type:
    title: Damage type
    description: The damage that it deals.
    $ref: "rulewright:reference"
    x-kind: damage_type
  range:
    title: Range if none is given
    description: The best range of a technique or program that names none.
    $ref: "rulewright:reference"
    x-kind: range
  defence_skills:
    title: Defence skills
    description: What a defender may test, if their Reaction names no skill.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill}
required: [skill, attribute, damage_type, range]
