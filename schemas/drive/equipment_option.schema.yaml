$schema: https://json-schema.org/draft/2020-12/schema
title: Equipment Option
x-plural: equipment_options
description: A way to fund a new character's equipment.
type: object
properties:
  credits:
    title: Credits
    description: What the character has to spend.
    type: integer
    minimum: 0
    x-engine: true
