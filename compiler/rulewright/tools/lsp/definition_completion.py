"""What could be written at the cursor in `define event` and `define procedure`."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lsprotocol.types import CompletionItemKind as Icon

from ...code.check.context import Context, Vocabulary
from ...code.check.rolls import ROLL_FUNCTIONS
from ...code.tree import ROLL, UNKNOWN, Variable
from ...model.procedures import Slot
from ...names.finder import Finder
from ...passes.pipeline import Compilation
from ...runtime import types
from ...runtime.inputs import Input
from ...runtime.procedures import Output
from ...source import Source
from . import effect_completion
from .cursor_place import CursorPlace
from .owners import SCALARS
from .suggestions import NOTHING, Completions, Suggestion, keywords, member

DEFINITION = re.compile(r"\s*+define\s++(event|procedure)\s++(?!extends\b)(\w++)")
_SLOT = re.compile(r"[{;\n]\s*+(input|output)\s++(\w++)\s*+:\s*+(\[?)([\w.-]++)")
_LET = re.compile(r"\b(?:let\s++(\w++)\s*+=\s*+(\w*+)([^\n;]*+)|for\s++(\w++)\s++in\b)")
_STATEMENTS = ("let", "if", "repeat", "for", "bear", "fire", "report", "forbid", "again", "note")
_GIVES_A_ROLL = ("roll", *ROLL_FUNCTIONS)


def in_definition(compilation: Compilation, cursor: CursorPlace) -> Completions:
    heading, body, *inner = cursor.levels
    if cursor.string:
        return NOTHING
    if body.text.strip() == "play" and inner:
        return _in_play(compilation, cursor)
    text = (inner[-1] if inner else body).text.lstrip()
    typed = re.split(r"\W", text)[-1]
    if text == typed and not inner:
        is_event = heading.text.split()[1] == "event"
        words = ("role", "reads", "changes") if is_event else ("input", "output", "play")
        return Completions(
            typed, chain(keywords(*words), [member(types.Member("text", types.PROSE), ": ")])
        )
    if re.fullmatch(r"\s*+(?:input|output|reads|changes)\s[^:]*+:\s*+\w*+", body.text):
        kinds = compilation.ruleset.kinds.values()
        offered = (Suggestion(k.name, Icon.Class, "a kind of entry", k.description) for k in kinds)
        return Completions(typed, chain(keywords(*SCALARS), offered))
    return NOTHING


def _in_play(compilation: Compilation, cursor: CursorPlace) -> Completions:
    vocabulary = effect_completion.vocabulary_of(compilation)
    outer, level = cursor.levels[-2:]
    typed = effect_completion.typed_path(level.text)
    before = level.text.removesuffix(typed).strip()
    if (names := _names_of_values(vocabulary, cursor, outer.text, level.bracket)) and (
        not before or (level.bracket == "(" and before.endswith(","))
    ):
        return Completions(typed, _slots(names, ": "))
    context = _context(compilation, vocabulary, cursor.declaration)
    if level.bracket == "{" and not before:
        return Completions(typed, keywords(*_STATEMENTS))
    if before == "fire":
        events = vocabulary.declared.events
        return Completions(typed, effect_completion.events(compilation, events))
    if before == "report":
        return Completions(typed, _slots(_written(cursor.declaration, "output"), " = "))
    if re.fullmatch(r"bear\s.*\sas", before):
        roles = {role for event in vocabulary.declared.events.values() for role in event.roles}
        return Completions(
            typed, (Suggestion(role, Icon.Variable, "a role") for role in sorted(roles))
        )
    return effect_completion.in_expression(context, before, typed, "")


def _names_of_values(
    vocabulary: Vocabulary, cursor: CursorPlace, before: str, bracket: str
) -> Iterable[Slot | Input | types.Member]:
    """The facts of a `fire`, or the inputs of an `again` or a call."""
    words = re.findall(r"\w++", before)
    if bracket == "(" and words and (procedure := vocabulary.procedures.get(words[-1])):
        return procedure.inputs
    if bracket == "{" and words == ["again"]:
        return _written(cursor.declaration, "input")
    event = vocabulary.declared.events.get(words[-1]) if words[:1] == ["fire"] else None
    return event.facts if event and bracket == "{" else ()


def _slots(
    slots: Iterable[Slot | Input | Output | types.Member], after: str
) -> Iterator[Suggestion]:
    return (member(types.Member(each.name, each.type, each.description), after) for each in slots)


def _written(declaration: str, keyword: str) -> list[types.Member]:
    """Read from the text, since a procedure that is half typed has no signature."""
    members = []
    for word, name, bracket, written in _SLOT.findall(declaration):
        type = types.INT if ".." in written else SCALARS.get(written) or types.reference(written)
        members += [types.Member(name, types.ListOf(type) if bracket else type)] * (word == keyword)
    return members


def _context(compilation: Compilation, vocabulary: Vocabulary, declaration: str) -> Context:
    context = Context(vocabulary, Finder(compilation.scope, Source("", "")), None)
    known = {each.name: each.type for each in _written(declaration, "input")}
    for name in re.findall(r"\bfire\s++(\w++)", declaration):
        event = vocabulary.declared.events.get(name)
        known |= {fact.name: fact.type for fact in event.facts} if event else {}
    for name, function, rest, loop_name in _LET.findall(declaration):
        is_whole_call = rest.startswith("(") and rest.rstrip().endswith(")")
        known[name or loop_name] = ROLL if is_whole_call and function in _GIVES_A_ROLL else UNKNOWN
        if is_whole_call and (procedure := vocabulary.procedures.get(function)):
            outputs = (
                types.Member(each.name, each.type) for each in procedure.outputs if each.in_odds
            )
            known[name] = types.Record("Outputs", tuple(outputs))
    context.variables = {name: Variable(name, type) for name, type in known.items()}
    return context
