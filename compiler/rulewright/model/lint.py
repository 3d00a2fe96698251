"""A check that a plugin adds, and a part from which to build one."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..diagnostics import Diagnostic, warning
from ..runtime import types
from ..runtime.entries import ANY_KIND
from .entries import Effect, Entry
from .ruleset import Ruleset
from .values import Key


class Lint(NamedTuple):
    """A check of a whole ruleset. It runs only if the ruleset compiled without errors."""

    name: str
    run: Callable[[Ruleset], Iterable[Diagnostic]]


def effects_that_never_fire(
    ruleset: Ruleset, explain: Callable[[Entry, Effect], tuple[str, str] | None]
) -> Iterator[Diagnostic]:
    """A warning for each effect for which `explain` gives a reason and a hint.

    An entry that some effect may bring into play is left out, since it can then hear any event.
    """
    brought = _may_be_brought(ruleset)
    reported = set()
    for entry in ruleset.entries.values():
        if not entry.effects or not brought.isdisjoint((entry.key, entry.kind, ANY_KIND)):
            continue
        for effect in entry.effects:
            if effect.place not in reported and (found := explain(entry, effect)):
                reported.add(effect.place)
                message = f"this effect of {entry.name} can never fire: {found[0]}"
                yield warning("effect-never-fires", message, effect.place, found[1])


def _may_be_brought(ruleset: Ruleset) -> set[Key | str]:
    """Entries, and whole kinds, that an effect may hand to any verb but `suppress`."""
    brought: set[Key | str] = set()
    for entry in ruleset.entries.values():
        for brings in (each for effect in entry.effects for each in effect.code.brings):
            if brings.verb != "suppress":
                brought.update(brings.entries, brings.kinds)
                for position in brings.arguments:
                    for part in types.parts(entry.parameters[position].type):
                        if isinstance(part, types.Reference):
                            brought.update(part.kinds or (ANY_KIND,))
    return brought
