"""Warning about inputs that change nothing."""

from collections.abc import Mapping
from typing import Any

from rulewright.runtime import Entry, Event, Forecast, Rulebook, Table

from .events import ANALYSIS
from .rollers import read_roller


def warn_of_unused(
    table: Table,
    rules: Rulebook,
    inputs: Mapping[str, Any],
    events: tuple[Event, ...],
    roles: Mapping[str, str | None],
) -> None:
    """For a test or check. `roles` gives each roller's prefix, and its role if it has only one."""
    rollers = {prefix: read_roller(rules, inputs, prefix) for prefix in roles}
    bearers = ((roles[prefix], entry) for prefix in roles for entry in rollers[prefix].rules)
    forecast = ANALYSIS.forecast(frozenset(bearers), events)
    for prefix in roles:
        _warn_about_roller(table, forecast, inputs, prefix)


def warn_of_unused_choices(table: Table, inputs: Mapping[str, Any]) -> None:
    """For a new character."""
    if inputs["setback"] and inputs["survival"] != "setback":
        table.warn("`setback` changes nothing here", "give `survival=setback` too")


def _warn_about_roller(
    table: Table, forecast: Forecast, inputs: Mapping[str, Any], prefix: str
) -> None:
    def given(name: str) -> Any:
        return inputs.get(prefix + name)

    def warn(name: str, hint: str, entry: Entry | None = None) -> None:
        subject = f"`{prefix}{name}`: {entry}" if entry else f"`{prefix}{name}`"
        table.warn(f"{subject} changes nothing here", hint)

    by_name = f"to use its value, give `{prefix}characteristic` as a name, such as Muscle"
    by_number = isinstance(given("characteristic"), int)
    if given("profile") and by_number:
        warn("profile", by_name)
    if character := given("character"):
        supplies_rank = f"{prefix}rank" in inputs and given("rank") is None
        own = (character, character.species, *character.traits)
        has_effects = any(entry and forecast.notices(entry) for entry in own)
        if not (supplies_rank or has_effects) and (by_number or given("profile")):
            warn("character", by_name if by_number else f"`{prefix}profile` takes its place")
    if (species := given("species")) and not forecast.notices(species):
        warn("species", "its adjustments are made when a character is created", species)
    for trait in given("traits"):
        if not forecast.notices(trait):
            warn("traits", "none of its effects can apply to this roll", trait)
    skill = given("skill")
    if skill and not given("character") and given("rank") is None:
        noticed = "check.skill" in forecast.reads or forecast.notices(skill)
        if not noticed:
            warn("skill", f"the rank is taken to be 0; give `{prefix}rank` or `{prefix}character`")
