$schema: https://json-schema.org/draft/2020-12/schema
title: Vehicle
x-plural: vehicles
x-engine: true
description: >-
  A crewed or remote machine. Extend `standard_vehicle` to have its Security and hit locations
  worked out.
type: object
properties:
  qualities:
    title: Qualities
    description: How it is built and how it moves.
    type: array
    items: {$ref: "rulewright:reference", x-kind: vehicle_quality}
  category:
    title: Category
    description: >-
      Its rank as an adversary, if it has one. This sets how many harms disable it, and whether
      several can form a mob, with one rider on each.
    $ref: "rulewright:reference"
    x-kind: adversary_category
  size:
    title: Size
    description: How big it is; a person is 1.
    type: integer
    minimum: 0
    default: 1
  cruising_speed:
    title: Cruising speed
    description: Kilometres an hour, for travel between scenes.
    type: integer
    minimum: 0
  manoeuvrability:
    title: Combat manoeuvrability
    description: Extra d20s on its crew's tests to pilot it.
    type: integer
    minimum: 0
    default: 0
  crew:
    title: Crew
    description: How many crew it needs in each role.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: crew_role}
    additionalProperties: {type: integer, minimum: 1}
  passengers:
    title: Passengers
    description: How many others it can carry.
    type: integer
    minimum: 0
    default: 0
  structure:
    title: Structure
    description: Physical stress that it can lose.
    type: integer
    minimum: 0
  firewall:
    title: Firewall
    description: Stress that its network can lose. Without one it uses its commander's.
    type: integer
    minimum: 0
  bts:
    title: BTS
    description: Shielding for the vehicle and all aboard.
    type: integer
    minimum: 0
    default: 0
  security:
    title: Security
    description: Fixed Soak against hacking, with BTS counted in.
    type: integer
    minimum: 0
    default: 0
  soak:
    title: Soak
    description: Armour at each location.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: vehicle_location}
    additionalProperties: {type: integer, minimum: 0}
  hit_locations:
    title: Hit locations
    description: Where a hit lands, by the roll of a d20.
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: vehicle_location}
    x-covers: 1..20
  impact_damage:
    title: Impact damage
    description: What it deals in a collision.
    $ref: "rulewright:dice"
  crew_cover:
    title: Cover for those aboard
    description: The cover that crew and passengers have inside it.
    $ref: "rulewright:reference"
    x-kind: cover
  weapons:
    title: Weapons
    description: What is mounted on it.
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
  equipment:
    title: Equipment
    description: Other gear that is built in.
    type: array
    items: {$ref: "rulewright:reference", x-kind: equipment}
  systems:
    title: Systems
    description: What a hacker finds on its network.
    type: array
    items: {$ref: "rulewright:reference", x-kind: network_system}
required: [structure]
