"""What the engine promises to homebrew, and the warnings about inputs that change nothing."""

import warnings
from fractions import Fraction

import pytest

from rulewright.runtime import InputWarning, forget
from rulewright.runtime.work import RESULTS
from support import bundled, codes, compile_ok, compile_pack, odds, roll

SHOT = {"active.attribute": 12, "active.damage": 13}
RIFLE = {"active.weapon": "Rifle", "active.attribute": 12, "distance": 10}
SWORD = {"active.weapon": "CC Weapon", "active.attribute": 12, "active.ph": 12}
HACK = {"action": "Hacking HI", "wip": 13}


@pytest.fixture(scope="module")
def project():
    return compile_ok(
        """
        special_skill keen(x: int) { on save_prepared { save.damage += x } }
        special_skill inspired { on roll_prepared { grant keen(2) } }
        special_skill taunting { on action_declared { grant keen(1) to enemy } }
        special_skill blunting { on action_declared { suppress keen from enemy } }
        special_skill enraged {
          on model_fell as target { fall.ignored = true; grant keen(5) }
        }
        special_skill duelling { on save_prepared as target when target.cover { save.arm += 1 } }
        troop champion extends dock_guard { on roll_prepared { roll.modifier += 2 } }
        """,
        requires="infinity-n2",
    )


def warned(project, procedure, given):
    """The warnings, which are the same for a roll as for the odds."""
    found = []
    for ask in (lambda: odds(project, procedure, given), lambda: roll(project, procedure, given)):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            ask()
        found.append([f"{each.message} {each.message.hint}" for each in caught])
    assert found[0] == found[1]
    return found[0]


@pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")
@pytest.mark.parametrize(
    ("own", "enemy", "damage"),
    [
        ("Inspired", "", 15),
        ("Keen 1", "Taunting", 15),
        ("Inspired, Keen 1", "Taunting", 17),
        ("Inspired", "Blunting", 13),
    ],
)
def test_grants_add_up_and_last_as_do_suppressions(project, own, enemy, damage):
    given = {"active.action": "template", "active.damage": 13}
    found = odds(project, "exchange", given | {"active.skills": own, "reactive.skills": enemy})
    assert found["reactive.state"]["unconscious"] == Fraction(damage, 20)


@pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")
@pytest.mark.parametrize(
    ("granted", "state"),
    [("regeneration", "dead"), ("[regeneration, shock_immunity]", "unconscious")],
)
def test_a_grant_brings_only_the_entries_that_it_names(granted, state):
    rules = f"special_skill gifted {{ on action_declared {{ grant {granted} }} }}"
    given = SHOT | {"active.ammunition": "Shock", "reactive.skills": "Gifted"}
    played = roll(compile_ok(rules, requires="infinity-n2"), "exchange", given, {"d20": [5, 5]})
    assert played.outputs["reactive.state"] == state


def test_what_a_fall_grants_counts_in_the_answer(project):
    given = SHOT | {"active.conditions": "Camouflaged", "reactive.skills": "Enraged"}
    given |= {"reactive.attribute": 12, "reactive.damage": 13}
    played = roll(project, "exchange", given, {"d20": [5, 5, 5, 18]})
    assert played.outputs["active.state"] == "unconscious"


def test_a_state_from_the_first_strike_changes_the_answer():
    given = SHOT | {"active.ammunition": "E/M", "active.conditions": "Camouflaged"}
    given |= {"active.skills": "Camouflage", "reactive.equipment": "MSV1"}
    found = odds(
        bundled("infinity-n2"),
        "exchange",
        given | {"reactive.attribute": 12, "reactive.damage": 13},
    )
    disabled = Fraction(1, 20) + Fraction(11, 20) * Fraction(13, 20)
    assert dict(found["reactive.target_number"]) == {9: disabled, 12: 1 - disabled}


def test_the_effects_of_a_troop_are_in_play(project):
    given = {"active.troop": "Champion", "active.weapon": "Rifle", "distance": 4}
    assert dict(odds(project, "exchange", given)["active.target_number"]) == {13: 1}


def test_the_order_of_ammunition_does_not_matter():
    one, other = (
        odds(bundled("infinity-n2"), "exchange", SHOT | {"active.ammunition": load})
        for load in ("E/M, Flash", "Flash, E/M")
    )
    assert one == other


@pytest.mark.parametrize(
    ("procedure", "given", "words"),
    [
        ("exchange", RIFLE | {"active.cover": True}, "did you mean `reactive.cover`?"),
        ("exchange", RIFLE | {"active.skills": "Mimetism"}, "did you mean `reactive.skills`?"),
        ("exchange", RIFLE | {"active.skills": "Sapper"}, "left to the table"),
        ("exchange", RIFLE | {"active.skills": "Total Reaction"}, "Reaction changes nothing"),
        ("exchange", RIFLE | {"active.equipment": "MSV2"}, "Visor L2 changes nothing"),
        ("exchange", RIFLE | {"reactive.bts": -3}, "resisted with `arm`"),
        ("exchange", SHOT | {"active.ammunition": "Viral", "reactive.arm": 3}, "with `bts`"),
        ("exchange", SHOT | {"distance": 30}, "range bands"),
        ("exchange", SHOT | {"reactive.using": "Dodge"}, "give `action`"),
        ("exchange", SWORD | {"reactive.cover": True}, "only against ranged"),
        ("exchange", SWORD | {"visibility": "Low Visibility"}, "`visibility` changes nothing"),
        ("exchange", {"active.weapon": "Chain Rifle", "active.modifier": 3}, "makes no roll"),
        ("exchange", {"active.ammunition": "K1"} | SHOT, "`active.damage` changes nothing"),
        ("exchange", RIFLE | {"active.action": "dodge", "distance": None}, "not an attack"),
        ("discover", {"wip": 12, "distance": 9, "skills": "Camouflage"}, "`target.skills`?"),
        ("hack", HACK | {"bts": -3}, "did you mean `target.bts`?"),
        ("hack", HACK | {"program": "Capture"}, "`program` changes nothing"),
        ("hack", HACK | {"equipment": "MSV2"}, "Visor L2 changes nothing"),
        ("exchange", RIFLE | {"distance": 30, "active.distance": 4}, "`distance` changes nothing"),
        ("exchange", RIFLE | {"active.weapon": "Smoke Grenade", "reactive.arm": 3}, "no ARM roll"),
        ("doctor", {"means": "MediKit", "patient.ph": 11, "wip": 13}, "`wip` changes nothing"),
        ("fall", {"height": 4, "mov": "4,4"}, "`mov` changes nothing"),
        ("guts", {"wip": 12, "skills": "Berserk"}, "Berserk changes nothing"),
    ],
)
def test_an_input_that_changes_nothing_is_a_warning(procedure, given, words):
    (found,) = warned(bundled("infinity-n2"), procedure, given)
    assert words in found


@pytest.mark.parametrize(
    ("procedure", "given"),
    [
        ("exchange", RIFLE | {"reactive.cover": True, "reactive.arm": 3, "active.link": 5}),
        ("exchange", RIFLE | {"reactive.skills": "Mimetism, Shasvastii, NWI"}),
        ("exchange", SHOT | {"active.ammunition": "Shock"}),
        ("exchange", SWORD | {"reactive.skills": "Poison", "active.arm": 2}),
        ("exchange", SWORD | {"reactive.skills": "Duelling", "reactive.cover": True}),
        ("hack", HACK | {"equipment": "Hacking Device", "target.unit_type": "HI"}),
    ],
)
def test_an_input_that_matters_is_not(project, procedure, given):
    assert warned(project, procedure, given) == []


@pytest.mark.parametrize(
    ("rules", "fires"),
    [
        ("terrain mud { types: Jungle; on roll_prepared { roll.modifier -= 1 } }", False),
        ("weapon taser extends knife { on hack_prepared { hack.modifier += 1 } }", False),
        ("special_skill soft { on drop_measured as enemy { drop.harmless += 1 } }", False),
        (
            "terrain mud { types: Jungle; on roll_prepared { roll.modifier -= 1 } }\n"
            "rule rain { on action_declared { grant terrain.mud } }",
            True,
        ),
    ],
)
def test_an_effect_that_can_never_fire_is_a_warning(rules, fires):
    found = codes(compile_pack(rules, requires="infinity-n2"))
    assert found == ([] if fires else ["effect-never-fires"])


def test_a_repeated_question_adds_nothing_to_the_memory_until_it_is_forgotten():
    forget()
    odds(bundled("infinity-n2"), "exchange", RIFLE)
    size = len(RESULTS)
    odds(bundled("infinity-n2"), "exchange", dict(RIFLE))
    assert len(RESULTS) == size > 0
    forget()
    assert len(RESULTS) == 0


def test_an_operators_wounds_warn_unless_something_ejects_the_operator(project):
    tag = SHOT | {"reactive.structure": 1, "reactive.operator_wounds": 2}
    [warning] = warned(project, "exchange", tag)
    assert "`reactive.operator_wounds` changes nothing" in warning
    assert warned(project, "exchange", tag | {"reactive.equipment": "Ejection System"}) == []
