$schema: https://json-schema.org/draft/2020-12/schema
title: Attribute
x-plural: attributes
x-engine: true
description: An inborn ability. Its score is the target number of a test before training is added.
type: object
properties: {}
