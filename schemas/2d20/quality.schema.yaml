$schema: https://json-schema.org/draft/2020-12/schema
title: Quality
x-plural: qualities
description: A special rule of a weapon. Ratings of one quality add up, from whatever source.
type: object
properties: {}
