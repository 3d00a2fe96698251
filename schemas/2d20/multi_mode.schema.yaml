$schema: https://json-schema.org/draft/2020-12/schema
title: MULTI class
x-plural: multi_modes
x-engine: true
x-plural-title: MULTI classes
description: The ammunition that a class of MULTI weapon fires.
type: object
properties:
  primary:
    title: Primary
    description: What its primary mode fires.
    type: array
    items: {$ref: "rulewright:reference", x-kind: ammunition}
  secondary:
    title: Secondary
    description: What its secondary mode fires.
    type: array
    items: {$ref: "rulewright:reference", x-kind: ammunition}
  secondary_burst:
    title: Secondary Burst
    description: The Burst of its secondary mode, if not the weapon's own.
    type: integer
    minimum: 0
