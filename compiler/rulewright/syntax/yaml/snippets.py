"""Code inside YAML strings, parsed so that its places are in the YAML file."""

from collections.abc import Callable
from typing import Any, cast

from ...diagnostics import Diagnostic, error
from ...source import Place, Source
from .. import tree
from ..parser import parse
from .data_file import DataFile, DataPath

_STARTS = ("start", "name_start")
_ENDS = ("end", "name_end")


class Snippets:
    def __init__(self, file: DataFile, diagnostics: list[Diagnostic]) -> None:
        self.file = file
        self.diagnostics = diagnostics

    def effects(self, text: str, path: DataPath) -> tuple[tree.Effect, ...]:
        body = self._body("", text, path)
        if body is None:
            return ()
        if body.fields or body.dropped or not body.effects:
            self._refuse(path, "an effect", "it has the form `on EVENT { … }`")
        return body.effects

    def formula(self, text: str, path: DataPath) -> tree.Value:
        place = self.file.place(path)
        body = self._body("value: " if text.lstrip().startswith("=") else "value: = ", text, path)
        if body is not None:
            if len(body.fields) == 1 and not body.effects and not body.dropped:
                return body.fields[0].value
            self._refuse(path, "one formula", "write an expression, such as `cost * 2`")
        return tree.Untyped(text, place.start, place.end)

    def play(self, text: str, path: DataPath) -> tree.Play:
        node = self._parsed("define procedure snippet {\nplay {\n", text, "\n}\n}\n", path)
        if isinstance(node, tree.ProcedureDefinition):
            return node.play
        return tree.Play((), 0, 0, "")

    def _body(self, lead: str, text: str, path: DataPath) -> tree.Body | None:
        node = self._parsed("entry snippet {\n" + lead, text, "\n}\n", path)
        return node.body if isinstance(node, tree.Definition) else None

    def _parsed(self, before: str, text: str, after: str, path: DataPath) -> object:
        """The text parsed inside one declaration; nothing if it is empty or has a mistake."""
        if not text:
            return None
        document = parse(Source(self.file.source.path, f"{before}{text}{after}"))
        offsets = _offsets(text, self.file.place(path))

        def start_of(offset: int) -> int:
            return offsets[min(max(offset - len(before), 0), len(offsets) - 1)]

        def end_of(offset: int) -> int:
            return start_of(offset - 1) + 1

        for found in document.diagnostics:
            _, start, end = found.place or Place(document.source)
            place = Place(self.file.source, start_of(start), end_of(max(end, start + 1)))
            self.diagnostics.append(found._replace(place=place, related=(), replacement=None))
        if len(document.declarations) == 1:
            return _moved(document.declarations[0], start_of, end_of)
        if not document.diagnostics:
            self._refuse(path, "an effect or a formula", "it has a `}` too many")
        return None

    def _refuse(self, path: DataPath, wanted: str, hint: str) -> None:
        place = self.file.place(path)
        self.diagnostics.append(error("yaml-rules", f"this is not {wanted}", place, hint))


def _offsets(text: str, written: Place) -> list[int]:
    """Where in the file each character of a string stands, despite indentation and escapes."""
    raw = written.text
    position = raw.find("\n") + 1 if raw[:1] in ("|", ">") else int(raw[:1] in ("'", '"'))
    offsets = []
    for character in text:
        found = position if character.isspace() else raw.find(character, position)
        offsets.append(written.start + min(max(found, position), max(len(raw) - 1, 0)))
        if found >= 0 and not character.isspace():
            position = found + 1
    return offsets


def _moved(node: Any, start_of: Callable[[int], int], end_of: Callable[[int], int]) -> Any:
    if not isinstance(node, tuple):
        return node
    if not hasattr(node, "_fields"):
        return tuple(_moved(item, start_of, end_of) for item in node)
    moves = dict.fromkeys(_STARTS, start_of) | dict.fromkeys(_ENDS, end_of)
    parts = (
        moves[name](part) if name in moves else _moved(part, start_of, end_of)
        for name, part in zip(node._fields, node, strict=True)
    )
    return cast("Any", node)._make(parts)
