$schema: https://json-schema.org/draft/2020-12/schema
title: Special skill
x-plural: special_skills
description: An ability that only some troops have, or one level of it.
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
    x-kind: special_skill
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
  shares_order:
    title: Shares an Order
    description: >-
      Whether the model acts on its controller's Order, adding none and taking no place in a group.
    type: boolean
    default: false
  attack:
    title: Attack
    description: If the skill is an attack of its own, whether it is a shot or a direct template.
    enum: [shoot, template]
    x-engine: true
  rolls_against:
    title: Rolls against
    description: What that attack rolls against; by default WIP.
    enum: [bs, ph, wip]
  ranges:
    title: Ranges
    description: The modifier to that attack at each distance, in inches.
    type: object
    propertyNames:
      $ref: rulewright:span
    additionalProperties:
      type: integer
    x-bands: touching
  damage:
    title: Damage
    description: The damage of the hits that the skill causes.
    type: integer
    minimum: 0
  fires:
    title: Ammunition
    description: What the hits of its attack carry.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: ammunition
  most_wounds:
    title: Most Wounds
    description: The most Wounds that the skill can bring its user to.
    type: integer
    minimum: 1
