"""Reading and writing the text of a `.po` file, with Babel."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileParser, normalize, unescape

from ...diagnostics import Diagnostic, Related, has_errors
from ...source import Place, Source
from ...syntax.decoding import as_saved, decode
from .po_file import MOST_FORMS, PoEntry, PoFile, plural_count, plural_forms, plural_rule
from .po_syntax import broken, checked_lines, comment_text

_GUESSED_FLAGS = {"python-format", "python-brace-format"}
"""Babel sets these wherever it sees a `%` or a brace."""


def read_po(name: str, content: bytes) -> PoFile | Diagnostic:
    """The catalogue, or its first mistake. `name` is its path as messages show it."""
    source, problems = decode(name, content)
    if has_errors(problems):
        return problems[0]
    # Unlike a rules file it keeps its no-break spaces, which French needs.
    text = re.sub("\r\n?", "\n", as_saved(content)).removesuffix("\x1a")
    source = Source(name, unicodedata.normalize("NFC", text))
    lines = checked_lines(source)
    if isinstance(lines, Diagnostic):
        return lines
    collected = _Collected()
    PoFileParser(collected, abort_invalid=True).parse(lines)
    if problem := _key_problem(collected.found, source):
        return problem
    header = next((_entry(m) for m in collected.found if not m.id), PoEntry("", ""))
    active = [message for message in collected.found if message.id]
    obsolete = [_entry(m)._replace(is_obsolete=True) for m in collected.obsolete.values() if m.id]
    file = PoFile(
        header, [*map(_entry, active), *obsolete], source, [m.lineno or 1 for m in active]
    )
    forms = plural_forms(file)
    if forms and plural_rule(forms) is None:
        start = max(source.text.lower().find("plural-forms"), 0)
        place = Place(source, start, start + len("plural-forms"))
        hint = "for two forms, write `nplurals=2; plural=(n != 1);`"
        return broken("this rule for plurals cannot be read", place, hint)
    return file


def write_po(file: PoFile) -> str:
    count = plural_count(file)
    return "\n".join("".join(_lines(each, count)) for each in (file.header, *file.entries))


class _Collected(Catalog):
    """Takes the messages as they come. Babel's own would merge repeats, and rewrite the header."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Message] = []

    def __setitem__(self, id: Any, message: Message) -> None:
        self.found.append(message)

    @property
    def num_plurals(self) -> int:
        return MOST_FORMS


def _entry(message: Message) -> PoEntry:
    source, plural = (message.id, "") if isinstance(message.id, str) else message.id
    forms = [message.string] if isinstance(message.string, str) else [*(message.string or ())]
    while forms and not forms[-1]:
        forms.pop()
    comments = [*map(comment_text, message.user_comments)]
    earlier = " ".join(line[1:] for line in comments if line.startswith("|"))
    previous = re.search(r'\bmsgid((?:\s+"(?>[^"\\]|\\.)*+")+)', earlier)
    return PoEntry(
        message.context or "",
        source,
        plural,
        tuple(forms),
        frozenset(message.flags - _GUESSED_FLAGS - {""}),
        tuple(line for line in comments if not line.startswith("|")),
        tuple(message.auto_comments),
        "".join(map(unescape, re.findall(r'"(?>[^"\\]|\\.)*+"', previous[1] if previous else ""))),
    )


def _key_problem(messages: Sequence[Message], source: Source) -> Diagnostic | None:
    def place(message: Message) -> Place:
        line = message.lineno or 1
        return Place(
            source, source.offset(line, 1), source.offset(line, len(source.line(line)) + 1)
        )

    first: dict[object, Message] = {}
    for message in messages:
        key = (message.context or "", message.id if isinstance(message.id, str) else message.id[0])
        if key[0] and not key[1]:
            return broken("this message's `msgid` is empty", place(message), "restore its source")
        if first.setdefault(key, message) is not message:
            problem = broken("this message is here twice", place(message), "keep one of them")
            return problem._replace(related=(Related("the first", place(first[key])),))
    return None


def _lines(entry: PoEntry, count: int) -> Iterator[str]:
    def field(keyword: str, text: str, prefix: str = "#~ " * entry.is_obsolete) -> str:
        return f"{prefix}{keyword} {normalize(text, prefix, 78)}\n"

    yield from (f"# {line}".rstrip() + "\n" for line in entry.comments)
    yield from (f"#. {line}\n" for line in entry.notes)
    if entry.flags:
        yield f"#, {', '.join(sorted(entry.flags))}\n"
    if entry.previous and not entry.is_obsolete:
        yield field("msgid", entry.previous, "#| ")
    if entry.context:
        yield field("msgctxt", entry.context)
    yield field("msgid", entry.source)
    if entry.plural:
        yield field("msgid_plural", entry.plural)
        forms = [*entry.forms, *[""] * (count - len(entry.forms))]
        yield from (field(f"msgstr[{number}]", form) for number, form in enumerate(forms))
    else:
        yield field("msgstr", "".join(entry.forms[:1]))
