"""An input that changes nothing says so, and names the input that was meant."""

import warnings

import pytest

from rulewright.runtime import InputError, InputWarning

SHOT = {"weapon": "Combi Rifle", "tn": 13}
THREAT = {"weapon": "Threaten", "tn": 13}


@pytest.mark.parametrize(
    ("procedure", "given", "words"),
    [
        ("attack", SHOT | {"target_has": "Heavy Cover"}, 'write `cover="Heavy Cover"`'),
        ("attack", SHOT | {"attacker_has": "Explosive"}, 'write `ammunition="Explosive"`'),
        ("attack", SHOT | {"attacker_has": "Bonus Damage"}, 'write `spend="Bonus Damage"`'),
        ("attack", SHOT | {"target_has": "Sword"}, 'write `target_weapon="Sword"`'),
        ("attack", SHOT | {"target_has": "Vicious 2"}, "name it in `attacker_has`"),
        ("attack", THREAT | {"armour": 2}, "does not soak this mental damage.*`morale`"),
        ("attack", SHOT | {"morale": 2}, "does not soak this physical damage.*`armour`"),
        ("attack", SHOT | {"aim": "Head"}, "`aim` changes nothing.*`spend`"),
        ("attack", SHOT | {"target_difficulty": 3}, "makes no defence.*`defence`"),
        ("attack", SHOT | {"target_tn": 12}, "makes no test.*`defence`"),
        ("attack", SHOT | {"reroll": "best"}, "allows a reroll"),
        ("attack", SHOT | {"accept": "Vicious"}, "offers no choice"),
        ("skill_test", {"tn": 12, "armour": 2}, "takes no damage here"),
        ("skill_test", {"tn": 12, "from_pool": 1}, "nothing is bought"),
        ("act", {"action": "Movement", "has": "Difficult Terrain 2"}, "write `action="),
        ("turns", {"turns": 2, "rounds": 2}, "no condition is given"),
    ],
)
def test_it_warns_and_still_answers(beta, procedure, given, words):
    with pytest.warns(InputWarning, match=words):
        assert beta.odds(procedure, given)
    with pytest.warns(InputWarning, match=words) as caught:
        assert beta.roll(procedure, given, seed=1).outputs
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "given",
    [
        SHOT | {"armour": 2, "cover": "Heavy Cover", "target_has": "Prone"},
        SHOT | {"aim": "Head", "spend": "Called Shot"},
        SHOT | {"aim": "Head", "spend": "best"},
        SHOT | {"defence": "Dodge", "target_tn": 12, "target_difficulty": 2},
        SHOT | {"attacker_has": "Knockdown", "target_tn": 12},
        SHOT | {"reroll": "best", "spend": "Re-Roll Damage"},
        THREAT | {"morale": 2},
    ],
)
def test_an_input_that_counts_does_not_warn(beta, given):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert beta.roll("attack", given, seed=1).outputs


def test_only_terrain_that_has_a_test_is_said_to_lack_one(screen):
    with pytest.warns(InputWarning, match="no test is made to cross Jumping"):
        screen.odds("act", {"action": "Movement", "has": "Jumping"})
    with pytest.warns(InputWarning, match="Flight in `has` changes nothing here"):
        screen.odds("act", {"action": "Movement", "has": "Flight"})


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Burning", "Burning takes a whole number (write the rating after it, as in `Burning 2`)"),
        ("Prnoe", "there is no entry called `Prnoe` (did you mean `Prone`?)"),
    ],
)
def test_a_mistake_in_what_someone_has_gets_a_short_message(beta, name, message):
    with pytest.raises(InputError) as caught:
        beta.odds("attack", SHOT | {"target_has": name})
    assert str(caught.value) == f"`target_has`: {message}"
