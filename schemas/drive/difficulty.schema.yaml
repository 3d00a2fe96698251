$schema: https://json-schema.org/draft/2020-12/schema
title: Difficulty
x-plural: difficulties
x-engine: true
description: How hard a task is. It decides which dice are rolled.
type: object
properties:
  test_dice:
    title: Characteristic test
    description: The dice of a characteristic test, where low is good.
    $ref: rulewright:dice
  check_dice:
    title: Skill check
    description: The dice of a skill check, where high is good.
    $ref: rulewright:dice
  order:
    title: Order
    description: Difficulties are listed from the lowest number up, easiest first.
    type: integer
    default: 100
required: [test_dice, check_dice]
