"""The differences between the events and procedures that two rulesets declare."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...model.procedures import DeclaredEvent, DeclaredProcedure, Definition, Slot
from ...model.ruleset import Ruleset


class DefinitionChange(NamedTuple):
    sort: Literal["event", "procedure"]
    verb: Literal["added", "removed", "changed"]
    definition: Definition
    parts: tuple[tuple[str, str | None, str | None], ...] = ()
    """What changed, such as `input rating` or `play`, with its text before and after."""


def definition_changes(old: Ruleset, new: Ruleset) -> Iterator[DefinitionChange]:
    sort: Literal["event", "procedure"]
    for sort in ("event", "procedure"):
        before, after = (r.events if sort == "event" else r.procedures for r in (old, new))
        for id in sorted({*before, *after}):
            if id not in before or id not in after:
                verb: Literal["added", "removed"] = "added" if id in after else "removed"
                yield DefinitionChange(sort, verb, after.get(id) or before[id])
                continue
            was, now = _parts(before[id], old), _parts(after[id], new)
            rows = ((part, was.get(part), now.get(part)) for part in was | now)
            if changed := tuple(row for row in rows if row[1] != row[2]):
                yield DefinitionChange(sort, "changed", after[id], changed)


def _parts(definition: DeclaredEvent | DeclaredProcedure, ruleset: Ruleset) -> dict[str, str]:
    def spelt(slot: Slot) -> str:
        default = "" if slot.default is None else f" = {ruleset.spell(slot.default) or '[]'}"
        return slot.written_type + default + (slot.description and f' "{slot.description}"')

    parts = {"name": definition.name} | (
        {"text": definition.text.written} if definition.text else {}
    )
    if isinstance(definition, DeclaredEvent):
        parts["roles"] = ", ".join(definition.roles)
        return parts | {
            f"{'changes' if f.changeable else 'reads'} {f.name}": spelt(f) for f in definition.facts
        }
    parts |= {f"input {slot.name}": spelt(slot) for slot in definition.inputs}
    parts |= {f"output {slot.name}": spelt(slot) for slot in definition.outputs}
    return parts | {"play": definition.statements}
