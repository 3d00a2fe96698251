$schema: https://json-schema.org/draft/2020-12/schema
title: NPC
x-plural: npcs
x-plural-title: NPCs
description: Someone whom the players may meet.
type: object
properties:
  job:
    title: Job
    description: What they do for a living.
    type: string
  wants:
    title: Wants
    description: What would win them over.
    $ref: rulewright:prose
  secret:
    title: Secret
    description: What they hide.
    $ref: rulewright:prose
  carries:
    title: Carries
    description: What they fight with.
    type: array
    items: {$ref: "rulewright:reference", x-kind: weapon}
required: [job, wants]
