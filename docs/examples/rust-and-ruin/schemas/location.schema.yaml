title: Location
description: A part of the body that an attack can hit.
type: object
properties:
  order: {type: integer, description: Its place in lists.}
  injury: {$ref: "rulewright:prose", description: What a critical hit here does.}
required: [order, injury]
