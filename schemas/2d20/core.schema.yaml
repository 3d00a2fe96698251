$schema: https://json-schema.org/draft/2020-12/schema
title: Core numbers
x-plural: core
x-engine: true
x-plural-title: Core numbers
description: >-
  The numbers and tables that the order of play needs. A game has one such entry, which a house rule
  changes with `patch core numbers`.
type: object
properties:
  test_dice:
    title: Test dice
    description: What a skill test rolls before any dice are added.
    $ref: "rulewright:dice"
  combat_die:
    title: Combat die
    description: The die that is rolled for Soak.
    $ref: "rulewright:reference"
    x-kind: die
  complication_range:
    title: Complication range
    description: How many of the test die's highest faces cause a Complication.
    type: integer
    minimum: 0
  untrained_range:
    title: Extra Complication range if untrained
    description: Added to the Complication range of a skill in which one has no ranks.
    type: integer
    minimum: 0
  face_to_face_difficulty:
    title: Face-to-face difficulty
    description: >-
      What each side of a face-to-face test rolls against. Any more becomes the other side's bonus
      Momentum.
    type: integer
    minimum: 0
  harm_threshold:
    title: Harm threshold
    description: The damage, after Soak, that causes a harm.
    type: integer
    minimum: 1
  damage_type:
    title: Usual damage type
    description: The type of damage that names no other.
    $ref: "rulewright:reference"
    x-kind: damage_type
  splash_divisor:
    title: Damage divisor for extra hits
    description: >-
      An extra hit location or a secondary target takes the attack's damage divided by this, rounded
      down.
    type: integer
    minimum: 1
  cover_wears_at:
    title: Damage that wears down cover
    description: Cover loses a die when an attack's damage exceeds the cover roll by this much.
    type: integer
    minimum: 1
  hit_locations:
    title: Hit locations
    description: Where a creature is hit, by a roll of the test die.
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {$ref: "rulewright:reference", x-kind: hit_location}
    x-covers: 1..20
  damage_bonus:
    title: Damage bonus
    description: Extra combat dice, by the score in an attack type's attribute.
    type: object
    propertyNames: {title: Attribute, $ref: "rulewright:span"}
    additionalProperties: {title: Extra combat dice, type: integer, minimum: 0}
  momentum_pool:
    title: Size of the Momentum pool
    description: The most Momentum that the group can save.
    type: integer
    minimum: 0
  banking_cost:
    title: Cost of saving Momentum
    description: The Momentum lost when a character saves the rest to the group's pool.
    type: integer
    minimum: 0
  banking_after_drawing:
    title: Saving after drawing
    description: Whether a character can save Momentum in a turn in which the group's pool was drawn on.
    type: boolean
    default: false
  extra_d20_limit:
    title: Limit on extra d20s
    description: The most extra d20s that can be bought for one test.
    type: integer
    minimum: 0
    default: 3
  momentum_decay:
    title: Momentum lost each round
    description: The Momentum that the group's pool loses at the end of a round.
    type: integer
    minimum: 0
  starting_infinity_points:
    title: Infinity points at the start
    description: How many Infinity points a player character has when a session starts.
    type: integer
    minimum: 0
  infinity_point_limit:
    title: Infinity point limit
    description: The most Infinity points that a character can hold.
    type: integer
    minimum: 0
  reload_heat:
    title: Heat for a Reload
    description: What an adversary, who counts no Reloads, pays from the Heat pool for each.
    type: integer
    minimum: 0
    default: 1
  momentum_heat:
    title: Heat for Momentum
    description: What the Heat pool gains for each Momentum that an adversary leaves unspent.
    type: integer
    minimum: 0
    default: 1
  encounter:
    title: Encounter settings
    description: What `rulewright encounter` assumes, unless it is told otherwise.
    type: object
    properties:
      range:
        title: Range
        description: The range between the sides. Without it, each weapon is at its best.
        $ref: "rulewright:reference"
        x-kind: range
      first:
        title: First to act
        description: The side that acts first in each round.
        enum: [party, opposition, random]
      rounds:
        title: Most rounds
        description: A fight that lasts longer than this is undecided.
        type: integer
        minimum: 1
        maximum: 1000
      closing_turns:
        title: Turns to close in
        description: The turns spent to bring a weapon within its reach.
        type: integer
        minimum: 0
        maximum: 1000
      heat:
        title: Heat
        description: Heat in the pool at the start, besides a scene's own.
        type: integer
        minimum: 0
        maximum: 1000
      complication_heat:
        title: Heat for a Complication
        description: What each Complication in a player's attack adds to the pool.
        type: integer
        minimum: 0
        maximum: 1000
      unarmed:
        title: Unarmed attack
        description: The weapon of someone who has no other; by default, one tagged `unarmed`.
        $ref: "rulewright:reference"
        x-kind: weapon
      party:
        title: Party
        description: The tactics of the party.
        $ref: "#/$defs/tactics"
      opposition:
        title: Opposition
        description: The tactics of the other side.
        $ref: "#/$defs/tactics"
required: [test_dice, combat_die, complication_range, untrained_range, face_to_face_difficulty, harm_threshold, damage_type, splash_divisor, hit_locations, damage_bonus, momentum_pool, banking_cost, momentum_decay, infinity_point_limit]
$defs:
  tactics:
    title: Tactics
    type: object
    properties:
      cover:
        title: Cover
        description: The cover that the side has against shots.
        $ref: "rulewright:reference"
        x-kind: cover
      targets:
        title: Targets
        description: Whom it attacks.
        enum: [weakest, first, random]
      reloads:
        title: Reloads
        description: The most Reloads that it spends on an attack.
        type: integer
        minimum: 0
        maximum: 10
      bought_d20s:
        title: Bought d20s
        description: The most d20s that it buys with Heat for an attack.
        type: integer
        minimum: 0
        maximum: 10
      infinity_points:
        title: Infinity points
        description: The most Infinity points that it spends on an attack.
        type: integer
        minimum: 0
        maximum: 10
      spend:
        title: Spends
        description: What it buys with the Momentum of a hit, in order.
        type: array
        items: {$ref: "rulewright:reference", x-kind: spend}
      dodges:
        title: Dodges
        description: The most attacks that each of its members dodges or parries in a round.
        type: integer
        minimum: 0
        maximum: 100
      braced:
        title: Braced
        description: Whether its weapons count as braced.
        type: boolean
