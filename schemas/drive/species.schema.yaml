$schema: https://json-schema.org/draft/2020-12/schema
title: Species
x-plural: species
x-plural-title: Species
x-engine: true
description: A playable people. Its effects apply to the tests and checks of its members.
type: object
properties:
  humanoid:
    title: Humanoid
    description: Whether the limits on a humanoid's adjustments apply.
    type: boolean
    default: true
  adjustments:
    title: Adjustments
    description: What is added to each characteristic, and to its maximum, after it is generated.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: characteristic}
    additionalProperties: {type: integer}
  dice:
    title: Dice
    description: Dice that a non-humanoid rolls for a characteristic in place of the method's.
    type: object
    propertyNames: {$ref: "rulewright:reference", x-kind: characteristic}
    additionalProperties: {$ref: "rulewright:dice"}
