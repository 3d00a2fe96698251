"""No word bypasses the catalogue, and no page breaks when every word is 40% longer."""

import re
from functools import cache
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from reference.browsing import FAULTS_OF_CARDS, PHONE, first_result
from reference.sites import GIT_HOST, broken_links, render, salvage, search_index
from rulewright.project.output.building import Options, prepare
from rulewright.targets.reference import PDF
from support import LOADER, REPOSITORY, bundled, write_files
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
    return Editions(tmp_path_factory.mktemp("pseudo"))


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
def test_the_search_finds_either_name_and_adds_no_english(editions, visit):
    page = visit(editions.address("salvage", "index.html"))
    for query in (pseudo("Bone Saw"), "Bone Saw"):
        expect(first_result(page, query)).to_contain_text(pseudo("Bone Saw"))
    page.fill("#search-box", "ǫǫǫǫǫǫ")
    expect(page.locator("#search-results a")).to_have_count(0)
    assert untranslated(Shown(page.content()).texts) == []
