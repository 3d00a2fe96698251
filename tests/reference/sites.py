"""Rendering references, and reading them back as a browser or a git host would."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from rulewright.project.output.building import Options, prepare
from rulewright.targets.reference import HTML, MARKDOWN
from support import LOADER, REPOSITORY, bundled

GAMES = ("infinity-beta", "infinity-2018", "infinity-n2", "infinity-drive")
FORMATS = {"html": HTML, "markdown": MARKDOWN}
GIT_HOST = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
GIT_HOST.validateLink = lambda url: True  # The least careful host there could be.
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def render(project, format="html", *, remember=None, **options) -> dict[str, str]:
    build = prepare(project, Options(**{"charts": False} | options))
    files = FORMATS[format].render(build if remember is None else build._replace(remember=remember))
    return {name: text.decode() if isinstance(text, bytes) else text for name, text in files}


class Memory(dict):
    """A cache for `remember`, which counts the pages that it had to make."""

    made = 0

    def __call__(self, key, make):
        if key not in self:
            self[key] = make()
            self.made += "<" in self[key]  # The rest are lists of what a page reads.
        return self[key]


@cache
def bundled_site(pack: str, format: str = "html") -> dict[str, str]:
    return render(bundled(pack), format, charts=True)


@cache
def salvage():
    return LOADER.load(REPOSITORY / "plugins" / "derelict-salvage")


def launch_chromium(playwright):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "chromium is not on PATH"
    return playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


def catalogue(count: int) -> str:
    """Weapons of many profiles."""
    ranges, qualities = ("Close", "Medium", "Long"), ("Vicious", "Armour Piercing", "Spread")
    return "\n".join(
        f'weapon model_{n} "Model {n}" {{ range: {ranges[n % 3]}; damage: {1 + n % 2}+{3 + n % 5}CD'
        f"; burst: 1; size: One Handed; qualities: {qualities[n // 3 % 3]} {1 + n // 9 % 3}"
        f'; text: "A light, steady frame for long patrols, first made in the year {2100 + n}." }}'
        for n in range(count)
    )


class Page(HTMLParser):
    """A page's elements, links and words; for HTML, those of its previews too."""

    def __init__(self, name: str, source: str) -> None:
        super().__init__()
        self.elements: list[tuple[str, dict[str, str | None]]] = []
        self.words = ""
        self._script: str | None = None
        self._previews: list[str] = []
        self.feed(GIT_HOST.render(source) if name.endswith(".md") else source)
        for preview in self._previews:
            self.feed(preview)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self._script = dict(attrs).get("id", "") if tag == "script" else None

    def handle_data(self, data):
        if self._script == "rule-previews" and data.strip():
            self._previews += [html for _, html in json.loads(data)]
        elif self._script is None:
            self.words += data

    def handle_endtag(self, tag):
        self._script = None

    def addresses(self) -> list[str]:
        return [each[key] for _, each in self.elements for key in ("href", "src") if key in each]


def pages_of(files: Mapping[str, str]) -> dict[str, Page]:
    return {n: Page(n, text) for n, text in files.items() if n.endswith((".html", ".md"))}


def search_index(files: Mapping[str, str]) -> list[list[str]]:
    return json.loads(files["assets/search-index.js"].partition(" = ")[2].rstrip(";\n"))


def broken_links(files: Mapping[str, str]) -> Iterator[str]:
    links, anchors = {}, {}
    for name, text in files.items():
        if name.endswith((".html", ".md")):
            html = GIT_HOST.render(text) if name.endswith(".md") else text
            # The backslashes are those of the previews, which stand in the page as JSON.
            links[name] = re.findall(r' (?:href|src)=\\?"([^"\\]*)', html)
            anchors[name] = Counter(re.findall(r' id="([^"]*)"', html))
            if repeated := [anchor for anchor, count in anchors[name].items() if count > 1]:
                yield f"{name} repeats {repeated}"
    if "index.html" in files:
        links["the search index"] = [record[2] for record in search_index(files)]
    for name, addresses in links.items():
        for address in sorted(set(addresses)):
            scheme, _, path, _, anchor = urlsplit(address)
            target = unquote(path) or name
            found = target in files and (not anchor or unquote(anchor) in anchors[target])
            if not (found or scheme):
                yield f"{name} links to {address}"


def entry_in(page: str, anchor: str) -> str:
    """One entry's markup, in either format."""
    rest = page.partition(f' id="{anchor}">')[2]
    assert rest, f"no entry {anchor}"
    return rest.partition("</article>")[0].partition('\n<a id="')[0]


def words_in(page: str, anchor: str) -> str:
    name = "page.html" if page.startswith("<!doctype") else "page.md"
    return " ".join(Page(name, entry_in(page, anchor)).words.split())
