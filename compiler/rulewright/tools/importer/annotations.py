"""What a kind's schema says about the way tables write it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ...diagnostics import Diagnostic, error
from ...model.kinds import Kind
from ...passes.schemas.validator import make_validator, spell_path, violations
from ...runtime import types
from ...runtime.spelling import did_you_mean
from .words import Decision, Words, cell_text, meaning_of

_NAMES = {"type": "array", "items": {"type": "string"}}
_RULES = {
    "type": "array",
    "items": {
        "type": "object",
        "properties": {
            "when": {"type": "object"},
            "has": _NAMES,
            "lacks": _NAMES,
            "blank": _NAMES,
            "read": {"type": "object"},
        },
        "required": ["read"],
        "additionalProperties": False,
    },
}
_FIELD = {"x-values": {"type": "object"}, "x-alternatives": {"type": "string"}}
_ANNOTATIONS = {
    "properties": {
        "x-notations": _RULES,
        "x-implies": _RULES,
        "properties": {"additionalProperties": {"properties": _FIELD}},
    }
}


class RowRule(NamedTuple):
    """An item of `x-notations` or `x-implies`."""

    when: Mapping[str, tuple[str, ...]]
    """For each field, the texts of which it must match one."""
    has: tuple[str, ...]
    lacks: tuple[str, ...]
    blank: tuple[str, ...]
    """Fields for which the table has a column, and this row no value."""
    read: Mapping[str, str]


class ImportAnnotations:
    """Call `problems` first: the rest assumes that there are none."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind

    def words(self, field: str) -> Words:
        place = self._kind.file.place(("properties", field, "x-values"))
        lines = self._kind.field_schema(field).get("x-values", {}).items()
        return Words(Decision(word, meaning_of(meaning), place) for word, meaning in lines)

    @cached_property
    def notations(self) -> list[RowRule]:
        return list(map(_rule, self._kind.schema.get("x-notations", ())))

    @cached_property
    def implied(self) -> list[RowRule]:
        return list(map(_rule, self._kind.schema.get("x-implies", ())))

    @cached_property
    def alternatives(self) -> dict[str, str]:
        """For each field in which `/` separates alternatives, the list that takes them."""
        written = {name: self._kind.field_schema(name) for name in self._kind.fields}
        return {name: s["x-alternatives"] for name, s in written.items() if "x-alternatives" in s}

    def record_of(self, field: str) -> types.Record | None:
        """The type of the items, if the field is a list of records."""
        match self._kind.fields.get(field):
            case types.Member(type=types.ListOf(types.Record() as record)):
                return record
        return None

    @cached_property
    def parent_name_fields(self) -> list[str]:
        fields = self._kind.fields
        return [name for name in fields if self._kind.field_schema(name).get("x-parent-name")]

    def problems(self) -> Iterator[Diagnostic]:
        kind = self._kind
        if faults := violations(make_validator(_ANNOTATIONS), dict(kind.schema)):
            for path, complaint, hint, *_ in faults:
                yield self._refuse(path, f"{spell_path(path)} {complaint}", hint)
            return
        for path, name in self._named_fields():
            if name.partition(".")[0] not in kind.all_fields:
                hint = did_you_mean(name, kind.all_fields)
                yield self._refuse(path, f"`{kind.name}` has no field called `{name}`", hint)
        for name, other in self.alternatives.items():
            record = self.record_of(other)
            if record is None or record.member(name) is None:
                message = f"`x-alternatives` must name a list of records that have `{name}`"
                yield self._refuse(("properties", name, "x-alternatives"), message)

    def _named_fields(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        for keyword, rules in (("x-notations", self.notations), ("x-implies", self.implied)):
            for index, rule in enumerate(rules):
                yield from (((keyword, index), name) for names in rule for name in names)
        for field in self._kind.fields:
            for word, meaning in self._kind.field_schema(field).get("x-values", {}).items():
                path = ("properties", field, "x-values", word)
                yield from ((path, name) for name in (meaning if isinstance(meaning, dict) else ()))

    def _refuse(
        self, path: tuple[str | int, ...], message: str, hint: str | None = None
    ) -> Diagnostic:
        return error("invalid-schema", message, self._kind.file.place(path), hint)


def _rule(written: Mapping[str, Any]) -> RowRule:
    when = {
        name: tuple(map(cell_text, texts if isinstance(texts, list) else [texts]))
        for name, texts in written.get("when", {}).items()
    }
    read = {name: cell_text(value) for name, value in written["read"].items()}
    has, lacks, blank = (tuple(written.get(key, ())) for key in ("has", "lacks", "blank"))
    return RowRule(when, has, lacks, blank, read)
