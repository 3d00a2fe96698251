import subprocess
import sys

import pytest

from reference.hostile import NAME, hostile_pack
from reference.sites import (
    GIT_HOST,
    broken_links,
    entry_in,
    pages_of,
    render,
    search_index,
    words_in,
)
from support import compile_ok

both_formats = pytest.mark.parametrize(
    ("format", "suffix"), [("html", ".html"), ("markdown", ".md")], ids=["html", "markdown"]
)

HOUSE_RULES = {
    "schemas/drone.schema.yaml": """
        title: Drone
        type: object
        properties:
          top_speed: {type: integer}
          frame: {enum: [light, extra_heavy]}
          armed_with: {$ref: "rulewright:reference", x-kind: weapon}
          plating: {type: object, properties: {front: {type: integer}, rear: {type: integer}}}
          faults:
            type: object
            propertyNames: {$ref: "rulewright:span"}
            additionalProperties: {$ref: "rulewright:prose"}
            x-covers: 1..6
        """,
    "main.rules": """
        quality rending(x: int) {
          text: "Each Effect adds {x} damage, as [[Vicious]] does."
          on damage_rolled { attack.damage += x * roll.effects }
        }
        drone wasp {
          top_speed: 3; frame: extra_heavy; armed_with: Machete; plating: { front: 2; rear: 1 }
          faults: { 1..5: "It is [[condition:prone]]."; 6: "It flies on." }
          formerly: hornet
        }
        drone zone { top_speed: 1 }
        drone equipe "Équipe" { top_speed: 1 }
        patch weapon machete { qualities += Rending 2 }
        weapon spare extends machete { burst: 1 }
        """,
}


@pytest.fixture(scope="module")
def house():
    project = compile_ok(HOUSE_RULES)
    return {
        (format, own): render(project, format, own=own)
        for format in ("html", "markdown")
        for own in (False, True)
    }


@both_formats
def test_a_homebrew_kind_reads_well_with_no_template(house, format, suffix):
    site = house[format, False]
    page = site[f"drones{suffix}"]
    wasp = words_in(page, "wasp").replace(" ", "")
    for words in ("Top speed 3", "Frame Extra heavy", "Roll Result 1–5 It is Prone. 6 It flies on"):
        assert words.replace(" ", "") in wasp
    assert f"weapons{suffix}#machete" in entry_in(page, "wasp")
    assert page.index('id="equipe"') < page.index('id="wasp"') < page.index('id="zone"')
    assert 'id="hornet"' in page
    assert "Wasp" in site[f"gm-screen{suffix}"]


@both_formats
def test_additions_and_changes_are_marked_and_spelt_out(house, format, suffix):
    site = house[format, False]
    machete = words_in(site[f"weapons{suffix}"], "machete")
    assert "Rending 2: Each Effect adds 2 damage" in machete
    assert "Changed by Homebrew" in machete
    assert "Qualities (adds Rending 2)" in machete
    rending = words_in(site[f"qualities{suffix}"], "rending")
    assert "Added by Homebrew" in rending
    assert "Each Effect adds X damage" in rending
    assert "Based on Machete" in words_in(site[f"weapons{suffix}"], "spare")
    assert "Homebrew" not in words_in(site[f"weapons{suffix}"], "combi_rifle")


@both_formats
def test_own_holds_only_the_packs_entries_and_changes(house, format, suffix):
    site = house[format, True]
    assert f"conditions{suffix}" not in site
    assert 'id="combi_rifle"' not in site[f"weapons{suffix}"]
    machete = words_in(site[f"weapons{suffix}"], "machete")
    assert "Rending 2" in machete
    assert "Damage" not in machete
    assert "as before" in site[f"weapons{suffix}"]
    assert "as Vicious does" in words_in(site[f"qualities{suffix}"], "rending")
    assert list(broken_links(site)) == []


def test_own_quotes_none_of_the_required_packs_prose(house):
    records = search_index(house["html", False])
    official = [
        text
        for _, kind, *_, text, mark in records
        if len(text) > 40 and kind != "Page" and not mark
    ]
    everything = "".join(page.words for page in pages_of(house["html", True]).values())
    assert len(official) > 50
    assert [text for text in official if text in everything] == []


def test_a_removal_is_reported():
    project = compile_ok("remove character Treva", requires="infinity-drive")
    assert "**Removes** *Characters:*" in render(project, "markdown", own=True)["README.md"]


@both_formats
def test_awkward_ids_collide_with_nothing(format, suffix):
    plurals = {"index": "index", "con": "con", "readme": "readme", "asset": "assets"}
    files = {
        f"schemas/{kind}.schema.yaml": f"{{type: object, x-plural: {plural}, properties: {{}}}}"
        for kind, plural in plurals.items()
    }
    rules = [f"{kind} search {{}}" for kind in plurals]
    rules += ['chapter index { text: "## A\\n## A\\n[[con:search]]" }', "chapter con {}"]
    rules += [f"chapter {'x' * 100} {{}}", 'grade success { succeeds: true; text: "Ours." }']
    project = compile_ok(files | {"main.rules": "\n".join(rules)}, requires="infinity-drive")
    site = render(project, format)
    assert not {"con", "readme"} & {name.partition(".")[0] for name in site}
    assert max(map(len, site)) < 100
    assert "Rules reference" in site["index.html" if format == "html" else "README.md"]
    assert "Ours." in words_in(site[f"grades{suffix}"], "success")
    assert "Ours." not in words_in(site[f"grades{suffix}"], "infinity-drive--success")
    assert list(broken_links(site)) == []


@both_formats
def test_a_packs_text_stays_text(format, suffix):
    site = render(compile_ok(hostile_pack()), format, own=True)
    pages = pages_of(site)
    for name, page in pages.items():
        for tag, attributes in page.elements:
            assert tag not in ("iframe", "u"), name
            assert not any(key.startswith("on") for key in attributes), name
            if tag in ("script", "img"):
                assert attributes.get("src", "").startswith("assets/") or "type" in attributes
        outside = {each for each in page.addresses() if ":" in each or each.startswith("/")}
        assert outside <= {"https://safe.invalid/", "https://pictures.invalid/x.png"}, name
        assert not {"\x1b", "\u202e"} & set(site[name]), name
    for name in (f"weapons{suffix}", f"relics{suffix}", f"chapter-traps{suffix}"):
        assert NAME in pages[name].words
        assert "<script>alert(3)</script>" in pages[name].words
    assert list(broken_links(site)) == []


def test_prose_means_the_same_in_markdown_as_where_it_was_written():
    prose = (
        "One *two* **three** ~~four~~ `fi_ve` snake_case 2 * 3 \\* [web](https://a.invalid/)\n\n"
        "3. a\n4. b\n   - c\n\n> quoted\n\n| x | y |\n|:-:|--:|\n| 1 | a\\|b |\n\n1\\. no list"
    )
    project = compile_ok(f'chapter notes {{ text: """\n{prose}\n""" }}', requires="infinity-drive")
    page = render(project, "markdown", own=True)["chapter-notes.md"]
    assert GIT_HOST.render(prose) in GIT_HOST.render(page)


def test_the_targets_import_without_jinja():
    code = "import sys, rulewright.targets.reference; print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
