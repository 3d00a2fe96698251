$schema: https://json-schema.org/draft/2020-12/schema
title: Grade
x-plural: grades
x-engine: true
description: How well or badly a skill check went. The core numbers give each grade's margin.
type: object
properties:
  succeeds:
    title: Succeeds
    description: Whether a check with this grade is a success.
    type: boolean
  order:
    title: Order
    description: Grades are listed from the lowest number up, worst first.
    type: integer
    default: 100
required: [succeeds]
