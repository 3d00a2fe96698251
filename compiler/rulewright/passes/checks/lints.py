"""The built-in lints, which apply to every game. `lint` runs them all."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...diagnostics import Diagnostic, Related, warning
from ...model.entries import Entry
from ...model.kinds import Kind
from ...model.ruleset import Ruleset
from ...model.values import Key, Placeholder, Prose
from ...runtime.spelling import listing
from .hidden_parameters import hidden_parameters
from .printed_values import printed_differences
from .table_rows import table_warnings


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
    yield from hidden_parameters(entries)
    depth = {pack.name: position for position, pack in enumerate(ruleset.packs)}
    for kind_name, of_kind in by_kind.items():
        kind = ruleset.kinds[kind_name]
        yield from _same_profiles(kind, sorted(of_kind, key=lambda entry: depth[entry.key.pack]))
        for name in kind.fields:
            schema = kind.field_schema(name)
            if "rulewright:span" in repr(schema):
                for entry in of_kind:
                    yield from table_warnings(entry, entry.fields.get(name), schema, (name,))


def _unused_parameters(entry: Entry, ratings_read: set[Key]) -> Iterator[Diagnostic]:
    """Warn of a rating that only the text or only the effects use: they probably disagree."""
    prose = [value for value in entry.fields.values() if isinstance(value, Prose)]
    parts = (part for each in prose for part in each.every_part())
    shown = {part.name for part in parts if isinstance(part, Placeholder)}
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
        unordered = frozenset(value) or None if isinstance(value, tuple) else value
        by_identity[id(value)] = numbers.setdefault(unordered, len(numbers) + 1)
        return by_identity[id(value)]

    groups: dict[tuple[Any, ...], list[Entry]] = {}
    for entry in entries:
        if "ruling" not in entry.fields and not entry.fields.keys().isdisjoint(names):
            values = map(entry.fields.get, names)
            profile: list[object] = [by_identity.get(id(each)) or number(each) for each in values]
            profile += [effect.text for effect in entry.effects]
            groups.setdefault(tuple(profile), []).append(entry)
    for group in groups.values():
        if len(group) > 1:
            yield from _report_same_profiles(group, names)


def _report_same_profiles(group: list[Entry], names: Sequence[str]) -> Iterator[Diagnostic]:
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
