title: Rule
description: The numbers that every attack uses.
type: object
properties:
  critical_at: {type: integer, description: The damage that makes a hit critical.}
  locations:
    description: Where a d20 hits.
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: location}
    x-covers: 1..20
required: [critical_at, locations]
