$schema: https://json-schema.org/draft/2020-12/schema
title: Characteristic
x-plural: characteristics
description: A troop's training, temper or memory back-up.
type: object
properties:
  group:
    title: Group
    description: A troop has at most one characteristic from each group.
    enum: [instruction, fury, backup]
required: [group]
