"""The example expansion's odds, against a model that shares no code with Rulewright."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

from support import LOADER, REPOSITORY, odds, run

FOLDER = REPOSITORY / "plugins" / "derelict-salvage"
FACES = [(1, 0), (2, 0), (0, 0), (0, 0), (0, 0), (0, 1)]
STRESS = 7
PASS = Fraction(12, 20)
SUCCESSES = {0: (1 - PASS) ** 2, 1: 2 * PASS * (1 - PASS), 2: PASS**2}
HIT = 1 - SUCCESSES[0]


@pytest.fixture(scope="module")
def salvage():
    return LOADER.load(FOLDER)


def attack(salvage, weapon, **given):
    return odds(salvage, "attack", {"weapon": weapon, "tn": 12, "stress": STRESS, **given})


def rolling(count, result):
    """The chance of each `result(total, effects)` on so many combat dice."""
    ways = Counter(
        result(sum(face[0] for face in faces), sum(face[1] for face in faces))
        for faces in product(FACES, repeat=count)
    )
    return {value: Fraction(n, 6**count) for value, n in ways.items()}


def mix(*cases):
    """Each case is its chance and its distribution."""
    mixed = Counter()
    for chance, distribution in cases:
        for value, share in distribution.items():
            mixed[value] += chance * share
    return dict(mixed)


def on_a_hit(distribution, miss=0, hit=HIT):
    return mix((hit, distribution), (1 - hit, {miss: 1}))


def harms(damage):
    return (damage >= 5) + (damage >= STRESS)


def spelt(distribution):
    return {", ".join(map(str, value)): chance for value, chance in distribution.items()}


def test_it_is_clean_and_its_test_blocks_pass():
    result = run("test", FOLDER)
    assert (result.status, result.stderr) == (0, "")
    assert not list(FOLDER.rglob("*.py"))


def test_cruel(salvage):
    expected = rolling(3, lambda total, _: harms(1 + total) and harms(1 + total) + 1)
    assert dict(attack(salvage, "Bone Saw")["harms"]) == on_a_hit(expected)


@pytest.mark.parametrize("bts", [0, 3, 4])
def test_seeping_and_mutating(salvage, bts):
    for weapon, soak in (("Spore Sprayer", bts), ("Wild Spore Sprayer", ceil(bts / 2))):
        expected = rolling(3, lambda total, _, soak=soak: max(2 + total - soak, 0))
        assert dict(attack(salvage, weapon, armour=5, bts=bts)["damage"]) == on_a_hit(expected)


def test_venomous(salvage):
    expected = rolling(3, lambda total, _: "Envenomed 2" if harms(1 + total) else "")
    assert spelt(attack(salvage, "Coolant Needle")["target_conditions"]) == on_a_hit(expected, "")


def test_two_turns_of_venom(salvage):
    got = odds(salvage, "turns", {"has": "Envenomed 2", "turns": 2, "armour": 3})
    assert dict(got["damage"]) == rolling(4, lambda total, effects: 2 + total + effects)


def test_snaring(salvage):
    expected = rolling(3, lambda _, effects: f"Snared {effects}" if effects else "")
    assert spelt(attack(salvage, "Cargo Net")["target_conditions"]) == on_a_hit(expected, "")


def test_escaping_a_snare(salvage):
    got = odds(salvage, "turn_start", {"has": "Snared 2", "tn": 12})
    assert spelt(got["conditions"]) == {"": SUCCESSES[2], "Snared 2": 1 - SUCCESSES[2]}


def test_brittle(salvage):
    got = attack(salvage, "Viewport Shard", attacker_counters={"Chips": 1})
    assert dict(got["damage"]) == on_a_hit(rolling(3, lambda total, _: 2 + total))
    chips = {sum(marks.values()): chance for marks, chance in got["attacker_counters"].items()}
    assert chips == on_a_hit(rolling(3, lambda _, effects: 1 + effects), miss=1)


@pytest.mark.parametrize(("choice", "cancelled"), [({}, 1), ({"decline": "Hatch Shield"}, 0)])
def test_the_shield(salvage, choice, cancelled):
    def against(cover):
        return rolling(
            4, lambda total, effects: max(harms(1 + total + effects - cover) - cancelled, 0)
        )

    covers = rolling(2, lambda total, _: total)
    expected = mix(*((chance, against(cover)) for cover, chance in covers.items()))
    got = attack(salvage, "Machete", target_has="Hatch Shield", **choice)
    assert dict(got["harms"]) == on_a_hit(expected)


def test_scattering(salvage):
    hit = rolling(5, lambda total, effects: max(1 + total + effects - 1, 0))
    miss = rolling(2, lambda total, _: max(total - 1, 0))
    got = attack(salvage, "Scrap Cannon", armour=1)
    assert dict(got["damage"]) == mix((HIT, hit), (1 - HIT, miss))


@pytest.mark.parametrize(("size", "dice"), [(1, 3), (2, 4), (5, 4)])
def test_breaching(salvage, size, dice):
    got = attack(salvage, "Hull Spike", target_size=size)
    assert dict(got["damage"]) == on_a_hit(rolling(dice, lambda total, _: 2 + total))


def test_old_hand(salvage):
    both = Fraction(1, 20) ** 2
    got = attack(salvage, "Machete", attacker_has="Old Hand")
    assert dict(got["complications"]) == {0: 1 - both, 1: both}


def test_wide_swing(salvage):
    got = attack(salvage, "Machete", attacker_has="Wide Swing", spend="Secondary Target")
    expected = rolling(4, lambda total, effects: (1 + total + effects) // 2)
    assert dict(got["secondary_damage"]) == on_a_hit(expected, hit=SUCCESSES[2])


def test_howl(salvage):
    given = {"difficulty": 0, "armour": 4, "morale": 1, "attacker_has": "Howler", "spend": "Howl"}
    mental = rolling(4, lambda total, effects: total + effects)
    physical = rolling(4, lambda total, effects: max(1 + total + effects - 4, 0))
    expected = mix((SUCCESSES[2], mental), (1 - SUCCESSES[2], physical))
    assert dict(attack(salvage, "Machete", **given)["damage"]) == expected


def test_overcharge(salvage):
    plain = rolling(3, lambda total, _: max(1 + total - 2, 0))
    assert dict(attack(salvage, "Arc Welder", armour=2)["damage"]) == on_a_hit(plain)
    charged = rolling(4, lambda total, fx: max(1 + total + 2 * fx - max(2 - fx, 0), 0))
    got = attack(salvage, "Arc Welder", armour=2, reloads=1)
    assert dict(got["damage"]) == on_a_hit(charged, hit=1 - (1 - PASS) ** 3)
