"""Reading kinds from their schemas."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ...bundled import is_bundled_schema
from ...diagnostics import Diagnostic, Related, error, has_errors
from ...model.kinds import COMMON_FIELDS, Kind
from ...names.headers import ID, default_name
from ...runtime import types
from ...runtime.spelling import did_you_mean
from ...runtime.values import FrozenMap
from ...syntax.yaml.data_file import DataFile
from .added_fields import is_extension, with_added_fields
from .covers import covered_span
from .python_names import python_name_clash
from .validator import validate_schema
from .walk import SchemaWalk

_RESERVED_KINDS = frozenset({"patch", "remove", "test", "check", "int", "bool", "dice", "span"})
_SCALARS = {
    "integer": types.INT,
    "number": types.DECIMAL,
    "boolean": types.BOOL,
    "string": types.TEXT,
    "rulewright:dice": types.DICE,
    "rulewright:span": types.SPAN,
    "rulewright:prose": types.PROSE,
}


def kind_name(file: DataFile) -> str:
    return re.split(r"[/\\]", file.source.path)[-1].partition(".")[0]


def read_kinds(
    files: Sequence[tuple[DataFile, str | None]],
    required_packs: Mapping[str, Collection[str]] = FrozenMap(),
    not_in_english: Collection[str] = (),
) -> tuple[dict[str, Kind], list[Diagnostic]]:
    """Kinds by name, from each schema and the pack that brought it."""
    names = {kind_name(file) for file, _ in files if not is_extension(file)}
    extensions: list[Kind] = []
    kinds: dict[str, Kind] = {}
    taken: dict[str, Kind] = {}
    problems: list[Diagnostic] = []
    for file, pack in files:
        kind = _read_kind(file, pack, names, problems)
        if kind is None:
            continue
        if pack in not_in_english and not kind.schema.keys() & {"x-plural", "x-plural-title"}:
            # Adding an `s` would make up a word.
            kind = replace(kind, plural_title=kind.title)
        if is_extension(file):
            extensions.append(kind)
            continue
        for claim in (f"kind `{kind.name}`", f"plural `{kind.plural}`"):
            other = taken.setdefault(claim, kind)
            if other is not kind and (other.name, other.schema) == (kind.name, kind.schema):
                break
            if other is not kind:
                first = Related("the other", other.file.place())
                hint = "rename one, or move the schema to a pack that both require"
                if other.name == kind.name:
                    hint = f"to add fields to it, write `x-extends: true`; otherwise {hint}"
                message = f"two schemas declare the {claim}"
                problems.append(error("duplicate-kind", message, file.place(), hint, [first]))
                break
        else:
            kinds[kind.name] = kind
    if not has_errors(problems):
        kinds, found = with_added_fields(kinds, extensions, required_packs)
        problems += found
    return dict(sorted(kinds.items())), problems


def _read_kind(
    file: DataFile, pack: str | None, names: set[str], problems: list[Diagnostic]
) -> Kind | None:
    name = kind_name(file)
    if not ID.fullmatch(name) or name in _RESERVED_KINDS:
        hint = "name the file KIND.schema.yaml, with the kind in lower snake case"
        problems.append(error("invalid-schema", f"`{name}` cannot be a kind", file.place(), hint))
        return None
    malformed = [] if is_bundled_schema(file.source.path) else validate_schema(file)
    if malformed:
        problems += malformed
        return None
    walk = SchemaWalk(file)
    schema = walk.expanded
    fields = _Types(walk, names).fields(name)
    plural = schema.get("x-plural", f"{name}s")
    if not isinstance(plural, str) or not ID.fullmatch(plural):
        walk.refuse(("x-plural",), "`x-plural` must be in lower snake case")
    problems += walk.diagnostics
    if has_errors(walk.diagnostics):
        return None
    return Kind(
        name=name,
        plural=plural,
        title=schema.get("title", default_name(name)),
        plural_title=str(schema.get("x-plural-title", default_name(plural))),
        description=schema.get("description", ""),
        fields=fields,
        schema=schema,
        file=file,
        pack=pack,
    )


class _Types:
    """The language's type for each part of one schema."""

    def __init__(self, walk: SchemaWalk, kinds: set[str]) -> None:
        self._walk = walk
        self._kinds = kinds

    def fields(self, kind: str) -> dict[str, types.Member]:
        schema = self._walk.expanded
        fields = {member.name: member for member in self._members(schema, kind, COMMON_FIELDS)}
        for name in fields:
            if name in COMMON_FIELDS and name != "gm_only":
                self._refuse(schema["properties"][name], f"every kind already has `{name}`")
        if not isinstance(schema.get("x-gm-only", False), bool):
            self._walk.refuse(("x-gm-only",), "`x-gm-only` must be `true` or `false`")
        profile = schema.get("x-profile", [])
        if not isinstance(profile, list) or not all(str(name) in fields for name in profile):
            self._walk.refuse(("x-profile",), "`x-profile` must list fields of this kind")
        return fields

    def _members(
        self, schema: Mapping[str, Any], owner: str, inherent: Mapping[str, object]
    ) -> Iterator[types.Member]:
        properties = schema.get("properties", {})
        required = schema.get("required", ())
        for name in required:
            if name not in properties and name not in inherent:
                message = f"`{name}` is required, but is not among the properties"
                self._refuse(schema, message, did_you_mean(name, properties), "required")
        for name, part in properties.items():
            path = (*self._walk.path_of(schema), "properties", name)
            if not ID.fullmatch(name):
                self._walk.refuse(path, f"the field `{name}` must be named in lower snake case")
            elif name.endswith("_"):
                place = self._walk.file.place(path, key=True)
                self._walk.diagnostics += python_name_clash(name, properties, place)
            part = part if isinstance(part, dict) else {}
            type = self._type(part, f"{owner}_{name}")
            default = _default(part.get("default"), type)
            if default is None and part.get("default") is not None:
                message = "a default must be a number, boolean, text or list that fits its field"
                self._refuse(part, message, keyword="default")
            needed = name in required and default is None
            yield types.Member(name, type, part.get("description", ""), needed, default)

    def _type(self, schema: Any, name: str) -> types.Type:
        if not isinstance(schema, dict):
            return types.ANY
        if schema.get("$ref") == "rulewright:reference":
            return self._reference(schema)
        options = schema.get("enum", [schema["const"]] if "const" in schema else None)
        if options and all(isinstance(option, str) for option in options):
            return types.Choice(tuple(options))
        form = schema.get("$ref") or schema.get("type") or _implied_type(schema, options)
        if isinstance(form, list):
            parts = [schema | {"type": each} for each in form if each != "null"]
            return _one_of([self._type(part, name) for part in parts])
        if form == "array":
            return types.ListOf(self._type(schema.get("items"), name))
        if form == "object":
            return self._object(schema, name)
        if form in _SCALARS:
            return _SCALARS[form]
        alternatives = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf", ())[:1]
        return _one_of([self._type(part, name) for part in alternatives])

    def _object(self, schema: dict[str, Any], name: str) -> types.Type:
        if "properties" in schema:
            if isinstance(schema.get("additionalProperties"), dict):
                self._refuse(schema, "use `properties` or `additionalProperties`, not both")
            title = str(schema.get("x-definition") or schema.get("title", ""))
            words = re.findall(r"[A-Za-z0-9]+", title if re.match("[A-Za-z]", title) else name)
            class_name = "".join(word[0].upper() + word[1:] for word in words)
            return types.Record(class_name, tuple(self._members(schema, name, {})))
        if "x-covers" in schema and covered_span(schema["x-covers"]) is None:
            self._refuse(schema, "`x-covers` must be a span such as `1..20`", keyword="x-covers")
        key = self._type(schema.get("propertyNames"), name)
        if key in (types.INT, types.SPAN) or isinstance(key, types.Reference):
            # The keys are values of the language, and the validator is given them as such.
            schema["x-keys"] = schema["propertyNames"]
        elif not isinstance(key, types.Choice):
            key = types.TEXT
        return types.MapOf(key, self._type(schema.get("additionalProperties"), name))

    def _reference(self, schema: Mapping[str, Any]) -> types.Reference:
        written = schema.get("x-kind", [])
        kinds = tuple(map(str, written if isinstance(written, list) else [written]))
        for kind in kinds:
            if kind not in self._kinds:
                hint = did_you_mean(kind, self._kinds)
                self._refuse(schema, f"there is no kind called `{kind}`", hint, "x-kind")
        return types.Reference(kinds, rated=schema.get("x-rated") is not False)

    def _refuse(
        self, schema: object, message: str, hint: str | None = None, keyword: str | None = None
    ) -> None:
        path = self._walk.path_of(schema)
        self._walk.refuse((*path, keyword) if keyword else path, message, hint)


def _implied_type(schema: Mapping[str, Any], options: list[Any] | None) -> str | None:
    if options and all(type(option) is int for option in options):
        return "integer"
    if "properties" in schema or "additionalProperties" in schema:
        return "object"
    return "array" if "items" in schema else None


def _one_of(options: list[types.Type]) -> types.Type:
    if len(options) > 1:
        return types.OneOf(tuple(options))
    return options[0] if options else types.ANY


def _default(written: object, wanted: types.Type) -> object:
    """A schema's default as a value of the language, or None if it cannot be one."""
    match wanted:
        case types.OneOf(options):
            return next((v for each in options if (v := _default(written, each)) is not None), None)
        case types.ListOf(item) if isinstance(written, list):
            items = tuple(_default(each, item) for each in written)
            return None if None in items else items
        case types.MapOf() if written == {}:
            return FrozenMap()
        case types.Choice(options):
            return written if written in options else None
        case types.DECIMAL if isinstance(written, int | Decimal) and not isinstance(written, bool):
            return Decimal(written)
    fits: dict[types.Type, type] = {types.INT: int, types.BOOL: bool, types.TEXT: str}
    return written if type(written) is fits.get(wanted) else None
