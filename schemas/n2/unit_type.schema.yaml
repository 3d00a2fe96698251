$schema: https://json-schema.org/draft/2020-12/schema
title: Unit type
x-plural: unit_types
x-engine: true
description: A broad class of troop, such as Light Infantry or Remotes.
type: object
properties:
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  stopped_by_em:
    title: Stopped by E/M
    description: Whether E/M leaves it Immobilized as well as Disabled.
    type: boolean
    default: false
