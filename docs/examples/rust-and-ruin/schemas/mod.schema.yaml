title: Mod
description: A part that is fitted to a weapon. A weapon takes one mod in each slot.
type: object
properties:
  slot: {enum: [barrel, sight, core], description: Where it is fitted.}
required: [slot]
