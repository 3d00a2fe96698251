$schema: https://json-schema.org/draft/2020-12/schema
title: Career Path
x-plural: career_paths
x-engine: true
description: The walk of life that a player chooses. The career within it is rolled.
type: object
properties:
  careers:
    title: Careers
    description: The career for each roll of the career dice.
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: career}
    x-covers: 1..6
  later_tables:
    title: Later tables
    description: Skill tables that all its careers may use after the first term.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill_table}
  survival:
    title: Survival
    description: The number that each learner type's survival roll must beat.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: learner_type}
    additionalProperties: {type: integer}
required: [careers, survival]
