"""A gettext catalogue, with all that translators and their tools put in it.

This module imports no Babel, so that a catalogue from the cache needs none.
"""

import gettext
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...model.language import MessageKey
from ...source import Place, Source

FUZZY = "fuzzy"
MOST_FORMS = 10
_TRANSLATION = re.compile(r'^[ \t]*msgstr\S*?[ \t]*(".*(?:\n\s*(?:msgstr\S*?[ \t]*)?".*)*)', re.M)
_PLURAL_FORMS = re.compile(r"\s*nplurals\s*=\s*([0-9]{1,2})\s*;\s*plural\s*=([^;]+);?\s*")


class PoEntry(NamedTuple):
    context: str
    source: str
    plural: str = ""
    forms: tuple[str, ...] = ()
    """The translation, or one for each plural form. Empty ones at the end are left out."""
    flags: frozenset[str] = frozenset()
    comments: tuple[str, ...] = ()
    """The translator's."""
    notes: tuple[str, ...] = ()
    """Those that `translate` writes."""
    previous: str = ""
    """The source that a fuzzy translation was made for."""
    is_obsolete: bool = False

    @property
    def key(self) -> MessageKey:
        return self.context, self.source

    @property
    def has_translation(self) -> bool:
        return any(form.strip() for form in self.forms)

    @property
    def is_usable(self) -> bool:
        return self.has_translation and FUZZY not in self.flags and not self.is_obsolete


class PoFile(NamedTuple):
    header: PoEntry
    entries: Sequence[PoEntry]
    source: Source = Source("", "")
    lines: Sequence[int] = ()
    """That of each entry's `msgid`."""

    def field(self, name: str) -> str:
        found = re.search(rf"(?im)^{name}:(.*)$", "".join(self.header.forms))
        return found[1].strip() if found else ""

    def place(self, index: int) -> Place:
        """Where an entry's translation is written."""
        start = self.source.offset(self.lines[index], 1)
        found = _TRANSLATION.search(self.source.text, start)
        return Place(self.source, *found.span(1)) if found else Place(self.source, start, start)


def plural_forms(file: PoFile) -> str:
    """The header's rule. A template has `nplurals=INTEGER` in its place."""
    forms = file.field("Plural-Forms")
    return "" if "INTEGER" in forms else forms


def plural_rule(forms: str) -> str | None:
    """A header's `Plural-Forms` as `Plural.rule`. None if it is not a sound rule."""
    found = _PLURAL_FORMS.fullmatch(forms)
    if found is None or int(found[1]) > MOST_FORMS:
        return None
    try:
        numbers = [*map(gettext.c2py(found[2].strip()), range(200))]
    except (ValueError, ArithmeticError, SyntaxError):
        return None
    return "".join(map(str, numbers)) if set(numbers) <= {*range(int(found[1]))} else None


def plural_count(file: PoFile) -> int:
    found = _PLURAL_FORMS.fullmatch(plural_forms(file))
    return int(found[1]) if found else 2
