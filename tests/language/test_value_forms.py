"""Code that reads or converts values in more than one place is held to one table of examples."""

from decimal import Decimal

import pytest

from duel_game import compile_rules, sound
from rulewright.model.values import Key
from rulewright.passes.merge.formula_objects import RecordView, to_runtime
from rulewright.runtime import Dice, InputError, Span, standard_die, types
from rulewright.runtime.inputs import read_value
from rulewright.syntax.literals import scalar
from rulewright.syntax.tree import DiceLiteral
from rulewright.tools.importer.dice import Notations
from rulewright.tools.importer.wording import Unreadable

RULES = """
die cd { faces: 1, 2, 0 }
trait keen(x: int) { text: "{x}" }
blade plain { dice: 1d6 }
blade full {
  dice: 1+3CD
  traits: Keen 2
  weight: 1.50
  grip: two hands
  price: plain
  size: { length: 3 }
  skill: { Keen: 4 }
  luck: { 1..2: -1; 3..6: 1 }
  moves: [{ label: "Lunge"; says: "En garde" }]
}
"""

DICE = {
    "2d6": (0, 2, "d6"),
    "2D6+1": (1, 2, "d6"),
    "1d20-3": (-3, 1, "d20"),
    "2d6 + 1": (1, 2, "d6"),
    "1+5CD": (1, 5, "cd"),
    "1 + 5cd": (1, 5, "cd"),
    "-1+2CD": (-1, 2, "cd"),
    "+1+2CD": (1, 2, "cd"),
    "+2CD": (0, 2, "cd"),
    "1+2d6+3": (4, 2, "d6"),
    "2+0CD": (2, 0, "cd"),
    "2d6+": None,
    "1-2CD": None,
    "-2d6": None,
    "2d6+1d6": None,
    "1.5d6": None,
}


@pytest.fixture(scope="module")
def project():
    return sound(compile_rules(RULES))


@pytest.mark.parametrize(("text", "meaning"), DICE.items())
def test_rules_inputs_and_tables_read_dice_alike(project, text, meaning):
    node = scalar(text, 0)
    in_rules = (node.flat, node.size, node.die.lower()) if isinstance(node, DiceLiteral) else None
    try:
        dice = read_value(types.DICE, text, project.rulebook)
        as_input = dice and (dice.flat, dice.count, dice.die.id)
    except InputError:
        as_input = None
    try:
        value = Notations(project.ruleset).read(text, None, lambda doubt: None)
        in_table = value.flat, value.count, value.die.id
    except Unreadable:
        in_table = None
    assert (in_rules, as_input, in_table) == (meaning, meaning, meaning)


def test_formulas_and_generated_code_see_the_same_values(project):
    rules, ruleset = project.rulebook, project.ruleset
    keen = rules.get("trait", "keen")
    expected = {
        "dice": Dice(1, 3, rules.get("die", "cd")),
        "traits": (keen(2),),
        "weight": Decimal("1.50"),
        "grip": "two hands",
        "price": rules.get("blade", "plain"),
        "size": {"length": 3, "width": 1},
        "skill": {keen: 4},
        "luck": {Span(1, 2): -1, Span(3, 6): 1},
        "moves": ({"label": "Lunge", "power": None, "says": "En garde"},),
    }
    absent = {"dice": Dice(0, 1, standard_die(6)), "traits": (), "weight": None, "luck": {}}
    for id, values in (("full", expected), ("plain", absent)):
        fields = ruleset[Key("top", "blade", id)].fields
        for name, value in values.items():
            type = ruleset.kinds["blade"].fields[name].type
            seen = to_runtime(fields.get(name), type, lambda key: rules.get(key.kind, key.id))
            assert _plain(seen) == value, name
            assert _plain(getattr(rules.get("blade", id), name)) == value, name


def _plain(value):
    """Records as dicts."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, RecordView):
        return value._members
    is_record = type(value).__name__ in ("Move", "BladeSize")
    return (
        {name.rstrip("_"): getattr(value, name) for name in value.__dataclass_fields__}
        if is_record
        else value
    )


def test_lists_that_share_an_item_keep_their_own_order_and_ratings():
    rules = """
    trait keen(x: int) { text: "{x}" }
    trait light { }
    blade a { dice: 1d6; traits: Keen 2, Light }
    blade b { dice: 1d6; traits: Light, Keen 1 }
    blade c { dice: 1d6; traits: Keen 2 }
    blade d { dice: 1d6; traits: [Keen 2] }
    """
    ruleset = sound(compile_rules(rules)).ruleset
    spelt = [ruleset.spell(each.fields["traits"]) for each in ruleset.of_kind("blade")]
    assert spelt == ["Keen 2, Light", "Light, Keen 1", "Keen 2", "Keen 2"]


def test_a_wrong_item_is_reported_in_each_list_that_has_it():
    rules = """trait light { }
    blade a { dice: 1d6; traits: Light, Heavy }
    blade b { dice: 1d6; traits: Heavy, Light }
    """
    found = [(each.code, each.place.position()[0]) for each in compile_rules(rules).diagnostics]
    assert found == [("unknown-reference", 2), ("unknown-reference", 3)]
