$schema: https://json-schema.org/draft/2020-12/schema
title: Troop classification
x-plural: troop_classifications
description: A troop's place in its army. It has no effect on play.
type: object
properties: {}
