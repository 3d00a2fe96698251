"""`*.rules.yaml`: a second way to write declarations, read into the same tree as `.rules`."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from ...diagnostics import Diagnostic, error
from ...runtime.inputs import read_range
from ...runtime.spelling import did_you_mean, listing
from ...source import Source
from .. import tree
from .data_file import DataFile, DataPath
from .reader import read_data
from .snippets import Snippets

FORMAT = 1

_CHANGES = ("fields", "formulas", "remove", "add", "effects", "remove_effects")
KEYS: Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "entries": (("kind", "id"), ("name", "parameters", "extends", *_CHANGES)),
    "patches": (("kind", "id"), _CHANGES),
    "removals": (("kind", "id"), ()),
    "tests": (("name", "run"), ("given", "dice", "expect", "refused")),
    "events": (("id", "roles"), ("text", "reads", "changes")),
    "procedures": (("id", "play"), ("name", "text", "inputs", "outputs")),
    "checks": (("message", "kind", "require"), ("when", "found", "severity")),
}
"""The required and the optional keys of each section's items."""

_OPERATORS: Mapping[str, tree.Operator] = {"fields": ":", "remove": "-=", "add": "+="}
_WORD = re.compile(r"[^\W\d]\w*")


def parse_yaml_rules(source: Source) -> tree.Document:
    file, diagnostics = read_data(source)
    if file is None or file.data is None:
        return tree.Document(source, (), diagnostics)
    reader = _Reader(file)
    declarations = tuple(reader.declarations())
    return tree.Document(source, declarations, (*diagnostics, *reader.diagnostics))


class _Reader:
    def __init__(self, file: DataFile) -> None:
        self.file = file
        self.diagnostics: list[Diagnostic] = []
        self.snippets = Snippets(file, self.diagnostics)

    def declarations(self) -> Iterator[tree.Declaration]:
        data = self.file.data
        if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
            message = f"this file has format {data['format']}, and the newest known is {FORMAT}"
            self.refuse(("format",), message, "upgrade Rulewright")
            return
        top = self.mapping(data, (), (), ("format", *KEYS))
        if top.get("format", FORMAT) != FORMAT:
            self.refuse(("format",), f"`format` must be {FORMAT}")
        for section in KEYS:
            for path, item in self.items(top, (section,)):
                yield self.declaration(section, item, path)

    def declaration(self, section: str, data: Any, path: DataPath) -> tree.Declaration:
        """A declaration with any mistake in its shape is `Broken`, as after a syntax error."""
        before = len(self.diagnostics)
        item = self.mapping(data, path, *KEYS[section])
        span = self.span(path)
        declaration: tree.Declaration
        if section == "tests":
            declaration = tree.Test(self.text(item, (*path, "name")), self.test(item, path), *span)
        elif section == "checks":
            message = self.text(item, (*path, "message"))
            declaration = tree.Check(message, tuple(self.check(item, path)), *span)
        elif section == "events":
            declaration = self.event(item, path)
        elif section == "procedures":
            declaration = self.procedure(item, path)
        elif section == "entries":
            declaration = self.definition(item, path)
        else:
            kind, target = self.word(item, (*path, "kind")), self.phrase(item, (*path, "id"))
            declaration = tree.Removal(kind, target, *span)
            if section == "patches":
                declaration = tree.Patch(kind, target, self.body(item, path), *span)
        if len(self.diagnostics) == before:
            return declaration
        if isinstance(declaration, tree.EventDefinition | tree.ProcedureDefinition):
            sort = tree.BROKEN_EVENT if section == "events" else tree.BROKEN_PROCEDURE
            return tree.Broken(tree.Word(sort, *span), declaration.id, None, *span)
        if not isinstance(declaration, tree.Definition):
            return tree.Broken(None, None, None, *span)
        kind, id, _, name, *_ = declaration
        return tree.Broken(kind, id, name.value if name else None, *span)

    def definition(self, item: dict[str, Any], path: DataPath) -> tree.Definition:
        return tree.Definition(
            self.word(item, (*path, "kind")),
            self.word(item, (*path, "id")),
            tuple(self.parameters(item, (*path, "parameters"))),
            self.text(item, (*path, "name")) if "name" in item else None,
            self.phrase(item, (*path, "extends")) if "extends" in item else None,
            self.body(item, path),
            *self.span(path),
        )

    def event(self, item: dict[str, Any], path: DataPath) -> tree.EventDefinition:
        roles = (self.word({at[-1]: role}, at) for at, role in self.items(item, (*path, "roles")))
        return tree.EventDefinition(
            self.word(item, (*path, "id")),
            self.prose(item, path),
            tuple(roles),
            (*self.slots(item, (*path, "reads")), *self.slots(item, (*path, "changes"))),
            *self.span(path),
        )

    def procedure(self, item: dict[str, Any], path: DataPath) -> tree.ProcedureDefinition:
        return tree.ProcedureDefinition(
            self.word(item, (*path, "id")),
            self.text(item, (*path, "name")) if "name" in item else None,
            self.prose(item, path),
            (*self.slots(item, (*path, "inputs")), *self.slots(item, (*path, "outputs"))),
            self.snippets.play(self.text(item, (*path, "play")).value, (*path, "play")),
            *self.span(path),
        )

    def prose(self, item: dict[str, Any], path: DataPath) -> tuple[tree.Field, ...]:
        at = (*path, "text")
        return (
            (tree.Field(self.key(at), ":", self.value(item["text"], at)),) if "text" in item else ()
        )

    def slots(self, item: dict[str, Any], path: DataPath) -> Iterator[tree.Slot]:
        """Each is a type alone, or a mapping that also holds its default and description."""
        keyword = {"inputs": "input", "outputs": "output"}.get(str(path[-1]), str(path[-1]))
        optional = ("description",) if keyword == path[-1] else ("default", "description")
        for at, _, data in self.members(item, path):
            is_mapping = isinstance(data, dict)
            parts = self.mapping(data, at, ("type",), optional) if is_mapping else {"type": data}
            if "type" in parts:
                yield tree.Slot(
                    keyword,
                    self.key(at),
                    *self.slot_type(parts["type"], (*at, "type") if is_mapping else at),
                    self.value(parts["default"], (*at, "default")) if "default" in parts else None,
                    self.text(parts, (*at, "description")) if "description" in parts else None,
                )

    def slot_type(self, data: Any, path: DataPath) -> tuple[tree.Word | tree.SpanLiteral, bool]:
        if isinstance(data, list) and len(data) == 1:
            return self.word({0: data[0]}, (*path, 0)), True
        if isinstance(data, str) and (span := read_range(data)):
            return tree.SpanLiteral(span.min, span.max, *self.span(path)), False
        return self.word({path[-1]: data}, path), False

    def parameters(self, item: dict[str, Any], path: DataPath) -> Iterator[tree.Parameter]:
        for at, name, type in self.members(item, path):
            is_list = isinstance(type, list) and len(type) == 1
            word = self.word({0: type[0]}, (*at, 0)) if is_list else self.word({name: type}, at)
            yield tree.Parameter(self.key(at), word, is_list)

    def body(self, item: dict[str, Any], path: DataPath) -> tree.Body:
        fields = []
        for section, operator in _OPERATORS.items():
            for at, _, value in self.members(item, (*path, section)):
                fields.append(tree.Field(self.key(at), operator, self.value(value, at)))
            if section == "fields":
                for at, _, value in self.members(item, (*path, "formulas")):
                    fields.append(tree.Field(self.key(at), ":", self.formula(value, at)))
        effects = [
            effect
            for at, text in self.items(item, (*path, "effects"))
            for effect in self.snippets.effects(self.string(text, at), at)
        ]
        dropped = self.items(item, (*path, "remove_effects"))
        labels = tuple(self.word({at[-1]: label}, at) for at, label in dropped)
        return tree.Body(tuple(fields), tuple(effects), labels)

    def test(self, item: dict[str, Any], path: DataPath) -> tuple[tree.Field, ...]:
        run = self.phrase(item, (*path, "run"))
        fields = [tree.Field(tree.Word("run", *self.span((*path, "run"), key=True)), ":", run)]
        for part in filter(item.__contains__, ("given", "dice", "expect")):
            rows = tuple(
                tree.Field(self.key(at), ":", self.value(value, at))
                for at, _, value in self.members(item, (*path, part))
            )
            record = tree.RecordLiteral(rows, *self.span((*path, part)))
            fields.append(tree.Field(self.key((*path, part)), ":", record))
        if "refused" in item:
            at = (*path, "refused")
            fields.append(tree.Field(self.key(at), ":", self.value(item["refused"], at)))
        return tuple(fields)

    def check(self, item: dict[str, Any], path: DataPath) -> Iterator[tree.Field]:
        for name, value in item.items():
            at = (*path, name)
            if name in ("kind", "severity"):
                yield tree.Field(self.key(at), ":", self.phrase(item, at))
            elif name != "message":
                yield tree.Field(self.key(at), ":", self.formula(value, at))

    def value(self, data: Any, path: DataPath) -> tree.Value:
        span = self.span(path)
        match data:
            case bool():
                return tree.Boolean(data, *span)
            case int():
                return tree.Integer(data, *span)
            case Decimal():
                return tree.Number(data, *span)
            case str() if self.file.source.text.startswith("!!str", span[0]):
                return tree.Text(data, *span)
            case str():
                return tree.Untyped(data, *span)
            case list():
                items = (self.value(item, (*path, index)) for index, item in enumerate(data))
                return tree.ListLiteral(tuple(items), *span)
            case dict():
                return tree.RecordLiteral(tuple(self.rows(data, path)), *span)
        hint = "give it one, or leave the line out; text that holds `#` needs quotes"
        self.refuse(path, f"{_called(path)} has no value", hint, key=True)
        return tree.Untyped("", *span)

    def rows(self, data: dict[str, Any], path: DataPath) -> Iterator[tree.Field]:
        for name, value in data.items():
            at = (*path, name)
            yield tree.Field(
                tree.Untyped(name, *self.span(at, key=True)), ":", self.value(value, at)
            )

    def formula(self, data: Any, path: DataPath) -> tree.Value:
        if isinstance(data, int | Decimal):
            return self.snippets.formula(str(data).lower(), path)
        return self.snippets.formula(self.string(data, path), path)

    def mapping(
        self, data: Any, path: DataPath, required: tuple[str, ...], optional: tuple[str, ...]
    ) -> dict[str, Any]:
        known = required + optional
        if not isinstance(data, dict):
            message = f"{_called(path)} must be a mapping of keys to values"
            self.refuse(path, message, f"its keys are {listing(known, 'and')}")
            return {}
        unknown = [name for name in data if name not in known]
        suggested = [did_you_mean(name, known) for name in unknown]
        for name, suggestion in zip(unknown, suggested, strict=True):
            hint = "an entry's fields go under `fields`" if "fields" in known else None
            hint = suggestion or hint or f"the keys here are {listing(known, 'and')}"
            self.refuse((*path, name), f"`{name}` means nothing here", hint, key=True)
        for name in required:
            if name not in data and not any(f"`{name}`" in (each or "") for each in suggested):
                self.refuse(path, f"{_called(path)} has no `{name}`")
        return {name: value for name, value in data.items() if name in known}

    def members(self, parent: dict[str, Any], path: DataPath) -> list[tuple[DataPath, str, Any]]:
        data = parent.get(str(path[-1]))
        if isinstance(data, dict):
            return [((*path, name), name, value) for name, value in data.items()]
        if data is not None:
            self.refuse(path, f"{_called(path)} must be a mapping of names to values")
        return []

    def items(self, parent: dict[str, Any], path: DataPath) -> list[tuple[DataPath, Any]]:
        data = parent.get(str(path[-1]))
        if isinstance(data, list):
            return [((*path, index), item) for index, item in enumerate(data)]
        if data is not None:
            self.refuse(path, f"{_called(path)} must be a list", "start each item with `- `")
        return []

    def string(self, data: Any, path: DataPath) -> str:
        if isinstance(data, str) and data.strip():
            return data
        hint = "put it in quotes" if data not in (None, "") else None
        self.refuse(path, f"{_called(path)} must be text", hint)
        return ""

    def text(self, parent: Mapping[Any, Any], path: DataPath) -> tree.Text:
        """Empty if the key is missing, which `mapping` has reported."""
        value = self.string(parent[path[-1]], path) if path[-1] in parent else ""
        return tree.Text(value, *self.unquoted_span(path))

    def word(self, parent: Mapping[Any, Any], path: DataPath) -> tree.Word:
        text = self.text(parent, path)
        if text.value and not _WORD.fullmatch(text.value):
            hint = "use letters, digits and `_`, starting with a letter"
            self.refuse(path, f"{_called(path)} must be one word", hint)
        return tree.Word(*text)

    def phrase(self, parent: Mapping[Any, Any], path: DataPath) -> tree.Phrase:
        text, start, end = self.text(parent, path)
        pack, _, name = text.rpartition("::")
        name_start = max(start, end - len(name))
        return tree.Phrase(pack or None, name, (), name, name_start, end, start, end)

    def key(self, path: DataPath) -> tree.Word:
        return tree.Word(str(path[-1]), *self.span(path, key=True))

    def span(self, path: DataPath, *, key: bool = False) -> tuple[int, int]:
        place = self.file.place(path, key=key)
        return place.start, place.end

    def unquoted_span(self, path: DataPath) -> tuple[int, int]:
        """So that an editor which renames an id leaves its quotes."""
        start, end = self.span(path)
        is_quoted = end - start > 2 and self.file.source.text[start] in "\"'"
        return (start + 1, end - 1) if is_quoted else (start, end)

    def refuse(
        self, path: DataPath, message: str, hint: str | None = None, *, key: bool = False
    ) -> None:
        self.diagnostics.append(error("yaml-rules", message, self.file.place(path, key=key), hint))


def _called(path: DataPath) -> str:
    if not path:
        return "the file"
    return f"`{path[-1]}`" if isinstance(path[-1], str) else f"this item of {_called(path[:-1])}"
