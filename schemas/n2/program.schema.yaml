$schema: https://json-schema.org/draft/2020-12/schema
title: Support programme
x-plural: programs
x-plural-title: Support programmes
description: Help that an EVO Repeater gives to its army's Hackers.
type: object
properties:
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  supporters:
    title: Most supporters
    description: The most Hackers who can help.
    type: integer
    minimum: 1
