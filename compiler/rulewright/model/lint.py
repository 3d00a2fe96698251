"""A check that a plugin adds, and a part from which to build one."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from ..diagnostics import Diagnostic, warning
from ..runtime.entries import ANY_KIND
from .entries import Effect, Entry
from .ruleset import Ruleset
from .values import Key, Ref, keys_in


class Lint(NamedTuple):
    """A check of a whole ruleset. It runs only if the ruleset compiled without errors."""

    name: str
    run: Callable[[Ruleset], Iterable[Diagnostic]]


Explain: TypeAlias = Callable[[Entry, Effect], tuple[str, str] | None]


def effects_that_never_fire(ruleset: Ruleset, explain: Explain) -> Iterator[Diagnostic]:
    """A warning for each effect on a system's event for which `explain` gives a reason and a hint.

    An entry that some effect may bring into play is left out, since any event may then reach it.
    So is an event that a pack declares, since the procedure that fires it may bear any kind.
    """
    return unreached_effects(ruleset, explain, on_declared_events=False)


def unreached_effects(
    ruleset: Ruleset, explain: Explain, *, on_declared_events: bool
) -> Iterator[Diagnostic]:
    """The warnings for either the events that packs declare, or those of the system."""
    brought = _may_be_brought(ruleset)
    reported = set()
    for entry in ruleset.entries.values():
        if not entry.effects or not brought.isdisjoint(
            (entry.key, (entry.pack, entry.kind), (entry.pack, ANY_KIND))
        ):
            continue
        for effect in entry.effects:
            if (effect.event in ruleset.events) != on_declared_events:
                continue
            if effect.place not in reported and (found := explain(entry, effect)):
                reported.add(effect.place)
                message = f"this effect of {entry.name} can never fire: {found[0]}"
                yield warning("effect-never-fires", message, effect.place, found[1])


def _may_be_brought(ruleset: Ruleset) -> set[Key | tuple[str, str]]:
    """The entries that an effect may put in play.

    Where only an entry's kind is known, the item is the effect's pack and that kind.
    """
    verbs = {verb.name for event in ruleset.system.events for verb in event.verbs if verb.brings}
    brought: set[Key | tuple[str, str]] = set()
    passing_on: set[Key] = set()
    for entry in ruleset.entries.values():
        for effect in entry.effects:
            for brings in effect.code.brings:
                if brings.verb == "grant" or brings.verb in verbs:
                    brought.update(brings.entries, ((entry.pack, kind) for kind in brings.kinds))
                    passing_on.update([entry.key] if brings.arguments else [])
    for entry in ruleset.entries.values() if passing_on else ():
        for value in entry.fields.values():
            for each in value if type(value) is tuple else (value,):
                if type(each) is Ref and each.key in passing_on:
                    brought.update(keys_in(each.args))
    return brought
