$schema: https://json-schema.org/draft/2020-12/schema
title: Link bonus
x-plural: link_bonuses
x-engine: true
description: >-
  What a Linked Team of some size gains. Larger teams keep the bonuses of smaller ones.
type: object
properties:
  members:
    title: Members
    description: The smallest team that has it, leader included.
    type: integer
    minimum: 2
  includes:
    title: Includes
    description: Skills that the team gains.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: [special_skill, equipment]
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
required: [members]
