$schema: https://json-schema.org/draft/2020-12/schema
title: Career
x-plural: careers
x-engine: true
description: The work that a character did before play began.
type: object
properties:
  tables:
    title: Skill tables
    description: The tables that are open from the first term.
    type: array
    items: {$ref: "rulewright:reference", x-kind: skill_table}
    minItems: 1
required: [tables]
