"""The checker finds the book's mistakes for itself, once the sheets are entered as printed."""

import re

import pytest

from support import REPOSITORY, compile_ok

NAMES = ("Lieutenant", "Rifleman", "Marksman", "Hacker", "Paramedic", "Infiltrator")

EVERY_SHEET = (
    # They list light armour beside the Soak of medium armour.
    "prints 3 for armour_soak › torso, but the rules give 2",
    "prints 2 for armour_soak › arms, but the rules give 1",
    "prints 2 for armour_soak › legs, but the rules give 1",
    # The light pistol has lost its Hidden 1.
    "prints Close Quarters, Subtle 1 for attacks › Pistol, Light › qualities, "
    "but the rules give Close Quarters, Hidden 1, Subtle 1",
    "prints 1 for infinity_points, but the rules give 3",
)
ONE_SHEET = {
    "Marksman": (
        "prints 11 for vigour, but the rules give 10",
        "prints 1+7CD for attacks › Pistol, Light › damage, but the rules give 1+6CD",
    ),
    "Paramedic": (
        "prints 10 for firewall, but the rules give 13",
        "has eleven trained skills” (found 12)",
        "has three skills at Expertise 2 and Focus 1” (found 4)",
    ),
    "Infiltrator": (
        "prints 8 for vigour, but the rules give 11",
        "prints 15 for resolve, but the rules give 11",
        "prints 10 for firewall, but the rules give 8",
    ),
}


def warnings_without_rulings(file, kind, undo=("", "")):
    """The messages for a copy of a bundled file's entries that has no rulings to settle them."""
    text = (REPOSITORY / "rules/infinity-beta" / file).read_text("utf-8")
    text = re.sub(r'^  ruling: (""".*?"""|"[^\n]*")\n', "", text, flags=re.S | re.M)
    text = re.sub(rf"^{kind} (\w+)", rf"{kind} \1_as_printed", text, flags=re.M)
    text = re.sub(r"^  aliases: .*\n", "", text, flags=re.M)
    return [found.message for found in compile_ok(text.replace(*undo)).diagnostics]


@pytest.fixture(scope="module")
def messages():
    armour_as_listed = ("armour: Medium Combat Armour", "armour: Light Combat Armour")
    return warnings_without_rulings("characters.rules", "character", armour_as_listed)


@pytest.mark.parametrize("name", NAMES)
def test_a_sheet_gets_a_warning_for_each_mistake_and_no_other(messages, name):
    found = [message for message in messages if message.startswith(name)]
    expected = EVERY_SHEET + ONE_SHEET.get(name, ())
    for ending in expected:
        assert sum(message.endswith(ending) for message in found) == 1, (ending, found)
    assert len(found) == len(expected)


def test_the_only_mistake_in_the_stat_blocks_is_the_police_pistol():
    (message,) = warnings_without_rulings("adversaries.rules", "adversary")
    assert message.startswith("Uniformed Police Officer")
    assert message.endswith("the rules give Close Quarters, Hidden 1, Subtle 1")
