$schema: https://json-schema.org/draft/2020-12/schema
title: Chapter
x-plural: chapters
description: A page of rules prose in the reference.
type: object
properties:
  order:
    description: Chapters are listed from the lowest number up.
    type: integer
    default: 100
  summary:
    description: One line for the table of contents.
    type: string
