title: Blade
description: What a duellist strikes with.
x-engine: true
x-profile: [weight, grip]
type: object
properties:
  dice: {$ref: "rulewright:dice", description: What it rolls.}
  traits: {type: array, items: {$ref: "rulewright:reference", x-kind: trait}}
  weight: {type: number, exclusiveMinimum: 0}
  grip: {enum: [one hand, two hands]}
  class: {type: string}
  price: {anyOf: [{type: integer}, {$ref: "rulewright:reference", x-kind: blade}, {type: string}]}
  size:
    type: object
    properties:
      length: {type: integer}
      width: {type: integer, default: 1}
    required: [length]
  skill:
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: trait}
    additionalProperties: {type: integer}
  luck:
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {type: integer}
    x-covers: 1..6
  moves:
    type: array
    items:
      title: Move
      type: object
      properties:
        label: {type: string}
        power: {type: integer}
        says: {$ref: "rulewright:prose"}
      required: [label]
required: [dice]
