"""Lists of words and what they mean, from a mapping file's `values` or a schema's `x-values`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from ...source import Place
from .numbers import plain
from .wording import squeezed

Meaning: TypeAlias = str | Mapping[str, str]
"""Other words, `ignore`, `comment`, or fields and their values."""

PLACEHOLDER = re.compile(r"\{([A-Za-z]\w*)\}")
# These two limits keep a pattern from taking long to match.
MOST_PLACEHOLDERS = 3
_LONGEST_MATCH = 120


class Decision(NamedTuple):
    word: str
    meaning: Meaning
    place: Place


class Words:
    """A word may be a pattern, in which `{name}` stands for some text."""

    def __init__(self, lines: Iterable[Decision]) -> None:
        self._lines = {squeezed(line.word): line for line in lines}
        patterns = [line for line in self._lines.values() if PLACEHOLDER.search(line.word)]
        self._others = [line for line in patterns if PLACEHOLDER.fullmatch(line.word)]
        self._patterns = [line for line in patterns if line not in self._others]

    def exact(self, text: str) -> Decision | None:
        return self._lines.get(squeezed(text))

    def find(self, text: str) -> Decision | None:
        if found := self.exact(text):
            return found
        for line in self._patterns:
            if (parts := match_pattern(line.word, text)) is not None:
                return Decision(text, filled_in(line.meaning, parts), line.place)
        return None

    def for_unknown(self, text: str) -> Decision | None:
        """A placeholder that stands alone matches any word that has no other meaning."""
        for line in self._others:
            return Decision(text, filled_in(line.meaning, {line.word[1:-1]: text}), line.place)
        return None


def match_pattern(pattern: str, text: str) -> dict[str, str] | None:
    """The text of each placeholder. Case and spaces are ignored."""
    names = PLACEHOLDER.findall(pattern)
    if len(names) > MOST_PLACEHOLDERS or len(text) > _LONGEST_MATCH:
        return None
    found = _compiled(pattern).fullmatch(plain(text))
    return found and dict(zip(names, map(str.strip, found.groups()), strict=True))


def filled_in(meaning: Meaning, parts: Mapping[str, str]) -> Meaning:
    if isinstance(meaning, str):
        return PLACEHOLDER.sub(lambda found: parts.get(found[1], found[0]), meaning)
    return {name: str(filled_in(text, parts)) for name, text in meaning.items()}


def meaning_of(value: Any) -> Meaning:
    if isinstance(value, dict):
        return {name: cell_text(each) for name, each in value.items()}
    return cell_text(value)


def cell_text(value: Any) -> str:
    """YAML data as a cell would hold it."""
    if isinstance(value, dict):
        return f"{{{'; '.join(f'{key}: {cell_text(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> re.Pattern[str]:
    """A placeholder never holds the pattern's own punctuation, nor several items of a list."""
    literals = ["".join(plain(each).split()) for each in PLACEHOLDER.split(pattern)[::2]]
    marks = {each for each in "".join(literals) if not each.isalnum()}
    marks |= set("\n" if "(" in marks else ",;\n")
    placeholder = f"([^{re.escape(''.join(sorted(marks)))}]+?)"
    spaced = ("".join(rf"\s*+{re.escape(each)}" for each in literal) for literal in literals)
    return re.compile(placeholder.join(spaced), re.IGNORECASE)
