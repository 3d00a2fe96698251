"""The pack itself, its checks, and homebrew on top of it."""

from decimal import Decimal
from fractions import Fraction

import pytest

from rulewright.rule_tests import run_test
from rulewright.runtime import TooLargeError
from support import bundled, codes, compile_ok, compile_pack, odds, roll, run, write_pack

pytestmark = pytest.mark.filterwarnings("ignore::rulewright.runtime.InputWarning")

SHOT = {"active.attribute": 12, "active.damage": 13}
LEGAL = "Harbour Marshal: 1; Dock Guard: 2"


def n2():
    return bundled("infinity-n2")


def homebrew(rules):
    return compile_ok(rules, requires="infinity-n2")


def complaints(rules):
    return [d.message for d in compile_pack(rules, requires="infinity-n2").diagnostics]


def test_the_pack_has_no_warnings_and_passes_its_own_tests():
    project = n2()
    assert codes(project) == []
    assert project.ruleset.tests
    tests = project.ruleset.tests
    assert [d.message for t in tests for d in run_test(project.ruleset, project.rulebook, t)] == []


def test_the_whole_weapon_chart_is_there():
    assert len(n2().ruleset.of_kind("weapon")) == 90
    assert len(n2().ruleset.of_kind("ammunition")) == 21


def test_every_entry_from_the_book_has_a_source():
    entries = n2().ruleset.entries.values()
    unsourced = [e.id for e in entries if "source" not in e.fields and not e.words("tags")]
    assert unsourced == []
    assert all("invented" in troop.words("tags") for troop in n2().ruleset.of_kind("troop"))


def test_every_weapon_can_be_fired_in_every_mode():
    given = {"attribute": 12, "ph": 12, "distance": 4}
    for weapon in n2().rulebook.all("weapon"):
        for mode in (None, *(mode.name for mode in weapon.modes)) * (weapon.attack != "none"):
            side = "reactive" if weapon.id == "crazykoala" else "active"
            inputs = given | {"weapon": weapon, "mode": mode}
            inputs = {"reactive.ph": 12} | {f"{side}.{k}": v for k, v in inputs.items()}
            success = odds(n2(), "exchange", inputs)[f"{side}.success"]
            assert success[True] > 0 or weapon.id in ("electric_pulse", "hedgehog_weapon")


@pytest.mark.parametrize(
    ("weapon", "printed", "expected"),
    [
        (
            "spitfire",
            "0..8: 3; 0..24: 3; 24..32: -3; 32..48: -6",
            ["0..24 of Spitfire both cover 0..8"],
        ),
        ("submachine_gun", "8..8: 3; 16..16: 3; 24..24: -6", ["starts at 0", "8..16", "16..24"]),
    ],
)
def test_range_bands_as_the_book_prints_them_are_caught(weapon, printed, expected):
    messages = complaints(f"weapon {weapon} {{ damage: 13; ranges: {{ {printed} }} }}")
    for words in expected:
        assert any(words in message for message in messages), messages


def test_a_homebrew_ammunition_type_needs_no_python():
    project = homebrew("""
        ammunition acid {
          on save_prepared { save.arm -= 2; floor save.arm at 0 }
          on save_failed { if roll(1d6).total == 6 { failure.wounds += 1 } }
        }""")
    given = {"active.action": "template", "active.damage": 13, "active.ammunition": "Acid"}
    state = odds(project, "exchange", given | {"reactive.arm": 5})["reactive.state"]
    assert (state["unconscious"], state["dead"]) == (Fraction(5, 12), Fraction(1, 12))
    immune = odds(project, "exchange", given | {"reactive.skills": "Total Immunity"})
    assert immune["reactive.state"]["dead"] == 0


def test_house_rules_patch_the_numbers():
    project = homebrew("""
        patch rule partial_cover { modifier: -6; bonus: 0 }
        patch rule critical { on target_number_set named wider { roll.critical_from -= 1 } }
        patch core numbers { ties: Cancel; wounds_to_die: 2 }
        """)
    covered = odds(project, "exchange", SHOT | {"active.burst": 2, "reactive.cover": True})
    assert dict(covered["active.target_number"]) == {6: 1}
    wounds = Fraction(2, 20) + Fraction(4, 20) * Fraction(13, 20)
    assert covered["reactive.state"]["unconscious"] == 1 - (1 - wounds) ** 2
    tied = roll(project, "attribute_roll", {"attribute": 12, "against": 13}, {"d20": [5, 5]})
    assert tied.outputs["winner"] == "nobody"


def test_runaway_saving_rolls_end_or_are_refused():
    project = homebrew("""
        ammunition hail { on save_prepared { save.rolls = 1000000 } }
        ammunition itch { on save_failed { failure.wounds = 0; failure.repeats = true } }
        """)
    with pytest.raises(TooLargeError, match="saving rolls"):
        roll(project, "exchange", SHOT | {"active.ammunition": "Hail"}, {"d20": [1]})
    itch = odds(project, "exchange", SHOT | {"active.ammunition": "Itch"})
    assert dict(itch["reactive.state"]) == {"unhurt": 1}


def test_an_army_derives_its_totals_and_orders():
    army = homebrew("""
        troop helper extends crane_sentry { cost: 3; swc: 0; skills: "Ghost: Synchronized" }
        army raid extends army_list {
          points: 300
          groups: { Harbour Marshal: 1; Dock Guard: 9; Helper: 2 },
            { Bilge Runner: 3; Dock Guard Gunner: 1 }
        }""")
    assert codes(army) == []
    raid = army.rulebook.get("army", "raid")
    assert (raid.cost, raid.swc) == (47 + 99 + 6 + 27 + 23, Decimal("1.5"))
    assert (raid.regular_orders, raid.irregular_orders) == ((10, 1), (0, 3))
    assert raid.impetuous_orders == (0, 3)


def test_a_troop_may_give_its_army_swc():
    army = homebrew("""
        troop rich_marshal extends harbour_marshal { swc: -1 }
        troop heavy extends dock_guard { swc: 4 }
        army alone extends army_list { points: 150; groups: { Rich Marshal: 1 } }
        army raid extends army_list { points: 150; groups: { Rich Marshal: 1; Heavy: 1 } }""")
    assert codes(army) == []
    assert [army.rulebook.get("army", id).swc for id in ("alone", "raid")] == [-1, 3]


@pytest.mark.parametrize(
    ("points", "groups", "message"),
    [
        (68, LEGAL, "costs no more than its points"),
        (149, f"{LEGAL}; Dock Guard Gunner: 2", "no more SWC"),
        (300, "Dock Guard: 2", "exactly one Lieutenant"),
        (300, f"{LEGAL}; Sergeant: 1", "exactly one Lieutenant"),
        (300, "Harbour Marshal: 1; Dock Guard: 10", "Combat Group"),
        (300, f"{LEGAL}; Bilge Runner: 2 }}, {{ Bilge Runner: 2", "4 of Bilge Runner, whose AVA"),
        (300, f"{LEGAL}; Diver: 1; Diver Scout: 1", "2 of Divers, whose AVA is 1"),
        (300, "Boss: 1; Dock Guard: 1", "Irregular Lieutenant"),
        (300, f"{LEGAL}; Crane Sentry: 1", "Remotes"),
        (300, f"{LEGAL}; Guardian: 2", "Haris"),
        (300, f"{LEGAL}; Orderly: 1", "Servant"),
    ],
)
def test_an_illegal_army_gets_one_warning(points, groups, message):
    (found,) = complaints(f"""
        troop guardian extends dock_guard {{ skills: Haris }}
        troop orderly extends crane_sentry {{ skills: "Ghost: Servant" }}
        troop boss extends bilge_runner {{ lieutenant: true }}
        troop sergeant extends dock_guard {{ lieutenant: true }}
        troop diver extends dock_guard {{ unit: "Divers"; ava: 1 }}
        troop diver_scout extends diver {{ cost: 14 }}
        army mine {{ points: {points}; groups: {{ {groups} }} }}
        """)
    assert message in found


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("troop odd extends dock_guard { structure: 1 }", "either Wounds or Structure"),
        ("troop odd extends dock_guard { characteristics += Irregular }", "each group"),
        ("troop odd extends dock_guard { skills: Martial Arts }", "one level"),
        ("weapon odd extends knife { damage: 9 }", "not both"),
    ],
)
def test_a_profile_that_makes_no_sense_is_caught(entry, message):
    (found,) = complaints(entry)
    assert message in found


@pytest.mark.parametrize(("skill", "warnings"), [("G: Autotool", 0), ("Remote Presence", 1)])
def test_mnemonica_allows_only_autotool_remotes(skill, warnings):
    found = complaints(f"""
        troop aspect extends harbour_marshal {{ skills: Mnemonica }}
        troop drone extends crane_sentry {{ skills: "{skill}" }}
        army mine {{ points: 300; groups: {{ Aspect: 1; Drone: 1 }} }}
        """)
    assert ["Remotes" in message for message in found] == [True] * warnings


def test_a_huge_number_of_one_troop_takes_one_row_of_the_army_sheet(tmp_path):
    rules = "army horde { points: 300; groups: { Harbour Marshal: 1; Dock Guard: 5000 } }"
    folder = write_pack(tmp_path / "homebrew", rules, requires="infinity-n2")
    out = tmp_path / "out"
    run("build", str(folder), "-o", str(out), "--own", "--no-charts", "--target", "html")
    pages = [page.read_text("utf-8") for page in out.rglob("*.html")]
    assert any("× 5000" in page for page in pages)
    assert max(page.count("Dock Guard") for page in pages) < 10


def test_baggage_adds_to_the_worth_of_an_army():
    """The book's example: a 300-point army with one piece of Baggage counts as 320."""
    project = homebrew("""
        troop mule extends dock_guard { cost: 253; equipment: Baggage }
        army convoy extends army_list { points: 300; groups: { Harbour Marshal: 1; Mule: 1 } }""")
    convoy = project.rulebook.get("army", "convoy")
    assert (convoy.cost, convoy.worth) == (300, 320)


def test_the_prose_follows_a_house_rule():
    rules = homebrew("""
        patch core numbers { ties: Cancel; falling_damage: 4 }
        patch rule partial_cover { modifier: -5 }""").rulebook
    assert "higher modified attribute" not in rules.get("chapter", "rolls").text
    assert "higher modified attribute" in n2().rulebook.get("chapter", "rolls").text
    assert "4 damage for each inch" in " ".join(rules.get("chapter", "damage").text.split())
    assert "(-5)" in rules.get("chapter", "combat").text


@pytest.mark.parametrize("pack", ["infinity-n2", "infinity-drive"])
def test_the_prose_is_whole_sentences_that_name_no_input(pack):
    rules = bundled(pack).rulebook
    entries = [entry for kind in rules.kinds if kind != "chapter" for entry in rules.all(kind)]
    prose = [text.strip() for entry in entries for text in (entry.text, entry.at_table) if text]
    assert [text for text in prose if "`" in text or text[-1] not in ".!"] == []


def test_what_the_first_release_let_a_house_rule_remove_can_still_be_removed():
    project = homebrew("""
        remove weapon crazykoala
        remove special_skill sensor
        remove special_skill morat
        remove special_skill cc_with_2_weapons
        remove equipment electronic_countermeasures
        remove equipment multispectral_visor_l3
        remove equipment spotter
        remove action cautious_movement""")
    (orders,) = (entry for entry in project.ruleset.of_kind("chapter") if entry.id == "orders")
    written = " ".join(orders.fields["text"].written.split())
    assert "such as Cautious Movement or [[Suppression Fire]]" in written
