$schema: https://json-schema.org/draft/2020-12/schema
title: Terrain type
x-plural: terrain_types
description: An environment in which troops can be trained.
type: object
properties: {}
