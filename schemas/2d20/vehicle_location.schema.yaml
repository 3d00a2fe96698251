$schema: https://json-schema.org/draft/2020-12/schema
title: Vehicle hit location
x-plural: vehicle_locations
x-engine: true
description: A part of a vehicle that an attack can hit.
type: object
properties:
  strikes:
    title: Strikes
    description: What takes the damage.
    enum: [vehicle, crew, weapon]
    default: vehicle
  otherwise_hits:
    title: Otherwise hits
    description: Where the hit goes if the vehicle has no such part.
    $ref: "rulewright:reference"
    x-kind: vehicle_location
