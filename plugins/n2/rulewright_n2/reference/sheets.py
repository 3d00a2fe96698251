"""Troop cards, and the army list as it is printed for a battle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from rulewright.plugin import Boxes, Entry, FieldOf, Label, Ref, Ruleset, Sheet, SheetPart

from . import modes

Rows: TypeAlias = Iterator[Sequence[Any]]

_ATTRIBUTES = ("mov", "cc", "bs", "ph", "wip", "arm", "bts", "wounds", "structure")
_ORDERS = ("regular_orders", "irregular_orders", "impetuous_orders")
_MOST_ROWS_FOR_A_TROOP = 100


def _groups(army: Entry) -> Sequence[Mapping[Ref, int]]:
    groups: Any = army.fields["groups"]
    return list(groups)


def _carried(ruleset: Ruleset, entry: Entry, *names: str) -> list[Ref]:
    """What a troop lists in these fields, or what all the troops of an army do, each once."""
    troops: Iterable[Entry] = [entry]
    if entry.kind == "army":
        troops = [ruleset[troop] for group in _groups(entry) for troop in group]
    listed: list[Any] = [troop.fields.get(name, ()) for name in names for troop in troops]
    return list(dict.fromkeys(ref for refs in listed for ref in refs))


def _damage_boxes(troop: Entry) -> Boxes:
    fields: Mapping[str, Any] = troop.fields
    return Boxes(fields.get("wounds") or fields.get("structure", 0))


def _about_a_troop(ruleset: Ruleset, troop: Entry) -> Rows:
    yield Label("Damage taken"), _damage_boxes(troop)
    names = ("ava", "swc", "cost", "characteristics", "skills", "equipment")
    yield from ((FieldOf(troop.key, name),) for name in names)


def _weapons(ruleset: Ruleset, entry: Entry) -> Rows:
    """A weapon's other firing modes each have a row under it."""
    for weapon in _carried(ruleset, entry, "weapons"):
        for index, mode in enumerate(modes.modes_of(ruleset[weapon].fields)):
            ranges, damage = (FieldOf(weapon.key, name) for name in ("ranges", "damage"))
            start = (None, mode["mode"]) if index else (weapon, ranges)
            yield *start, damage, mode["burst"], mode["ammunition"], mode["template"]


def _rules(ruleset: Ruleset, entry: Entry) -> Rows:
    rules = _carried(ruleset, entry, "skills", "equipment")
    for weapon in _carried(ruleset, entry, "weapons"):
        fields: Mapping[str, Any] = ruleset[weapon].fields
        rules += [weapon] if ruleset[weapon].effects else []
        for mode in (fields, *fields.get("modes", ())):
            rules += mode.get("ammunition", ())
    yield rules


def _orders(ruleset: Ruleset, army: Entry) -> Rows:
    fields: Mapping[str, Any] = army.fields
    for index, group in enumerate(_groups(army)):
        orders = (next(iter(fields.get(name, ())[index:]), None) for name in _ORDERS)
        yield index + 1, sum(group.values()), *orders


def _models(ruleset: Ruleset, army: Entry) -> Rows:
    """A row for each model, since each takes its own damage. Very many alike share one row."""
    groups = _groups(army)
    for number, group in enumerate(groups, 1):
        for ref, count in group.items():
            troop = ruleset[ref]
            fields: Mapping[str, Any] = troop.fields
            leads = Label("Lieutenant") if fields["lieutenant"] else None
            lists = (fields.get(name, ()) for name in ("weapons", "skills", "equipment"))
            is_shared = count > _MOST_ROWS_FOR_A_TROOP
            row = (
                (ref, f"× {count}") if is_shared else ref,
                number if groups[1:] else None,
                *(FieldOf(ref.key, name) for name in ("unit_type", *_ATTRIBUTES)),
                _damage_boxes(troop),
                (leads, *fields.get("characteristics", ()), *(r for refs in lists for r in refs)),
                *(FieldOf(ref.key, name) for name in ("swc", "cost")),
            )
            yield from [row] * (1 if is_shared else count)


_WEAPONS = SheetPart(
    Label("Weapons"),
    "table",
    _weapons,
    (Label("Weapon"), "", "", Label("Burst"), Label("Ammunition"), Label("Template")),
)
_RULES = SheetPart(Label("Special rules"), "rules", _rules)
_TROOP = (
    SheetPart("", "figures", _ATTRIBUTES),
    SheetPart("", "line", _about_a_troop),
    _WEAPONS._replace(
        title="",
        headings=(
            Label("Weapon"),
            "",
            Label("Dam."),
            Label("burst|B"),
            Label("Ammo"),
            Label("Template"),
        ),
    ),
    _RULES,
)
_ORDER_HEADINGS = (Label("Regular Orders"), Label("Irregular Orders"), Label("Impetuous Orders"))
_MODEL_HEADINGS = (
    *(Label("Troop"), Label("Group"), Label("Type"), Label("MOV"), *[""] * len(_ATTRIBUTES[1:])),
    *(Label("Damage taken"), Label("Weapons, skills and equipment"), "", ""),
)
_ARMY = (
    SheetPart(Label("Totals"), "figures", ("points", "cost", "swc", "worth"), column="left"),
    SheetPart(
        Label("Combat Groups"),
        "table",
        _orders,
        (Label("Group"), Label("Models"), *_ORDER_HEADINGS),
        column="right",
    ),
    SheetPart(Label("Models"), "table", _models, _MODEL_HEADINGS),
    _WEAPONS,
    _RULES,
)

FIELD_TITLES = (
    Label("CC"), Label("BS"), Label("PH"), Label("WIP"), Label("ARM"), Label("BTS"), Label("W"),
    Label("STR"), Label("AVA"), Label("SWC"), Label("Cost"), Label("Characteristics"),
    Label("Special skills"), Label("Equipment"), Label("Damage"), Label("Points"), Label("Worth"),
)  # fmt: skip
"""Marked as labels, so that a sheet has them translated even where the rules are not."""

SHEETS = {
    "troop": Sheet(
        Label("Troop cards"), "card", _TROOP, ("unit_type", "classification", "lieutenant")
    ),
    "army": Sheet(Label("Army lists to print"), "page", _ARMY),
}
