$schema: https://json-schema.org/draft/2020-12/schema
title: Source of Morale
x-plural: morale_sources
x-plural-title: Sources of Morale
description: A way to gain Soak against mental damage.
type: object
properties:
  skills:
    title: Skills
    description: The skills that may be tested for it.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill}
  difficulty:
    title: Difficulty
    description: The difficulty of its test.
    type: integer
    minimum: 0
  soak:
    title: Soak
    description: The Morale Soak that it gives before Momentum.
    type: integer
    minimum: 0
