$schema: https://json-schema.org/draft/2020-12/schema
title: Weapon
x-plural: weapons
x-engine: true
description: A weapon's line in the weapon chart.
# How the weapon chart writes modes. A MULTI weapon's Bursts are for Normal, special and integrated
# ammunition, not for each type in turn.
x-notations:
  - when: {ammunition: ["N/{a}/{b}", "Normal/{a}/{b}"], burst: ["{x}//{y}//{z}", "{x}/{y}/{z}"]}
    read:
      ammunition: Normal
      burst: "{x}"
      modes:
        - {name: "{a}", ammunition: "{a}", burst: "{y}"}
        - {name: "{b}", ammunition: "{b}", burst: "{y}"}
        - {name: Integrated, ammunition: "{a}+{b}", burst: "{z}", in_reaction: false}
  - when: {ammunition: "{a}/{b}", burst: "{y}//{z}"}
    read:
      ammunition: "{a}"
      burst: "{y}"
      modes:
        - {name: "{b}", ammunition: "{b}", burst: "{y}"}
        - {name: Integrated, ammunition: "{a}+{b}", burst: "{z}", in_reaction: false}
  - when: {ammunition: "{a}/{b}", burst: "{x}", templates: "{shape}/No"}
    read:
      ammunition: "{a}"
      burst: "{x}"
      templates: "{shape}"
      modes: [{name: "{b}", ammunition: "{b}", burst: "{x}", templated: false}]
# The chart does not say how a weapon attacks. One that has no ranges is not shot.
x-implies:
  - {when: {templates: [Small Teardrop, Large Teardrop]}, lacks: [ranges], read: {attack: template}}
  - {has: [templates], blank: [ranges], read: {attack: template}}
  - {has: [ph_damage], lacks: [ranges, templates], read: {close_combat: true}}
  - {when: {close_combat: true}, lacks: [ranges], read: {attack: cc}}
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
    x-headers: [Attr]
    description: What a shot with it rolls against.
    enum: [bs, ph, wip]
    default: bs
  ranges:
    title: Ranges
    x-headers: [Range, Short, Medium, Long, Maximum, Max, Short Range, Medium Range, Long Range,
      Maximum Range]
    x-values:
      '{band}"/{modifier}': "{band}: {modifier}"
      "{band}/{modifier}": "{band}: {modifier}"
      "{band} ({modifier})": "{band}: {modifier}"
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
    x-headers: [Dam, Dmg]
    x-values: {PH: {ph_damage: 0}, "PH{change}": {ph_damage: "{change}"}}
    description: What a saving roll must beat.
    type: integer
    minimum: 0
  ph_damage:
    title: Damage from PH
    description: "In place of `damage`: what is added to the wielder's PH."
    type: integer
  burst:
    title: Burst
    x-headers: [B]
    description: Dice rolled in the active turn.
    type: integer
    minimum: 1
    maximum: 20
    default: 1
  ammunition:
    title: Ammunition
    x-headers: [Ammo, Type of Ammunition]
    x-alternatives: modes
    x-values: {"E/M ({damage})": {ammunition: E/M, pulse_damage: "{damage}"}}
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
    x-values: {"No": {}}
    description: The shapes to choose from.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: template
  uses:
    title: Uses
    x-headers: [Use]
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
    x-headers: [E/M Vulnerability, E/M Vul]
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
