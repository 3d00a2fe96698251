$schema: https://json-schema.org/draft/2020-12/schema
title: State
x-plural: conditions
x-plural-title: States
description: Something that has happened to a model, or a way in which it is deployed.
type: object
properties:
  marker:
    title: Marker
    description: The counter that shows it.
    $ref: rulewright:reference
    x-kind: marker
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  out_of_wounds:
    title: Out of Wounds
    description: Whether a model in this state has lost all its Wounds or Structure.
    type: boolean
    default: false
    x-engine: true
