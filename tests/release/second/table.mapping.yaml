format: 1
columns:
  system.kind: profile
  hurt.dice: damage
  traits: qualities
only:
  system.kind: [Gun]
values:
  profile:
    Gun: {range: Close}
  qualities:
    Pen: Armour Piercing
    "{other}": {tags: "{other}"}
numbers:
  damage: CD
defaults:
  size: One Handed
