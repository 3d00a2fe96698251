$schema: https://json-schema.org/draft/2020-12/schema
title: Crew role
x-plural: crew_roles
description: A job aboard a vehicle. Actions name the roles that may take them.
type: object
properties:
  skill:
    title: Skill
    description: The skill that the role normally tests.
    $ref: "rulewright:reference"
    x-kind: skill
