$schema: https://json-schema.org/draft/2020-12/schema
title: Ammunition
x-plural: ammunition
x-engine: true
description: What a weapon is loaded with, or a blade is edged with.
type: object
properties:
  qualities:
    title: Qualities
    description: What it adds to the weapon.
    type: array
    items: {$ref: "rulewright:reference", x-kind: quality}
