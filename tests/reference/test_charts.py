import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from reference.sites import Memory, bundled_site, entry_in, render
from rulewright.plugin import Chart, EntryCharts, OddsTable, OddsTables
from rulewright.project.output.building import Options, prepare
from rulewright.runtime import TooLargeError, remembered
from rulewright.targets.reference import MARKDOWN, charts
from rulewright.targets.reference.content.chart_view import percent
from rulewright.targets.reference.content.site import Site
from support import bundled, compile_ok

STATS = "range: Close; burst: 1; size: One Handed"


def figures(entry: str, axis: str) -> dict[str, str]:
    labels, chances = re.search(rf"\| {axis} \|(.*)\|\n.*\n\| Chance \|(.*)\|", entry).groups()
    return dict(zip(labels.replace("|", " ").split(), re.findall(r"\S+%", chances), strict=True))


def drawn_with(project, draw) -> str:
    source = EntryCharts("weapon", lambda _, entry: entry.fields.get("damage"), draw)
    build = prepare(project, Options(own=True))._replace(charts=[source])
    return dict(MARKDOWN.render(build))["weapons.md"]


def test_a_weapons_charts_match_a_count_of_every_roll():
    project = compile_ok(f"weapon pike {{ {STATS}; damage: 1+3CD; qualities: Vicious 2 }}")
    pike = entry_in(render(project, "markdown", own=True, charts=True)["weapons.md"], "pike")
    # A combat die shows 1, 2, three blanks, and an Effect, which Vicious 2 makes worth 2.
    totals = Counter(1 + sum(roll) for roll in product((1, 2, 0, 0, 0, 2), repeat=3))
    assert figures(pike, "Damage") == {
        str(total): f"{ways / 216:.0%}".replace("12%", "13%") for total, ways in totals.items()
    }
    # Five damage after armour is a harm.
    harming = [sum(n for total, n in totals.items() if total - soak >= 5) for soak in range(7)]
    assert list(figures(pike, "Armour").values()) == [f"{ways / 216:.0%}" for ways in harming]


def test_a_multi_weapon_has_a_chart_for_each_ammunition():
    page = bundled_site("infinity-beta", "markdown")["weapons.md"]
    charts = entry_in(page, "sniper_rifle_multi").split("Chance of harm: ")[1:]
    # It deals 2+5CD, and Double Action makes an Effect worth 2. Armour 2 leaves a harm at 7.
    for name, effect in (("No special ammunition", 0), ("Double Action", 2)):
        rolls = product((1, 2, 0, 0, 0, effect), repeat=5)
        chance = sum(2 + sum(roll) >= 7 for roll in rolls) / 6**5
        (chart,) = (each for each in charts if each.startswith(name))
        assert abs(int(figures(chart, "Armour")["2"][:-1]) - 100 * chance) <= 0.5


def test_the_table_of_test_odds():
    # Two d20s at 10, Focus 1: one success or more is 1 - 1/4, and four is 1/400.
    table = bundled_site("infinity-beta", "markdown")["odds-tables.md"].split("\n## ")[1]
    assert table.startswith("Passing a test: 2d20, Focus 1")
    assert "| 10 | 75% | 30% | 5% | &lt;1% | 0% |" in table


@pytest.mark.filterwarnings("error")
def test_charts_do_not_warn_of_inputs_that_a_weapon_does_not_need():
    project = compile_ok(f"weapon pike {{ {STATS}; damage: 1+2CD }}")
    assert "Chance of harm" in render(project, "markdown", own=True, charts=True)["weapons.md"]
    # Nor when they are drawn without the build's filter for such warnings.
    (source,) = (each for each in project.contributions("charts") if isinstance(each, EntryCharts))
    for weapon in project.ruleset.of_kind("weapon"):
        if weapon.id in ("pike", "heavy_machine_gun"):
            assert len(list(source.draw(project.rulebook, weapon))) == 2


def test_charts_can_be_turned_off():
    site = render(bundled("infinity-beta"), "markdown", charts=False)
    assert "odds-tables.md" not in site
    assert "Chance" not in site["weapons.md"]


def test_equal_profiles_share_their_work_unless_an_effect_tells_them_apart():
    project = compile_ok(f"""
        weapon one {{ {STATS}; damage: 9+9CD }}
        weapon two {{ {STATS}; damage: 9+9CD }}
        weapon odd {{ {STATS}; damage: 9+9CD; on damage_rolled {{ attack.damage += 1 }} }}
        """)
    page = drawn_with(project, lambda _, e: [Chart(f"Drawn for {e.id}", "x", {"1": Fraction(1)})])
    assert re.findall(r"Drawn for (\w+)", page) == ["odd", "one", "one"]


@pytest.mark.parametrize(("old", "new"), [("Keen", "Blunt"), ("Heavy", "Light")])
def test_a_remembered_chart_follows_any_text_that_it_shows(old, new):
    def words(rules):
        return f"{rules.get('quality', 'sharp').text} {rules.get('weapon', 'club').text}"

    sources = [
        EntryCharts(
            "weapon",
            lambda _, entry: entry.id == "pike" or None,
            lambda rules, _: [Chart(words(rules), "x", {"1": Fraction(1)})],
        ),
        OddsTables(lambda rules: [OddsTable(words(rules), "x", ["y"], {"1": [Fraction(1)]})]),
    ]
    rules = f"""
        quality sharp {{ text: "Keen" }}
        weapon pike {{ {STATS}; damage: 1CD }}
        weapon club {{ {STATS}; damage: 2CD; text: "Heavy" }}
        """
    memory = Memory()
    for text in (rules, rules.replace(old, new)):
        project = compile_ok(text)
        build = prepare(project, Options())._replace(charts=sources, remember=memory)
        odds = charts.Odds(Site(build))
        pike = next(each for each in project.ruleset.of_kind("weapon") if each.id == "pike")
        titles = [odds.of(pike).charts[0].title, odds.tables[0].title]
    assert titles == ["Keen Heavy".replace(old, new)] * 2


def test_refused_odds_and_too_many_profiles_leave_a_note(monkeypatch):
    def refuse(rules, entry):
        raise TooLargeError("too many dice")

    monkeypatch.setattr(charts, "MOST_PROFILES", 1)
    weapons = (f"weapon w{n} {{ {STATS}; damage: {n}+9CD }}" for n in (1, 2, 3))
    page = drawn_with(compile_ok("\n".join(weapons)), refuse)
    assert "No chart: too many dice." in entry_in(page, "w1")
    assert "too many different profiles" in entry_in(page, "w3")


@pytest.mark.parametrize(("most", "kept"), [(1, 0), (120, 3)])
def test_only_a_large_pack_drops_what_the_odds_of_its_charts_remembered(monkeypatch, most, kept):
    answer = remembered(str)

    def draw(rules, entry):
        answer(entry.id)
        return []

    monkeypatch.setattr(charts, "MOST_PROFILES", most)
    weapons = (f"weapon w{n} {{ {STATS}; damage: {n}+9CD }}" for n in (1, 2, 3))
    drawn_with(compile_ok("\n".join(weapons)), draw)
    assert answer.cache_info().currsize == kept


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0"), ("1/999", "<1"), ("1/8", "13"), ("998/999", ">99"), ("1", "100")],
)
def test_rounding_never_promises_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown
