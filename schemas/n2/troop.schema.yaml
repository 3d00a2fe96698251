$schema: https://json-schema.org/draft/2020-12/schema
title: Troop
x-plural: troops
x-engine: true
description: >-
  A model's profile, with one choice of weapons. The rulebook prints none, so packs bring their
  own.
x-phrases: {Lieutenant: {lieutenant: true}}
# Many tables have one column for both, but machines have Structure in place of Wounds.
x-notations:
  - {when: {unit_type: [REM, TAG], wounds: "{n}"}, lacks: [structure], read: {structure: "{n}"}}
type: object
properties:
  unit:
    title: Unit
    x-parent-name: true
    description: >-
      The unit whose availability it shares with other profiles. By default it is a unit by itself.
    type: string
  unit_type:
    title: Unit type
    x-headers: [Type]
    description: Its broad class.
    $ref: rulewright:reference
    x-kind: unit_type
  classification:
    title: Classification
    description: Its place in the army.
    $ref: rulewright:reference
    x-kind: troop_classification
  characteristics:
    title: Characteristics
    description: >-
      Its training, temper and back-up. A troop is Regular unless it lists Irregular.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: characteristic
  mov:
    title: MOV
    x-values: {"{first}-{second}": "{first}, {second}"}
    description: Inches covered by the first and the second Move of an Order.
    type: array
    items:
      type: integer
      minimum: 0
    minItems: 2
    maxItems: 2
  cc:
    title: CC
    description: Close Combat.
    type: integer
    minimum: 0
  bs:
    title: BS
    description: Ballistic Skill.
    type: integer
    minimum: 0
  ph:
    title: PH
    description: Physique.
    type: integer
    minimum: 0
  wip:
    title: WIP
    description: Will Power.
    type: integer
    minimum: 0
  arm:
    title: ARM
    description: Armour, added to saving rolls.
    type: integer
    minimum: 0
    default: 0
  bts:
    title: BTS
    description: Biotechnological Shield, printed as 0 or less.
    type: integer
    maximum: 0
    default: 0
  wounds:
    title: W
    description: Wounds. A troop has these or Structure.
    type: integer
    minimum: 1
    maximum: 20
  structure:
    title: STR
    description: 'Structure: the damage that a machine or a building can take.'
    type: integer
    minimum: 1
    maximum: 20
  ava:
    title: AVA
    x-values: {T: {}, Total: {}}
    description: The most models of its unit in one army. Without it there is no limit.
    type: integer
    minimum: 0
  swc:
    title: SWC
    # `+1` gives the army SWC, so it must not be read as a cost of 1.
    x-values: {"+{gain}": "-{gain}"}
    description: Support Weapons Cost. It is negative for a troop that gives its army SWC.
    type: number
    default: 0
  cost:
    title: Cost
    x-headers: [C, Points]
    description: Army points.
    type: integer
    minimum: 0
  lieutenant:
    title: Lieutenant
    description: Whether this profile leads the army.
    type: boolean
    default: false
  skills:
    title: Special skills
    description: Each at its level.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: special_skill
  equipment:
    title: Equipment
    description: Each at its level.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: equipment
  weapons:
    title: Weapons
    x-headers: [BS Weapons, CC Weapons, BSW, CCW]
    description: All that it carries.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: weapon
required: [unit_type, mov, cc, bs, ph, wip, cost]
