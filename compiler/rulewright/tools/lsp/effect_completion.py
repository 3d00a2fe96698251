"""What could be written at the cursor in an effect or a formula."""

import re
from collections.abc import Collection, Iterator
from itertools import chain

from lsprotocol.types import CompletionItemKind as Icon

from ...code.check import name_resolution
from ...code.check.calls import BUILT_IN
from ...code.check.context import Context, Vocabulary
from ...code.check.rolls import ROLL_FUNCTIONS
from ...code.tree import UNKNOWN, Variable
from ...names.finder import Finder
from ...passes.pipeline import Compilation
from ...runtime import types
from ...runtime.events import Event
from ...source import Source
from ...syntax.effect_tree import Name
from ...syntax.tree import Word
from . import suggestions
from .cursor_place import CursorPlace
from .owners import Owner
from .suggestions import NOTHING, Completions, Suggestion, entries, keywords, values

_PATH = re.compile(r"(?<![\w.])[\w.]*+\Z")
_AFTER_VALUE = re.compile(
    r"(?:[)\]\"}]|\b(?!(?:and|or|not|has|in|if|then|else|when|otherwise|repeat|scale|cap|floor"
    r"|at|by|to|for|from|with|as|against)\b)\w++)\s++\Z"
)
_OPERATORS = ("and", "or", "has", "in", "otherwise", "rounded up", "rounded down", "then", "else")
_STATEMENTS = ("if", "let", "repeat", "for", "scale", "cap", "floor", "note")


def in_code(compilation: Compilation, owner: Owner, cursor: CursorPlace) -> Completions:
    if owner.kind is None:
        return NOTHING
    level = cursor.levels[-1]
    typed = typed_path(level.text)
    before = level.text.removesuffix(typed).lstrip()
    heading = next(each for each in cursor.levels if each.opens_code)
    context = _context(compilation, owner, heading.text if heading.opens_effect else "")
    if level is heading and heading.opens_effect and not re.search(r"\bwhen\s", before):
        return Completions(typed, _in_effect_heading(compilation, context, before.split()))
    if context.event and level.bracket == "{" and not before and "." not in typed:
        return Completions(typed, _statements(context, context.event))
    return in_expression(context, before, typed, cursor.declaration)


def typed_path(text: str) -> str:
    """The dotted name that ends the text."""
    path = _PATH.search(text)
    return path[0] if path else ""


def in_expression(context: Context, before: str, typed: str, declaration: str) -> Completions:
    of, dot, last = typed.rpartition(".")
    if dot:
        return Completions(last, _members(context, of.split(".")))
    return Completions(typed, _in_expression(context, before, declaration))


def vocabulary_of(compilation: Compilation) -> Vocabulary:
    ruleset = compilation.ruleset
    resolver = compilation.resolvers.get(ruleset.pack.name)
    return resolver.vocabulary if resolver else Vocabulary(ruleset.system, ruleset.kinds, {})


def events(compilation: Compilation, names: Collection[str]) -> Iterator[Suggestion]:
    for event in vocabulary_of(compilation).events:
        declared = compilation.ruleset.events.get(event.name)
        text = declared.text.written if declared and declared.text else event.description
        if event.name in names:
            yield Suggestion(event.name, Icon.Event, "an event", text)


def _context(compilation: Compilation, owner: Owner, heading: str) -> Context:
    assert owner.kind is not None
    vocabulary = vocabulary_of(compilation)
    written = re.match(r"\s*+on\s++(\w++)(?:\s++as\s++(\w++))?", heading)
    event = next((e for e in vocabulary.events if written and e.name == written[1]), None)
    role = (written[2] or event.roles[0]) if written and event else ""
    finder = Finder(compilation.scope, Source("", ""))
    context = Context(vocabulary, finder, owner.kind, None, event, role)
    context.variables = {each.name: Variable(each.name, each.type) for each in owner.parameters}
    return context


def _in_effect_heading(
    compilation: Compilation, context: Context, before: list[str]
) -> Iterator[Suggestion]:
    if before == ["on"]:
        yield from events(compilation, [event.name for event in context.vocabulary.events])
    elif before[-1] == "as":
        yield from _roles(context)
    elif before[-1] != "named":
        yield from keywords(*(word for word in ("as", "named", "when") if word not in before))


def _roles(context: Context) -> Iterator[Suggestion]:
    for role in context.event.roles if context.event else ():
        yield Suggestion(role, Icon.Variable, "a role")


def _facts(context: Context, prefix: str = "", *, to_change: bool = False) -> Iterator[Suggestion]:
    for path, fact in context.facts.items():
        offered = fact.only_in in (None, context.kind_name) and (fact.changeable or not to_change)
        if offered and path.startswith(prefix):
            detail = types.describe(fact.type) + ("; can be changed" if fact.changeable else "")
            yield Suggestion(path.removeprefix(prefix), Icon.Property, detail, fact.description)


def _members(context: Context, path: list[str]) -> Iterator[Suggestion]:
    head, rest = Name(None, path[0], 0, 0), [Word(word, 0, 0) for word in path[1:]]
    if facts := list(_facts(context, ".".join(name_resolution.path_of(context, head, rest)) + ".")):
        yield from facts
        return
    prefix = ".".join(path) + "."
    if fired := [each for each in context.variables.values() if each.name.startswith(prefix)]:
        yield from (
            suggestions.member(types.Member(v.name.removeprefix(prefix), v.type)) for v in fired
        )
        return
    type = types.present(name_resolution.meaning(context, head, rest, None, False).type)
    if context.finder.diagnostics and not rest and head.text in context.vocabulary.kinds:
        yield from entries(context.finder.scope, (head.text,), by_id=True)
    elif isinstance(type, types.MapOf):
        yield from keywords("keys", "values")
    else:
        for name, member in name_resolution.members_of(context, type).items():
            yield suggestions.member(types.Member(name, member))


def _statements(context: Context, event: Event) -> Iterator[Suggestion]:
    yield from _facts(context, to_change=True)
    for verb in event.verbs:
        yield Suggestion(verb.name, Icon.Method, "a verb", verb.description)
    yield from keywords(*_STATEMENTS, *(("grant", "suppress") if event.grants else ()))


def _in_expression(context: Context, before: str, declaration: str) -> Iterator[Suggestion]:
    scope, event = context.finder.scope, context.event
    first, *rest = before.split() or [""]
    last = rest[-1] if rest else first
    verb = next((each for each in event.verbs if each.name == first), None) if event else None
    is_command = verb is not None or first in ("grant", "suppress", "note")
    if (rest or not is_command) and _AFTER_VALUE.search(before):
        clauses = verb.clauses if verb else {"grant": ["to"], "suppress": ["from"]}.get(first, ())
        units = context.vocabulary.system.duration_units if rest[-2:-1] == ["for"] else ()
        return keywords(*units, *clauses, *_OPERATORS)
    if last in ("scale", "cap", "floor") and not rest:
        return _facts(context, to_change=True)
    wanted: types.Type | None = None
    if last in ("has", "grant", "suppress"):
        wanted = types.reference(*(event.bears if event else ()))
    elif verb:
        wanted = verb.clauses.get(last) if rest else verb.subject
    likely = list(values(scope, wanted, by_id=True)) if wanted else []
    others = () if likely else entries(scope, (), by_id=True)
    return chain(likely, _names(context, declaration), _functions(context), others)


def _names(context: Context, declaration: str) -> Iterator[Suggestion]:
    effect = re.split(r"[\n;{]\s*+on\s", declaration)[-1]
    for name in re.findall(r"\b(?:let|for)\s++(\w++)\s*+(?:=|in\b)", effect):
        yield Suggestion(name, Icon.Variable)
    for name, parameter in context.variables.items():
        detail = "" if parameter.type == UNKNOWN else types.describe(parameter.type)
        yield Suggestion(
            name, Icon.Variable, detail, "" if context.in_procedure else "A parameter."
        )
    yield from _facts(context)
    yield from _roles(context)
    yield from map(suggestions.member, context.fields.values())
    yield from keywords(*filter(context.role_named, ("bearer", "opponent")))
    yield from keywords(*(() if context.in_procedure else ("self",)), "not", "if", "true", "false")


def _functions(context: Context) -> Iterator[Suggestion]:
    described = dict.fromkeys(BUILT_IN, "")
    described |= {name: each.description for name, each in context.vocabulary.functions.items()}
    if context.event or context.in_procedure:
        described["roll"] = "Roll dice."
        described |= {
            name: text for name, (text, _) in ROLL_FUNCTIONS.items() if name not in described
        }
    for name, procedure in context.vocabulary.procedures.items() if context.in_procedure else ():
        yield Suggestion(name, Icon.Function, "a procedure", procedure.description)
    if context.event:
        del described["entries"]
        described |= {request.name: request.description for request in context.event.requests}
    for name, description in described.items():
        yield Suggestion(name, Icon.Function, "a function", description)
