"""Properties that hold for random weapons with random effects."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from rulewright.runtime import InputError
from rulewright.testing import compile_pack
from rulewright_2d20.engine import PROCEDURES

ATTACK = PROCEDURES["attack"]
WEAPONS = 24

# Small dice, so that every way they can fall can be played out.
HOUSE_RULES = """
patch die cd { faces: 2, 0, 1; effect_on: 3 }
patch core numbers {
  test_dice: 1d3
  harm_threshold: 3
  hit_locations: { 1: Head; 2: Torso; 3..: Left Leg }
}
armour plates { head: 1; torso: 2; bts: 1 }
counter tally { lasts: for_good }
"""
NUMBERS = {
    "attack_declared": ["attack.reloads", "attack.base_dice", "target.bts"],
    "dice_rolled": ["roll.blanks", "roll.total", "roll.effects", "max(roll.faces + [0])"],
    "damage_rolled": ["roll.effects", "roll.total", "attack.damage", "attacker.momentum"],
    "soak": ["soak.armour", "cover_roll.effects", "roll.effects", "attack.damage"],
    "damage_dealt": ["roll.effects", "attack.dealt", "attack.harms", "roll.total"],
    "harm_dealt": ["attack.harms", "attack.dealt", "attack.soak_ignored"],
}
STATEMENTS = {
    "attack_declared": ["attack.bonus_momentum += {n}", "grant vicious({k})", "grant spread(1)"],
    "dice_rolled": ["roll.total += {n}", "roll.rerolls += 1", "cap roll.effects at 1"],
    "damage_rolled": [
        "attack.damage += {n}",
        "attack.soak_ignored += {n}",
        "scale attack.damage by 2/3 rounded up",
        "cap attack.damage at 3 + {k}",
        "attack.damage -= {k}",
        "grant vicious(1)",
        "mark tally by {n}",
        "attack.location = torso",
    ],
    "soak": [
        "soak.armour += {n}",
        "scale soak.armour by 1/2 rounded down",
        "attack.harm_threshold -= 1",
        "if attack.location == head {{ soak.armour += 1 }}",
    ],
    "damage_dealt": [
        "attack.harms += 1",
        "apply dazed to target for {n} rounds",
        "deal {n} to target as mental",
        "deal 1CD to target against []",
        "gain {n} as heat",
    ],
    "harm_dealt": ["attack.harms -= 1", "mark tally by {n} to target", "apply prone to target"],
}


def random_quality(random, id):
    event = random.choice(list(STATEMENTS))
    number, other = (random.choice(NUMBERS[event]) for _ in range(2))
    statement = random.choice(STATEMENTS[event]).format(n=number, k=random.randint(1, 2))
    condition = random.choice(["", f" when {other} > {random.randint(0, 2)}"])
    return f"quality {id} {{ on {event}{condition} {{ {statement} }} }}"


def random_pack(folder, shuffle_seed):
    """The same rules each time, with declarations, files and qualities in a different order."""
    random, shuffler = Random(7), Random(shuffle_seed)
    declarations = [HOUSE_RULES]
    for number in range(WEAPONS):
        ids = [f"quality_{number}_{letter}" for letter in "abc"[: random.randint(1, 3)]]
        declarations += [random_quality(random, id) for id in ids]
        ids += random.sample(["Vicious 1", "Armour Piercing 1", "Stun", "Shock", "Expert 1"], 2)
        damage = f"{random.randint(0, 2)}+{random.randint(1, 2)}CD"
        shuffler.shuffle(ids)
        fields = f"range: Close; damage: {damage}; qualities: {', '.join(ids)}"
        declarations.append(f"weapon weapon_{number} {{ {fields} }}")
    shuffler.shuffle(declarations)
    manifest = 'format: 1\nname: random-arms\nversion: "1"\nrequires: {infinity-beta: "*"}\n'
    (folder / "pack.yaml").write_text(manifest)
    for part in range(3):
        (folder / f"part_{part}.rules").write_text("\n".join(declarations[part::3]) + "\n")
    return compile_pack(folder).rulebook


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return random_pack(tmp_path_factory.mktemp("first"), 1)


@pytest.fixture(scope="module")
def shuffled(tmp_path_factory):
    return random_pack(tmp_path_factory.mktemp("second"), 2)


def random_inputs(number):
    random = Random(number)
    spends = [None, "Bonus Damage", "Bonus Damage", "Penetration", "Re-Roll Damage", "best"]
    return {
        "weapon": f"weapon_{number}",
        "tn": 2,
        "focus": 1,
        "armour": random.choice([0, 1, "Plates"]),
        "cover": random.choice([0, 0, 1]),
        "stress": random.randint(0, 5),
        "spend": random.choice(spends),
    }


class _Exhausted(Exception):
    pass


class _Script:
    """Plays the given faces, whatever the die, and then says which die it lacked."""

    def __init__(self, faces):
        self._faces = list(faces)

    def draw(self, die, count, purpose):
        if len(self._faces) < count:
            raise _Exhausted(len(die.faces))
        drawn, self._faces = self._faces[:count], self._faces[count:]
        return tuple(drawn)

    def finish(self):
        if self._faces:
            raise InputError("dice were left over")


def every_play(rules, given, faces=(), chance=Fraction(1)):
    try:
        outputs = ATTACK.roll(rules, given, _Script(faces)).outputs
    except _Exhausted as lack:
        (sides,) = lack.args
        for face in range(1, sides + 1):
            yield from every_play(rules, given, (*faces, face), chance / sides)
    else:
        yield outputs, chance


@pytest.mark.parametrize("number", range(WEAPONS))
def test_exact_odds_sum_to_one_and_equal_brute_force(rules, number):
    given = random_inputs(number)
    odds = ATTACK.odds(rules, given)
    counted = {name: Counter() for name in odds}
    for outputs, chance in every_play(rules, given):
        for name, chances in counted.items():
            chances[outputs[name]] += chance
    assert {name: dict(chances) for name, chances in odds.items()} == counted
    assert {sum(chances.values()) for chances in odds.values()} == {1}


@pytest.mark.parametrize("number", range(WEAPONS))
def test_the_order_of_files_and_qualities_changes_nothing(rules, shuffled, number):
    given = random_inputs(number)
    assert repr(ATTACK.odds(rules, given)) == repr(ATTACK.odds(shuffled, given))
