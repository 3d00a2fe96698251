"""Homebrew on which odds once differed from rolls, or a rule was accepted and then ignored.

Every expected figure is worked out by hand. A combat die is 1, 2, 0, 0, 0 and an Effect, and a test
at TN 20 always passes, with one success for each d20.
"""

from fractions import Fraction

import pytest

from rulewright.runtime import RuleError, TooLargeError
from support import compile_rules

RULES = """
weapon pin { range: Reach; damage: 1+0CD; size: One Handed }
weapon die_gun { range: Close; damage: 0+1CD }

spend leftovers { cost: 1; on damage_rolled { attack.damage += attacker.momentum } }
quality rush { on damage_rolled { attack.damage += attacker.momentum } }
quality primed { on dice_rolled { grant rush } }
condition painted { on damage_rolled as target { attack.damage += 7 * roll.effects + roll.blanks } }
quality paint { on dice_rolled { apply painted to target } }
quality steady { on dice_rolled when roll.rerolls == 0 { roll.total += 1 } }
condition exposed { on damage_dealt as target { attack.harms += 2 } }
spend expose { cost: 1; needs: keen; on damage_rolled { apply exposed to target } }
quality keen { }

quality sly { on attack_declared { suppress quality.parry from target } }
quality mighty { on damage_rolled { attack.damage += 10 } }
talent warm_up { on test_declared { grant mighty } }
talent shell { on soak as target { soak.armour += 10 } }
quality crack { on attack_declared { suppress shell from target } }
quality mercy { on attack_declared { grant shell to target } }
quality again { on damage_dealt when attack.direct { deal 3 to target } }
quality a_salve { on damage_dealt when attack.direct { heal 3 to target } }
quality z_salve { on damage_dealt when attack.direct { heal 3 to target } }
quality noisy { on momentum_spent { gain 1 as heat } }
quality unnerving { on test_declared as rival { test.tn = 0 } }
quality early_echo { on soak when attack.direct { deal 1 to target } }

damage_type energy { soak: armour; located: true }
quality solid { on attack_chosen { attack.damage_type = physical } }
weapon beam extends pin { damage_type: Energy; qualities: Solid }

talent second_wind { on test_rolled when test.successes == 0 { test.rerolls += 1 } }
"""
ARMED = {
    "pin": [
        "primed", "sly", "crack, again", "mercy, again", "a_salve, again", "z_salve, again",
        "noisy", "unnerving",
    ],
    "die_gun": ["paint", "steady", "keen", "early_echo, Stun"],
}  # fmt: skip


def armed(base, qualities):
    return f"{base}_with_{qualities.replace(', ', '_').lower()}"


@pytest.fixture(scope="module")
def pack():
    weapons = [
        f"weapon {armed(base, each)} extends {base} {{ qualities: {each} }}"
        for base, lists in ARMED.items()
        for each in lists
    ]
    return compile_rules(RULES + "\n".join(weapons), "infinity-beta")


def sixths(**counts):
    return {int(value[1:]): Fraction(n, 6) for value, n in counts.items()}


@pytest.mark.parametrize(
    ("weapon", "given", "output", "expected"),
    [
        # Four successes make 3 Momentum, and the spend leaves 2.
        ("pin", {"d20s": 4, "spend": "leftovers"}, "damage", {3: 1}),
        (armed("pin", "primed"), {"d20s": 4}, "damage", {4: 1}),
        # A blank gives 1, as a 1 does, and an Effect gives 7.
        (armed("die_gun", "paint"), {}, "damage", sixths(_1=4, _2=1, _7=1)),
        (armed("die_gun", "steady"), {}, "damage", sixths(_1=4, _2=1, _3=1)),
        (armed("die_gun", "keen"), {"spend": "best"}, "harms", {2: 1}),
        ("pin", {"attacker_has": "warm_up"}, "damage", {11: 1}),
        (armed("pin", "crack, again"), {"target_has": "shell"}, "damage", {4: 1}),
        (armed("pin", "mercy, again"), {}, "damage", {0: 1}),
        (armed("pin", "noisy"), {"spend": "Bonus Damage"}, "heat", {1: 1}),
        (armed("pin", "noisy"), {}, "heat", {0: 1}),
        (armed("pin", "unnerving"), {"defence": "Dodge", "target_tn": 20}, "hit", {True: 1}),
        (armed("die_gun", "early_echo, Stun"), {}, "rounds", sixths(_0=5, _1=1)),
        ("beam", {"stress": 1}, "harms", {1: 1}),
    ],
)
def test_odds_and_rolls_give_the_right_value(pack, weapon, given, output, expected):
    given = {"weapon": weapon, "tn": 20, **given}
    assert dict(pack.odds("attack", given)[output]) == expected
    rolled = {pack.roll("attack", given, seed=seed).outputs[output] for seed in range(40)}
    assert rolled == set(expected)


def test_a_suppression_lasts_through_the_defence(pack):
    given = {"weapon": armed("pin", "sly"), "tn": 12, "defence": "Parry", "target_tn": 12}
    # With no bonus, the attacker needs a success, and at least as many as the defender has.
    none, one, two = Fraction(4, 25), Fraction(12, 25), Fraction(9, 25)
    hit = pack.odds("attack", given | {"target_weapon": "Sword"})["hit"]
    assert hit[True] == one * (none + one) + two


@pytest.mark.parametrize("salve", ["a_salve", "z_salve"])
def test_damage_is_dealt_before_healing_whatever_the_ids(pack, salve):
    """3 stress less 1 leaves 2, which the separate 3 exhausts. Healing first would save it."""
    given = {"weapon": armed("pin", f"{salve}, again"), "tn": 20, "stress": 3}
    assert dict(pack.odds("attack", given)["harms"]) == {1: 1}


def test_an_effect_can_give_a_reroll_once_the_d20s_are_seen(pack):
    given = {"tn": 10, "has": "second_wind"}
    assert pack.odds("skill_test", given)["success"][False] == Fraction(1, 2) ** 3
    played = pack.roll("skill_test", given, dice={"d20": [15, 20, 3]}).outputs
    assert (played["success"], played["complications"]) == (True, 0)


def test_a_test_can_pair_any_attribute_with_any_skill():
    sheet = """
    adversary clerk extends long_zi_wo_gangster {
      attributes: {
        agility: 6; awareness: 6; brawn: 11; coordination: 6; intelligence: 6; personality: 6
        willpower: 6
      }
      skills: { persuade: { expertise: 2; focus: 0 } }
    }
    """
    given = {"actor": "clerk", "skill": "Persuade", "attribute": "Brawn", "d20s": 1}
    odds = compile_rules(sheet, "infinity-beta").odds("skill_test", given)
    assert odds["success"][True] == Fraction(11 + 2, 20)


def test_rules_that_set_each_other_off_reach_the_limit_of_a_roll():
    echoes = "".join(
        f"rule echo_{n} {{ on damage_dealt {{ deal 1 to target }} }}\n" for n in range(8)
    )
    pack = compile_rules(echoes, "infinity-beta")
    with pytest.raises(TooLargeError, match=r"more than 50,000 steps.*Echo"):
        pack.roll("attack", {"weapon": "Knife", "tn": 20}, seed=1)


def test_an_error_in_an_effect_says_whose_it_is():
    rules = "talent flawed { on test_declared { test.tn += 1 / test.focus rounded up } }"
    with pytest.raises(RuleError, match="divides by zero") as caught:
        compile_rules(rules, "infinity-beta").odds("skill_test", {"tn": 9, "has": "flawed"})
    assert (caught.value.rule.id, caught.value.event) == ("flawed", "test_declared")


@pytest.mark.parametrize(
    ("rules", "warned"),
    [
        ("spend s { cost: 1; on attack_declared { attack.dice += 3 } }", True),
        ("spend s { cost: 1; on test_declared { test.d20s += 1 } }", True),
        ("spend s { cost: 1; on soak as target { soak.armour += 1 } }", True),
        ("spend s { cost: 1; on soak { soak.armour -= 1 } }", False),
        ("quality q { on turn_ended { heal 1 } }\nweapon w extends knife { qualities: q }", True),
        ("quality q { on turn_ended { heal 1 } }", False),
        ("patch skill athletics { on test_declared { test.tn += 1 } }", True),
    ],
)
def test_an_effect_that_can_never_fire_is_a_warning(rules, warned):
    assert ("effect-never-fires" in compile_rules(rules, "infinity-beta").codes) == warned


@pytest.mark.parametrize(
    ("procedure", "given", "spend"),
    [
        ("attack", {"weapon": "Knife", "attacker_has": "costly"}, "Bonus Damage"),
        ("skill_test", {"has": "costly"}, "Change Stance"),
    ],
)
@pytest.mark.parametrize(("pool", "spent"), [(1, 0), (2, 1)])
def test_a_spend_cannot_use_momentum_that_a_rule_has_paid(procedure, given, spend, pool, spent):
    pack = compile_rules("talent costly { on test_rolled { pay 1 as momentum } }", "infinity-beta")
    # Two sure successes at difficulty 2 make no Momentum, so all of it comes from the pool.
    given = given | {"tn": 20, "difficulty": 2, "spend": spend}
    given |= {"from_pool": 1, "momentum_pool": pool}
    assert dict(pack.odds(procedure, given)["spent"]) == {spent: 1}
    assert pack.roll(procedure, given, seed=1).outputs["spent"] == spent


@pytest.mark.parametrize("unit", ["rounds", "scenes"])
def test_a_duration_of_nothing_gives_nothing(unit):
    rules = f"""
    condition brief {{ on turn_ended {{ apply dazed for 0 {unit}; extend brief for 0 {unit} }} }}
    """
    given = {"has": "brief", "rounds": 3}
    outputs = compile_rules(rules, "infinity-beta").roll("turn_end", given).outputs
    assert ([each.id for each in outputs["conditions"]], outputs["rounds"]) == (["brief"], 2)


def test_any_kind_of_entry_can_hear_an_event_that_a_pack_declares():
    rules = """
    define event forage { role hunter; changes haul.size: int }
    terrain swamp { on forage { haul.size += 1 } }
    patch skill athletics { on forage { haul.size += 1 } }
    define procedure gather {
      output meals: int
      play {
        bear swamp as hunter
        bear skill.athletics as hunter
        fire forage { haul.size: 0 }
        report meals = haul.size
      }
    }
    """
    pack = compile_rules(rules, "infinity-beta")
    assert "effect-never-fires" not in pack.codes
    assert pack.roll("gather", {}).outputs["meals"] == 2


def test_a_launcher_with_its_own_damage_deals_what_its_sheet_prints():
    rules = """
    weapon pellet { range: Close; damage: 1+0CD }
    weapon pebble { range: Close; damage: 2+0CD }
    weapon sling { range: Close; damage: 7+0CD; fires: Pellet, Pebble }
    adversary slinger extends long_zi_wo_gangster { weapons: Sling }
    """
    pack = compile_rules(rules, "infinity-beta")
    assert pack.rulebook.get("adversary", "slinger").attacks[0].damage.flat == 7
    for using, damage in (None, 7), ("Pebble", 2):
        given = {"weapon": "Sling", "using": using, "tn": 20}
        assert dict(pack.odds("attack", given)["damage"]) == {damage: 1}
