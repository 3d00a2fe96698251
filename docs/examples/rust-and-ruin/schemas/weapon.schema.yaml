title: Weapon
type: object
properties:
  damage: {$ref: "rulewright:dice", description: Its scrap dice.}
  type: {$ref: "rulewright:reference", x-kind: damage_type}
  traits: {type: array, items: {$ref: "rulewright:reference", x-kind: trait}}
  slots: {type: array, items: {enum: [barrel, sight, core]}, description: Where it takes mods.}
required: [damage, type]
