$schema: https://json-schema.org/draft/2020-12/schema
title: Army state
x-plural: army_states
description: A crisis that affects a whole army.
type: object
properties: {}
