"""Building sites on demand, and reading a page in the browser as a person would."""

from io import BytesIO
from itertools import product
from pathlib import Path

from pypdf import PdfReader

from reference.hostile import hostile_pack
from reference.sites import bundled_site, catalogue, render, salvage
from support import bundled, compile_ok, write_files

PHONE = {"is_phone": True, "width": 360}
_EPEE = 'weapon epee "Épée" extends machete { aliases: Foil; text: "Made by a swordsmith." }'
_WORDY = 'trait wordy { text: "%s" }' % ("One paragraph is *longer than* a whole card. " * 40)
# Its columns are titled like each other, the address's parameters, and a property of a form.
_TITLES = {"a": "Side", "b": "Side", "c": "Words", "d": "Sort", "e": "Elements"}
_TWINS = {
    "schemas/twin.schema.yaml": "properties:\n"
    + "".join(f"  {name}: {{title: {t}, enum: [left, right]}}\n" for name, t in _TITLES.items()),
    "main.rules": "".join(
        f"twin t{n} {{ a: {a}; b: {b}; c: {c}; d: {c}; e: {c} }}\n"
        for n, (a, b, c) in enumerate(product(("left", "right"), repeat=3))
    ),
}
_SITES = {
    "beta": lambda: bundled_site("infinity-beta"),
    "n2": lambda: bundled_site("infinity-n2"),
    "2018": lambda: render(bundled("infinity-2018")),
    "drive": lambda: render(bundled("infinity-drive")),
    "salvage": lambda: render(salvage()),
    "large": lambda: render(compile_ok(_EPEE + "\n" + catalogue(300)), own=True),
    "wordy": lambda: render(compile_ok(_WORDY, requires="infinity-drive"), own=True),
    "twins": lambda: render(compile_ok(_TWINS, requires="infinity-drive"), own=True),
    "hostile": lambda: render(compile_ok(hostile_pack()), own=True, charts=True),
}

# Each card is 84 mm high, with all of its text inside it, and in type of at least 6 points.
FAULTS_OF_CARDS = """() => [...document.querySelectorAll(".card")].flatMap((card) => {
  const frame = card.getBoundingClientRect(), faults = new Set(), range = document.createRange();
  if (Math.abs(frame.height - 84 / 25.4 * 96) > 1) faults.add("height");
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (!walker.currentNode.textContent.trim()) continue;
    range.selectNode(walker.currentNode);
    const text = range.getBoundingClientRect();
    if (text.right > frame.right || text.bottom > frame.bottom) faults.add("outside");
    const { fontSize } = getComputedStyle(walker.currentNode.parentElement);
    if (parseFloat(fontSize) * 0.75 < 5.99) faults.add("small");
  }
  return [...faults].map((fault) => `${card.dataset.id}: ${fault}`);
})"""

# Words that are split between lines, bands that their text overflows, and modes that wrap, so that
# a Burst stands beside another mode's ammunition.
FAULTS_OF_TABLES = """() => {
  const faults = [], range = document.createRange();
  const lines = () => new Set([...range.getClientRects()].map((r) => Math.round(r.bottom))).size;
  for (const table of document.querySelectorAll("main table")) {
    const walker = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const word of walker.currentNode.textContent.matchAll(/[A-Za-z]{2,},?/g)) {
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (lines() > 1) faults.push(`split: ${word[0]}`);
      }
    }
  }
  for (const band of document.querySelectorAll(".band")) {
    if (band.scrollWidth > band.clientWidth + 1) faults.push(`overflows: ${band.textContent}`);
  }
  for (const mode of document.querySelectorAll(".stack > span")) {
    range.selectNodeContents(mode);
    if (lines() > 1) faults.push(`wraps: ${mode.textContent}`);
  }
  return [...new Set(faults)];
}"""

# The words on the cards as they are now, and as they were before any script ran.
TEXTS_OF_CARDS = """(source) => [document, new DOMParser().parseFromString(source, "text/html")]
  .map((page) => [...page.querySelectorAll(".card-text :is(li, td, dd, p)")])
  .map((pieces) => pieces.flatMap((piece) => piece.textContent.match(/\\S+/g) ?? []))"""


class Sites:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def build(self, name: str) -> Path:
        if not (self.folder / name).exists():
            files = {path: text.encode() for path, text in _SITES[name]().items()}
            write_files(self.folder / name, files)
        return self.folder / name


class Tabs:
    """Tabs that tests take turns to use, since a new one costs more than most tests do."""

    def __init__(self, browser) -> None:
        self.browser = browser
        self._idle = {False: [], True: []}
        self._taken = []
        self._problems: list[str] = []

    def take(self, *, is_phone=False, width=1280, color_scheme="light"):
        idle = self._idle[is_phone]
        page = idle.pop() if idle else self._open(is_phone)
        self._taken.append((idle, page))
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(media="null", color_scheme=color_scheme)
        return page

    def put_back(self) -> list[str]:
        """Empties the tabs that were taken, and tells what went wrong in them."""
        while self._taken:
            idle, page = self._taken.pop()
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
            page.goto("about:blank")
            page.mouse.move(0, 0)
            idle.append(page)
        problems, self._problems = self._problems, []
        return problems

    def _open(self, is_phone):
        def report(problem):
            self._problems.append(str(problem))

        def watch(request):
            if not request.url.startswith(("file:", "data:", "http://127.0.0.1:")):
                report(request.url)

        page = self.browser.new_context(has_touch=is_phone, is_mobile=is_phone).new_page()
        page.on("console", lambda message: message.type == "error" and report(message.text))
        page.on("pageerror", report)
        page.on("dialog", lambda dialog: (report(dialog.message), dialog.dismiss()))
        page.on("request", watch)
        return page


def first_result(page, query):
    page.fill("#search-box", query)
    return page.locator("#search-results a").first


def names_in_table(page):
    return page.locator(".listing tbody .name").all_text_contents()


def printed_pages(page, **options) -> list[str]:
    """The text of each printed page, without its spaces."""
    pages = PdfReader(BytesIO(page.pdf(format="Letter", **options))).pages
    return ["".join(each.extract_text().split()) for each in pages]
