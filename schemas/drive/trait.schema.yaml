$schema: https://json-schema.org/draft/2020-12/schema
title: Trait
x-plural: traits
description: >-
  Anything that changes a character's tests and checks through effects, such as a tool, an implant
  or an injury. The book has none: this kind is for homebrew.
type: object
properties: {}
