$schema: https://json-schema.org/draft/2020-12/schema
title: Hit location
x-plural: hit_locations
x-engine: true
description: A part of a creature that an attack can strike.
type: object
properties:
  armour:
    title: Protected by armour on the
    description: Which of an armour's Soak values protects it.
    enum: [head, torso, arms, legs]
required: [armour]
