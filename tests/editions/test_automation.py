"""What is automated is tested, what is not says why, and the manual counts both."""

from collections import Counter

import pytest

from rulewright.model.values import keys_in
from support import REPOSITORY, bundled

EDITIONS = ("infinity-beta", "infinity-2018")
LEVELS = ("automated", "partly automated", "table-ruled")
ROWS = {
    "Qualities": ["quality"],
    "Ammunition": ["ammunition"],
    "Conditions": ["condition"],
    "Momentum spends": ["spend"],
    "Heat and Infinity points": ["heat_source", "heat_spend", "infinity_point_spend"],
    "Actions": ["action"],
    "Techniques and programs": ["technique", "program"],
    "Harm effects": ["harm_effect"],
    "Equipment": ["equipment"],
    "Vehicle qualities": ["vehicle_quality"],
    "Recovery": ["recovery"],
    "Modifiers, terrain and stealth": ["difficulty_modifier", "terrain", "stealth_state"],
}
EVERY_KIND = [kind for kinds in ROWS.values() for kind in kinds]

# A `test` block cannot expect a refusal or read a trace, or name a sheet that its pack lacks.
TESTED_IN_PYTHON = {"silencer", "ponderous", "gravity_zones", "stuck", "sprint"}
# Moves are counted only in a scene.
TESTED_IN_PYTHON |= {"adjustment", "vehicle_adjustment", "vehicle_movement", "on_target"}


def entries(edition, kinds):
    return [entry for kind in kinds for entry in bundled(edition).ruleset.of_kind(kind)]


def counts(edition, kinds):
    found = Counter(entry.automation for entry in entries(edition, kinds))
    return " / ".join(str(found[level]) for level in LEVELS) if found else "none"


def test_the_manual_has_the_true_counts():
    table = "\n".join(
        f"| {title} | {' | '.join(counts(edition, kinds) for edition in EDITIONS)} |"
        for title, kinds in (ROWS | {"All of these": EVERY_KIND}).items()
    )
    assert table in (REPOSITORY / "docs/editions.md").read_text("utf-8"), f"write:\n{table}"


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_table_ruled_entry_says_what_is_left_to_the_table(edition):
    unexplained = [
        entry.id
        for entry in entries(edition, EVERY_KIND)
        if entry.automation == "table-ruled" and "at_table" not in entry.fields
    ]
    assert unexplained == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_entry_with_an_effect_is_in_a_test_block(edition):
    ruleset = bundled(edition).ruleset
    tests = [test for pack in ("infinity-core", *EDITIONS) for test in bundled(pack).ruleset.tests]
    named = set(keys_in(tuple((*t.given.values(), *(e.value for e in t.expect)) for t in tests)))
    carried = {
        key
        for holder in named & ruleset.entries.keys()
        for field in ("qualities", "action", "implies")
        for key in keys_in(ruleset[holder].fields.get(field))
    }
    untested = {
        e.id for e in entries(edition, EVERY_KIND) if e.effects and e.key not in named | carried
    }
    assert untested <= TESTED_IN_PYTHON
