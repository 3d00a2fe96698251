"""No word bypasses the catalogue, and no page breaks when every word is 40% longer."""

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
from rulewright.targets.reference import PDF, charts
from support import LOADER, REPOSITORY, bundled, write_files
from translations.catalogues import build, small_pack
from translations.pseudo import CODE, Shown, in_pseudo_language, plain_words, pseudo

PACKS = {
    "beta": lambda: bundled("infinity-beta"),
    "n2": lambda: bundled("infinity-n2"),
    "drive": lambda: bundled("infinity-drive"),
    "salvage": salvage,
    "own game": lambda: LOADER.load(REPOSITORY / "docs" / "examples" / "rust-and-ruin"),
}
# An input's name follows its translation in brackets, and an engine's refusal stays in English.
_IN_ENGLISH = re.compile(rf"\([a-z_.]+\)|{pseudo('No chart')}: .*")
_CODE_IN_A_DESCRIPTION = re.compile(r"\b(mark|clear)\b")
# A page that is too wide, and words that leave their box, unless it scrolls or ends them with "…".
FAULTS_OF_LAYOUT = """() => {
  const page = document.documentElement, range = document.createRange();
  const faults = page.scrollWidth > page.clientWidth ? ["the page"] : [];
  for (const box of document.querySelectorAll("header *, main :not(svg *)")) {
    if (box.clientWidth < 2 || box.scrollWidth <= box.clientWidth + 2) continue;
    const { overflowX, textOverflow } = getComputedStyle(box);
    if (/auto|scroll/.test(overflowX) || textOverflow === "ellipsis") continue;
    const edge = box.getBoundingClientRect().right + 2;
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode, scroller = text.parentElement.closest(".scroller, pre");
      if (!text.data.trim() || (scroller && box.contains(scroller))) continue;
      range.selectNode(text);
      if (range.getBoundingClientRect().right > edge) faults.push(text.data.trim());
    }
  }
  return [...new Set(faults)];
}"""
# The engine's traces stay in English, and so do its names for the throws.
WITHOUT_TRACES = """() => {
  const copy = document.body.cloneNode(true);
  for (const each of copy.querySelectorAll(".trace, .tray small")) each.remove();
  return copy.outerHTML;
}"""
# Words that are split between lines, and tracks that run into their neighbours.
SQUEEZED = """() => {
  const faults = [], range = document.createRange();
  for (const box of document.querySelectorAll("button:not(.pick, .latest), h3, .track > span")) {
    if (box.matches("span") && box.scrollWidth > box.clientWidth + 1) faults.push(box.textContent);
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const word of walker.currentNode.data.matchAll(/\\p{L}+/gu)) {
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) faults.push(word[0]);
      }
    }
  }
  return faults;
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


def untranslated(texts):
    return sorted({text.strip() for text in texts if plain_words(_IN_ENGLISH.sub("", text))})


def test_the_made_up_language_is_longer_and_an_english_page_is_noticed():
    assert pseudo("Armour {x} [[Knife|knife]]") == "Åŕṁöüŕŕŕ {x} [[Knife|ķñîƒééé]]"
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
def test_nor_does_one_of_the_book_or_the_sheets(editions, pack):
    files = dict(PDF.render(prepare(editions.project(pack), Options(**editions.options(pack)))))
    assert pack != "drive" or "character-sheets.pdf" in files
    pages = [page for content in files.values() for page in PdfReader(BytesIO(content)).pages]
    lines = (line for page in pages for line in page.extract_text().splitlines())
    assert untranslated(_CODE_IN_A_DESCRIPTION.sub("", line) for line in lines) == []


@pytest.mark.browser
@pytest.mark.parametrize(
    ("pack", "name"),
    [
        ("salvage", "index.html"),
        ("salvage", "weapons.html"),
        ("salvage", "gm-screen.html"),
        ("salvage", "cut-out-cards.html"),
        ("beta", "character-sheets.html"),
        ("beta", "odds-tables.html"),
        ("beta", "vehicles.html"),
        ("n2", "army-sheets.html"),
        ("drive", "careers.html"),
        ("own game", "order-of-play.html"),
    ],
)
def test_longer_words_break_no_page_and_its_scripts_add_no_english(editions, visit, pack, name):
    page = visit(editions.address(pack, name), width=1020)
    assert page.evaluate(FAULTS_OF_LAYOUT) == []
    page.set_viewport_size({"width": PHONE["width"], "height": 720})
    assert page.evaluate(FAULTS_OF_LAYOUT) == []
    assert untranslated(Shown(page.content()).texts) == []
    if "cards" in name:
        page.emulate_media(media="print")
        assert page.evaluate(FAULTS_OF_CARDS) == []


@pytest.mark.browser
def test_a_word_that_leaves_its_box_is_noticed(editions, visit):
    page = visit(editions.address("salvage", "wrecks.html"))
    page.add_style_tag(content="h1 { width: 2em; white-space: nowrap }")
    assert page.evaluate(FAULTS_OF_LAYOUT) == [pseudo("Wrecks")]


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

    def look(screen):
        texts = Shown(app.page.evaluate(WITHOUT_TRACES)).texts
        faults.update(text for text in texts if plain_words(text) - TYPED_WORDS)
        faults.update([f"{screen} is too wide"] * app.overflows())
        faults.update(f"{screen} squeezes {words}" for words in app.page.evaluate(SQUEEZED))

    with hosting() as host:
        # An empty form would leave Python's English message in the region that is read aloud.
        address = host.publish("app", files) + "?weapon=combi_rifle&tn=12"
        app = App(tabs.browser, address)
        app.settle()
        expect(app.page.locator("html")).to_have_attribute("lang", CODE)
        expect(app.top.locator("figure").first).to_be_visible()
        look("the odds")
        app.page.evaluate("() => { crypto.getRandomValues = (seeds) => seeds.fill(1) }")
        app.press(pseudo("Roll"))
        look("a roll")
        app.page.keyboard.press("Escape")
        app.go("#fight")
        app.press(pseudo("Add"))
        look("the list of sheets")
        app.pick(pseudo("Rifleman"))
        look("the form for adding one")
        app.press(pseudo("Add"))
        expect(app.page.get_by_role("article", name=pseudo("Rifleman"))).to_be_visible()
        look("the fight")
        app.close()
    assert not faults, "\n".join(faults)
