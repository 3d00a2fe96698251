"""Warnings that hold for any game."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...diagnostics import Diagnostic, Related, warning
from ...model.entries import Entry
from ...model.kinds import Kind
from ...model.ruleset import Ruleset
from ...model.values import Key, Placeholder, Prose, Ref
from ...runtime.spelling import listing
from ...runtime.values import FrozenMap, Span
from ...source import Place
from ..merge.entry_validation import place_within
from ..schemas.kinds import covered_span
from .printed_values import printed_differences


def lint(ruleset: Ruleset, entries: Sequence[Entry]) -> Iterator[Diagnostic]:
    by_kind: dict[str, list[Entry]] = {}
    ratings_read = {
        key
        for e in ruleset.entries.values()
        for effect in e.effects
        for key in effect.code.ratings_read
    }
    for entry in entries:
        by_kind.setdefault(entry.key.kind, []).append(entry)
        if entry.parameters:
            yield from _unused_parameters(entry, ratings_read)
        if "printed" in entry.fields:
            yield from printed_differences(ruleset, entry)
    depth = {pack.name: position for position, pack in enumerate(ruleset.packs)}
    for kind_name, of_kind in by_kind.items():
        kind = ruleset.kinds[kind_name]
        yield from _same_profiles(kind, sorted(of_kind, key=lambda entry: depth[entry.key.pack]))
        for name in kind.fields:
            schema = kind.field_schema(name)
            if "rulewright:span" in repr(schema):
                for entry in of_kind:
                    yield from _tables(entry, entry.fields.get(name), schema, (name,))


def _unused_parameters(entry: Entry, ratings_read: set[Key]) -> Iterator[Diagnostic]:
    """Prose that ignores a rating, or effects that do, may say something else than the other."""
    prose = [value for value in entry.fields.values() if isinstance(value, Prose)]
    shown = {part.name for each in prose for part in each.parts if isinstance(part, Placeholder)}
    run = {name for effect in entry.effects for name in effect.code.parameters_used}
    for index, parameter in enumerate(entry.parameters):
        name = parameter.name
        is_run = name in run or (index == 0 and entry.key in ratings_read)
        if not is_run and entry.effects and entry.automation == "automated":
            message, hint = f"no effect of {entry.name} uses `{name}`", None
        elif name not in shown and ("text" in entry.fields or not is_run):
            message = f"the text of {entry.name} never shows `{name}`"
            hint = f"write `{{{name}}}` where its value belongs"
        else:
            continue
        yield warning("unused-parameter", message, entry.place, hint)


def _same_profiles(kind: Kind, entries: Sequence[Entry]) -> Iterator[Diagnostic]:
    names = kind.schema.get("x-profile")
    if not names:
        return
    # Equal values are mostly one object, so each is given a number once.
    numbers: dict[Any, int] = {}
    by_identity: dict[int, int] = {}

    def number(value: Any) -> int:
        if id(value) not in by_identity:
            unordered = frozenset(value) or None if isinstance(value, tuple) else value
            by_identity[id(value)] = numbers.setdefault(unordered, len(numbers))
        return by_identity[id(value)]

    groups: dict[tuple[Any, ...], list[Entry]] = {}
    for entry in entries:
        if "ruling" not in entry.fields and any(name in entry.fields for name in names):
            profile = [number(entry.fields.get(name)) for name in names]
            groups.setdefault((*profile, *(e.text for e in entry.effects)), []).append(entry)
    for group in groups.values():
        if len(group) > 1:
            yield from _twins(group, names)


def _twins(group: list[Entry], names: Sequence[str]) -> Iterator[Diagnostic]:
    """Entries that extend one another are alike on purpose."""
    first, *others = group
    family = {by.entry for by in first.contributions}
    for entry in others:
        if family.isdisjoint(by.entry for by in entry.contributions):
            yield warning(
                "same-profile",
                f"{entry.name} has the same {listing(names, 'and')} as {first.name}",
                entry.place,
                f"if that is meant, write `extends {first.id}` or add a `ruling`",
                [Related(f"{first.name} is defined here", first.place)],
            )


def _tables(entry: Entry, value: Any, schema: Any, path: tuple[Any, ...]) -> Iterator[Diagnostic]:
    if not isinstance(schema, Mapping):
        return
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _tables(entry, value, option, path)
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _tables(entry, item, schema.get("items"), (*path, index))
    elif isinstance(value, FrozenMap):
        if "x-keys" in schema and value and all(isinstance(key, Span) for key in value):
            yield from _bands(entry, list(value), schema, path)
        for key, item in value.items():
            inner = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
            yield from _tables(
                entry, item, inner, (*path, key.key.id if isinstance(key, Ref) else key)
            )


def _bands(
    entry: Entry, spans: list[Span], schema: Mapping[str, Any], path: tuple[Any, ...]
) -> Iterator[Diagnostic]:
    touching = schema.get("x-bands") == "touching"
    step = 0 if touching else 1
    covers = covered_span(schema.get("x-covers"))
    spans.sort(key=_ends)

    def at(row: Span) -> Place:
        """A row, unless a later line changed the table and so is the likelier cause."""
        history = entry.history(path[0])
        changed = len(history) > 1 and history[-1].operator != ":"
        return history[-1].place if changed else place_within(entry, (*path, row))

    def gap(start: float, end: float, beside: Span) -> Iterator[Diagnostic]:
        if schema.get("x-bands") != "sparse":
            message = f"no row of {entry.name} covers {_span(start, end)}"
            yield warning("table-gap", message, at(beside))

    last: Span | None = None
    reached = (_ends(covers) if covers else _ends(spans[0]))[0] - step
    for span in spans:
        low, high = _ends(span)
        if low > reached + step:
            yield from gap(reached + step, low - step, span)
        elif last and low < reached + step:
            shared = _span(low, min(high, reached))
            yield warning(
                "table-overlap",
                f"rows {last} and {span} of {entry.name} both cover {shared}",
                at(span),
                related=[Related("the other row", place_within(entry, (*path, last)))],
            )
        if covers and (low < _ends(covers)[0] or high > _ends(covers)[1]):
            message = f"row {span} of {entry.name} lies outside {covers}"
            yield warning("table-out-of-range", message, at(span))
        if high > reached or last is None:
            last, reached = span, high
    if covers and covers.max is not None and reached < covers.max:
        yield from gap(reached + step, covers.max, spans[-1])


def _ends(span: Span) -> tuple[float, float]:
    return -math.inf if span.min is None else span.min, math.inf if span.max is None else span.max


def _span(low: float, high: float) -> Span:
    return Span(*(None if math.isinf(end) else int(end) for end in (low, high)))
