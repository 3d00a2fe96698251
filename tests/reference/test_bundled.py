import re

import pytest

from reference.sites import FORMATS, GAMES, broken_links, bundled_site, search_index, words_in
from rulewright.plugin import KindLayout
from support import bundled


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("pack", GAMES)
def test_no_link_or_anchor_is_broken(pack, format):
    assert list(broken_links(bundled_site(pack, format))) == []


def test_the_books_chapters_have_anchors_and_link_within_it():
    book = bundled_site("infinity-beta")["whole-book.html"]
    assert '<h2 id="chapter-skill_tests.on-complications">' in book
    assert 'href="difficulties.html#simple"' not in book


def test_the_link_checker_finds_what_is_broken():
    files = {"a.md": '<a id="x"></a><a id="x"></a>\n\n[](a.md#x) [](a.md#y) [](b.md)'}
    assert list(broken_links(files)) == [
        "a.md repeats ['x']",
        "a.md links to a.md#y",
        "a.md links to b.md",
    ]


@pytest.mark.parametrize("pack", GAMES)
def test_every_entry_can_be_found_and_is_in_both_formats(pack):
    found = {record[2] for record in search_index(bundled_site(pack))}
    markdown, ruleset = bundled_site(pack, "markdown"), bundled(pack).ruleset
    for entry in ruleset.entries.values():
        if entry.kind == "chapter":
            assert f"chapter-{entry.id}.html" in found
            assert f"chapter-{entry.id}.md" in markdown
        elif entry.kind != "ranking":
            plural = ruleset.kinds[entry.kind].plural
            assert f"{plural}.html#{entry.id}" in found
            assert f'<a id="{entry.id}">' in markdown[f"{plural}.md"]


@pytest.mark.parametrize("pack", GAMES)
def test_readers_meet_no_raw_id_python_value_or_empty_heading(pack):
    for name, page in bundled_site(pack).items():
        if name.endswith(".html"):
            assert not re.search(r"<h(\d)[^>]*>\s*</h\1>", page), name
            words = re.sub(r"<(script|pre|code)\b.*?</\1>|<[^>]*>", " ", page, flags=re.DOTALL)
            assert re.findall(r"\w*[a-z]_[a-z]\w*|FrozenMap|\bRef\(|\[\[|\d\.\.", words) == [], name


@pytest.mark.parametrize("pack", GAMES)
def test_the_layout_names_only_kinds_and_fields_that_exist_and_places_every_kind(pack):
    project = bundled(pack)
    kinds, (layout,) = project.ruleset.kinds, project.contributions("layouts")
    placed = [kind for section in layout.sections.values() for kind in section]
    assert sorted(placed) == sorted(kinds.keys() - {"chapter", "ranking"})
    named = [(panel.kind, panel.fields) for page in layout.screen.values() for panel in page]
    for kind, each in layout.kinds.items():
        lists = (each.columns or (), each.order, each.subtitle, each.tables, each.hidden)
        lists += (each.shown_as, each.labels, each.expanded)
        named += [(kind, fields) for fields in (*lists, *each.scores.values())]
    known = {k: {*kinds[k].all_fields, *layout.kinds.get(k, KindLayout()).derived} for k in kinds}
    assert [(k, f) for k, fields in named for f in fields if f not in known[k]] == []


def test_the_core_library_passes_for_part_of_the_game():
    site, core = bundled_site("infinity-beta"), bundled("infinity-core").ruleset.pack
    assert not any(core.title in page or 'class="mark"' in page for page in site.values())


@pytest.mark.parametrize(("format", "suffix"), [("html", "html"), ("markdown", "md")])
def test_an_entry_gives_its_figures_its_rules_and_its_users(format, suffix):
    site = bundled_site("infinity-beta", format)
    rifle = words_in(site[f"weapons.{suffix}"], "combi_rifle")
    assert re.search(r"Damage ?1\+5CD", rifle)
    assert "Expert 1:" in rifle
    assert "Combi Rifle" in words_in(site[f"qualities.{suffix}"], "expert").partition("Used by")[2]


def test_the_wargame_shows_range_bands_as_a_strip():
    rifle = bundled_site("infinity-n2")["weapons.html"].partition(' id="combi_rifle">')[2]
    bands = re.findall(r'class="band (\w+)"[^>]*><small>(.*?)</small> <b>(.*?)</b>', rifle)[:4]
    assert bands == [
        ("good", "0–8", "+3"),
        ("good", "8–16", "+3"),
        ("poor", "16–24", "−3"),
        ("bad", "24–48", "−6"),
    ]
