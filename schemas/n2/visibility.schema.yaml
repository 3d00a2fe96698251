$schema: https://json-schema.org/draft/2020-12/schema
title: Visibility
x-plural: visibilities
x-plural-title: Visibility
description: A zone that is hard to see through.
type: object
properties:
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
