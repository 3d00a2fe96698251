"""What homebrew has added or changed, in words for a reader."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ....model.entries import Entry
from ....model.values import Prose, Value
from ....runtime.values import FrozenMap
from ....syntax import tree
from .fields import Field
from .site import Site
from .values import spell_value


class Change(NamedTuple):
    pack: str
    what: str


def mark_of(site: Site, entry: Entry) -> str:
    """`Added by PACK` or `Changed by PACK`. It is empty for an official entry."""
    if site.is_homebrew(entry.pack):
        return site.language.label("Added by {pack}", pack=site.publisher(entry.pack))
    changers = ", ".join(map(site.publisher, site.changers(entry)))
    return changers and site.language.label("Changed by {pack}", pack=changers)


def short_mark_of(site: Site, entry: Entry) -> str:
    """`added` or `changed`, for a table's row."""
    if site.is_homebrew(entry.pack):
        return site.language.label("added")
    return site.language.label("changed") if site.changers(entry) else ""


def changes_of(site: Site, entry: Entry) -> list[Change]:
    return [
        Change(
            site.publisher(pack),
            "; ".join(_changes(site, entry, pack)) or site.language.label("No difference"),
        )
        for pack in site.changers(entry)
    ]


def packs_changing_effects(entry: Entry) -> list[str]:
    patches = (by for by in entry.contributions if isinstance(by.declaration, tree.Patch))
    return [by.pack for by in patches if by.declaration.body.effects or by.declaration.body.dropped]


def _changes(site: Site, entry: Entry, pack: str) -> Iterator[str]:
    for name, field in site.schema_fields[entry.kind].items():
        steps = [each for each in entry.earlier if each.field == name]
        final = entry.name if name == "name" else entry.fields.get(name)
        for step, later in zip(steps, [*steps[1:], None], strict=False):
            if step.pack != pack:
                continue
            if step.is_formula or (later and later.is_formula):
                yield (
                    field.label
                    if later
                    else site.language.label(
                        "{field} is now {value}",
                        field=field.label,
                        value=_spell(site, final, field),
                    )
                )
            elif name == "name" and step.value is None:
                yield field.label
            else:
                before: Any = field.default if step.value is None else step.value
                after = later.value if later else final
                yield from _differences(site, field.label, field, before, after)
    if pack in packs_changing_effects(entry):
        yield site.language.label("Automation")


def _differences(
    site: Site, label: str, field: Field, before: "Value | None", after: "Value | None"
) -> Iterator[str]:
    language = site.language
    if before == after:
        return
    if isinstance(before, Prose) or isinstance(after, Prose):
        if before is None:
            yield language.label("{field} (new)", field=label)
        else:
            yield language.label("{field} (rewritten)", field=label)
    elif isinstance(after, FrozenMap) and isinstance(before, FrozenMap | None):
        field, old = field.holding(after), before or FrozenMap()
        members = {member.name: member for member in field.members()}
        for key in {**after, **old}:
            inner = members.get(key) or field.items()
            row = inner.label if key in members else _spell(site, key, field.keys())
            was: Any = old.get(key, inner.default)
            yield from _differences(site, f"{label}, {row}:", inner, was, after.get(key))
    elif isinstance(after, tuple) and isinstance(before, tuple | None) and _are_sets(before, after):
        added = tuple(item for item in after if item not in (before or ()))
        dropped = tuple(item for item in before or () if item not in after)
        words = [language.label("adds {items}", items=_spell(site, added, field))] * bool(added)
        words += [language.label("drops {items}", items=_spell(site, dropped, field))] * bool(
            dropped
        )
        yield f"{label} ({'; '.join(words) or language.label('in a new order')})"
    else:
        yield f"{label} {_spell(site, before, field)} → {_spell(site, after, field)}"


def _are_sets(*lists: "tuple[Value, ...] | None") -> bool:
    """Whether naming the added and dropped items says everything. It does not for a die's faces."""
    return all(
        len(set(items)) == len(items) and not any(isinstance(item, int) for item in items)
        for items in lists
        if items
    )


def _spell(site: Site, value: "Value | None", field: Field) -> str:
    return site.language.label("none") if value is None else spell_value(site.ruleset, value, field)
