$schema: https://json-schema.org/draft/2020-12/schema
title: Character
x-plural: characters
x-engine: true
description: >-
  A player character. Extend `player_character` to have stress, Soak, damage bonuses and attack
  lines worked out.
type: object
properties:
  attributes:
    title: Attributes
    description: The score in each attribute.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: attribute}
    additionalProperties: {type: integer, minimum: 0}
  skills:
    title: Skills
    description: Ranks in each trained skill. Any other skill is untrained.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: skill}
    additionalProperties:
      title: Ranks
      type: object
      properties:
        expertise:
          title: Expertise
          description: Added to the attribute to give the target number.
          type: integer
          minimum: 0
          default: 0
        focus:
          title: Focus
          description: A d20 at or under this scores two successes.
          type: integer
          minimum: 0
          default: 0
  size:
    title: Size
    description: How big it is; a person is 1.
    type: integer
    minimum: 0
    default: 1
  vigour:
    title: Vigour
    description: Physical stress that can be lost.
    type: integer
    minimum: 0
  resolve:
    title: Resolve
    description: Mental stress that can be lost.
    type: integer
    minimum: 0
  firewall:
    title: Firewall
    description: Stress that the personal network can lose.
    type: integer
    minimum: 0
  armour:
    title: Armour
    description: What is worn. Each hit location takes the best piece that covers it.
    type: array
    items: {$ref: "rulewright:reference", x-kind: armour}
  armour_soak:
    title: Armour Soak
    description: The Soak of the worn armour, as the sheet shows it.
    type: object
    properties:
      head:
        title: Head
        description: Soak against a hit to the head.
        type: integer
        minimum: 0
        default: 0
      torso:
        title: Torso
        description: Soak against a hit to the torso.
        type: integer
        minimum: 0
        default: 0
      arms:
        title: Arms
        description: Soak against a hit to either arm.
        type: integer
        minimum: 0
        default: 0
      legs:
        title: Legs
        description: Soak against a hit to either leg.
        type: integer
        minimum: 0
        default: 0
  bts:
    title: BTS
    description: Shielding against toxins, radiation and hacking.
    type: integer
    minimum: 0
    default: 0
  morale:
    title: Morale
    description: Fixed Soak against mental damage.
    type: integer
    minimum: 0
    default: 0
  security:
    title: Security
    description: Fixed Soak against hacking, with BTS and defensive programs counted in.
    type: integer
    minimum: 0
    default: 0
  damage_bonuses:
    title: Damage bonuses
    description: Extra combat dice for each type of attack.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: attack_type}
    additionalProperties: {type: integer, minimum: 0}
  weapons:
    title: Weapons
    description: The weapons carried, the usual one first.
    type: array
    items: {$ref: "rulewright:reference", x-kind: weapon}
  loadout:
    title: Loadout
    description: The ammunition carried for each weapon. The weapon is loaded with the first.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: weapon}
    additionalProperties:
      title: Ammunition
      type: array
      items: {$ref: "rulewright:reference", x-kind: ammunition}
      minItems: 1
  techniques:
    title: Techniques
    description: The mental attacks that the sheet lists.
    type: array
    items: {$ref: "rulewright:reference", x-kind: technique}
  equipment:
    title: Equipment
    description: Other gear. Its effects are in play for whoever carries it.
    type: array
    items: {$ref: "rulewright:reference", x-kind: equipment}
  talents:
    title: Talents
    description: Special abilities whose effects are always in play.
    type: array
    items: {$ref: "rulewright:reference", x-kind: talent}
  programs:
    title: Programs
    description: The software at hand, which normally comes with a hacking device.
    type: array
    items: {$ref: "rulewright:reference", x-kind: program}
  attacks:
    title: Attacks
    description: >-
      One line for each weapon, technique and attack program, with the damage bonus added.
    type: array
    items:
      title: Attack line
      type: object
      properties:
        name:
          title: Name
          description: What the attack is made with.
          type: string
        damage:
          title: Damage
          description: Its damage in these hands.
          $ref: "rulewright:dice"
        qualities:
          title: Qualities
          description: Its qualities.
          type: array
          items: {$ref: "rulewright:reference", x-kind: quality}
      required: [name, damage]
  reloads:
    title: Reloads
    description: Reloads carried for each weapon.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: weapon}
    additionalProperties: {type: integer, minimum: 0}
  infinity_points:
    title: Infinity points
    description: How many the character has when a session starts.
    type: integer
    minimum: 0
    default: 0
required: [attributes, vigour, resolve, firewall]
