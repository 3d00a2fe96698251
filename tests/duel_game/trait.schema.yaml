title: Trait
description: Something that changes a blow.
type: object
properties:
  cost: {type: integer, minimum: 0}
  needs: {type: array, items: {$ref: "rulewright:reference", x-kind: trait, x-rated: false}}
  found_on: {$ref: "rulewright:reference", x-kind: blade}
