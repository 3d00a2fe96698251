title: Armour
x-plural: armour
description: One piece of armour. Where pieces overlap, only the best one counts.
type: object
properties:
  covers: {type: array, items: {$ref: "rulewright:reference", x-kind: location}}
  soak:
    description: How much damage of each type it stops.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: damage_type}
    additionalProperties: {type: integer, minimum: 0}
required: [covers, soak]
