$schema: https://json-schema.org/draft/2020-12/schema
title: Terrain difficulty
x-plural: terrain_difficulties
description: How much the ground slows each type of unit.
type: object
properties:
  movement:
    title: Movement
    description: >-
      The share of its MOV that each unit type keeps, or a model with this equipment.
    type: object
    propertyNames:
      $ref: rulewright:reference
      x-kind: [unit_type, equipment]
    additionalProperties:
      enum: [normal, half, barred]
  mechanized_deployment:
    title: Mechanized Deployment
    description: Whether troops can arrive here by Mechanized Deployment.
    type: boolean
    default: false
  combat_jump:
    title: Combat Jump
    description: Whether troops can land here.
    type: boolean
    default: false
required: [movement]
