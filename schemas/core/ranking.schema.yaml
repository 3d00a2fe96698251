$schema: https://json-schema.org/draft/2020-12/schema
title: Ranking
x-plural: rankings
x-gm-only: true
description: >-
  Standard situations in which `rulewright balance` compares entries with each other.
type: object
properties:
  procedure:
    description: The procedure whose odds are worked out.
    type: string
  compares:
    description: The input that takes each entry in turn.
    type: string
  measure:
    description: >-
      The output whose mean is compared, or `OUTPUT=VALUE,VALUE` for the chance of those values.
    type: string
  better:
    description: Which way the measure favours an entry.
    enum: [higher, lower]
    default: higher
  given:
    description: Inputs that all the situations share. A sweep assumes them too.
    $ref: "#/$defs/inputs"
  situations:
    description: Each situation's name and further inputs.
    type: object
    additionalProperties: {$ref: "#/$defs/inputs"}
    minProperties: 1
  order:
    description: Rankings are shown from the lowest number up, and a sweep uses the first that fits.
    type: integer
    default: 100
required: [procedure, compares, measure, situations]
$defs:
  inputs:
    type: object
    additionalProperties:
      anyOf: [{type: integer}, {type: number}, {type: boolean}, {type: string}]
