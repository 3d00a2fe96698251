$schema: https://json-schema.org/draft/2020-12/schema
title: Weapon
x-plural: weapons
x-engine: true
description: A weapon's line in the weapon chart.
type: object
properties:
  attack:
    title: Attack
    description: >-
      How it is usually used: shot with a roll, in close combat, as an automatic hit like a direct
      template, or never at a model.
    enum: [shoot, cc, template, none]
    default: shoot
  attribute:
    title: Attribute
    description: What a shot with it rolls against.
    enum: [bs, ph, wip]
    default: bs
  ranges:
    title: Ranges
    description: >-
      The modifier in the short, medium, long and maximum bands, in inches. Each band starts where
      the last ended, and a distance on the line counts as the nearer band.
    type: object
    propertyNames:
      $ref: rulewright:span
    additionalProperties:
      type: integer
    x-bands: touching
  damage:
    title: Damage
    description: What a saving roll must beat.
    type: integer
    minimum: 0
  ph_damage:
    title: Damage from PH
    description: "In place of `damage`: what is added to the wielder's PH."
    type: integer
  burst:
    title: Burst
    description: Dice rolled in the active turn.
    type: integer
    minimum: 1
    maximum: 20
    default: 1
  ammunition:
    title: Ammunition
    description: What it usually fires. Several types act together.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: ammunition
  modes:
    title: Other modes
    description: Other ways to fire it.
    type: array
    items:
      title: Mode
      type: object
      properties:
        name:
          title: Name
          description: What the `mode` input calls it.
          type: string
        ammunition:
          title: Ammunition
          description: What this mode fires.
          type: array
          items:
            $ref: rulewright:reference
            x-kind: ammunition
          minItems: 1
        burst:
          title: Burst
          description: Dice rolled in the active turn.
          type: integer
          minimum: 1
          maximum: 20
        templated:
          title: Uses the template
          description: Whether the weapon's template is placed in this mode.
          type: boolean
          default: true
        in_reaction:
          title: In reaction
          description: Whether this mode can be fired as an ARO.
          type: boolean
          default: true
      required: [name, ammunition, burst]
  templates:
    title: Template
    description: The shapes to choose from.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: template
  uses:
    title: Uses
    description: How many shots or charges a model carries, if they can run out.
    type: integer
    minimum: 1
  close_combat:
    title: CC
    description: Whether it can be used in close combat.
    type: boolean
    default: false
  speculative:
    title: Speculative
    description: Whether it can make a Speculative Shot.
    type: boolean
    default: false
  em_vulnerable:
    title: Vulnerable to E/M
    description: Whether a failed roll against E/M puts it out of use.
    type: boolean
    default: false
  lootable:
    title: Can be looted
    description: Whether a model with Booty may take it.
    type: boolean
    default: true
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  line_of_fire:
    title: Needs Line of Fire
    description: Whether its user must see the target.
    type: boolean
    default: true
  deployable:
    title: Deployable
    description: Whether it is placed on the table and attacks by itself, as a mine does.
    type: boolean
    default: false
  pulse_damage:
    title: E/M damage
    description: The damage of its E/M roll, if that differs from the rest.
    type: integer
    minimum: 0
