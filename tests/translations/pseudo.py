"""A made-up language in which no word has a plain letter, and every text is 40% longer."""

import re
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from string import ascii_letters

from rulewright.passes.resolve.prose import MARKUP
from rulewright.project.translations.po_format import read_po, write_po
from support import run

CODE = "qaa"
_ACCENTED = str.maketrans(ascii_letters, "åƀçđéƒğĥîĵķļṁñöþǫŕšţüṽŵẋýžÅƁÇĐÉƑĞĤÎĴĶĻṀÑÖÞǪŔŠŢÜṼŴẊÝŽ")
_ATTRIBUTES = ("aria-label", "placeholder", "title", "alt")
_NOTATION = re.compile(r"\d*(?:[CS]D|[dD]\d+)|(?<![A-Za-z])[A-Z](?![A-Za-z])")


def pseudo(text):
    def longer(word):
        # A wide letter, because a narrow one would add far less than 40% to the word's width.
        return word[0].translate(_ACCENTED) + "ж" * round(0.4 * len(word[0]))

    def words(piece):
        return re.sub("[A-Za-z]+", longer, piece)

    result, done = "", 0
    for found in MARKUP.finditer(text):
        target, bar, shown = (found["link"] or "").partition("|")
        kept = f"[[{target}|{pseudo(shown)}]]" if bar else found[0]
        result, done = result + words(text[done : found.start()]) + kept, found.end()
    return result + words(text[done:])


def fill(path, translate):
    """Put `translate(entry)` in each entry of a catalogue, unless it gives None."""
    file = read_po(str(path), path.read_bytes())
    entries = [each._replace(forms=translate(each) or each.forms) for each in file.entries]
    path.write_text(write_po(file._replace(entries=entries)), "utf-8")


def in_pseudo_language(project, scratch, *options):
    """The project with a catalogue that `translate` wrote for a copy of its pack.

    It keeps its ruleset, so the charts that other tests have worked out are used again.
    """
    folder = shutil.copytree(project.folders[-1], scratch / project.ruleset.pack.name)
    assert run("translate", folder, "--language", CODE, *options).status == 0
    name = Path("translations", f"{CODE}.po")
    fill(folder / name, lambda e: tuple(pseudo(text) for text in (e.source, e.plural) if text))
    return replace(project, catalogues={project.folders[-1] / name: (folder / name).read_bytes()})


def plain_words(text):
    """Those that have bypassed the catalogue. Dice and single capitals are no words."""
    return set(re.findall("[A-Za-z]+", _NOTATION.sub("", text)))


class Shown(HTMLParser):
    """What a reader sees or hears of a page, apart from code."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._in_code = [], 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self._in_code += tag in ("code", "script", "style")
        self.texts += [value for name, value in attrs if name in _ATTRIBUTES and value]

    def handle_endtag(self, tag):
        self._in_code -= tag in ("code", "script", "style")

    def handle_data(self, data):
        self.texts += [data] * (not self._in_code)
