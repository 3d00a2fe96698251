"""Compiling one effect or one formula."""

import re
from typing import NamedTuple

from ..diagnostics import error, has_errors
from ..model.entries import Code, Effect
from ..model.kinds import Kind
from ..names.finder import Finder
from ..names.scope import Declared
from ..runtime import types
from ..runtime.events import Event
from ..runtime.spelling import attribute_name, closest, listing
from ..source import Place
from ..syntax import tree
from .check.context import Context, Vocabulary
from .check.expressions import Checker
from .check.statements import Statements, indented
from .python import Typed

# Python refuses to compile loops that are nested much deeper.
_DEEPEST_LOOP = 16


class CompiledFormula(NamedTuple):
    """A Python expression over `self`."""

    code: str
    imports: frozenset[tuple[str, str]]
    own_fields: tuple[str, ...] | None
    """All that it reads of its entry; None if it also uses the entry's identity or name."""
    place: Place


def compile_formula(
    vocabulary: Vocabulary, finder: Finder, kind: Kind, node: tree.Formula, wanted: types.Type
) -> CompiledFormula | None:
    context = Context(vocabulary, finder, kind)
    reported = len(finder.diagnostics)
    value = Checker(context).expect(node.expression, wanted)
    if has_errors(finder.diagnostics[reported:]) or context.names_unsound_entry:
        return None
    fields = {attribute_name(name): name for name in (*kind.fields, "tags")}
    read = sorted(set(re.findall(r"\bself\b\.?(\w*)", value.code)))
    own = tuple(fields[name] for name in read) if fields.keys() >= set(read) else None
    return CompiledFormula(value.code, frozenset(context.imports), own, finder.at(node))


def compile_effect(
    vocabulary: Vocabulary, finder: Finder, owner: Declared, body: tree.Body, node: tree.Effect
) -> Effect | None:
    event = _event(vocabulary, finder, node.event)
    role = _role(finder, event, node.role) if event else None
    if event is None or role is None:
        return None
    context = Context(vocabulary, finder, vocabulary.kinds[owner.key.kind], owner.key, event, role)
    parameters = tuple(p._replace(name=context.python_name(p.name)) for p in owner.parameters)
    for written, python in zip(owner.parameters, parameters, strict=True):
        context.variables[written.name] = Typed(written.type, python.name)
    context.fields_given = owner.fields_given() | body.fields_given()
    statements = Statements(context, event)
    lines = _body(statements, node)
    if statements.settles and context.requests:
        name, request = next(iter(context.requests.items()))
        message = f"an effect that grants or suppresses cannot also use `{name}`"
        hint = "grants settle before anything is rolled or asked; write two effects"
        finder.report(error("misplaced-request", message, finder.at(request), hint))
    if context.deepest_loop > _DEEPEST_LOOP:
        message = f"an effect's loops may be nested at most {_DEEPEST_LOOP} deep"
        finder.report(error("effect-too-deep", message, finder.at(node.event)))
    code = Code(
        parameters=(*parameters, *context.reads.values()),
        lines=tuple(lines),
        imports=frozenset(context.imports),
        reads=tuple(context.reads),
        changes=tuple(sorted(statements.changes)),
        verbs=tuple(sorted(statements.verbs)),
        requests=tuple(sorted(context.requests)),
        grants=frozenset(statements.grants),
        settles=statements.settles,
        uses=frozenset(context.uses),
        parameters_used=frozenset(context.variables_used),
        ratings_read=frozenset(context.ratings_read),
    )
    label = node.label.text if node.label else event.name
    return Effect(event.name, role, label, node.text, finder.scope.pack.name, finder.at(node), code)


def _body(statements: Statements, node: tree.Effect) -> list[str]:
    context = statements.context
    with context.barring_requests("a `when` condition"):
        when = statements.checker.expect(node.condition, types.BOOL) if node.condition else None
    lines = statements.block(node.body)
    if when and lines[0].startswith("if "):
        lines = [f"if {when.negated().code}:", *indented(["return"]), *lines]
    elif when:
        lines = [f"if {when.code}:", *indented(lines)]
    if context.counts_steps:
        lines.insert(0, "steps = Steps()")
    if not any(line.lstrip().startswith("yield ") for line in lines):
        lines.append("yield from ()")
    return lines


def _event(vocabulary: Vocabulary, finder: Finder, word: tree.Word) -> Event | None:
    events = {event.name: event for event in vocabulary.system.events}
    if word.text not in events:
        match = closest(word.text, events)
        hint = f"did you mean `{match}`?" if match else f"this game has {listing(events, 'and')}"
        message = f"there is no event called `{word.text}`"
        finder.report(error("unknown-event", message, finder.at(word), hint, replacement=match))
    return events.get(word.text)


def _role(finder: Finder, event: Event, word: tree.Word | None) -> str | None:
    if word is None or word.text in event.roles:
        return word.text if word else event.roles[0]
    finder.report(
        error(
            "unknown-role",
            f"`{event.name}` has no role called `{word.text}`",
            finder.at(word),
            f"write {listing(event.roles)}",
            replacement=closest(word.text, event.roles),
        )
    )
    return None
