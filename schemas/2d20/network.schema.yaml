$schema: https://json-schema.org/draft/2020-12/schema
title: Network
x-plural: networks
x-engine: true
description: A computer network that belongs to a place or a thing, and can be hacked.
type: object
properties:
  category:
    title: Category
    description: Its rank, which sets how many Breaches bring it down.
    $ref: "rulewright:reference"
    x-kind: adversary_category
  firewall:
    title: Firewall
    description: Stress that it can lose.
    type: integer
    minimum: 0
  security:
    title: Security
    description: Fixed Soak against hacking.
    type: integer
    minimum: 0
    default: 0
  systems:
    title: Systems
    description: What it controls.
    type: array
    items: {$ref: "rulewright:reference", x-kind: network_system}
required: [category, firewall]
