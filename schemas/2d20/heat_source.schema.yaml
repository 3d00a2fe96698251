$schema: https://json-schema.org/draft/2020-12/schema
title: Heat source
x-plural: heat_sources
description: Something that adds to the GM's Heat pool.
type: object
properties:
  adds:
    title: Heat added
    description: The Heat that it adds each time, or the least that it adds.
    type: integer
    minimum: 0
required: [adds]
