$schema: https://json-schema.org/draft/2020-12/schema
title: Character
x-plural: characters
x-engine: true
description: A finished character, who can be named in any test or check.
type: object
properties:
  profile:
    title: Profile
    description: >-
      The characteristics in order, one hexadecimal digit each, with a larger value in brackets:
      `"76A5877"`, `"(12)6A5877"`.
    type: string
  species:
    title: Species
    description: The character's people. The profile already includes its adjustments.
    $ref: rulewright:reference
    x-kind: species
  career:
    title: Career
    description: What the character did before play.
    $ref: rulewright:reference
    x-kind: career
  skills:
    title: Skills
    description: The rank of each skill or specialty. Free skills that are left out are at rank 0.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: [skill, specialty]}
    additionalProperties: {type: integer, minimum: 0}
  traits:
    title: Traits
    description: Traits that apply to all the character's tests and checks.
    type: array
    items: {$ref: "rulewright:reference", x-kind: trait}
required: [profile]
