$schema: https://json-schema.org/draft/2020-12/schema
title: Skill
x-plural: skills
x-engine: true
description: Something learnt, held at a rank. A character without a rank in it cannot attempt it.
type: object
properties:
  free:
    title: Free
    description: Whether every character starts with it at rank 0.
    type: boolean
    default: false
  requires:
    title: Requires
    description: The values that all these characteristics must have for a skill roll to teach it.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: characteristic}
    additionalProperties: {$ref: "rulewright:span"}
  requires_one_of:
    title: Requires one of
    description: Like `requires`, but meeting one row is enough.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: characteristic}
    additionalProperties: {$ref: "rulewright:span"}
  specialties:
    title: Specialties
    description: >-
      Whether it is learnt one specialty at a time: `listed` allows only those that have a
      specialty entry, and `open` any that the player names. Leave it out for a plain skill.
    enum: [listed, open]
