"""Bringing a catalogue up to date with its pack, without losing any of a translator's work."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher

from ...model.language import MessageKey
from ...targets.reference.content.notation import printable
from .locales import name_of, usual_plural_forms
from .po_file import FUZZY, PoEntry, PoFile, plural_forms
from .template import Wanted

_ALIKE = 0.6
"""Among several texts in one place, how alike two must be to count as an edit."""
_ADVICE = (
    "Keep what stands in braces, such as {x} or {if …}, exactly as it is.",
    "A link shows the translated name by itself. For other words, write [[Name|your words]].",
    "An empty or fuzzy translation is not used. `rulewright check` reports mistakes.",
)


def new_catalogue(title: str, code: str) -> PoFile:
    comments = (f"{' '.join(title.split())} in {name_of(code) or code}.", "", *_ADVICE)
    return PoFile(PoEntry("", "", comments=comments), [])


def updated(
    old: PoFile,
    wanted: Sequence[Wanted],
    listed: Collection[MessageKey],
    inherited: Mapping[MessageKey, str],
    fields: Mapping[str, str],
) -> PoFile:
    """`wanted` is all that the pack shows, of which `listed` is written even if it holds no work.

    `inherited` has what other catalogues say, and `fields` what the header needs.
    """
    # An entry in use wins over an obsolete one of the same source.
    known = {each.key: each for each in sorted(old.entries, key=lambda e: not e.is_obsolete)}
    keys = {each.key for each in wanted}
    left = [
        each
        for each in old.entries
        if _holds_work(each) and (each.key not in keys or known[each.key] is not each)
    ]
    earlier = _Earlier(
        [each for each in left if each.has_translation and "/" in each.context], wanted, known
    )
    entries = []
    for key, plural, _ in wanted:
        entry = known.get(key, PoEntry(*key, plural))
        if not entry.has_translation and key not in inherited and (before := earlier.take(key)):
            previous = (
                before.previous if FUZZY in before.flags and before.previous else before.source
            )
            entry = before._replace(
                context=key[0],
                source=key[1],
                flags=before.flags | {FUZZY},
                comments=(*before.comments, *entry.comments),
                previous=previous if previous != key[1] else "",
            )
        if entry.plural != plural and entry.has_translation:
            entry = entry._replace(flags=entry.flags | {FUZZY})
        notes = (
            (f"If this is left empty, it reads: {_start(inherited[key])}",)
            if key in inherited
            else ()
        )
        if key in listed or _holds_work(entry):
            entries.append(entry._replace(plural=plural, notes=notes, is_obsolete=False))
    # A label may belong to templates that this run was not given, so it stays in use.
    rest = [
        e._replace(is_obsolete=e.is_obsolete or "/" in e.context)
        for e in left
        if id(e) not in earlier.taken
    ]
    rest.sort(key=lambda each: each.is_obsolete)
    return PoFile(_header(old, fields), [*entries, *rest])


def header_fields(pack: str, code: str, source_language: str) -> dict[str, str]:
    return {
        "Project-Id-Version": pack,
        "Language": code.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": usual_plural_forms(code),
        "X-Source-Language": source_language.replace("-", "_"),
    }


class _Earlier:
    """Translations whose source is gone, each of which one new message may take over."""

    def __init__(
        self,
        entries: Sequence[PoEntry],
        wanted: Sequence[Wanted],
        known: Mapping[MessageKey, PoEntry],
    ) -> None:
        self.taken: set[int] = set()
        self._by_place: dict[str, list[PoEntry]] = {}
        self._by_source: dict[str, list[PoEntry]] = {}
        self._places = {each.key[0] for each in wanted}
        self._new = Counter(each.key[0] for each in wanted if each.key not in known)
        for entry in entries:
            self._by_place.setdefault(entry.context, []).append(entry)
            self._by_source.setdefault(entry.source, []).append(entry)

    def take(self, key: MessageKey) -> PoEntry | None:
        """That of the text which stood here, or else of this text in a place that is gone."""
        context, source = key
        here = [each for each in self._by_place.get(context, ()) if id(each) not in self.taken]
        in_use = [each for each in here if not each.is_obsolete]
        if len(in_use) == 1 == self._new[context] and not context.startswith("shared/"):
            found = in_use
        else:
            scores = [(SequenceMatcher(None, each.source, source).ratio(), each) for each in here]
            found = [each for score, each in sorted(scores, key=lambda s: -s[0]) if score >= _ALIKE]
        moved = (
            each for each in self._by_source.get(source, ()) if each.context not in self._places
        )
        best = next((each for each in (*found, *moved) if id(each) not in self.taken), None)
        if best:
            self.taken.add(id(best))
        return best


def _holds_work(entry: PoEntry) -> bool:
    return entry.has_translation or bool(entry.comments)


def _start(text: str) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= 120 else f"{line[:119]}…"


def _header(old: PoFile, fields: Mapping[str, str]) -> PoEntry:
    """With the fields that it lacks. The file is always written as UTF-8."""
    lines = "".join(old.header.forms).splitlines()
    for name, value in fields.items():
        present = plural_forms(old) if name == "Plural-Forms" else old.field(name)
        if not present or (name == "Content-Type" and not re.search("(?i)utf-?8", present)):
            lines = [line for line in lines if not line.lower().startswith(f"{name.lower()}:")]
            lines.append(f"{name}: {value}")
    return old.header._replace(forms=("".join(f"{line}\n" for line in lines),))
