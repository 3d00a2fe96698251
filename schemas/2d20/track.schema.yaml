$schema: https://json-schema.org/draft/2020-12/schema
title: Damage track
x-plural: tracks
x-engine: true
description: >-
  The stress that one type of damage wears down, and the harm that follows. Its effects are in play
  for whoever has the track.
type: object
properties:
  damage_type:
    title: Damage type
    description: The damage that it takes.
    $ref: "rulewright:reference"
    x-kind: damage_type
  of:
    title: Belongs to
    description: >-
      What has this track. Anything without a track for a type of damage is immune to it.
    type: array
    items: {enum: [creature, vehicle, network]}
  stress:
    title: Stress
    description: The field of a sheet that gives its size.
    enum: [vigour, resolve, firewall, structure]
  harm:
    title: Harm
    description: What one harm on it is called.
    type: string
  disabled_at:
    title: Harms to disable
    description: The number of harms that puts its owner out of action.
    type: integer
    minimum: 1
  destroyed_at:
    title: Harms to destroy
    description: The number of harms that finishes its owner.
    type: integer
    minimum: 1
  vital:
    title: Puts its owner out of action
    description: Whether those limits apply to a creature or vehicle, and not only to its network.
    type: boolean
    default: true
required: [damage_type, of, stress, harm, disabled_at, destroyed_at]
