"""Validating entries against their kind's schema."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, TypeAlias

from ...diagnostics import Diagnostic, error
from ...model.entries import Entry, lines_of
from ...model.kinds import Kind
from ...model.values import json_key, to_json
from ...runtime.spelling import listing
from ...runtime.values import FrozenMap, Span
from ...source import Place
from ...syntax import tree
from ..schemas.validator import TypedKey, Violation, make_validator, spell_path, violations

_ABOUT_FIELDS = frozenset({"properties", "additionalProperties", "unevaluatedProperties"})
_PLAIN_TYPES = (
    *({"type": name} for name in ("integer", "boolean", "string")),
    *({"$ref": f"rulewright:{name}"} for name in ("reference", "dice", "span", "prose")),
)
_COMBINING = frozenset({"allOf", "anyOf", "oneOf", "not", "if", "then", "else"})
_BLIND_TO_VALUES = frozenset({"type", "title", "description", "required", "dependentRequired"})


_WHOLE = ""
"""In place of a field's name: the entry as a whole."""

Verdicts: TypeAlias = dict[tuple[str, str], list[Violation]]
"""jsonschema's answers for one kind, by field and value. With them an edit seldom imports it."""


class KindValidator:
    """Asks jsonschema once about each distinct value of a field, and each set of field names."""

    def __init__(self, kind: Kind, verdicts: Verdicts) -> None:
        self._kind = kind
        rest = {k: v for k, v in kind.schema.items() if k not in _ABOUT_FIELDS and k[:2] != "x-"}
        self._reads_values = _reads_values(rest)
        # The schema describes the kind's own fields, and any common ones that it names.
        self._seen = {*kind.fields, *_named_fields(rest)}
        fields = {name: kind.schema["properties"][name] for name in kind.fields}
        self._schemas = {name: each for name, each in fields.items() if not _is_only_a_type(each)}
        self._schemas[_WHOLE] = rest
        self._validator = cache(lambda name: make_validator((fields | self._schemas)[name]))
        self._verdicts = verdicts
        self._by_value: dict[tuple[str, int], tuple[Any, list[Violation]]] = {}
        self._by_names: dict[tuple[str, ...], list[Violation]] = {}

    def _violations(self, name: str, value: Any) -> list[Violation]:
        key = name, repr(value)
        if key not in self._verdicts:
            self._verdicts[key] = violations(self._validator(name), _instance(value))
        return self._verdicts[key]

    def problems(
        self, entry: Entry, in_error: frozenset[str], mistyped: Collection[str] = ()
    ) -> list[Diagnostic]:
        """`mistyped` names the fields whose values may not even have the right type."""
        found: list[Diagnostic] = []
        for name, value in entry.fields.items():
            if (name in self._schemas or name in mistyped) and name not in in_error:
                # Equal values are mostly one object. Holding it keeps its id from being reused.
                known = self._by_value.get((name, id(value)))
                if known is None:
                    known = self._by_value[name, id(value)] = (value, self._violations(name, value))
                for violation in known[1]:
                    located = violation._replace(path=(name, *violation.path))
                    found.append(self._explain(entry, located))
        if of_whole := self._of_whole(entry):
            found += self._explain_whole(entry, of_whole, in_error)
        return found

    def _explain_whole(
        self, entry: Entry, of_whole: list[Violation], in_error: frozenset[str]
    ) -> Iterator[Diagnostic]:
        found = [
            violation
            for violation in of_whole
            if not in_error or (violation.missing and violation.missing not in in_error)
        ]
        missing = dict.fromkeys(each.missing for each in found if each.missing and not each.path)
        if len(missing) > 1:
            found = [each for each in found if each.path or not each.missing]
            message = f"{entry.kind} `{entry.id}` needs {listing(missing, 'and')}"
            yield error("missing-field", message, entry.place)
        yield from (self._explain(entry, violation) for violation in found)

    def _of_whole(self, entry: Entry) -> list[Violation]:
        names = tuple(entry.fields)
        if names in self._by_names:
            return self._by_names[names]
        fields = {name: value for name, value in entry.fields.items() if name in self._seen}
        if "name" in self._seen:
            fields["name"] = entry.name
        if self._reads_values:
            return violations(self._validator(_WHOLE), _instance(FrozenMap(fields)))
        self._by_names[names] = self._violations(_WHOLE, FrozenMap(dict.fromkeys(fields, "")))
        return self._by_names[names]

    def _explain(self, entry: Entry, violation: Violation) -> Diagnostic:
        path, complaint, hint, missing, key = violation
        message = f"{spell_path(path) or f'{entry.kind} `{entry.id}`'} {complaint}"
        within = (*path, TypedKey(key)) if path and key else path
        place = place_within(entry, within) if path else entry.place
        if missing is None:
            return error("invalid-value", message, place, hint)
        if not path and missing in self._kind.all_fields:
            hint = self._kind.all_fields[missing].description or None
        return error("missing-field", message, place, hint and " ".join(hint.split()))


def _is_only_a_type(schema: Any) -> bool:
    """Whether a field's schema allows every value that was read as the field's type."""
    if not isinstance(schema, dict):
        return False
    rest = {k: v for k, v in schema.items() if k not in ("title", "description", "default")}
    rest = {k: v for k, v in rest.items() if k[:2] != "x-" or k == "x-keys"}
    if rest.keys() == {"type", "items"} and rest["type"] == "array":
        return _is_only_a_type(rest["items"])
    return rest in _PLAIN_TYPES


def _instance(value: Any) -> Any:
    """The value as JSON, in which a key that is not text also keeps its own value."""
    if isinstance(value, tuple):
        return [_instance(item) for item in value]
    if not isinstance(value, FrozenMap):
        return to_json(value)
    rows = {}
    for key, item in value.items():
        name = json_key(key, value)
        if not isinstance(key, str):
            name = TypedKey(name)
            name.value = to_json(key)
        rows[name] = _instance(item)
    return rows


def _named_fields(schema: Any) -> Iterator[str]:
    """The fields that the schema of a whole entry mentions."""
    if isinstance(schema, list):
        for part in schema:
            yield from _named_fields(part)
    for keyword, part in schema.items() if isinstance(schema, dict) else ():
        if keyword in ("properties", "required", "dependentRequired", "dependentSchemas"):
            yield from part
        if keyword == "dependentRequired":
            yield from (name for names in part.values() for name in names)
        elif keyword == "dependentSchemas":
            yield from _named_fields(list(part.values()))
        elif keyword in _COMBINING:
            yield from _named_fields(part)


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
            if isinstance(step, Span | TypedKey) and str(step) == text[key.start : key.end]:
                # The message is about the key, not about its value.
                return tree.Text("", key.start, key.end)
            if str(step) in (key[0], text[key.start : key.end].lower().replace(" ", "_")):
                return value
    return None
