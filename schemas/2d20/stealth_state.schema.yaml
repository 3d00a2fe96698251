$schema: https://json-schema.org/draft/2020-12/schema
title: Stealth state
x-plural: stealth_states
description: How much the enemy knows of where a character is.
type: object
properties: {}
