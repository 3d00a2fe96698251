$schema: https://json-schema.org/draft/2020-12/schema
title: Skill
x-plural: skills
x-engine: true
description: A field of training, rated in Expertise and Focus.
type: object
properties:
  attribute:
    title: Attribute
    description: The attribute to which Expertise in this skill is added.
    $ref: "rulewright:reference"
    x-kind: attribute
  group:
    title: Skill group
    description: The group whose ranks an adversary uses for this skill.
    $ref: "rulewright:reference"
    x-kind: skill_group
  relies_on:
    title: Relies on
    description: What its tests normally depend on, for rules such as blindness.
    type: array
    items: {enum: [sight, hearing, systems]}
required: [attribute]
