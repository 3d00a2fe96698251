$schema: https://json-schema.org/draft/2020-12/schema
title: Difficulty modifier
x-plural: difficulty_modifiers
description: A circumstance that makes tests harder or easier while it is in play.
type: object
properties:
  skills:
    title: Skills
    description: >-
      The skills that it affects. With none listed it affects any test that it is given to.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill}
