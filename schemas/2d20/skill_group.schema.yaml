$schema: https://json-schema.org/draft/2020-12/schema
title: Skill group
x-plural: skill_groups
x-engine: true
description: >-
  Several skills in which an adversary has one pair of ranks. Each skill names its group.
type: object
properties: {}
