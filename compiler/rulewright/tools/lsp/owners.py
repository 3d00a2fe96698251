"""What the declaration around the cursor is about, and so which fields it may hold."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...model.kinds import Kind
from ...passes.pipeline import Compilation
from ...runtime import types
from ...runtime.inputs import Input
from ...runtime.procedures import Output
from ...runtime.types import Member
from .cursor_place import CursorPlace

_HEADING = re.compile(
    r'\s*+(?:patch\s++)?(\w++)\s*+(?>([\w-]++)::)?+"?([\w -]*?)(?: extends |[^\w -]|$)'
)

SCALARS = {each.name: each for each in (types.INT, types.BOOL, types.DICE, types.SPAN)}
"""The types that a parameter or an input may have, beside the kinds."""


class Owner(NamedTuple):
    kind: Kind | None
    """The kind whose fields its effects and formulas can read."""
    fields: types.Record
    parameters: tuple[Member, ...] = ()
    is_entry: bool = False


def owner_of(compilation: Compilation, cursor: CursorPlace, text_after: str) -> Owner | None:
    heading = _HEADING.match(cursor.levels[0].text)
    if heading is None:
        return None
    word, pack, name = heading.groups()
    kinds = compilation.ruleset.kinds
    # `run` or `kind` may stand below the cursor.
    whole = cursor.declaration + text_after.partition("\n}")[0]
    if word == "test":
        return Owner(None, _test_fields(compilation, _value_of("run", whole)))
    if word == "check":
        return Owner(kinds.get(_value_of("kind", whole)), _check_fields(kinds))
    if word not in kinds:
        return None
    found = compilation.scope.find((word,), name, pack)
    parameters = found[0].parameters if found else ()
    fields = types.Record(word, tuple(kinds[word].all_fields.values()))
    return Owner(kinds[word], fields, parameters or _written_parameters(whole), is_entry=True)


def _value_of(field: str, declaration: str) -> str:
    match = re.search(rf'[{{;\n]\s*+{field}\s*+:\s*+"?([\w ]*\w)', declaration)
    return match[1].lower().replace(" ", "_") if match else ""


def _written_parameters(declaration: str) -> tuple[Member, ...]:
    """A broken entry has none in the index."""
    written = re.match(r"[^\n{(\"]*+\(([^)]*+)", declaration)
    found = re.findall(r"(\w++)\s*+:\s*+(\[?\w++)", written[1]) if written else []
    return tuple(
        Member(name, types.ANY if type[0] == "[" else SCALARS.get(type) or types.reference(type))
        for name, type in found
    )


def _test_fields(compilation: Compilation, run: str) -> types.Record:
    resolver = compilation.resolvers.get(compilation.ruleset.pack.name)
    procedures = (resolver.vocabulary if resolver else compilation.ruleset.system).procedures
    procedure = procedures.get(run)
    dice = ("d6", "d20", *(each.key.id for each in compilation.scope.entries(("die",))))
    queues = tuple(Member(die, types.ListOf(types.INT), "Face positions.") for die in dice)
    return types.Record(
        "test",
        (
            Member("run", types.choice(*procedures), "The procedure to play."),
            Member("given", _nested(procedure.inputs if procedure else ()), "Its inputs."),
            Member(
                "dice", types.Record("dice", queues), "The faces that each die shows, in order."
            ),
            Member("expect", _nested(procedure.outputs if procedure else ()), "Its outputs."),
            Member("refused", types.BOOL, "In place of `expect`: the question must be refused."),
        ),
    )


def _nested(declared: Iterable[Input | Output | Member]) -> types.Record:
    """`active.burst` as `burst` within `active`."""
    members = []
    groups: dict[str, list[Member]] = {}
    for each in declared:
        group, dot, rest = each.name.partition(".")
        if dot:
            groups.setdefault(group, []).append(Member(rest, each.type, each.description))
        else:
            members.append(Member(each.name, each.type, each.description))
    members += [Member(group, _nested(inner)) for group, inner in groups.items()]
    return types.Record("", tuple(members))


def _check_fields(kinds: Iterable[str]) -> types.Record:
    return types.Record(
        "check",
        (
            Member("kind", types.choice(*kinds), "The kind of entry to check."),
            Member("require", types.ANY, "A formula that must be true."),
            Member("when", types.ANY, "A formula that picks the entries to check."),
            Member("found", types.ANY, "A formula whose value the message shows."),
            Member("severity", types.choice("warning", "error"), "How a failure counts."),
        ),
    )
