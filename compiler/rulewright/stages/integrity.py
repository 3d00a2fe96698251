"""Errors that only the whole ruleset shows: removed entries still in use, and circular grants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from ..diagnostics import Diagnostic, Related, error
from ..model.entries import Entry
from ..model.ruleset import Ruleset
from ..model.values import Key, keys_in
from ..runtime import limits
from ..source import Place, Source


def uses_of_removed(
    ruleset: Ruleset,
    removals: Mapping[Key, Place],
    mentions: Callable[[Source], Sequence[tuple[Place, Key]]],
) -> Iterator[Diagnostic]:
    def still_used(key: Key, by: str, place: Place) -> Diagnostic:
        within = (at for at, named in mentions(place.source) if named == key)
        place = next((at for at in within if place.start <= at.start < place.end), place)
        return error(
            "removed-but-used",
            f"{key.kind} `{key.id}` is removed, but {by} still uses it",
            removals[key],
            "patch or remove that as well",
            [Related("used here", place)],
        )

    if not removals:
        return
    for entry in ruleset.entries.values():
        user = f"{entry.kind} `{entry.id}`"
        for name, value in entry.fields.items():
            for key in removals.keys() & set(keys_in(value)):
                yield still_used(key, user, entry.place_of(name))
        for effect in entry.effects:
            for key in removals.keys() & effect.code.uses:
                yield still_used(key, user, effect.place)
        if entry.parent and entry.parent in removals:
            yield still_used(entry.parent, user, entry.place)
    for test in ruleset.tests:
        values = (*test.given.values(), *(expectation.value for expectation in test.expect))
        for key in removals.keys() & set(keys_in(values)):
            yield still_used(key, "a test", test.place)


def grant_cycles(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Grants settle in dependency order, so there must be one."""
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
