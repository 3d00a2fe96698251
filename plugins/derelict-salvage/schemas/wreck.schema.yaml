title: Wreck
x-plural: wrecks
description: A dead ship that is worth boarding.
type: object
properties:
  decks:
    title: Decks
    description: How many decks can still be entered.
    type: integer
    minimum: 1
  hazard:
    title: Hazard
    description: What a careless visitor suffers.
    $ref: rulewright:reference
    x-kind: condition
  finds:
    title: Finds
    description: What a search of one deck turns up, by a roll of 1d6.
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: [weapon, equipment]}
    x-covers: 1..6
required: [decks, finds]
