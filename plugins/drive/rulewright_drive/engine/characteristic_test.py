"""Rolling at or under a characteristic."""

from collections.abc import Mapping
from typing import Any

from rulewright.runtime import Borne, Output, Procedure, Rulebook, Table, in_play, types

from .events import ROLLER, TEST_DECLARED, TEST_ROLLED
from .rollers import TEST_INPUTS, read_roller, roll_total
from .unused_inputs import warn_of_unused


def _play(table: Table, rules: Rulebook, inputs: Mapping[str, Any]) -> None:
    roller = read_roller(rules, inputs)
    warn_of_unused(table, rules, inputs, (TEST_DECLARED, TEST_ROLLED), {"": ROLLER})
    borne = in_play(Borne(ROLLER, entry) for entry in roller.rules)
    borne.note_table_rulings(table)
    dice = roller.difficulty.test_dice
    table.note(f"roll {dice}", roller.difficulty)
    facts = {
        "test.characteristic": roller.characteristic,
        "test.difficulty": roller.difficulty,
        "test.target": roller.score,
        "test.dice": dice,
    }
    declared = borne.fire(table, TEST_DECLARED, facts)
    target = declared.value("test.target", roller.score)
    total = roll_total(table, declared.value("test.dice", dice), "test")

    under = total <= target
    table.note(f"{total} is {'at or under' if under else 'over'} {target}", roller.characteristic)
    facts |= {"test.target": target, "roll.total": total, "test.success": under}
    rolled = declared.in_play.fire(table, TEST_ROLLED, facts)
    table.report("success", rolled.value("test.success", under))
    table.report("total", total)


CHARACTERISTIC_TEST = Procedure(
    "characteristic_test",
    "Roll the difficulty's dice at or under a characteristic.",
    TEST_INPUTS,
    (
        Output("success", types.BOOL, "Whether the test is passed."),
        Output("total", types.INT, "What the dice came to."),
    ),
    _play,
)
