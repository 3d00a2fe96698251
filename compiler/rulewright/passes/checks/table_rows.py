"""Warnings about a table whose rows leave gaps, overlap or lie outside its range."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from ...diagnostics import Diagnostic, Related, warning
from ...model.entries import Entry
from ...model.values import Ref
from ...runtime.values import FrozenMap, Span
from ...source import Place
from ..merge.entry_validation import place_within
from ..schemas.covers import covered_span


def table_warnings(
    entry: Entry, value: Any, schema: Any, path: tuple[Any, ...]
) -> Iterator[Diagnostic]:
    if not isinstance(schema, Mapping):
        return
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from table_warnings(entry, value, option, path)
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from table_warnings(entry, item, schema.get("items"), (*path, index))
    elif isinstance(value, FrozenMap):
        if "x-keys" in schema and value and all(isinstance(key, Span) for key in value):
            yield from _bands(entry, list(value), schema, path)
        for key, item in value.items():
            inner = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
            yield from table_warnings(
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
    if covers and reached < _ends(covers)[1]:
        yield from gap(reached + step, _ends(covers)[1], spans[-1])


def _ends(span: Span) -> tuple[float, float]:
    return -math.inf if span.min is None else span.min, math.inf if span.max is None else span.max


def _span(low: float, high: float) -> Span:
    return Span(*(None if math.isinf(end) else int(end) for end in (low, high)))
