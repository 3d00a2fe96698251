"""A weapon's firing modes as the reference shows them: the usual one, and then the others."""

from collections.abc import Callable, Mapping
from typing import Any

from rulewright.plugin import Derived, Entry, Label, Ruleset
from rulewright.runtime import FrozenMap, types

_AMMUNITION = types.ListOf(types.reference("ammunition"))
_TEMPLATES = types.ListOf(types.reference("template"))
_MODE = types.Record(
    "Mode",
    (
        types.Member("mode", types.TEXT),
        types.Member("burst", types.INT),
        types.Member("ammunition", _AMMUNITION),
        types.Member("template", _TEMPLATES),
    ),
)


def _name_of(mode: Mapping[str, Any]) -> str:
    name: str = mode.get("name", Label("firing mode|Usual"))
    return name if mode.get("in_reaction", True) else Label("{mode}, no ARO", mode=name)


def modes_of(weapon: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "mode": _name_of(mode),
            "burst": mode.get("burst"),
            "ammunition": mode.get("ammunition", ()),
            "template": weapon.get("templates", ()) if mode.get("templated", True) else (),
        }
        for mode in (weapon, *weapon.get("modes", ()))
    ]


def _table(ruleset: Ruleset, weapon: Entry) -> object:
    return tuple(map(FrozenMap, modes_of(weapon.fields))) if weapon.fields.get("modes") else None


def _of_each_mode(member: str) -> Callable[[Ruleset, Entry], object]:
    def values(ruleset: Ruleset, weapon: Entry) -> object:
        found = tuple(mode[member] for mode in modes_of(weapon.fields))
        return found if any(found) else None

    return values


def unless_in_modes(field: str) -> Callable[[Mapping[str, Any]], object]:
    """A field that the table of modes gives instead, if the weapon has one."""
    return lambda weapon: None if weapon.get("modes") else weapon.get(field)


MODES = Derived("Firing modes", types.ListOf(_MODE), _table)
COLUMNS = {
    f"{member}_by_mode": Derived(label, types.ListOf(type), _of_each_mode(member), stacked=True)
    for member, label, type in (
        ("burst", "Burst", types.INT),
        ("ammunition", "Ammunition", _AMMUNITION),
        ("template", "Template", _TEMPLATES),
    )
}
