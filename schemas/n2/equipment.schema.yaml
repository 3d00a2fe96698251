$schema: https://json-schema.org/draft/2020-12/schema
title: Equipment
x-plural: equipment
description: A device that a troop carries, or one level of it.
type: object
properties:
  levelled:
    title: Has levels
    description: Whether this only names a family, of which a model has one level.
    type: boolean
    default: false
  level_of:
    title: Level of
    description: The family of which this is a level.
    $ref: rulewright:reference
    x-kind: equipment
  level:
    title: Level
    description: Its place in that family. Of two levels that a model lists, the higher 
      counts.
    type: integer
    minimum: 0
  includes:
    title: Includes
    description: What a model gets along with this, lower levels too.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: [special_skill, equipment]
    x-engine: true
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  em_vulnerable:
    title: Vulnerable to E/M
    description: Whether a failed roll against E/M puts it out of use.
    type: boolean
    default: false
  length:
    title: Length
    description: How much of an Order it takes, unless it works by itself.
    enum: [short_movement, short, long]
  in_reaction:
    title: In reaction
    description: Whether it can be declared as an ARO.
    type: boolean
    default: false
  lootable:
    title: Can be looted
    description: Whether a model with Booty may take it.
    type: boolean
    default: true
  succeeds_on:
    title: Succeeds on
    description: The highest result of a d20 on which it works.
    type: integer
    minimum: 0
  points:
    title: Extra points
    description: What it adds to its bearer's worth, for Victory Points and a Retreat.
    type: integer
    default: 0
