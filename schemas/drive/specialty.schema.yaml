$schema: https://json-schema.org/draft/2020-12/schema
title: Specialty
x-plural: specialties
x-engine: true
description: One branch of a skill, with a rank of its own. Name it as `Skill (Branch)`.
type: object
properties:
  skill:
    title: Skill
    description: The skill of which it is a branch.
    $ref: rulewright:reference
    x-kind: skill
required: [skill]
