"""Checks of declared events and procedures that need the whole ruleset."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ...diagnostics import Diagnostic, Related, error, warning
from ...model.entries import Effect, Entry
from ...model.lint import unreached_effects
from ...model.ruleset import Ruleset
from ...runtime.entries import ANY_KIND
from ...runtime.spelling import with_article


def call_cycles(ruleset: Ruleset) -> Iterator[Diagnostic]:
    procedures = ruleset.procedures
    graph = {name: sorted(each.code.calls) for name, each in procedures.items()}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as cycle:
            names = cycle.args[1][::-1]
        first, *rest = (procedures[name].code.calls[other] for name, other in pairwise(names))
        yield error(
            "procedure-cycle",
            f"procedures play each other in a circle: {' → '.join(names)}"
            if rest
            else f"`{names[0]}` plays itself",
            first,
            "to start a procedure over, write `again { input: value }`",
            [Related("part of the circle", place) for place in rest],
        )
        graph.update(dict.fromkeys(names, []))  # noqa: RUF024 (the lists are never changed)


def events_never_fired(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Warn of each declared event that no procedure fires, since its effects never run."""
    fired = {name for each in ruleset.procedures.values() for name in each.code.fires}
    for name, event in ruleset.events.items():
        if name not in fired:
            message = f"no procedure fires `{name}`, so its effects never run"
            hint = f"write `fire {name} {{ … }}` in a procedure's `play`"
            yield warning("never-fired", message, event.place, hint)


def effects_never_borne(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Effects on declared events whose entry no procedure bears in time, in the effect's role."""
    fired = {name for each in ruleset.procedures.values() for name in each.code.fires}
    heard = {row for each in ruleset.procedures.values() for row in each.code.heard_by}

    def explain(entry: Entry, effect: Effect) -> tuple[str, str] | None:
        event, role = effect.event, effect.role
        if event not in fired or heard & {(event, role, entry.kind), (event, role, ANY_KIND)}:
            return None
        kind = with_article(entry.kind.replace("_", " "))
        return (
            f"no procedure bears {kind} as `{role}` before it fires `{event}`",
            f"write `bear … as {role}` before the `fire`, in the same procedure",
        )

    return unreached_effects(ruleset, explain, on_declared_events=True) if fired else iter(())
