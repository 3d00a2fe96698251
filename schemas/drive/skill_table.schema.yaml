$schema: https://json-schema.org/draft/2020-12/schema
title: Skill Table
x-plural: skill_tables
x-engine: true
description: What a new character may learn from one skill roll.
type: object
properties:
  learning:
    title: Learning
    description: The learner type towards whose quota a roll on it counts.
    $ref: rulewright:reference
    x-kind: learner_type
  results:
    title: Results
    description: What each roll of the skill dice gives.
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: [skill, specialty, increase]}
    x-covers: 2..12
required: [learning, results]
