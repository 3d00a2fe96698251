"""Character sheets and cards, as HTML and as PDF."""

import json
import re
from io import BytesIO
from unicodedata import normalize

import pytest
from pypdf import PdfReader

from reference.browsing import PHONE, printed_pages
from reference.hostile import NAME
from reference.sites import render
from rulewright.project.output.building import Options, prepare
from rulewright.targets.reference.content import sheets
from rulewright.targets.reference.content.sheets import sheet_sets, sheet_views
from rulewright.targets.reference.content.site import Site
from rulewright.targets.reference.content.writer import Writer
from rulewright.targets.reference.html.notation import HtmlNotation
from rulewright.targets.reference.pdf.sheets import sheet_files
from rulewright.targets.reference.pdf.typesetting import typeset
from rulewright_2d20.engine.procedures.party_inputs import party_of
from rulewright_2d20.engine.steps.verb_handlers import game_of
from support import bundled, compile_ok

SIX = ["Hacker", "Infiltrator", "Lieutenant", "Marksman", "Paramedic", "Rifleman"]
HOUSE_RULES = """
weapon cleaver extends machete { damage += 1CD }
character ana extends rifleman {
  weapons: Cleaver, Combi Rifle
  loadout: { Cleaver: Double Action, Shock }
}
patch core numbers { harm_threshold: 4; complication_range: 2 }
patch track vigour { destroyed_at: 7 }
rule grit { tags: "on sheets"; text: "Never give up." }
rule doom { gm_only: true; tags: "on sheets"; text: "The GM's own." }
skill voodoo { gm_only: true; attribute: Willpower }
patch skill vacuum { name: Airlessness }
"""


def sheets_of(project):
    """By name, each part's rows by its title. A cell is its words, or its number of boxes."""
    site = Site(prepare(project, Options(charts=False)))
    writer, found = Writer(site, HtmlNotation()), {}
    for group in sheet_sets(site):
        for view in sheet_views(writer, group):
            parts = found[view.name] = {}
            for part in (part for band in view.bands for column in band for part in column):
                rows = [[sum(c.boxes) or c.text.striptags() for c in row] for row in part.rows]
                parts.setdefault(re.split("[,(]", part.title)[0].strip(), []).extend(rows)
    return found


def pdfs_of(project, **options):
    site = Site(prepare(project, Options(charts=False, **options)))
    return {
        name: [
            page.extract_text() for page in PdfReader(BytesIO(typeset("sheets.typ", data))).pages
        ]
        for name, data in sheet_files(site)
    }


@pytest.fixture(scope="module")
def beta():
    return sheets_of(bundled("infinity-beta"))


def test_the_riflemans_figures_are_the_books(beta):
    sheet = beta["Rifleman"]
    assert ["Ranged Weapons", "Coordination", "16", "2"] in sheet["Skills"]
    assert ["Hacking", "Intelligence", "8", "–"] in sheet["Skills"]
    assert sheet["Stress and harms"][0] == ["Vigour", "14", 14, "Injury", 5]
    assert ["9–14, Torso", "3"] in sheet["Armour Soak"]
    rifle = ["Combi Rifle", "16", "2", "Medium", "1+6CD", "2", 3, "Two Handed, Expert 1"]
    assert sheet["Attacks"][0] == rifle
    spelt_out = {name for name, _ in sheet["Special rules"]}
    assert {"Expert 1", "Munition", "Blast (Close)", "Spread X", "Threaten"} <= spelt_out


def test_a_sheet_has_the_rules_that_its_own_rules_lean_on(beta):
    names = [name for name, _ in beta["Paramedic"]["Special rules"]]
    assert "First Aid" in names and names == sorted(names, key=str.lower)
    assert ["Security (with BTS and programs)", "3"] in beta["Hacker"]["Other Soak and resources"]
    assert "Mob" in dict(beta["Long Zi Wo Gangster"]["Special rules"])
    assert "Fault" in dict(beta["Car"]["Special rules"])["Structure"]


def test_every_target_number_and_soak_is_what_the_engine_rolls_with(beta):
    rules = bundled("infinity-beta").rulebook
    for entry in (*rules.all("character"), *rules.all("adversary")):
        party, sheet = party_of(game_of(rules), entry, "someone"), beta[entry.name]
        rows = sheet.get("Skills") or [[n, *both.split("/")] for n, both in sheet["Trained skills"]]
        for name, *_, tn, focus in rows:
            skill = rules.get("skill", name)
            expected = (party.target_number(skill), party.profile.ranks(skill)[1])
            assert (int(tn), int(focus.replace("–", "0"))) == expected
        places = dict.fromkeys(party.locations())
        assert [int(n) for _, n in sheet["Armour Soak"]] == [*map(party.armour_at, places)]


def test_a_trooper_has_one_box_for_harm_and_a_vehicle_its_own_locations(beta):
    assert ["Vigour", "4", 4, "Injury", 1] in beta["Long Zi Wo Gangster"][""]
    assert ["Structure", "10", 10, "Fault", 5] in beta["Car"][""]
    assert beta["Car"]["Armour Soak"][0] == ["1–5, Motive System", "1"]


def test_a_sheet_follows_house_rules_and_the_loadout():
    found = sheets_of(compile_ok(HOUSE_RULES))
    sheet = found["Ana"]
    # A Machete is 1+4CD and Vicious 1. Add 1CD, and 3CD for Brawn 12. Double Action is Vicious 2.
    assert sheet["Attacks"][0][4] == "1+8CD"
    assert re.search("Vicious 3.*loaded with Double Action", sheet["Attacks"][0][-1])
    assert {"Shock (Ammunition)", "Shock (Quality)"} <= dict(sheet["Special rules"]).keys()
    assert sheet["Stress and harms"][0][-1] == 7
    assert ["If untrained, on", "18–20"] in sheet["Tests"]
    rules = dict(found["How to play"][""])
    assert "if 4 or more damage" in rules["Harm"] and rules["Grit"] == "Never give up."
    skills = [row[0] for row in sheet["Skills"]]
    assert skills[:3] == ["Acrobatics", "Airlessness", "Analysis"]
    assert "Doom" not in rules and "Voodoo" not in skills


def test_the_general_rules_are_printed_once_and_cover_every_way_to_attack(beta):
    assert [*dict(beta["Hacker"]["How to play"])] == ["Core Numbers", "Combat Die"]
    rules = dict(beta["How to play"][""])
    assert {"Shoot", "Melee", "Scare", "Hack", "Firewall", "Parry", "Light Cover"} <= rules.keys()
    assert "Festival Crowd" not in rules


def test_an_army_has_a_row_for_each_model_and_a_troop_a_row_for_each_mode():
    n2 = sheets_of(bundled("infinity-n2"))
    army = n2["Harbour Watch"]
    assert len(army["Models"]) == 9 and sum(int(row[-1]) for row in army["Models"]) == 167
    assert army["Combat Groups"] == [["1", "9", "7", "2", "2"]]
    assert {"Double Action", "Stun"} <= {row[-1] for row in n2["Harbour Marshal"][""]}


def test_a_drive_character_has_modifiers_and_the_free_skills():
    sheet = sheets_of(bundled("infinity-drive"))["Treva Donalson"]
    assert [row[1:] for row in sheet["Characteristics"]][1:3] == [["8", "+1"], ["10", "+1"]]
    assert ["Diplomacy", "4"] in sheet["Skills"] and ["Swim", "0"] in sheet["Skills"]


@pytest.mark.parametrize("game", ["infinity-beta", "infinity-n2", "infinity-drive"])
def test_the_title_of_every_field_on_a_sheet_has_a_translation(game, monkeypatch):
    shown, find = [], sheets._field
    monkeypatch.setattr(sheets, "_field", lambda *args: shown.append(find(*args)) or shown[-1])
    sheets_of(bundled(game))
    spanish = prepare(bundled(game), Options(language="es")).language.messages
    # The army list has a heading of its own for this one.
    titles = {field.label for field in shown if field} - {"Unit type"}
    assert titles and [title for title in titles if ("", title) not in spanish] == []


def test_each_character_has_one_page_of_the_pdf_on_the_shorter_paper():
    files = pdfs_of(bundled("infinity-beta"), paper="letter")
    assert sorted(files) == ["adversary-cards.pdf", "character-sheets.pdf", "vehicle-cards.pdf"]
    assert [page.split()[0] for page in files["character-sheets.pdf"]] == [*SIX, "How"]


def test_a_table_with_long_headings_widens_its_column():
    """In Spanish, the heading of Focus left no room for the attributes, which ran into the TNs."""
    site = Site(prepare(bundled("infinity-beta"), Options(charts=False, language="es")))
    data = dict(sheet_files(site))["character-sheets.pdf"]
    (page,) = PdfReader(
        BytesIO(typeset("sheets.typ", data | {"sheets": data["sheets"][2:3]}))
    ).pages
    assert re.search(
        r"Ranged +Weapons +Coordination +13 +2", page.extract_text(extraction_mode="layout")
    )


def test_odd_names_and_sizes_stay_text_and_lose_nothing():
    """A sheet that is too long for a page goes on to another."""
    traits = "".join(f'trait t{n} {{ text: "{"Word " * 150}end{n}." }}\n' for n in range(30))
    names = ", ".join(f"t{n}" for n in range(30))
    name = json.dumps(NAME + " #panic()")
    rules = f'{traits}character odd {name} {{ profile: "(FF)777777"; traits: {names} }}'
    project = compile_ok(rules, requires="infinity-drive")
    pages = pdfs_of(project, own=True)["character-sheets.pdf"]
    assert len(pages) > 1 and "#panic()" in pages[0]
    assert all(f"end{n}." in "".join(pages) for n in range(30))
    html = render(project, own=True, charts=False)["character-sheets.html"]
    assert "&lt;script&gt;alert(1)" in html and "<script>alert" not in html


@pytest.mark.browser
def test_the_browser_prints_a_page_for_each_character_that_is_ticked(visit):
    page = visit("beta/character-sheets.html")
    *pages, shared = printed_pages(page)
    assert len(pages) == len(SIX) and "Howtoplay" in shared
    sizes = page.evaluate(
        "[...document.querySelectorAll('.as-rules p')].map((p) => getComputedStyle(p).fontSize)"
    )
    assert min(float(size.removesuffix("px")) for size in sizes) * 0.75 >= 6.4
    assert [re.search("|".join(SIX), normalize("NFKC", text))[0] for text in pages] == SIX
    page.get_by_role("button", name="Tick none").click()
    page.get_by_label("Print Marksman").check()
    page.reload()
    (only,) = printed_pages(page)
    assert "Marksman" in only


@pytest.mark.browser
def test_sheets_fit_a_phone(visit):
    page = visit("beta/character-sheets.html", **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
