"""What a word, or a dotted path of words, means in an expression."""

from collections.abc import Sequence

from ...diagnostics import error
from ...model.kinds import Kind
from ...names.scope import Declared
from ...runtime import types
from ...runtime.dice import standard_sides
from ...runtime.spelling import closest, fold, listing, with_article
from ...source import Place
from ...syntax import effect_tree as ast
from ...syntax.tree import Word
from .. import tree
from ..tree import FAILED, UNKNOWN, Constant, Expression, operation
from .assignability import common, fits, options_of, readable
from .context import Context

_ENTRY_MEMBERS: dict[str, types.Type] = {
    "id": types.TEXT,
    "name": types.TEXT,
    "tags": types.ListOf(types.TEXT),
}
_SCALAR_MEMBERS: dict[types.Type, dict[str, types.Type]] = {
    types.DICE: {"flat": types.INT, "count": types.INT},
    tree.ROLL: dict.fromkeys(("total", "effects", "count", "largest_set"), types.INT),
    types.SPAN: {"min": types.Maybe(types.INT), "max": types.Maybe(types.INT)},
}


def dotted(node: ast.Expression) -> tuple[ast.Name, list[Word]] | None:
    """`a.b.c` as its first word and the rest."""
    rest: list[Word] = []
    while isinstance(node, ast.Attribute):
        rest.insert(0, node.name)
        node = node.of
    return (node, rest) if isinstance(node, ast.Name) else None


def path_of(context: Context, head: ast.Name, rest: Sequence[Word]) -> list[str]:
    return [context.role_named(head.text) or head.text, *(word.text for word in rest)]


def meaning(
    context: Context, head: ast.Name, rest: list[Word], wanted: types.Type | None, rated: bool
) -> Expression:
    value, rest = _first(context, head, rest, None if rest else wanted, rated)
    for word in rest:
        value = member_of(context, value, word)
    return value


def _first(
    context: Context, head: ast.Name, rest: list[Word], wanted: types.Type | None, rated: bool
) -> tuple[Expression, list[Word]]:
    """The value that a path starts with, and the words left over."""
    name = head.text
    if head.pack is None:
        words = [name, *(word.text for word in rest)]
        # A procedure holds the facts of the events that it has fired as variables.
        for length in range(len(words), 0, -1):
            if variable := context.variables.get(".".join(words[:length])):
                return tree.Local(variable.type, variable), rest[length - 1 :]
        if name in context.unknown_facts:
            return FAILED, []
        if name == "self" and not context.in_procedure:
            return context.own_entry(), rest
        path = path_of(context, head, rest)
        for length in range(len(path), 0, -1):
            if ".".join(path[:length]) in context.facts:
                return _fact(context, ".".join(path[:length]), head), rest[length - 1 :]
        if not rest and (role := context.role_named(name)):
            return Constant(types.PARTY, role), rest
        if rest and any(fact.startswith(f"{path[0]}.") for fact in context.facts):
            unknown_fact(context, head, rest)
            return FAILED, []
        if _is_own_field(context, name, wanted):
            return context.own_entry(), [Word(name, head.start, head.end), *rest]
        for option in options_of(wanted):
            for word in option.options if isinstance(option, types.Choice) else ():
                if fold(word) == fold(name):
                    return Constant(types.choice(word), word), rest
    entry, rest = entry_named(context, head, rest, wanted, arguments=None)
    if entry is None:
        return FAILED, []
    if rated and not rest and entry.parameters and entry.sound:
        context.finder.wrong_rating(entry, 0, context.finder.at(head), by_id=True)
    return tree.NamedEntry(types.reference(entry.key.kind), entry.key), rest


def _is_own_field(context: Context, name: str, wanted: types.Type | None) -> bool:
    """A field gives way to an entry or a word of the same name if only that would fit."""
    field = context.fields.get(name)
    if field is None:
        return name in ("name", "tags") and not context.in_procedure
    named = [o for o in options_of(wanted) if isinstance(o, types.Reference | types.Choice)]
    return not named or any(fits(given, o) for given in options_of(field.type) for o in named)


def entry_named(
    context: Context,
    head: ast.Name,
    rest: list[Word],
    wanted: types.Type | None,
    arguments: int | None,
) -> tuple[Declared | None, list[Word]]:
    """The entry that `id` or `kind.id` names, and the words left over."""
    finder, word = context.finder, Word(head.text, head.end - len(head.text), head.end)
    references = [o for o in options_of(wanted) if isinstance(o, types.Reference)]
    kinds = tuple(kind for each in references for kind in each.kinds)
    if rest and head.text in context.vocabulary.kinds:
        kinds, word, rest = (head.text,), rest[0], rest[1:]
    elif not all(each.kinds for each in references):
        kinds = ()
    found = finder.candidates(kinds, word.text, head.pack)
    if not found and not head.pack and word.start == head.start and (rest or not references):
        _unknown_word(context, head, rest, wanted)
        return None, []
    if len({each.key.kind for each in found}) > 1:
        found = _likeliest(context, found, arguments, borne=bool(references) and not kinds)
    entry = finder.choose(found, (kinds, word.text, head.pack), finder.at(word), by_id=True)
    if entry:
        context.names_unsound_entry |= not entry.sound
    return entry, rest


def _likeliest(
    context: Context, found: list[Declared], arguments: int | None, *, borne: bool
) -> list[Declared]:
    if arguments:
        found = [each for each in found if each.parameters] or found
    for kind in context.event.bears if context.event and borne else ():
        if of_kind := [each for each in found if each.key.kind == kind]:
            return of_kind
    return [each for each in found if each.key != context.owner] or found


def _fact(context: Context, path: str, head: ast.Name) -> Expression:
    fact = context.facts[path]
    if fact.only_in not in (None, context.kind_name):
        message = f"`{path}` can only be read in {with_article(fact.only_in or '')}"
        context.finder.report(error("unknown-fact", message, context.finder.at(head)))
        return FAILED
    return tree.Fact(fact.type, path)


def unknown_fact(
    context: Context, head: ast.Name, rest: Sequence[Word], *, to_change: bool = False
) -> None:
    path = ".".join(path_of(context, head, rest))
    offered = [p for p, fact in context.facts.items() if fact.changeable or not to_change]
    group = path.partition(".")[0] + "."
    siblings = [each.removeprefix(group) for each in offered if each.startswith(group)]
    near = closest(path.removeprefix(group), siblings)
    match = f"{head.text}.{near}" if near else closest(path, offered) if not siblings else None
    if events := _events_offering(context, path, to_change):
        match, hint = None, f"it is offered by {listing(events, 'and')}"
    elif match:
        hint = f"did you mean `{match}`?"
    else:
        shown = [group + each for each in siblings] or offered
        hint = f"it offers {listing(shown, 'and')}" if shown else "it offers nothing to change"
    place = Place(context.finder.source, head.start, rest[-1].end if rest else head.end)
    event = context.event.name if context.event else "a formula"
    message = f"`{event}` has no `{place.text}`"
    context.finder.report(error("unknown-fact", message, place, hint, replacement=match))


def _events_offering(context: Context, path: str, to_change: bool = False) -> list[str]:
    return [
        event.name
        for event in context.vocabulary.events
        if any(fact.path == path and (fact.changeable or not to_change) for fact in event.facts)
    ]


def _unknown_word(
    context: Context, head: ast.Name, rest: list[Word], wanted: types.Type | None
) -> None:
    if context.event and _events_offering(context, ".".join(path_of(context, head, rest))):
        unknown_fact(context, head, rest)
        return
    if context.in_procedure and _unfired_fact(context, head, rest):
        return
    choices = [w for o in options_of(wanted) if isinstance(o, types.Choice) for w in o.options]
    if context.event and types.PARTY in options_of(wanted):
        choices = list(context.event.roles)
    known = [*choices, *context.variables, *context.fields]
    known += {path.partition(".")[0] for path in context.facts}
    known += [f"1{head.text}"] if standard_sides(head.text) else []
    match = closest(head.text, known) or closest(
        head.text, (each.key.id for each in context.finder.scope.entries())
    )
    hint = f"did you mean `{match}`?" if match else f"write {listing(choices)}" if choices else None
    message = f"nothing here is called `{head.text}`"
    place = context.finder.at(head)
    context.finder.report(error("unknown-name", message, place, hint, replacement=match))


def _unfired_fact(context: Context, head: ast.Name, rest: list[Word]) -> bool:
    """Report a fact that a procedure reads before its event is fired, or misspells."""
    path = ".".join([head.text, *(word.text for word in rest)])
    fired = [name for name in context.variables if name.startswith(f"{head.text}.")]
    match, events = closest(path, fired), _events_offering(context, path)
    if events and events[0] in context.vocabulary.declared.events:
        match, hint = None, f"it can be read after `fire {events[0]}`, to the end of that block"
    elif fired:
        hint = f"did you mean `{match}`?" if match else f"write {listing(fired)}"
    else:
        return False
    place = Place(context.finder.source, head.start, rest[-1].end if rest else head.end)
    message = f"nothing here is called `{path}`"
    context.finder.report(error("unknown-fact", message, place, hint, replacement=match))
    return True


def member_of(context: Context, value: Expression, word: Word) -> Expression:
    """`value.word`. What is read from an absent value is absent."""
    if value.type == UNKNOWN:
        return FAILED
    if isinstance(value.type, types.Maybe):
        present = tree.Variable("it", value.type.inner)
        return if_present(
            value, present, member_of(context, tree.Local(present.type, present), word)
        )
    if isinstance(value.type, types.MapOf) and word.text == "keys":
        return operation(types.ListOf(value.type.key), "keys", value)
    if isinstance(value.type, types.MapOf) and word.text == "values":
        return operation(types.ListOf(value.type.value), "values", value)
    if found := _member_type(context, value.type, word.text):
        kinds = _kinds_of(context, value.type) if word.text not in _ENTRY_MEMBERS else []
        partial = any(word.text not in kind.fields for kind in kinds)
        member = tree.Member(found, value, word.text, partial)
        is_own = isinstance(value, tree.Fact) and value.path == tree.SELF
        if is_own and isinstance(member.type, types.Maybe) and word.text in context.fields_given:
            return operation(member.type.inner, "given", member)
        return member
    members = members_of(context, value.type)
    match = closest(word.text, members)
    hint = f"it has {listing(members, 'and')}" if members else None
    if isinstance(value.type, types.MapOf):
        hint = f"write `[{word.text}]` to look up a row"
    what = "this" if isinstance(value.type, types.Record) else types.describe(value.type)
    context.finder.report(
        error(
            "unknown-member",
            f"{what} has no `{word.text}`",
            context.finder.at(word),
            f"did you mean `{match}`?" if match else hint,
            replacement=match,
        )
    )
    return FAILED


def if_present(value: Expression, present: tree.Variable, inner: Expression) -> Expression:
    """`inner`, which reads the value as `present`, unless the value is absent."""
    if inner.type == UNKNOWN:
        return FAILED
    is_list = isinstance(inner.type, types.ListOf)
    type = inner.type if is_list else types.Maybe(types.present(inner.type))
    return tree.IfPresent(type, value, present, inner)


def members_of(context: Context, type: types.Type) -> dict[str, types.Type]:
    if isinstance(type, types.Record):
        return {member.name: readable(member) for member in type.members}
    if not isinstance(type, types.Reference):
        return _SCALAR_MEMBERS.get(type, {})
    names = dict.fromkeys(name for kind in _kinds_of(context, type) for name in kind.fields)
    found = {name: _member_type(context, type, name) for name in (*names, *_ENTRY_MEMBERS)}
    return {name: each for name, each in found.items() if each}


def _member_type(context: Context, type: types.Type, name: str) -> types.Type | None:
    """One of `members_of`. An entry of any of several kinds has too many to work them all out."""
    if not isinstance(type, types.Reference):
        return members_of(context, type).get(name)
    if name in _ENTRY_MEMBERS:
        return _ENTRY_MEMBERS[name]
    kinds = _kinds_of(context, type)
    own = [readable(kind.fields[name]) for kind in kinds if name in kind.fields]
    if not own:
        return None
    if len(own) < len(kinds) and not isinstance(own[0], types.ListOf):
        own.insert(0, types.Maybe(types.present(own[0])))
    return _common_to_all(own)


def _kinds_of(context: Context, type: types.Type) -> list[Kind]:
    names = type.kinds if isinstance(type, types.Reference) else ()
    return [context.vocabulary.kinds[name] for name in names if name in context.vocabulary.kinds]


def _common_to_all(options: Sequence[types.Type]) -> types.Type | None:
    shared: types.Type | None = types.present(options[0])
    for option in options[1:]:
        shared = shared and common(shared, types.present(option))
    may_be_absent = any(isinstance(option, types.Maybe) for option in options)
    return types.Maybe(shared) if shared and may_be_absent else shared
