$schema: https://json-schema.org/draft/2020-12/schema
title: Terrain
x-plural: terrain
description: Ground, a way of crossing it, or a hazard, that calls for a test.
type: object
properties:
  skills:
    title: Skills
    description: The skills that may be tested. A character uses their best.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill}
  vehicle_skill:
    title: Skill for a vehicle
    description: The skill that a vehicle's crew tests instead.
    $ref: "rulewright:reference"
    x-kind: skill
  difficulty:
    title: Difficulty
    description: The usual difficulty of the test.
    type: integer
    minimum: 0
    x-engine: true
  damage:
    title: Damage
    description: The physical damage that it can deal.
    $ref: "rulewright:dice"
  qualities:
    title: Qualities
    description: The qualities of that damage.
    type: array
    items: {$ref: "rulewright:reference", x-kind: quality}
