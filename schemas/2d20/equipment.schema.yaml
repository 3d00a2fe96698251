$schema: https://json-schema.org/draft/2020-12/schema
title: Equipment
x-plural: equipment
description: Gear other than weapons and armour. Its effects are in play for whoever carries it.
type: object
properties:
  programs:
    title: Programs
    description: The software that it holds.
    type: array
    items: {$ref: "rulewright:reference", x-kind: program}
    x-engine: true
  firewall_bonus:
    title: Firewall bonus
    description: Added to its user's Firewall.
    type: integer
    minimum: 0
    x-engine: true
  breach_effects:
    title: Breach Effects
    description: What a hacker may do to it in place of a Breach.
    type: array
    items: {$ref: "rulewright:reference", x-kind: harm_effect}
