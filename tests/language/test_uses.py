"""What a compiled handler says that it may bring into play, what it looks for and what it reads."""

import pytest

from support import compile_ok

CASES = {
    "nothing": ("attack.damage += 1", {}),
    "named": (
        "grant vicious(2); suppress knockdown",
        {"grant": {"vicious"}, "suppress": {"knockdown"}},
    ),
    "argument": ("grant gains", {"grant": {1}}),
    "let": ("let one = knockdown; let two = [one] + gains; grant two", {"grant": {"knockdown", 1}}),
    "loop": (
        "for each in [knockdown, vicious(x)] { grant each }",
        {"grant": {"knockdown", "vicious"}},
    ),
    "either": ("grant if target has prone then knockdown else gains", {"grant": {"knockdown", 1}}),
    "picked": ("grant [each for each in gains if x > 1]", {"grant": {1}}),
    "nested": ("grant case_named(1, [knockdown])", {"grant": {"case_named", "knockdown"}}),
    "field": ("grant knife.qualities", {"grant": {"kind quality"}}),
    "fact": ("grant target.rules", {"grant": {"kind *"}}),
    "rating": ("grant vicious(rating(attacker, spread))", {"grant": {"vicious"}}),
}
SEARCHES = {
    "tag": ('if any(each.tags has "odd" for each in target.rules) { attack.damage += 1 }', {"odd"}),
    "filter": (
        'if count(each for each in target.rules if each.tags has "odd") > 1 { attack.damage += 1 }',
        {"odd"},
    ),
    "every": ('if all(each.tags has "odd" for each in target.rules) { attack.damage += 1 }', None),
    "none": ("attack.damage += 1", None),
    "named": (
        "if target has prone { attack.damage += rating(attacker, vicious) }",
        {"prone", "vicious"},
    ),
    "through_let": ("let it = prone; if target has it { attack.damage += 1 }", {"prone"}),
    "also_counted": ("if target has prone { attack.damage += count(target.rules) }", None),
    "argument": ("for each in gains { if target has each { attack.damage += 1 } }", None),
}
ROWS = {
    "named": ("target.harms[mental] otherwise 0", {("target.harms", "mental")}),
    "two": (
        "(target.harms[mental] otherwise 0) + (target.harms[digital] otherwise 0)",
        {("target.harms", "mental"), ("target.harms", "digital")},
    ),
    "also_whole": ("(target.harms[mental] otherwise 0) + sum(target.harms.values)", set()),
    "also_computed": (
        "(target.harms[mental] otherwise 0) + (target.harms[attack.damage_type] otherwise 0)",
        set(),
    ),
    "one_of_two": (
        "(target.harms[mental] otherwise 0) + sum(target.stress.values)",
        {("target.harms", "mental")},
    ),
}


@pytest.fixture(scope="module")
def rules():
    heading = '(x: int, gains: [quality]) { text: "{x} {gains}"; on '
    lines = [
        f"quality case_{name}{heading}attack_declared {{ {body} }} }}"
        for name, (body, _) in CASES.items()
        if name != "nothing"
    ]
    lines += [
        f"quality search_{name}{heading}damage_rolled {{ {body} }} }}"
        for name, (body, _) in SEARCHES.items()
    ]
    lines += [
        f"quality rows_{name}{heading}damage_rolled {{ attack.damage += {number} }} }}"
        for name, (number, _) in ROWS.items()
    ]
    lines.append(f"quality case_nothing{heading}damage_rolled {{ {CASES['nothing'][0]} }} }}")
    return compile_ok("\n".join(lines)).rulebook


@pytest.mark.parametrize("name", CASES)
def test_what_an_effect_brings(rules, name):
    [handler] = rules.get("quality", f"case_{name}").handlers
    found = {
        each.verb: {
            *(e.id for e in each.entries),
            *each.arguments,
            *(f"kind {k}" for k in each.kinds),
        }
        for each in handler.brings
    }
    assert found == CASES[name][1]


@pytest.mark.parametrize("name", SEARCHES)
def test_what_an_effect_looks_for(rules, name):
    [handler] = rules.get("quality", f"search_{name}").handlers
    wanted = handler.looks_for and {getattr(each, "id", each) for each in handler.looks_for}
    assert wanted == SEARCHES[name][1]


@pytest.mark.parametrize("name", ROWS)
def test_which_rows_of_a_table_an_effect_reads(rules, name):
    [handler] = rules.get("quality", f"rows_{name}").handlers
    assert {(path, row.id) for path, row in handler.rows} == ROWS[name][1]
