$schema: https://json-schema.org/draft/2020-12/schema
title: Attribute
x-plural: attributes
description: One of the figures in a troop's profile.
type: object
properties: {}
