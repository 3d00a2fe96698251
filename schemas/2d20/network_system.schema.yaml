$schema: https://json-schema.org/draft/2020-12/schema
title: Network system
x-plural: network_systems
description: One thing that a network controls.
type: object
properties:
  breach_effects:
    title: Breach Effects
    description: What a hacker may do to it in place of a Breach.
    type: array
    items: {$ref: "rulewright:reference", x-kind: harm_effect}
