$schema: https://json-schema.org/draft/2020-12/schema
title: Size
x-plural: sizes
x-engine: true
description: How a weapon is held. Its effects are in play while such a weapon is in use.
type: object
properties: {}
