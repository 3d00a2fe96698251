$schema: https://json-schema.org/draft/2020-12/schema
title: Army list
x-plural: armies
x-plural-title: Army lists
x-engine: true
description: >-
  Troops chosen for a battle. Write `extends army_list` to have its totals and Orders worked out.
type: object
properties:
  points:
    title: Points
    description: The size of the battle, in army points.
    type: integer
    minimum: 1
  groups:
    title: Combat Groups
    description: For each group, how many models of each troop.
    type: array
    items:
      type: object
      propertyNames:
        $ref: rulewright:reference
        x-kind: troop
      additionalProperties:
        type: integer
        minimum: 1
    minItems: 1
  cost:
    title: Cost
    description: The points spent.
    type: integer
    minimum: 0
  swc:
    title: SWC
    description: The Support Weapons Cost spent, less any that its troops give.
    type: number
  regular_orders:
    title: Regular Orders
    description: The Orders Reserve with every model on the table. One number for each 
      group.
    type: array
    items:
      type: integer
      minimum: 0
  irregular_orders:
    title: Irregular Orders
    description: Orders that only their owners can spend. One number for each group.
    type: array
    items:
      type: integer
      minimum: 0
  impetuous_orders:
    title: Impetuous Orders
    description: Free Orders that Impetuous models must spend. One number for each group.
    type: array
    items:
      type: integer
      minimum: 0
  worth:
    title: Worth
    description: Its cost and any Baggage, against which losses are measured for a Retreat.
    type: integer
    minimum: 0
required: [points, groups]
