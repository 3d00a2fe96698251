"""No word bypasses the catalogue, and no page breaks when every word is 40% longer."""

import json
import re
from functools import cache
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from play.apps import App, app_of, hosting
from reference.browsing import FAULTS_OF_CARDS, PHONE, first_result
from reference.sites import GIT_HOST, broken_links, render, salvage, search_index
from rulewright.project.output.building import Options, prepare
from rulewright.project.translations.catalogues import COMPILER, home_of
from rulewright.targets.reference import PDF, charts
from rulewright.targets.reference.content.site import Site
from rulewright.targets.reference.pdf.sheets import sheet_files
from rulewright.targets.reference.pdf.typesetting import typeset
from support import LOADER, REPOSITORY, bundled, write_files
from translations.catalogues import build, small_pack
from translations.label_catalogues import GAMES, LANGUAGES, read
from translations.layout import (
    FAULTS_IN_EACH_LANGUAGE,
    FAULTS_OF_LAYOUT,
    collisions_in_book,
    faults_of_sheets,
)
from translations.pseudo import CODE, Shown, in_pseudo_language, plain_words, pseudo
from translations.tour import FIRST_QUESTION, screens

PACKS = {
    "beta": lambda: bundled("infinity-beta"),
    "n2": lambda: bundled("infinity-n2"),
    "drive": lambda: bundled("infinity-drive"),
    "salvage": salvage,
    "own game": lambda: LOADER.load(REPOSITORY / "docs" / "examples" / "rust-and-ruin"),
}
FULL_PAGES = [
    ("salvage", "index.html"),
    ("salvage", "weapons.html"),
    ("salvage", "gm-screen.html"),
    ("salvage", "cut-out-cards.html"),
    ("beta", "index.html"),
    ("beta", "gm-screen.html"),
    ("beta", "character-sheets.html"),
    ("beta", "odds-tables.html"),
    ("beta", "vehicles.html"),
    ("n2", "army-sheets.html"),
    ("drive", "careers.html"),
    ("own game", "order-of-play.html"),
]
_CLASSES = re.compile(r'class="([a-z-]+)')
_HEADINGS_AND_PAGERS = re.compile(
    r'(?s)<nav class="turn".*?</nav>|<header class="print-header">.*?</header>|<h1>.*?</h1>'
)
# An input's name follows its translation in brackets, and an engine's refusal stays in English.
_IN_ENGLISH = re.compile(rf"\([a-z_.]+\)|{pseudo('No chart')}: .*")
_CODE_IN_A_DESCRIPTION = re.compile(r"\b(mark|clear)\b")
# The engine's traces stay in English, and so do its names for the throws.
WITHOUT_TRACES = """() => {
  const copy = document.body.cloneNode(true);
  const traces = ".trace, .tray small, .in-view .aside, label.ask, .latest span, [role=status]";
  for (const each of copy.querySelectorAll(traces)) each.remove();
  return copy.outerHTML;
}"""
TYPED_WORDS = {"best"}
"""A value that an input's help tells the user to type."""


class Editions:
    def __init__(self, folder):
        self.project, self.site, self._folder = cache(self._project), cache(self._site), folder

    def options(self, pack):
        return {"language": CODE, "charts": True, "own": pack == "salvage"}

    def _project(self, pack):
        return in_pseudo_language(PACKS[pack](), self._folder, *["--own"] * (pack == "salvage"))

    def _site(self, pack):
        files = render(self.project(pack), **self.options(pack))
        write_files(self._folder / pack, {name: text.encode() for name, text in files.items()})
        return files

    def address(self, pack, page):
        assert page in self.site(pack)
        return (self._folder / pack / page).as_uri()


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # Further charts would repeat the same labels, and each takes a while.
        patch.setattr(charts, "MOST_PROFILES", 15)
        yield Editions(tmp_path_factory.mktemp("pseudo"))


@cache
def real_labels():
    """As JSON: for each real language, what it says in place of each made-up label."""
    folders = [COMPILER, *(home_of(each) for game in GAMES for each in bundled(game).plugins)]
    languages = {code: {} for code in LANGUAGES}
    for code, labels in languages.items():
        entries = [each for folder in folders for each in read(folder, code).entries]
        # Of two labels with the same English, the longer is kept.
        for entry in sorted(entries, key=lambda each: len(each.forms[0])):
            labels[pseudo(entry.source)] = entry.forms[0]
    return json.dumps(languages)


def untranslated(texts):
    return sorted({text.strip() for text in texts if plain_words(_IN_ENGLISH.sub("", text))})


def test_the_made_up_language_is_longer_and_an_english_page_is_noticed():
    assert pseudo("Armour {x} [[Knife|knife]]") == "Åŕṁöüŕжж {x} [[Knife|ķñîƒéжж]]"
    assert "Home" in untranslated(Shown(render(salvage(), own=True)["index.html"]).texts)


@pytest.mark.parametrize("pack", PACKS)
def test_no_word_of_a_site_bypasses_the_catalogue(editions, pack):
    files = editions.site(pack)
    # The whole book is made of the other pages, and the smaller packs cover its own labels.
    left_out = {"whole-book.html"} if pack in ("beta", "n2") else set()
    names = {name for name in files if name.endswith(".html")} - left_out
    assert untranslated(text for name in names for text in Shown(files[name]).texts) == []
    assert untranslated(r[n] for r in search_index(files) for n in (0, 1, 4, 5, 6)) == []
    assert [*broken_links(files)] == []


@pytest.mark.parametrize("pack", ["drive", "salvage", "own game"])
def test_nor_does_one_of_the_markdown(editions, pack):
    files = render(editions.project(pack), "markdown", **editions.options(pack))
    pages = (GIT_HOST.render(text) for name, text in files.items() if name.endswith(".md"))
    assert untranslated(text for page in pages for text in Shown(page).texts) == []


@pytest.mark.parametrize("pack", ["drive", "salvage"])
def test_nor_does_one_of_the_book_or_the_sheets_whose_words_all_fit(editions, pack):
    files = dict(PDF.render(prepare(editions.project(pack), Options(**editions.options(pack)))))
    assert pack != "drive" or "character-sheets.pdf" in files
    pages = [page for content in files.values() for page in PdfReader(BytesIO(content)).pages]
    lines = (line for page in pages for line in page.extract_text().splitlines())
    assert untranslated(_CODE_IN_A_DESCRIPTION.sub("", line) for line in lines) == []
    for name in files.keys() - {"book.pdf"}:
        assert faults_of_sheets(files[name], are_cards="cards" in name) == [], name


@pytest.mark.parametrize("pack", ["beta", "n2"])
def test_longer_words_fit_the_other_packs_cards_and_sheets(editions, pack):
    build = prepare(editions.project(pack), Options(language=CODE, charts=False))
    files = dict(sheet_files(Site(build)))
    assert files
    for name, data in files.items():
        # Further pages would repeat the layout of the first, and each takes a while.
        data["sheets"] = data["sheets"][: 4 if data["size"] == "card" else 1]
        content = typeset("sheets.typ", data, build.language)
        assert faults_of_sheets(content, are_cards=data["size"] == "card") == [], name


def test_nor_do_they_collide_in_a_stat_block_of_the_book(tmp_path):
    manifest = "format: 1\nname: crew\nversion: '1.0'\nrequires: {infinity-beta: '>=1.0'}\n"
    files = {"pack.yaml": manifest, "main.rules": "character ana extends rifleman {}"}
    write_files(tmp_path / "source", files)
    project = in_pseudo_language(LOADER.load(tmp_path / "source"), tmp_path)
    build = prepare(project, Options(language=CODE, own=True, charts=False))
    pages = PdfReader(BytesIO(dict(PDF.render(build))["book.pdf"])).pages
    assert any(pseudo("Willpower") in page.extract_text() for page in pages)
    assert [run for page in pages for run in collisions_in_book(page)] == []


@pytest.mark.browser
def test_no_other_sort_of_page_breaks_on_a_phone(editions, visit):
    """A page is of another sort if it has a class that none of the smaller ones has."""
    pages = {(pack, name): text for pack in PACKS for name, text in editions.site(pack).items()}
    seen = {each for page in FULL_PAGES for each in _CLASSES.findall(pages[page])}
    tab, faults = visit(editions.address("salvage", "index.html"), width=PHONE["width"]), {}
    for page, text in sorted(pages.items(), key=lambda each: len(each[1])):
        if page[1].endswith(".html") and not seen >= (classes := set(_CLASSES.findall(text))):
            seen |= classes
            tab.goto(editions.address(*page))
            faults[page] = tab.evaluate(FAULTS_IN_EACH_LANGUAGE, real_labels())
    assert faults
    assert {page: found for page, found in faults.items() if found} == {}


@pytest.mark.browser
def test_nor_does_the_heading_or_the_pager_of_any_page(editions, visit):
    texts = (text for pack in PACKS for text in editions.site(pack).values())
    parts = {part for text in texts for part in _HEADINGS_AND_PAGERS.findall(text)}
    page = visit(editions.address("salvage", "wrecks.html"), width=PHONE["width"])
    page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", "".join(parts))
    assert page.locator(".turn").count() > 20 and page.locator(".print-header").count() > 5
    assert page.evaluate(FAULTS_IN_EACH_LANGUAGE, real_labels()) == []


@pytest.mark.browser
@pytest.mark.parametrize(("pack", "name"), FULL_PAGES)
def test_longer_words_break_no_page_and_its_scripts_add_no_english(editions, visit, pack, name):
    page = visit(editions.address(pack, name), width=1020)
    assert page.evaluate(FAULTS_OF_LAYOUT) == []
    page.set_viewport_size({"width": PHONE["width"], "height": 720})
    assert page.evaluate(FAULTS_IN_EACH_LANGUAGE, real_labels()) == []
    assert untranslated(Shown(page.content()).texts) == []
    if "cards" in name:
        page.emulate_media(media="print")
        assert page.evaluate(FAULTS_OF_CARDS) == []


@pytest.mark.browser
def test_a_word_that_leaves_its_box_is_noticed(editions, visit):
    page = visit(editions.address("salvage", "wrecks.html"))
    page.add_style_tag(content="h1 { width: 2em; white-space: nowrap }")
    assert page.evaluate(FAULTS_OF_LAYOUT) == [f"leaves its box: {pseudo('Wrecks')}"]


@pytest.mark.browser
def test_a_card_that_goes_on_to_another_says_so_in_the_language(tmp_path, visit):
    rules = 'gadget oso { text: "%s" }' % ("Pesa mucho más que una carta. " * 90)
    build(small_pack(tmp_path / "kit", rules, "language: es"), "--target=html")
    page = visit((tmp_path / "kit-out/html/kit/cut-out-cards.html").as_uri())
    expect(page.locator(".card h3").nth(1)).to_have_text("Oso (continuación)")


@pytest.mark.browser
def test_the_search_finds_either_name_and_adds_no_english(editions, visit):
    page = visit(editions.address("salvage", "index.html"))
    for query in (pseudo("Bone Saw"), "Bone Saw"):
        expect(first_result(page, query)).to_contain_text(pseudo("Bone Saw"))
    page.fill("#search-box", "ǫǫǫǫǫǫ")
    expect(page.locator("#search-results a")).to_have_count(0)
    assert untranslated(Shown(page.content()).texts) == []


@pytest.mark.browser
@pytest.mark.parametrize(
    ("language", "found"),
    [
        ("es", {"aguilas": "Águila", "como el oso de": "Oso", "tonelada": "Oso"}),
        ("de", {"oel": "Öl", "öl": "Öl", "tuerr": "Tür"}),
    ],
)
def test_the_search_knows_a_real_languages_endings_and_accents(language, found, tmp_path, visit):
    rules = """
        gadget bear "Oso" { text: "Pesa dos toneladas." }
        gadget eagle "Águila" {}
        gadget oil "Öl" {}
        gadget bolt "Tür\xadriegel" {}
        """
    build(small_pack(tmp_path / "kit", rules, f"language: {language}"), "--target=html")
    page = visit((tmp_path / "kit-out/html/kit/index.html").as_uri())
    for query, name in found.items():
        expect(first_result(page, query)).to_contain_text(name)
        # A word that the search should have ignored would make the match a partial one.
        expect(page.locator("#search-status")).to_have_text(re.compile(r"^\d"))


@pytest.mark.browser
@pytest.mark.node
def test_no_label_of_the_play_app_bypasses_the_catalogue_and_longer_ones_fit(editions, tabs):
    files = app_of(editions.project("beta"), language=CODE)
    faults = set()

    with hosting() as host:
        # An empty form would leave Python's English message in the region that is read aloud.
        app = App(tabs.browser, host.publish("app", files) + FIRST_QUESTION)
        expect(app.page.locator("html")).to_have_attribute("lang", CODE)
        for screen in screens(app, pseudo):
            texts = Shown(app.page.evaluate(WITHOUT_TRACES)).texts
            faults.update(text for text in texts if plain_words(text) - TYPED_WORDS)
            faults.update([f"{screen} is too wide"] * app.overflows())
            found = app.page.evaluate(FAULTS_IN_EACH_LANGUAGE, real_labels())
            faults.update(f"{screen}: {fault}" for fault in found)
        app.close()
    assert not faults, "\n".join(faults)
