"""Values that the reference works out from several entries, so that a reader need not."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulewright.plugin import Derived, Entry, Ref, Ruleset
from rulewright.runtime import FrozenMap, types

_ATTACK_LINE = types.Record(
    "AttackLine",
    (
        types.Member("attack", types.OneOf((types.reference(), types.TEXT))),
        types.Member("skill", types.reference("skill")),
        types.Member("range", types.ListOf(types.reference("range"))),
        types.Member("damage", types.DICE),
        types.Member("damage_type", types.reference("damage_type")),
        types.Member("burst", types.INT),
        types.Member("loaded_with", types.reference("ammunition")),
        types.Member("qualities_and_rules", types.ListOf(types.reference("quality"))),
    ),
)


def best_ranges(weapon: Mapping[str, Any]) -> tuple[Ref, ...]:
    return tuple(weapon[name] for name in ("range", "range_to") if name in weapon)


def _fields(ruleset: Ruleset, ref: object) -> Mapping[str, Any]:
    return ruleset[ref].fields if isinstance(ref, Ref) else {}


def _ratings_added(qualities: Iterable[Ref]) -> tuple[Ref, ...]:
    """As in play, a weapon's Vicious 1 and its ammunition's Vicious 2 are Vicious 3."""
    totals: dict[Ref, tuple[Any, ...]] = {}
    for quality in qualities:
        is_rated = [type(each) for each in quality.args] == [int]
        same = Ref(quality.key) if is_rated else quality
        earlier = totals.get(same)
        totals[same] = (earlier[0] + quality.args[0],) if earlier and is_rated else quality.args
    return tuple(Ref(same.key, args) for same, args in totals.items())


def _mounted(ruleset: Ruleset, vehicle: Entry) -> Iterator[dict[str, Any]]:
    """A vehicle has no `attacks`, since the damage bonus is its gunner's."""
    fields: Mapping[str, Any] = vehicle.fields
    for weapon in fields.get("weapons", ()):
        own = _fields(ruleset, weapon)
        added = (*own.get("fires", ())[:1], *fields.get("loadout", {}).get(weapon, ())[:1])
        sources = [own, *(_fields(ruleset, each) for each in added)]
        yield {
            "name": ruleset[weapon].name,
            "damage": next((each["damage"] for each in sources if "damage" in each), None),
            "qualities": [quality for each in sources for quality in each.get("qualities", ())],
        }


def attack_lines(ruleset: Ruleset, sheet: Entry) -> tuple[FrozenMap[str, Any], ...]:
    """The sheet's `attacks`, each with the figures of the weapon, technique or program it names."""
    fields: Mapping[str, Any] = sheet.fields
    carried = [
        ref for name in ("programs", "techniques", "weapons") for ref in fields.get(name, ())
    ]
    by_name = {ruleset[ref].name: ref for ref in carried}
    in_hand = _fields(ruleset, next(iter(fields.get("weapons", ())), None))
    lines = []
    for attack in (
        _mounted(ruleset, sheet) if sheet.kind == "vehicle" else fields.get("attacks", ())
    ):
        source = by_name.get(attack["name"])
        arms = _fields(ruleset, source)
        held = in_hand if arms.get("uses_weapon") else arms
        launched = _fields(ruleset, next(iter(arms.get("fires", ())), None)) or arms
        usual = _fields(ruleset, arms.get("range")).get("attack_type")
        attack_type = _fields(ruleset, arms.get("attack_type") or usual)
        line = {
            "attack": source or attack["name"],
            "skill": arms.get("skill") or attack_type.get("skill"),
            "range": best_ranges(arms) or best_ranges(held) or best_ranges(attack_type),
            "damage": attack["damage"],
            "damage_type": launched.get("damage_type") or attack_type.get("damage_type"),
            "burst": held.get("burst") or None,
            "loaded_with": next(iter(fields.get("loadout", {}).get(source, ())), None),
            "qualities_and_rules": _ratings_added(attack.get("qualities", ())) or None,
        }
        lines.append(FrozenMap({name: value for name, value in line.items() if value is not None}))
    return tuple(lines)


def _tested_attribute(ruleset: Ruleset, attack_type: Entry) -> object:
    return _fields(ruleset, attack_type.fields.get("skill")).get("attribute")


def _rolls_that_hit(ruleset: Ruleset, location: Entry) -> object:
    tables: list[Any] = [core.fields.get("hit_locations", {}) for core in ruleset.of_kind("core")]
    rows = [(span, hit) for table in tables for span, hit in table.items()]
    return tuple(span for span, hit in rows if hit.key == location.key)


def _tracks(ruleset: Ruleset, harm_effect: Entry) -> object:
    damage_type = harm_effect.fields.get("damage_type")
    tracks = ruleset.of_kind("track")
    return tuple(Ref(each.key) for each in tracks if each.fields.get("damage_type") == damage_type)


ATTACKS = Derived("Attacks", types.ListOf(_ATTACK_LINE), attack_lines, with_rules=True)
TESTED_ATTRIBUTE = Derived("Attribute tested", types.reference("attribute"), _tested_attribute)
ROLLS_THAT_HIT = Derived("Roll on a d20", types.ListOf(types.SPAN), _rolls_that_hit)
TRACKS = Derived("Track", types.ListOf(types.reference("track")), _tracks)
