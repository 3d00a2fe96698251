$schema: https://json-schema.org/draft/2020-12/schema
title: Heat spend
x-plural: heat_spends
description: Something that the GM buys from the Heat pool.
type: object
properties:
  cost:
    title: Cost
    description: The Heat that it takes, or the least that it takes if the GM may pay more.
    type: integer
    minimum: 0
required: [cost]
