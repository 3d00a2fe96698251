$schema: https://json-schema.org/draft/2020-12/schema
title: Ammunition
x-plural: ammunition
x-engine: true
description: >-
  What a hit does. With no effects, it calls for one ARM roll and a failure costs one wound.
type: object
properties:
  wounding:
    title: Wounding
    description: >-
      Wounding types fired together share one saving roll. Each other type has a roll of its own,
      which costs no wound.
    type: boolean
    default: true
  includes:
    title: Includes
    description: Other ammunition that every hit also carries.
    type: array
    items:
      $ref: rulewright:reference
      x-kind: ammunition
  defeats_immunity:
    title: Defeats Total Immunity
    description: Whether it keeps its effects against a model with Total Immunity.
    type: boolean
    default: false
  modifier:
    title: Modifier
    description: The number that the entry's effects and text use.
    type: integer
  damage:
    title: Fixed damage
    description: The damage that the entry's effects put in place of the weapon's.
    type: integer
    minimum: 0
  special:
    title: Special
    description: False if its hits have no special effect that an immunity could cancel.
    type: boolean
    default: true
  replaces_special:
    title: Can replace special ammunition
    description: Whether a weapon that fires one special type may load this one instead.
    type: boolean
    default: false
