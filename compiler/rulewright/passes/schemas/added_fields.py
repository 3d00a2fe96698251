"""Schemas with `x-extends: true`, which add fields to a kind that is declared elsewhere."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from ...diagnostics import Diagnostic, Related, error
from ...model.kinds import Kind
from ...runtime.spelling import did_you_mean
from ...source import Place
from ...syntax.yaml.data_file import DataFile
from .python_names import python_name_clash

_KEYWORDS = ("x-extends", "type", "title", "description", "properties", "required")


def is_extension(file: DataFile) -> bool:
    return isinstance(file.data, dict) and file.data.get("x-extends", False) is not False


def with_added_fields(
    kinds: Mapping[str, Kind],
    extensions: Sequence[Kind],
    required_packs: Mapping[str, Collection[str]],
) -> tuple[dict[str, Kind], list[Diagnostic]]:
    """`required_packs` holds, for each pack, all that it requires, directly or not."""
    extended, problems = dict(kinds), []
    for extension in extensions:
        below = required_packs.get(extension.pack or "", ())
        kind = extended.get(extension.name)
        if kind is None or kind.pack not in (None, extension.pack, *below):
            problems.append(_nothing_to_extend(extension, kinds))
        elif found := [*_malformed(extension), *_redefined(kind, extension, below)]:
            problems += found
        else:
            for name in extension.fields:
                if name not in kind.fields:
                    problems += python_name_clash(name, kind.fields, _place_of(extension, name))
            properties = kind.schema.get("properties", {}) | extension.schema.get("properties", {})
            extended[kind.name] = replace(
                kind,
                fields={**kind.fields, **extension.fields},
                schema={**kind.schema, "properties": properties},
                extensions=(*kind.extensions, extension),
            )
    return extended, problems


def _nothing_to_extend(extension: Kind, kinds: Mapping[str, Kind]) -> Diagnostic:
    hint = did_you_mean(extension.name, kinds) or "leave out `x-extends` to declare a new kind"
    if extension.name in kinds:
        hint = f"add `{kinds[extension.name].pack}`, which declares it, to `requires`"
    message = f"there is no kind called `{extension.name}` to extend"
    return error("invalid-schema", message, extension.file.place(("x-extends",), key=True), hint)


def _malformed(extension: Kind) -> Iterator[Diagnostic]:
    file = extension.file
    if extension.schema["x-extends"] is not True:
        message = "`x-extends` must be `true`"
        hint = "the file's name says which kind it extends"
        yield error("invalid-schema", message, file.place(("x-extends",)), hint)
    for keyword in extension.schema:
        if keyword not in _KEYWORDS:
            message = f"a schema that extends a kind cannot use `{keyword}`"
            place = file.place((keyword,), key=True)
            yield error("invalid-schema", message, place, "it can only add `properties`")
    for name in extension.schema.get("required", ()):
        if name not in extension.fields or extension.fields[name].required:
            message = f"`{name}` cannot be required, since existing entries do not have it"
            hint = "give it a `default`, or leave it optional"
            yield error("invalid-schema", message, file.place(("required",)), hint)


def _redefined(kind: Kind, extension: Kind, below: Collection[str]) -> Iterator[Diagnostic]:
    """Packs that know nothing of each other may both add a field, if they agree on it."""
    for name in extension.fields:
        if name not in kind.fields:
            continue
        other = next((each for each in kind.extensions if name in each.fields), kind)
        if other is kind or other.pack in (None, extension.pack, *below):
            message, hint = f"`{kind.name}` already has the field `{name}`", "choose another name"
        elif other.field_schema(name) != extension.field_schema(name):
            message = f"`{other.pack}` and `{extension.pack}` add the field `{name}` differently"
            hint = "make them equal, or move the field to a pack that both require"
        else:
            continue
        first = [Related("the other", _place_of(other, name))]
        yield error("field-redefined", message, _place_of(extension, name), hint, first)


def _place_of(kind: Kind, field: str) -> Place:
    return kind.file.place(("properties", field), key=True)
