$schema: https://json-schema.org/draft/2020-12/schema
title: Marker
x-plural: markers
description: A counter placed on the table.
type: object
properties: {}
