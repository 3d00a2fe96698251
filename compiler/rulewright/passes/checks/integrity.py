"""Errors that only the whole ruleset shows: removed entries still in use, and circular grants."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from graphlib import CycleError, TopologicalSorter

from ...diagnostics import Diagnostic, Related, error
from ...model.entries import Entry
from ...model.ruleset import Ruleset
from ...model.values import Key, keys_in
from ...runtime import limits
from ...source import Place, Source


def uses_of_removed(
    ruleset: Ruleset,
    removals: Mapping[Key, Place],
    mentions: Callable[[Source], Sequence[tuple[Place, Key]]],
) -> Iterator[Diagnostic]:
    users: dict[Key, list[Related]] = {}
    for key, user, place in _uses(ruleset, removals.keys()) if removals else ():
        within = (at for at, named in mentions(place.source) if named == key)
        place = next((at for at in within if place.start <= at.start < place.end), place)
        users.setdefault(key, []).append(Related(f"used by {user}", place))
    for key, related in users.items():
        message = f"{key.kind} `{key.id}` is removed, but is still in use"
        yield error(
            "removed-but-used", message, removals[key], "patch or remove what uses it", related
        )


def _uses(ruleset: Ruleset, keys: Set[Key]) -> Iterator[tuple[Key, str, Place]]:
    for entry in ruleset.entries.values():
        user = f"{entry.kind} `{entry.id}`"
        for name, value in entry.fields.items():
            yield from ((key, user, entry.place_of(name)) for key in keys & set(keys_in(value)))
        for effect in entry.effects:
            yield from ((key, user, effect.place) for key in keys & effect.code.uses)
        if entry.parent and entry.parent in keys:
            yield entry.parent, user, entry.place
    for procedure in ruleset.procedures.values():
        defaults = tuple(slot.default for slot in (*procedure.inputs, *procedure.outputs))
        named = {*procedure.code.uses, *keys_in((procedure.text, defaults))}
        yield from ((key, f"procedure `{procedure.id}`", procedure.place) for key in keys & named)
    for event in ruleset.events.values():
        yield from (
            (key, f"event `{event.id}`", event.place) for key in keys & set(keys_in(event.text))
        )
    for test in ruleset.tests:
        values = (*test.given.values(), *(expectation.value for expectation in test.expect))
        yield from ((key, "a test", test.place) for key in keys & set(keys_in(values)))


def grant_cycles(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """An error for each cycle of grants, since those have no order in which to apply."""
    granters = {
        entry.key: entry
        for entry in ruleset.entries.values()
        if entry.effects and any(effect.code.settles for effect in entry.effects)
    }
    graph = {key: sorted(_granted_by(entry) & granters.keys()) for key, entry in granters.items()}
    while True:
        try:
            order = list(TopologicalSorter(graph).static_order())
            break
        except CycleError as cycle:
            circle = cycle.args[1][:0:-1]
            start = circle.index(min(circle))
            yield _cycle([granters[key] for key in circle[start:] + circle[:start]])
            graph.update(dict.fromkeys(circle, ()))
    depth: dict[Key, int] = {}
    for key in order:
        depth[key] = 1 + max((depth[granted] for granted in graph[key]), default=0)
        if depth[key] == limits.GRANT_DEPTH + 1:
            message = f"grants lead on from here for more than {limits.GRANT_DEPTH} steps"
            yield error("grants-too-deep", message, granters[key].place)


def _granted_by(entry: Entry) -> set[Key]:
    return {key for effect in entry.effects for key in effect.code.grants}


def _cycle(entries: list[Entry]) -> Diagnostic:
    following = [*entries[1:], entries[0]]
    places = [
        next(effect.place for effect in entry.effects if granted.key in effect.code.grants)
        for entry, granted in zip(entries, following, strict=True)
    ]
    return error(
        "grant-cycle",
        "entries grant or suppress each other in a circle: "
        + " → ".join(entry.name for entry in [*entries, entries[0]]),
        places[0],
        "grants must have an order in which to settle; remove one",
        [Related("part of the circle", place) for place in places[1:]],
    )
