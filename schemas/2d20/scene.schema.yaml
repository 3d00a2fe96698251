$schema: https://json-schema.org/draft/2020-12/schema
title: Scene
x-plural: scenes
x-gm-only: true
description: An encounter that is ready to run, or one stage of a longer one.
type: object
properties:
  heat:
    title: Heat
    description: Added to the GM's pool when it starts.
    type: integer
    minimum: 0
    x-engine: true
  infinity_points:
    title: Infinity points
    description: Given to each player character when it starts.
    type: integer
    minimum: 0
    default: 0
  forces:
    title: Forces
    description: The opposition at the start.
    type: array
    items:
      title: Force
      type: object
      properties:
        name:
          title: Name
          description: What to call it at the table. No two in a scene should share one.
          type: string
        adversary:
          title: Adversary
          description: Who they are.
          $ref: "rulewright:reference"
          x-kind: adversary
        count:
          title: Count
          description: How many act together.
          type: integer
          minimum: 1
          default: 1
        vehicle:
          title: Vehicle
          description: What they ride in or on.
          $ref: "rulewright:reference"
          x-kind: vehicle
      required: [name, adversary]
    x-engine: true
  zones:
    title: Zones
    description: The kinds of place on its map.
    type: array
    items:
      title: Zone
      type: object
      properties:
        name:
          title: Name
          description: What to call it.
          type: string
        cover:
          title: Cover
          description: The cover to be had there.
          $ref: "rulewright:reference"
          x-kind: cover
        difficulty:
          title: Difficulty
          description: The difficulty of the test to move there.
          type: integer
          minimum: 0
          default: 0
        hazard:
          title: Hazard
          description: The damage for failing that test.
          $ref: "rulewright:dice"
        text:
          title: Notes
          description: Anything else about it.
          $ref: "rulewright:prose"
      required: [name]
  networks:
    title: Networks
    description: What can be hacked there, besides the forces.
    type: array
    items: {$ref: "rulewright:reference", x-kind: network}
  heat_spends:
    title: Heat spends
    description: What the GM can buy here, beyond the usual.
    type: array
    items: {$ref: "rulewright:reference", x-kind: heat_spend, x-rated: false}
  stages:
    title: Stages
    description: Its parts, in the order of play.
    type: array
    items: {$ref: "rulewright:reference", x-kind: scene}
