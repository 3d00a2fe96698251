$schema: https://json-schema.org/draft/2020-12/schema
title: Vehicle quality
x-plural: vehicle_qualities
description: A trait of a vehicle. Its effects are in play for the vehicle and its crew.
type: object
properties:
  hit_locations:
    title: Hit locations
    description: The table that a vehicle with this quality uses, by the roll of a d20.
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: vehicle_location}
    x-covers: 1..20
    x-engine: true
