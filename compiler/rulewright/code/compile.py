"""Compiling one effect, formula or `play`: check it, see what it uses, and write its Python."""

from typing import NamedTuple

from ..diagnostics import error, has_errors
from ..model.entries import Code, Effect
from ..model.kinds import Kind
from ..model.procedures import DeclaredProcedure, PlayCode
from ..names.finder import Finder
from ..names.scope import Declared
from ..runtime import types
from ..runtime.events import Event
from ..runtime.spelling import closest, listing
from ..source import Place
from ..syntax import tree as syntax
from . import tree, uses
from .check.context import Context, Vocabulary
from .check.expressions import ExpressionChecker
from .check.statements import EffectStatements
from .python.effects import effect_lines
from .python.expressions import ExpressionWriter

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
    vocabulary: Vocabulary, finder: Finder, kind: Kind, node: syntax.Formula, wanted: types.Type
) -> CompiledFormula | None:
    context = Context(vocabulary, finder, kind)
    reported = len(finder.diagnostics)
    value = ExpressionChecker(context).expect(node.expression, wanted)
    if has_errors(finder.diagnostics[reported:]) or context.names_unsound_entry:
        return None
    read = uses.own_fields(value)
    own = tuple(sorted(read)) if read is not None and read <= {*kind.fields, "tags"} else None
    writer = ExpressionWriter(vocabulary.modules)
    return CompiledFormula(writer.code(value), frozenset(writer.imports), own, finder.at(node))


def compile_effect(
    vocabulary: Vocabulary, finder: Finder, owner: Declared, body: syntax.Body, node: syntax.Effect
) -> Effect | None:
    event = _event(vocabulary, finder, node.event)
    role = _role(finder, event, node.role) if event else None
    if event is None or role is None:
        return None
    context = Context(vocabulary, finder, vocabulary.kinds[owner.key.kind], owner.key, event, role)
    context.fields_given = owner.fields_given() | body.fields_given()
    reported = len(finder.diagnostics)
    checked = _checked(context, event, owner, node)
    if has_errors(finder.diagnostics[reported:]):
        return None
    code = _code(ExpressionWriter(vocabulary.modules), checked)
    label = node.label.text if node.label else event.name
    pack, place = finder.scope.pack.name, finder.at(node)
    return Effect(event.name, role, label, node.text, pack, place, code, _divisions(context))


def compile_play(
    vocabulary: Vocabulary, finder: Finder, procedure: DeclaredProcedure, node: syntax.Play
) -> PlayCode:
    """The Python of a procedure's `play`. It has no stages if there are errors."""
    # Most packs declare no procedure, and start faster without these.
    from .check.play import PlayStatements
    from .python.procedures import play_stages

    context, reported = Context(vocabulary, finder, None), len(finder.diagnostics)
    statements = PlayStatements(context, procedure)
    play = statements.play(node.body)
    if context.deepest_loop > _DEEPEST_LOOP:
        message = f"a procedure's loops may be nested at most {_DEEPEST_LOOP} deep"
        finder.report(error("effect-too-deep", message, procedure.place))
    fired = (each.event for each in tree.walk(play.body) if isinstance(each, tree.Fire))
    code = PlayCode(
        uses=frozenset(uses.entries_named(play.body)),
        fields_read=frozenset(uses.fields_read(play.body)),
        calls=context.calls,
        fires=tuple(dict.fromkeys(fired)),
        heard_by=frozenset(uses.heard_by(play.body)),
        unread=tuple(each.name for each in uses.inputs_unread(play)),
        again=statements.first_again,
        divisions=_divisions(context),
    )
    if has_errors(finder.diagnostics[reported:]):
        return code
    stages, imports = play_stages(procedure.id, play, vocabulary.modules)
    return code._replace(stages=stages, imports=imports)


def _divisions(context: Context) -> tuple[Place, ...]:
    return tuple(sorted(context.divisions, key=lambda place: place[1:]))


def _checked(context: Context, event: Event, owner: Declared, node: syntax.Effect) -> tree.Effect:
    finder, statements = context.finder, EffectStatements(context, event)
    parameters = tuple(tree.Variable(each.name, each.type) for each in owner.parameters)
    context.variables.update((each.name, each) for each in parameters)
    with context.barring_requests("a `when` condition"):
        when = statements.checker.expect(node.condition, types.BOOL) if node.condition else None
    effect = tree.Effect(parameters, when, statements.block(node.body))
    if context.requests and not uses.verbs(effect).isdisjoint(uses.SETTLING_VERBS):
        name, request = next(iter(context.requests.items()))
        message = f"an effect that grants or suppresses cannot also use `{name}`"
        hint = "grants settle before anything is rolled or asked; write two effects"
        finder.report(error("misplaced-request", message, finder.at(request), hint))
    if context.deepest_loop > _DEEPEST_LOOP:
        message = f"an effect's loops may be nested at most {_DEEPEST_LOOP} deep"
        finder.report(error("effect-too-deep", message, finder.at(node.event)))
    return effect


def _code(writer: ExpressionWriter, effect: tree.Effect) -> Code:
    nodes = tree.walk(effect)
    reads, verbs = uses.facts_read(nodes), uses.verbs(nodes)
    parameters = [types.Member(writer.name(each), each.type) for each in effect.parameters]
    parameters += [types.Member(writer.name(path), type) for path, type in reads.items()]
    lines = effect_lines(writer, effect, nodes)
    used = set(uses.variables_read(nodes)).intersection(effect.parameters)
    return Code(
        parameters=tuple(parameters),
        lines=tuple(lines),
        imports=frozenset(writer.imports),
        reads=tuple(reads),
        changes=tuple(sorted(uses.facts_changed(nodes))),
        verbs=tuple(sorted(verbs - {"note", *uses.SETTLING_VERBS})),
        requests=tuple(sorted(uses.requests(nodes))),
        grants=frozenset(uses.entries_granted(nodes)),
        settles=not verbs.isdisjoint(uses.SETTLING_VERBS),
        uses=frozenset(uses.entries_named(nodes)),
        parameters_used=frozenset(each.name for each in used),
        ratings_read=frozenset(uses.ratings_read(nodes)),
        brings=uses.brings(effect, nodes),
        looks_for=uses.looks_for(effect, nodes),
        rows=uses.rows_read(nodes),
    )


def _event(vocabulary: Vocabulary, finder: Finder, word: syntax.Word) -> Event | None:
    events = {event.name: event for event in vocabulary.events}
    if word.text not in events and word.text not in vocabulary.declared.in_error:
        match = closest(word.text, events)
        hint = f"did you mean `{match}`?" if match else f"this game has {listing(events, 'and')}"
        hint = hint if events else "declare one with `define event`"
        message = f"there is no event called `{word.text}`"
        finder.report(error("unknown-event", message, finder.at(word), hint, replacement=match))
    return events.get(word.text)


def _role(finder: Finder, event: Event, word: syntax.Word | None) -> str | None:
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
