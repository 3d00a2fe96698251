title: Trait
description: A special rule of a weapon.
type: object
