"""The dataclasses of a kind and of the records in its fields."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from ...code.check.assignability import readable
from ...code.python import string_literal, tuple_literal
from ...model.kinds import Kind
from ...runtime import types
from ...runtime.spelling import attribute_name
from .annotations import Annotations
from .layout import INDENT, docstring, statement
from .naming import Namer, Naming


class Class(NamedTuple):
    name: str
    docstring: str
    members: list[str]


def record_names(kind: Kind, naming: Naming) -> dict[types.Record, str]:
    """A class name for each record in the kind's fields, inner ones first."""
    namer = Namer({*naming.reserved, *naming.constants(kind.name).values()})
    parts = (part for field in kind.fields.values() for part in types.parts(field.type))
    records = (part for part in parts if isinstance(part, types.Record))
    return {record: namer.claim(record.name) for record in dict.fromkeys(records)}


def dataclass_of(
    name: str, description: str, members: Iterable[types.Member], annotations: Annotations
) -> Class:
    lines = []
    for member in members:
        type = readable(member)
        default = "" if member.required else f" = {_default(member.default, type, annotations)}"
        line = f"{INDENT}{attribute_name(member.name)}: {annotations.of(type)}{default}"
        lines.append(statement([line]))
        lines += [docstring(member.description, INDENT)] if member.description.strip() else []
    return Class(name, docstring(description, INDENT) if description.strip() else "", lines)


def _default(value: object, type: types.Type, annotations: Annotations) -> str:
    if isinstance(type, types.MapOf):
        return f"{annotations.use('Bands' if type.key == types.SPAN else 'FrozenMap')}()"
    if isinstance(value, tuple) or isinstance(type, types.ListOf):
        items = value if isinstance(value, tuple) else ()
        return tuple_literal(_default(item, types.ANY, annotations) for item in items)
    if isinstance(value, Decimal):
        return f'{annotations.use("Decimal", "decimal")}("{value}")'
    return string_literal(value) if isinstance(value, str) else str(value)
