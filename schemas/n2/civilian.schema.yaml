$schema: https://json-schema.org/draft/2020-12/schema
title: Civilian
x-plural: civilians
description: A non-combatant whom troops can lead.
type: object
properties:
  modifier:
    title: Modifier
    description: Added to the WIP roll to take the civilian along.
    type: integer
required: [modifier]
