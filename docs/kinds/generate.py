"""Write this folder's pages from the schemas and the systems: `python docs/kinds/generate.py`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rulewright.model.kinds import COMMON_FIELDS, Kind
from rulewright.model.ruleset import Ruleset
from rulewright.project.folders import bundled_packs
from rulewright.project.loading import Loader
from rulewright.runtime import Event, Fact, Input, Procedure, Request, Verb, types
from rulewright.targets.reference.content.fields import Field, fields_of

FOLDER = Path(__file__).parent
NOTICE = (
    "<!-- Written by `python docs/kinds/generate.py`. Edit the schemas and systems instead. -->"
)


def pages(loader: Loader) -> dict[str, str]:
    games = {r.system.name: r for r in (loader.load(pack).ruleset for pack in bundled_packs())}
    written = {f"{name}.md": system_page(ruleset) for name, ruleset in sorted(games.items())}
    written["README.md"] = front_page([games[name] for name in sorted(games)])
    return {
        name: "\n\n".join([NOTICE, *filter(None, text)]) + "\n" for name, text in written.items()
    }


def front_page(games: Sequence[Ruleset]) -> Iterator[str]:
    yield "# Kinds, events and procedures"
    yield (
        "A system's page gives the fields of its kinds, the events on which"
        " [effects](../effects.md) run, and the procedures for `roll`, `odds` and `test` blocks."
        " A pack can"
        " [declare kinds of its own](../schemas.md)."
    )
    yield table(
        ("System", "Kinds", "Events", "Procedures"),
        (
            (
                f"[{game.system.title}]({game.system.name}.md)",
                str(len(own_kinds(game))),
                str(len(game.system.events)),
                names(game.system.procedures),
            )
            for game in games
        ),
    )
    yield "## Fields of every kind"
    yield table(
        ("Field", "Type", "Meaning"),
        ((f"`{m.name}`", spell(m.type), m.description) for m in COMMON_FIELDS.values()),
    )
    yield "## Kinds in every system"
    for kind in games[0].kinds.values():
        if kind not in own_kinds(games[0]) and kind.pack is None:
            yield from kind_section(kind, ())


def system_page(game: Ruleset) -> Iterator[str]:
    system, kinds = game.system, own_kinds(game)
    linked = [kind.name for kind in kinds]
    yield f"# {system.title}: kinds, events and procedures"
    yield "\n".join(
        f"- [{title}](#{title.lower()}): "
        + ", ".join(f"[{name}](#{prefix}{name})" for name in members)
        for title, prefix, members in (
            ("Kinds", "", linked),
            ("Events", "on-", [event.name for event in system.events]),
            ("Procedures", "run-", list(system.procedures)),
        )
    )
    yield "## Kinds"
    yield "Each also has the [fields of every kind](README.md#fields-of-every-kind)."
    for kind in kinds:
        yield from kind_section(kind, linked)
    yield from event_sections(system.events, linked)
    if system.duration_units:
        yield f"Durations are counted in {names(system.duration_units)}."
    yield "## Procedures"
    for procedure in system.procedures.values():
        yield from procedure_section(procedure, linked)


def own_kinds(game: Ruleset) -> list[Kind]:
    declared = {path.name.partition(".")[0] for path in game.system.schemas}
    return [kind for kind in game.kinds.values() if kind.name in declared]


def kind_section(kind: Kind, linked: Sequence[str]) -> Iterator[str]:
    yield f"### `{kind.name}`"
    yield kind.description
    fields = fields_of(kind)
    rows = [
        row
        for name, member in kind.fields.items()
        for row in field_rows(name, fields[name], member, linked)
    ]
    yield table(("Field", "Type", "Default", "Meaning"), rows)


def field_rows(
    path: str, field: Field, member: types.Member, linked: Sequence[str]
) -> Iterator[tuple[str, ...]]:
    bounds = bounded(field.schema.get("minimum"), field.schema.get("maximum"))
    shown = default(member.default, member.required)
    yield f"`{path}`", spell(field.type, linked) + bounds, shown, member.description
    record, step = (field, ".") if field.members() else (field.items(), "[…].")
    if isinstance(record.type, types.Record):
        for inner, declared in zip(record.members(), record.type.members, strict=True):
            yield from field_rows(f"{path}{step}{declared.name}", inner, declared, linked)


def event_sections(events: Sequence[Event], linked: Sequence[str]) -> Iterator[str]:
    """Each event by the names that it offers, and then what each name means."""
    yield "## Events"
    yield "An effect has the first role unless it says `as ROLE`. It may also read `ROLE.rules`."
    for event in events:
        yield f"### `on {event.name}`"
        yield event.description
        offers = {
            "Roles": names(event.roles),
            "Reads": names(fact.path for fact in event.facts if not fact.changeable),
            "Reads and changes": names(fact.path for fact in event.facts if fact.changeable),
            "Verbs": names([*(v.name for v in event.verbs), *["grant", "suppress"] * event.grants]),
            "Requests": names(request.name for request in event.requests),
        }
        yield "\n".join(f"- **{label}:** {words}" for label, words in offers.items() if words)
    facts = [(event, fact) for event in events for fact in event.facts]
    verbs = {verb_row(verb, linked) for event in events for verb in event.verbs}
    requests = {request_row(each, linked) for event in events for each in event.requests}
    for title, headings, rows in (
        ("Facts", ("Fact", "Type", "Meaning"), fact_rows(facts, linked)),
        ("Verbs", ("Verb", "Takes", "Does"), sorted(verbs)),
        ("Requests", ("Request", "Takes", "Gives", "Does"), sorted(requests)),
    ):
        if rows:
            yield f"### {title}"
            yield table(headings, rows)


def fact_rows(facts: Iterable[tuple[Event, Fact]], linked: Sequence[str]) -> list[tuple[str, ...]]:
    """A fact whose meaning depends on the event has a row for each meaning."""
    meanings: dict[str, dict[tuple[str, str], list[str]]] = {}
    for event, fact in facts:
        only = f" Only in effects of a `{fact.only_in}`." if fact.only_in else ""
        meaning = (spell(fact.type, linked), fact.description + only)
        meanings.setdefault(fact.path, {}).setdefault(meaning, []).append(event.name)
    return [
        (f"`{path}`" + (f" in {names(events)}" if len(each) > 1 else ""), *meaning)
        for path, each in sorted(meanings.items())
        for meaning, events in each.items()
    ]


def verb_row(verb: Verb, linked: Sequence[str]) -> tuple[str, ...]:
    takes = [spell(verb.subject, linked)] if verb.subject else []
    takes += [f"`{word}` {spell(type, linked)}" for word, type in verb.clauses.items()]
    return f"`{verb.name}`", "; ".join(takes), verb.description


def request_row(request: Request, linked: Sequence[str]) -> tuple[str, ...]:
    takes = "; ".join(
        f"`{each.name}`: {spell(types.present(each.type), linked)}"
        + ("" if each.required else f" ({default(each.default, False) or 'optional'})")
        for each in request.parameters
    )
    return f"`{request.name}`", takes, spell(request.returns, linked), request.description


def procedure_section(procedure: Procedure, linked: Sequence[str]) -> Iterator[str]:
    yield f"### `run: {procedure.name}`"
    yield procedure.description + ("" if procedure.has_odds else " It has no `odds`.")
    inputs = (input_row(each, linked) for each in procedure.inputs)
    yield table(("Input", "Type", "Default", "Meaning"), inputs)
    yield table(
        ("Output", "Type", "Meaning"),
        (
            (
                f"`{each.name}`",
                spell(each.type, linked),
                each.description + ("" if each.in_odds else " Not in `odds`."),
            )
            for each in procedure.outputs
        ),
    )


def input_row(each: Input, linked: Sequence[str]) -> tuple[str, ...]:
    type = spell(types.present(each.type), linked) + bounded(each.minimum, each.maximum)
    return f"`{each.name}`", type, default(each.default, each.required), each.description


def spell(type: types.Type, linked: Sequence[str] = ()) -> str:
    match type:
        case types.Reference(kinds) if kinds:
            return " or ".join(f"[{kind}](#{kind})" if kind in linked else kind for kind in kinds)
        case types.ListOf(item):
            return f"list of {spell(item, linked)}"
        case types.MapOf(key, value):
            return f"table from {spell(key, linked)} to {spell(value, linked)}"
        case types.OneOf(options):
            return " or ".join(spell(option, linked) for option in options)
        case types.Maybe(inner):
            return f"{spell(inner, linked)} (optional)"
    return "prose" if type == types.PROSE else types.describe(type).removeprefix("a ")


def bounded(least: object, most: object) -> str:
    if least is None:
        return "" if most is None else f", at most {most}"
    return f", at least {least}" if most is None else f", {least} to {most}"


def default(value: Any, required: bool) -> str:
    if value is None or value in ((), []):
        return "required" if required and value is None else ""
    return f"`{json.dumps(value) if isinstance(value, bool | list | tuple) else value}`"


def names(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    everything = [headings, ["---"] * len(headings), *lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in everything) if lines else ""


if __name__ == "__main__":
    for name, text in pages(Loader()).items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")
