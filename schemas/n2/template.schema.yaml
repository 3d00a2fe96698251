$schema: https://json-schema.org/draft/2020-12/schema
title: Template
x-plural: templates
description: A shape laid on the table to show whom an attack reaches.
type: object
properties: {}
