$schema: https://json-schema.org/draft/2020-12/schema
title: Harm effect
x-plural: harm_effects
description: An effect that an attacker may choose when they cause a harm.
type: object
properties:
  damage_type:
    title: Damage type
    description: The type of damage whose harm can cause it.
    $ref: "rulewright:reference"
    x-kind: damage_type
  replaces_harm:
    title: Replaces the harm
    description: Whether it happens in place of one harm, and not as well.
    type: boolean
    x-engine: true
required: [damage_type]
