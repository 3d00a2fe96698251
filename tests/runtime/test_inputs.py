"""Inputs as people type them in a shell."""

import pytest

from duel_game import compile_rules, sound
from rulewright.runtime import InputError, spell, types
from rulewright.runtime.inputs import read_value

TRAIT = types.reference("trait")


@pytest.fixture(scope="module")
def rules():
    text = """
    die cd { faces: 1, 0 }
    trait keen(x: int) "Keen Edge" { text: "{x}" }
    trait light "Grip, Light" { aliases: "L (old)" }
    trait gift(gains: [trait]) { text: "{gains}" }
    """
    return sound(compile_rules(text)).rulebook


@pytest.mark.parametrize(
    ("wanted", "typed", "spelt"),
    [
        (types.INT, " +3", "3"),
        (types.DECIMAL, 0.5, "0.5"),
        (types.BOOL, "TRUE", "true"),
        (types.DICE, "1 + 5cd", "1+5CD"),
        (types.DICE, "2d6-1", "2d6-1"),
        (types.DICE, "2 d% + 1", "2d100+1"),
        (types.SPAN, "..-7", "..-7"),
        (TRAIT, "grip, light", "Grip, Light"),
        (TRAIT, "L (old)", "Grip, Light"),
        (TRAIT, "top::keen(2)", "Keen Edge 2"),
        (TRAIT, 'Gift (Keen Edge 1, "Grip, Light")', "Gift (Keen Edge 1, Grip, Light)"),
        (types.ListOf(TRAIT), "Grip, Light", "Grip, Light"),
        (types.ListOf(TRAIT), "[keen 1, light]", "Keen Edge 1, Grip, Light"),
        (types.ListOf(TRAIT), "keen 1+light", "Keen Edge 1, Grip, Light"),
        (types.ListOf(TRAIT), ["keen 1"], "Keen Edge 1"),
        (
            types.MapOf(TRAIT, types.INT),
            "{keen: 2; top::light: 1}",
            "{Keen Edge: 2; Grip, Light: 1}",
        ),
        (types.OneOf((types.INT, TRAIT)), "light", "Grip, Light"),
    ],
)
def test_reading(rules, wanted, typed, spelt):
    assert spell(read_value(wanted, typed, rules)) == spelt


@pytest.mark.parametrize(
    ("wanted", "typed", "message"),
    [
        (types.INT, True, "expected a whole number"),
        (types.INT, 1.5, "expected a whole number"),
        (types.INT, "9" * 19, "expected a whole number"),
        (types.BOOL, 1, "expected `true` or `false`"),
        (types.DICE, "3XD", "no die called `XD`"),
        (types.DICE, "2d6 1", "expected dice"),
        (types.DICE, "1 2d6", "expected dice"),
        (types.DICE, "1d6+5%", "expected dice"),
        (types.DICE, "1d%0", "expected dice"),
        (types.SPAN, "5..3", "is empty.*`3..5`"),
        (TRAIT, "Keen Edge", "Keen Edge takes a whole number"),
        (TRAIT, "light 2", "takes no rating"),
        (TRAIT, "Kean Edge 2", "did you mean `Keen Edge`"),
        (TRAIT, "elsewhere::light", "no trait called"),
    ],
)
def test_refusing(rules, wanted, typed, message):
    with pytest.raises(InputError, match=message):
        read_value(wanted, typed, rules)
