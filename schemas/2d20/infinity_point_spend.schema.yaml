$schema: https://json-schema.org/draft/2020-12/schema
title: Infinity point spend
x-plural: infinity_point_spends
description: Something that a player buys with an Infinity point.
type: object
properties:
  cost:
    title: Cost
    description: The Infinity points that it takes.
    type: integer
    minimum: 0
    default: 1
