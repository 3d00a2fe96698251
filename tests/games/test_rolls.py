"""Rolls as values, in procedures and in effects."""

from fractions import Fraction
from math import comb

import pytest

from support import codes, compile_ok, compile_pack, odds, roll
from support.games import by_brute_force, chances, faulty_game, game, procedure

STAR = "die star { faces: 1, 1, 3; effect_on: 2 }\n"
SCRIPTED = [
    ("roll([2d6 + 1, 1d4 + 2]).total", {"d6": [1, 2], "d4": [4]}, 10),
    ("(roll(1d6 + 1) + roll(1d4)).count", {"d6": [1], "d4": [4]}, 2),
    ("roll(5d6).largest_set", {"d6": [2, 5, 2, 5, 2]}, 3),
    ("highest(roll(3d6 + 9), 2).total", {"d6": [2, 5, 3]}, 8),
    ("lowest(roll(2d6), 5).total", {"d6": [2, 5]}, 7),
    ("highest(roll(2star), 1).effects", {"star": [2, 1]}, 1),
    ("highest(roll(2star), 1).effects", {"star": [1, 2]}, 0),
    ("lowest(roll(2star), 1).effects", {"star": [2, 1]}, 1),
    ("showing(roll(4d6 + 9), [1, 5..]).total", {"d6": [1, 2, 5, 6]}, 12),
    ("showing(roll(3d6), 2..abs(3)).total", {"d6": [1, 2, 4]}, 2),
    ("showing(roll(3d6), [..abs(1), (2 + 2)..]).total", {"d6": [1, 2, 4]}, 5),
    ("without(roll(3d6), abs(2)..4).total", {"d6": [1, 2, 4]}, 1),
    ("showing(roll(2star), 3).count", {"star": [3, 1]}, 1),
    ("without(roll(3d6 + 9), 1..2).total", {"d6": [1, 2, 5]}, 5),
    ("reroll(roll(3d6 + 1), 1).total", {"d6": [1, 4, 1, 1, 6]}, 12),
    ("reroll(roll([1d6, 1d4]), 1).total", {"d6": [1, 6], "d4": [1, 3]}, 9),
    ("explode(roll(2d6), 6, limit: 2).total", {"d6": [6, 6, 6, 6, 1]}, 25),
    ("explode(roll(1d6 + 1), 6, limit: 0).total", {"d6": [6]}, 7),
    ("roll(d%).total + roll(2d%).total", {"d%": [100, 1, 2]}, 103),
    (
        "if false and roll(1d6).total > 1 or true or roll(1d6).total > 1 "
        "then 1 else roll(1d6).total",
        {},
        1,
    ),
]


@pytest.fixture(scope="module")
def scripted():
    parts = [STAR, "define event met { role hero; changes n: int }"]
    for index, (code, _, _) in enumerate(SCRIPTED):
        parts.append(procedure(f"report n = {code}", name=f"direct_{index}"))
        parts.append(f"charm c{index} {{ on met {{ n = {code} }} }}")
        play = f"bear c{index} as hero; fire met {{ n: 0 }}; report n = n"
        parts.append(procedure(play, name=f"effect_{index}"))
    return game("\n".join(parts))


@pytest.mark.parametrize("index", range(len(SCRIPTED)), ids=[code for code, _, _ in SCRIPTED])
@pytest.mark.parametrize("place", ["direct", "effect"])
def test_scripted_dice(scripted, place, index):
    _, dice, expected = SCRIPTED[index]
    assert roll(scripted, f"{place}_{index}", {}, dice).outputs == {"n": expected}


def test_a_roll_is_a_value():
    project = game(
        procedure(
            "let r = roll(2d4)\nlet s = reroll(r, 1)\n"
            "report n = s.total * 10 + r.total - r.total + lowest(r, 1).total"
        )
    )
    expected = by_brute_force(
        lambda a, b, c, d: ((a if a > 1 else c) + (b if b > 1 else d)) * 10 + min(a, b), 4, 4, 4, 4
    )
    assert chances(project) == expected


@pytest.mark.parametrize(
    ("code", "value"),
    [
        (
            "max(f for f in [1, 2, 3, 4] if showing(r, f).count >= 1)",
            lambda *faces: max(faces),
        ),
        (
            "first([f for f in [1, 2, 3, 4] if showing(r, f).count >= 2]) otherwise 0",
            lambda *faces: next((f for f in faces if faces.count(f) >= 2), 0),
        ),
    ],
)
def test_each_item_of_a_list_sees_the_same_dice(code, value):
    project = game(procedure(f"let r = roll(3d4)\nreport n = {code}"))
    assert chances(project) == by_brute_force(value, 4, 4, 4)


def test_the_lowest_die_can_be_rolled_again():
    project = game(
        procedure(
            "let r = roll(3d6)\nreport n = (highest(r, 2) + reroll(lowest(r, 1), 1..6)).total"
        )
    )
    assert chances(project) == by_brute_force(lambda *f: sum(f) - min(f[:3]), 6, 6, 6, 6)


def test_the_lowest_dice_of_a_large_pool_can_be_rolled_again():
    play = "let r = roll(12d10)\nreport n = (highest(r, 10) + reroll(lowest(r, 2), 1..4)).total"
    # For 120, at most two dice are not tens, and each of those is rolled again and gives a ten.
    ways = sum(comb(12, k) * Fraction(4, 100) ** k * Fraction(1, 10) ** (12 - k) for k in range(3))
    assert chances(game(procedure(play)))[120] == ways


def test_large_pools_track_only_what_is_read():
    project = game(
        procedure("report n = highest(roll(20d6), 5).total", name="keep")
        + procedure("report n = showing(roll(100d6), 5..6).count", name="hits")
        + procedure("report n = roll(20d10).largest_set", name="sets")
        + procedure(
            "report n = sum(roll(1d20).total for x in [1, 2, 3, 4, 5, 6, 7, 8])", name="each"
        )
        + procedure(f"report n = {' + '.join(['roll(1d20).total'] * 8)}", name="added")
    )
    fewer_sixes = sum(comb(20, k) * 5 ** (20 - k) for k in range(5))
    assert chances(project, "keep")[30] == 1 - Fraction(fewer_sixes, 6**20)
    assert chances(project, "hits")[30] == Fraction(comb(100, 30) * 2**70, 3**100)
    assert chances(project, "sets")[19] == Fraction(20 * 10 * 9, 10**20)
    assert chances(project, "each")[9] == chances(project, "added")[9] == Fraction(8, 20**8)


def test_an_effect_of_a_system_can_select_dice():
    project = compile_ok("""
        quality lucky { on damage_rolled { attack.damage += highest(roll(2d4), 1).total } }
        weapon plain extends knife {}
        weapon charmed extends knife { qualities += Lucky }
    """)
    plain, charmed = (
        odds(project, "attack", {"weapon": w, "tn": 12, "stress": 9}) for w in ("plain", "charmed")
    )
    assert charmed["damage"].mean() - plain["damage"].mean() == plain["hit"][True] * Fraction(25, 8)


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("explode(roll(1d6), 6).total", "limit: 3"),
        ("highest(4d6, 3).total", "roll(4d6)"),
        ("roll(2d6) + 1", ".total"),
        ("roll(1d6).total / 2 rounded down + 1", "(x / 2 rounded down) + 1"),
        ("roll(d6).total", "`1d6`"),
        ("roll(3 * d20).total", "`1d20`"),
        ("roll(1d8 + 2 + 1d6).total", "roll([1d8, 1d6])"),
        ("roll(1d8+1d6).total", "1d8, 1d6"),
        ("roll(1d6 - 1d6).total", ".total - roll("),
        ("roll(1d6-1d6).total", ".total - roll("),
        ("roll([1d20, -1d4]).total", ".total - roll("),
        ("sum(x for x in 1..3)", "[1, 2, 3]"),
        ("roll(2d6kh1).total", "highest(roll(2d6), 1)"),
        ("roll(1d6!).total", "explode(roll(1d6), 6"),
    ],
)
def test_a_mistake_says_what_to_write(code, hint):
    [found] = faulty_game(procedure(f"report n = {code}")).diagnostics
    assert hint in found.hint


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize(
    ("dice", "hint"),
    [
        ("1d6+1d4", "`1d6, 1d4`"),
        ("2d6kh1", "highest(roll(2d6), 1)"),
        ("4d6dl1", "highest(roll(4d6), 3)"),
        ("1d6!", "explode(roll(1d6), 6"),
    ],
)
def test_foreign_dice_in_a_field_get_one_message(dice, hint, quote):
    [found] = compile_pack(f"patch weapon knife {{ damage: {quote}{dice}{quote} }}").diagnostics
    assert hint in found.hint


def test_percentile_dice_in_fields_inputs_and_tests():
    project = game(
        procedure(
            "report n = roll(a).total + roll(b).total",
            "input a: dice = d%\ninput b: dice\noutput n: int",
        )
        + 'test "t" { run: p; given: { b: 1d%+1 }; dice: { d%: 3, 4 }; expect: { n: 8 } }'
    )
    assert codes(project) == []
    assert max(chances(project, b="d%")) == 200
