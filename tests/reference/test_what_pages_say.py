"""Pages that would mislead a reader if they left something out, or lagged behind a patch."""

import re

import pytest

from reference.sites import GIT_HOST, Page, bundled_site, entry_in, render, words_in
from rulewright.plugin import Derived, KindLayout, Layout
from rulewright.project.output.building import Options, prepare
from rulewright.runtime import FrozenMap, types
from rulewright.targets.reference import HTML
from support import bundled, compile_ok


def words_of(site, name):
    return " ".join(Page(name, site[name].replace("<", " <")).words.split())


def row_of(page, name):
    """The cells of a row of a Markdown table, without their links."""
    line = next(line for line in page.splitlines() if re.match(rf"\| \[{name}\]", line))
    return [cell.strip() for cell in re.sub(r"\[|\]\(.*?\)", "", line).strip("|").split("|")]


@pytest.mark.parametrize(
    ("pack", "patch", "stale", "fresh"),
    [
        ("infinity-beta", "harm_threshold: 6", r"damage is 5 or more", r"damage is 6 or more"),
        ("infinity-drive", "target: 7", r"total is (?!7)\d+ or more", r"total is 7 or more"),
        ("infinity-n2", "ties: cancel", r"against the higher modified attr", r"they cancel each"),
    ],
)
def test_chapters_follow_a_house_rule(pack, patch, stale, fresh):
    def chapters(project):
        site = render(project, "markdown")
        return " ".join(words_of(site, name) for name in site if name.startswith("chapter-"))

    patched = chapters(compile_ok(f"patch core numbers {{ {patch} }}", requires=pack))
    assert re.search(stale, chapters(bundled(pack)))
    assert re.search(fresh, patched)
    assert not re.search(stale, patched)


def test_a_quoted_table_is_drawn_as_a_table_and_follows_a_patch():
    rules = """
        chapter aim { text: "Roll:\\n\\n{numbers.hit_locations}" }
        patch core numbers { hit_locations: { 1..10: Head; 11..20: Torso } }
        """
    site = render(compile_ok(rules), "markdown")
    assert "| 1–10 | [Head](hit_locations.md#head) |" in site["chapter-aim.md"]
    assert row_of(site["hit_locations.md"], "Torso")[1] == "11–20"


def test_a_links_words_show_a_rating_and_a_quoted_value():
    rules = """
        quality keen(x: int) { text: "See [[Prone|{x} or {numbers.harm_threshold}]]." }
        weapon shiv extends knife { qualities: Keen 2 }
        """
    site = render(compile_ok(rules), "markdown")
    assert "[X or 5](conditions.md#prone)" in entry_in(site["qualities.md"], "keen")
    assert "[2 or 5](conditions.md#prone)" in entry_in(site["weapons.md"], "shiv")


def test_a_rating_without_a_value_stands_apart_from_its_dice():
    rules = """
        quality keen(x: int) { text: "Roll {x}CD more." }
        weapon shiv extends knife { qualities: Keen 2 }
        """
    site = render(compile_ok(rules), "markdown")
    assert "Roll X\N{NO-BREAK SPACE}CD more." in entry_in(site["qualities.md"], "keen")
    assert "Roll 2CD more." in entry_in(site["weapons.md"], "shiv")


def test_labels_say_what_a_field_means_and_hide_what_only_the_compiler_needs():
    site = bundled_site("infinity-beta")
    shoot = words_in(site["attack_types.html"], "shoot")
    assert re.search(r"Damage bonus from ?Awareness", shoot)
    assert re.search(r"Attribute tested ?Coordination", shoot)
    everything = " ".join(text for name, text in site.items() if name.endswith(".html"))
    assert re.findall("Notations|Splash divisor|bookkeeping|Most rounds", everything) == []


def test_a_stat_block_gives_whole_attack_lines():
    page = bundled_site("infinity-beta", "markdown")["adversaries.md"]
    specialist = entry_in(page, "long_zi_wo_specialist")
    assert "Security (with BTS)" in specialist
    _, skill, band, _, damage_type, burst, _ = row_of(specialist, "Pistol, Light")
    assert (skill, band, damage_type, burst) == ("Ranged Weapons", "Close", "Physical", "1")
    assert "Effect" in row_of(specialist, "CLAW-1")[-1]


def test_a_weapon_shows_every_mode_and_charts_each():
    site = bundled_site("infinity-n2", "markdown")
    for page in (site["weapons.md"], site["gm-screen.md"]):
        assert "Ranges (inches)" in page
        *_, burst, ammunition, _ = row_of(page, "MULTI Rifle")
        modes = list(zip(burst.split("<br>"), ammunition.split("<br>"), strict=True))
        assert modes[:3] == [("3", "Normal"), ("2", "Armour Piercing"), ("2", "Double Action")]
        assert row_of(page, "Chain Rifle")[-1] == "Large Teardrop"
    assert "Chance to wound: Double Action, Burst 2" in entry_in(site["weapons.md"], "multi_sniper")


def test_a_career_shows_its_tables():
    career = entry_in(bundled_site("infinity-drive", "markdown")["careers.md"], "army")
    assert "**[Army Action](skill_tables.md#army_action)**" in career
    assert "| 11 | [Gunnery](skills.md#gunnery) |" in career


def test_a_change_gives_the_old_value_and_the_new():
    rules = """
        patch spend penetration { cost: 2; text: "Dearer." }
        patch weapon knife { qualities -= Hidden; qualities += Vicious 1; burst: 1 }
        patch adversary long_zi_wo_gangster { attributes.agility: 10; vigour: 7 }
        weapon shiv extends knife { qualities: Subtle 1 }
        """
    site = render(compile_ok(rules), "markdown", own=True)
    assert "Cost 1 → 2; Text (rewritten)" in site["spends.md"]
    assert "Qualities (adds Vicious 1; drops Hidden 1)" in site["weapons.md"]
    assert "Attributes, Agility: 9 → 10; Vigour is now 7" in site["adversaries.md"]
    assert "Changed by" not in entry_in(site["weapons.md"], "shiv")


def test_letters_with_a_stroke_sort_with_their_base_letters():
    names = ["Lamp", "Łuk", "Mace", "Oar", "Øks", "Zeal"]
    rules = "\n".join(f'trait t{n} "{name}" {{}}' for n, name in enumerate(reversed(names)))
    page = render(compile_ok(rules, requires="infinity-drive"), "markdown", own=True)["traits.md"]
    assert re.findall("^## (.*)", page, re.MULTILINE) == names


def test_very_deep_nesting_loses_no_text():
    text = "".join("  " * depth + "- item\\n" for depth in range(30)) + "\\nThe end."
    project = compile_ok(f'chapter deep {{ text: "{text}" }}', requires="infinity-drive")
    assert "The end." in render(project, "markdown", own=True)["chapter-deep.md"]


def test_a_bare_address_in_markdown_links_to_itself():
    address = "https://a.invalid/~gm/rules_(v2)#part_1"
    rules = f'trait brave {{ text: "See {address}."; source: "({address})" }}'
    page = render(compile_ok(rules, requires="infinity-drive"), "markdown", own=True)["traits.md"]
    assert re.findall(r'href="(http[^"]*)"', GIT_HOST.render(page)) == [address] * 2


def relics(properties, rules):
    files = {"schemas/relic.schema.yaml": f"{{type: object, properties: {properties}}}"}
    return compile_ok(files | {"main.rules": rules}, requires="")


def facts_shown_for(derived):
    layout = Layout(kinds={"relic": KindLayout(derived={"bonus": derived})})
    build = prepare(relics("{}", "relic idol {}"), Options())._replace(layouts=[layout])
    page = dict(HTML.render(build))["relics.html"]
    return re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", entry_in(page, "idol"))


def test_signed_figures_keep_their_labels_in_whatever_order_a_layout_gives_them():
    sides = types.Record("Sides", tuple(types.Member(n, types.INT) for n in ("front", "rear")))
    bonus = Derived("Bonus", sides, lambda *_: FrozenMap({"rear": -1, "front": 2}))
    assert facts_shown_for(bonus) == [("Front", "+2"), ("Rear", "−1")]


def test_a_zero_in_a_stack_is_not_shown_as_absent():
    bonus = Derived("Bonus", types.ListOf(types.INT), lambda *_: (2, 0, None), stacked=True)
    ((_, stack),) = facts_shown_for(bonus)
    assert re.findall("<span>(.*?)</span>", stack) == ["2", "0", "—"]


def test_a_table_may_have_only_a_column_of_rolls():
    finds = "{type: array, items: {type: object, properties: {roll: {type: integer}}}}"
    site = render(relics(f"{{finds: {finds}}}", "relic idol { finds: [{ roll: 17 }] }"))
    assert "Roll17" in words_in(site["relics.html"], "idol").replace(" ", "")
