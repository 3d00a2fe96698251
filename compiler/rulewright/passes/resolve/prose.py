"""Finding the links and placeholders in prose."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...diagnostics import Diagnostic, error
from ...model.values import Link, Placeholder, Prose, Ref
from ...runtime import types
from ...runtime.spelling import closest
from ...source import Place
from ...syntax import tree

if TYPE_CHECKING:
    from .values import ValueReader

MARKUP = re.compile(
    r"(?P<code>```.{0,4000}?```|`[^`\n]{1,1000}+`)"
    r"|(?P<brace>\{\{|\}\})"
    r"|\[\[(?P<link>[^\[\]\n]{1,300}+)\]\]"
    r"|\{(?P<placeholder>[A-Za-z][A-Za-z0-9_]{0,99}+)\}",
    re.DOTALL,
)
_KIND_PREFIX = re.compile(r"\s*([a-z][a-z0-9_]*):(?![: ])")


def read_prose(reader: ValueReader, node: tree.Text) -> Prose | None:
    text = node.value
    if "{" not in text and "[[" not in text and "}}" not in text:
        return Prose(text, (text,))
    source = reader.finder.source
    parts: list[str | Placeholder | Link | None] = []
    done, searched = 0, node.start
    for match in MARKUP.finditer(text):
        parts.append(text[done : match.start()])
        done = match.end()
        # Escapes and indentation shift offsets, so each is looked for in the text as written.
        start = source.text.find(match[0], searched, node.end)
        searched = max(searched, start + len(match[0]))
        if match["code"] or match["brace"]:
            parts.append(match["code"] or match["brace"][0])
            continue
        margin = 2 if match["link"] else 1
        inner = (start + margin, searched - margin) if start >= 0 else (node.start, node.end)
        place = Place(source, *inner)
        if match["link"]:
            parts.append(_link(reader, match["link"], place))
        else:
            parts.append(_placeholder(reader, match["placeholder"], place))
    parts.append(text[done:])
    return None if None in parts else Prose(text, _joined(parts))


def _joined(parts: list[str | Placeholder | Link | None]) -> tuple[str | Placeholder | Link, ...]:
    joined: list[str | Placeholder | Link] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        elif part:
            joined.append(part)
    return tuple(joined)


def _placeholder(reader: ValueReader, name: str, place: Place) -> Placeholder | None:
    known = reader.placeholders()
    if name in known:
        return Placeholder(name)
    match = closest(name, known)
    reader.finder.report(
        error(
            "unknown-placeholder",
            f"`{name}` is neither a parameter nor a field of this entry",
            place,
            f"did you mean `{match}`?" if match else "write `{{` and `}}` for plain braces",
            replacement=match,
        )
    )
    return None


def _link(reader: ValueReader, written: str, place: Place) -> Link | None:
    from ...syntax.parser import ValueSyntaxError, parse_value

    finder = reader.finder
    target, _, words = written.partition("|")
    prefix = _KIND_PREFIX.match(target)
    kinds = (prefix[1],) if prefix else ()
    name = target[prefix.end() if prefix else 0 :].strip()
    if place.text == written:
        start = place.start + written.index(name, prefix.end() if prefix else 0)
        place = Place(place.source, start, start + len(name))
    found = finder.candidates(kinds, name)
    if len(found) > 1 and reader.owner:
        found = [each for each in found if each.key != reader.owner.key]
    ref: Ref | None
    if found:
        entry = finder.choose(found, (kinds, name, None), place)
        ref = Ref(entry.key) if entry else None
    else:
        node: tree.Value = tree.Text(name, place.start, place.end)
        try:
            parsed = parse_value(name, place.start)
            node = parsed if isinstance(parsed, tree.Phrase | tree.Text) else node
        except ValueSyntaxError:
            pass
        before = len(finder.diagnostics)
        ref = reader.reference(node, types.Reference(kinds, rated=False))
        finder.diagnostics[before:] = map(_without_quotes, finder.diagnostics[before:])
    return Link(ref, words.strip() or None) if ref else None


def _without_quotes(problem: Diagnostic) -> Diagnostic:
    """A name in a link needs none, and they would end the string around it."""
    return problem._replace(replacement=problem.replacement and problem.replacement.strip('"'))
