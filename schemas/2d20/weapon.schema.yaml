$schema: https://json-schema.org/draft/2020-12/schema
title: Weapon
x-plural: weapons
x-engine: true
x-profile: [range, damage, burst, size, qualities]
x-phrases: {Melee: {range: Reach}, Shoot: {}, Ranged: {}, physical: {}}
description: >-
  Something to attack with. Its own effects, its size and its qualities are in play while it is in
  use.
type: object
properties:
  range:
    title: Range
    description: The range at which it is easiest to use. A melee weapon's is Reach.
    $ref: "rulewright:reference"
    x-kind: range
    x-headers: [Rng]
    x-through: range_to
  range_to:
    title: Range up to
    description: The far end of its best range, if that spans several bands.
    $ref: "rulewright:reference"
    x-kind: range
  damage:
    title: Damage
    description: Its damage before any bonus. Only a weapon that fires others has none.
    $ref: "rulewright:dice"
    x-headers: [Dmg, Dam, Damage Rating]
  burst:
    title: Burst
    description: The most Reloads that one attack can use.
    type: integer
    minimum: 0
    x-headers: [B, Rate of Fire, RoF, Fire Rate]
  size:
    title: Size
    description: How it is held.
    $ref: "rulewright:reference"
    x-kind: size
  qualities:
    title: Qualities
    description: Its special rules.
    type: array
    items: {$ref: "rulewright:reference", x-kind: quality}
    x-headers: [Damage Effects, Damage Effect, Effects, Quality, Special]
  fires:
    title: Fires
    description: >-
      The weapons that it launches, the usual one first. An attack takes its damage and more
      qualities from one of them. If the launcher has its own damage, that replaces the damage of
      the usual one.
    type: array
    items: {$ref: "rulewright:reference", x-kind: weapon}
  attack_type:
    title: Attack type
    description: The attack that it makes, if not the usual one for its range.
    $ref: "rulewright:reference"
    x-kind: attack_type
  damage_type:
    title: Damage type
    description: The damage that it deals, if not its attack type's.
    $ref: "rulewright:reference"
    x-kind: damage_type
  skill:
    title: Skill
    description: The skill that is tested, if not its attack type's.
    $ref: "rulewright:reference"
    x-kind: skill
required: [range]
if: {required: [fires]}
else: {required: [damage]}
