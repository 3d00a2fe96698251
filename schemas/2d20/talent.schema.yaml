$schema: https://json-schema.org/draft/2020-12/schema
title: Talent
x-plural: talents
description: A special ability whose effects are in play for whoever has it.
type: object
properties: {}
