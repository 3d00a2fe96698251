"""File names and anchors.

An id has no hyphen. Each name that the reference adds has one, so it never clashes with an id.
"""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote
from zlib import crc32

from ....model.entries import Entry
from ....model.ruleset import Ruleset
from ....model.values import Key

MOST_ON_A_PAGE = 250
_FEWEST_ON_A_PART = 40
_CUT_EVERY = 64
_TAKEN = re.compile(r"index|readme|con|prn|aux|nul|com[0-9]|lpt[0-9]")


class Address(NamedTuple):
    stem: str
    anchor: str = ""

    def href(self, suffix: str) -> str:
        return self.stem + suffix + (f"#{quote(self.anchor)}" if self.anchor else "")


def anchor_of(ruleset: Ruleset, key: Key) -> str:
    return f"{key.pack}--{key.id}" if key in ruleset.qualified else key.id


def kind_stem(plural: str) -> str:
    return f"{plural}-entries" if _TAKEN.fullmatch(plural) else file_word(plural)


def file_word(word: str) -> str:
    """A word that every file system takes, and that no other word gives."""
    if re.fullmatch(r"[a-z0-9_-]{1,60}", word):
        return word
    return f"{re.sub(r'[^a-z0-9_]', '', word)[:40]}-{sha256(word.encode()).hexdigest()[:8]}"


def split(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    """The entries in groups that are small enough for one page.

    The ids decide where the cuts fall, so that adding an entry moves few others to a new page.
    """
    start = 0
    if len(entries) > MOST_ON_A_PAGE:
        for index, entry in enumerate(entries):
            cuts = index - start >= _FEWEST_ON_A_PART and crc32(entry.id.encode()) % _CUT_EVERY == 0
            if cuts or index - start == MOST_ON_A_PAGE:
                yield entries[start:index]
                start = index
    yield entries[start:]
