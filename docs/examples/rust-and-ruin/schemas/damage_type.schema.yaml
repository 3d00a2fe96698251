title: Damage type
description: What an attack hurts with. Armour protects against each type separately.
type: object
x-engine: true
