$schema: https://json-schema.org/draft/2020-12/schema
title: Standing rule
x-plural: standing_rules
description: >-
  A rule that applies to everyone at all times. A house rule that belongs to no weapon, item or condition
  is one of these.
type: object
properties: {}
