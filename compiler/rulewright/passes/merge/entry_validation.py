"""Validating entries against their kind's schema."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...diagnostics import Diagnostic, error
from ...model.entries import Entry, lines_of
from ...model.kinds import Kind
from ...model.values import to_json
from ...runtime.spelling import listing
from ...runtime.values import Span
from ...source import Place
from ...syntax import tree
from ..schemas.validator import Violation, make_validator, spell_path, violations

_ABOUT_FIELDS = frozenset({"properties", "additionalProperties", "unevaluatedProperties"})
_COMBINING = frozenset({"allOf", "anyOf", "oneOf", "not", "if", "then", "else"})
_BLIND_TO_VALUES = frozenset({"type", "title", "description", "required", "dependentRequired"})


class KindValidator:
    """Asks jsonschema once about each distinct value of a field, and each set of field names."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        rest = {k: v for k, v in kind.schema.items() if k not in _ABOUT_FIELDS and k[:2] != "x-"}
        self._whole = make_validator(rest)
        self._reads_values = _reads_values(rest)
        self._fields = {
            name: make_validator(kind.schema["properties"][name]) for name in kind.fields
        }
        self._by_value: dict[tuple[str, int], tuple[Any, list[Violation]]] = {}
        self._by_names: dict[tuple[str, ...], list[Violation]] = {}

    def problems(self, entry: Entry, in_error: frozenset[str]) -> Iterator[Diagnostic]:
        for name, value in entry.fields.items():
            if name in self._fields and name not in in_error:
                # Equal values are mostly one object. Holding it keeps its id from being reused.
                known = self._by_value.get((name, id(value)))
                if known is None:
                    found = violations(self._fields[name], to_json(value))
                    known = self._by_value[name, id(value)] = (value, found)
                for violation in known[1]:
                    yield self._explain(entry, violation._replace(path=(name, *violation.path)))
        found = [
            violation
            for violation in self._of_whole(entry.fields)
            if not in_error or (violation.missing and violation.missing not in in_error)
        ]
        missing = [each.missing for each in found if each.missing and not each.path]
        if len(missing) > 1:
            found = [each for each in found if each.path or not each.missing]
            message = f"{entry.kind} `{entry.id}` needs {listing(missing, 'and')}"
            yield error("missing-field", message, entry.place)
        yield from (self._explain(entry, violation) for violation in found)

    def _of_whole(self, fields: Mapping[str, Any]) -> list[Violation]:
        if self._reads_values:
            return violations(self._whole, {name: to_json(v) for name, v in fields.items()})
        names = tuple(fields)
        if names not in self._by_names:
            self._by_names[names] = violations(self._whole, dict.fromkeys(names))
        return self._by_names[names]

    def _explain(self, entry: Entry, violation: Violation) -> Diagnostic:
        path, complaint, hint, missing, _ = violation
        message = f"{spell_path(path) or f'{entry.kind} `{entry.id}`'} {complaint}"
        place = place_within(entry, path) if path else entry.place
        if missing is None:
            return error("invalid-value", message, place, hint)
        if not path and missing in self._kind.all_fields:
            hint = self._kind.all_fields[missing].description or None
        return error("missing-field", message, place, hint and " ".join(hint.split()))


def _reads_values(schema: Any) -> bool:
    """False if the schema asks only which fields are present."""
    if isinstance(schema, list):
        return any(map(_reads_values, schema))
    return isinstance(schema, dict) and any(
        _reads_values(part) if keyword in _COMBINING else keyword not in _BLIND_TO_VALUES
        for keyword, part in schema.items()
    )


def place_within(entry: Entry, path: tuple[Any, ...]) -> Place:
    """Where part of a field was written, as nearly as can be told."""
    best, reached = entry.place, -1
    for by, line in lines_of(entry.key, entry.contributions, str(path[0])):
        dotted = str(line.key[0]).split(".")[1:]
        if dotted != [str(step) for step in path[1 : len(dotted) + 1]]:
            continue
        node, depth = line.value, len(dotted)
        for step in path[depth + 1 :] if line.operator == ":" else ():
            inner = _part(node, step, by.source.text)
            if inner is None:
                break
            node, depth = inner, depth + 1
        if depth >= reached or (line.operator == ":" and not dotted):
            best, reached = Place(by.source, node.start, node.end), depth
    return best


def _part(node: tree.Value, step: object, text: str) -> tree.Value | None:
    if isinstance(node, tree.ListLiteral) and isinstance(step, int) and step < len(node.items):
        return node.items[step]
    if isinstance(node, tree.RecordLiteral):
        for key, _, value in node.fields:
            if isinstance(step, Span) and str(step) == text[key.start : key.end]:
                return tree.Text(
                    "", key.start, key.end
                )  # A lint of the rows means the span itself.
            if str(step) in (key[0], text[key.start : key.end].lower().replace(" ", "_")):
                return value
    return None
