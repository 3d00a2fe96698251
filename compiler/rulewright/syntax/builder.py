"""Makes a node of each rule of grammar.lark as the parser completes it.

Each function is named after its rule and takes the rule's parts in order: tokens, the nodes of
inner rules, and `None` for an optional part that is absent.
"""

from typing import Any, NamedTuple, TypeAlias

from ..runtime.limits import NESTING
from . import effect_tree as code
from . import tree
from .literals import Scalar
from .token_layout import lay_out
from .tokens import Mistake, PastLimit, Token

Parts: TypeAlias = list[Any]

_DEPTH = 2 * NESTING
_NESTING_NODES = (
    *(code.Attribute, code.Lookup, code.Call, code.Unary, code.Binary, code.Conditional),
    *(code.ListExpression, code.RecordExpression, code.Comprehension),
    *(code.SpanExpression, code.If, code.Repeat, code.ForEach),
)


def _node(part: Any) -> Any:
    return part.node if type(part) is Token else part


def _elements(parts: Parts) -> tuple[Any, ...]:
    """The elements between commas."""
    return tuple(map(_node, parts[::2]))


def inlined(parts: Parts) -> Parts:
    """For a repetition, or a rule whose name starts with `_`: the outer rule gets its parts."""
    return parts


def nothing(parts: Parts) -> Parts:
    return []


def more(parts: Parts) -> Parts:
    collected: Parts = parts[0]
    collected.append(_node(parts[1]))
    return collected


def several_more(parts: Parts) -> Parts:
    collected: Parts = parts[0]
    collected += parts[1].node
    return collected


# Declarations


def definition(parts: Parts) -> tree.Definition:
    kind, id, parameters, name, _, parent, (body, end) = parts
    return tree.Definition(
        kind.node, id.node, parameters or (), name and name.node, parent, body, kind.start, end
    )


def patch(parts: Parts) -> tree.Patch:
    keyword, kind, target, (body, end) = parts
    return tree.Patch(kind.node, target, body, keyword.start, end)


def removal(parts: Parts) -> tree.Removal:
    keyword, kind, target, _ = parts
    return tree.Removal(kind.node, target, keyword.start, target.end)


def test(parts: Parts) -> tree.Test:
    keyword, name, record = parts
    return tree.Test(name.node, record.fields, keyword.start, record.end)


def check(parts: Parts) -> tree.Check:
    keyword, message, record = parts
    return tree.Check(message.node, record.fields, keyword.start, record.end)


def parameters(parts: Parts) -> tuple[tree.Parameter, ...]:
    return _elements(parts[1:-1])


def parameter(parts: Parts) -> tree.Parameter:
    return tree.Parameter(parts[0].node, parts[2].node, False)


def list_parameter(parts: Parts) -> tree.Parameter:
    return tree.Parameter(parts[0].node, parts[3].node, True)


def body(parts: Parts) -> tuple[tree.Body, int]:
    _, members, close = parts
    fields = [member for member in members if type(member) is tree.Field]
    if len(fields) == len(members):
        return tree.Body(tuple(fields)), close.end
    effects = tuple(member for member in members if type(member) is tree.Effect)
    dropped = tuple(member for member in members if type(member) is tree.Word)
    return tree.Body(tuple(fields), effects, dropped), close.end


def dropped(parts: Parts) -> Any:
    return parts[2].node


# Events and procedures


def _of_type(members: Parts, wanted: type) -> tuple[Any, ...]:
    return tuple(member for member in members if type(member) is wanted)


def event(parts: Parts) -> tree.EventDefinition:
    keyword, _, id, _, members, close = parts
    named = tuple(role for line in _of_type(members, tuple) for role in line)
    fields, slots = _of_type(members, tree.Field), _of_type(members, tree.Slot)
    return tree.EventDefinition(id.node, fields, named, slots, keyword.start, close.end)


def procedure(parts: Parts) -> tree.ProcedureDefinition:
    keyword, _, id, name, _, members, close = parts
    plays = _of_type(members, tree.Play)
    if not plays:
        hint = "put its statements inside `play { … }`"
        raise Mistake("this procedure has no `play`", id.start, id.end, hint)
    if len(plays) > 1:
        start = plays[1].start
        raise Mistake("a procedure has only one `play`", start, start + len("play"), "join them")
    fields, slots = _of_type(members, tree.Field), _of_type(members, tree.Slot)
    return tree.ProcedureDefinition(
        id.node, _node(name), fields, slots, plays[0], keyword.start, close.end
    )


def roles(parts: Parts) -> tuple[tree.Word, ...]:
    return _elements(parts[1:-1])


def fact(parts: Parts) -> tree.Slot:
    return slot([*parts[:4], None, None, *parts[4:]])


def slot(parts: Parts) -> tree.Slot:
    keyword, name, _, (type, is_list), _, default, description, _ = parts
    return tree.Slot(
        keyword.node.text, name.node, type, is_list, _node(default), _node(description)
    )


def slot_type(parts: Parts) -> tuple[tree.Word | tree.SpanLiteral, bool]:
    return parts[len(parts) // 2].node, len(parts) > 1


def play(parts: Parts) -> tree.Play:
    keyword, block, _ = parts
    node = tree.Play(block.statements, keyword.start, block.end, "")
    return node._replace(text=_laid_out(keyword, node))


# Fields and values


def record(parts: Parts) -> tree.RecordLiteral:
    return tree.RecordLiteral(tuple(parts[1]), parts[0].start, parts[2].end)


def field(parts: Parts) -> tree.Field:
    key, operator = parts[0].node
    return tree.Field(key, operator, _node(parts[1]))


def bare_list(parts: Parts) -> tree.ListLiteral:
    items = _elements(parts)
    return tree.ListLiteral(items, items[0].start, items[-1].end)


def bracketed_list(parts: Parts) -> tree.ListLiteral:
    return tree.ListLiteral(_elements(parts[1:-1]), parts[0].start, parts[-1].end)


def reference(parts: Parts) -> tree.Phrase:
    name: tree.Phrase | tree.Text = _node(parts[0])
    if isinstance(name, tree.Phrase):
        return name
    return tree.Phrase(None, name.value, (), name.value, *name[1:], *name[1:])


def applied(parts: Parts) -> tree.Phrase:
    head, opening, *_, close = parts
    name = reference(parts)
    arguments = _elements(parts[2:-1])
    whole = name.whole
    if head.type == "PHRASE":
        written = ", ".join(_in_a_name(argument, opening.node) for argument in arguments)
        whole += f"{' ' if head.end < opening.start else ''}({written})"
    return tree.Phrase(
        None, name.whole, arguments, whole, name.start, name.end, name.start, close.end
    )


def _in_a_name(argument: tree.Value, text: str) -> str:
    """An argument as part of a name such as `Rifle (Heavy)`, whatever its layout."""
    if isinstance(argument, tree.Phrase):
        return argument.whole
    if isinstance(argument, Scalar):
        return "".join(text[argument.start : argument.end].split())
    return "…"


def rated(parts: Parts) -> tree.Phrase:
    return reference(parts)._replace(arguments=(parts[1].node,), end=parts[1].end)


def qualified(parts: Parts) -> tree.Phrase:
    qualifier: Token = parts[0]
    name: tree.Phrase = parts[1]
    if name.pack is not None:
        raise Mistake("a reference names one pack at most", qualifier.start, name.name_start)
    return name._replace(pack=qualifier.node, start=qualifier.start)


def formula(parts: Parts) -> tree.Formula:
    sign, expression = parts
    _limit_depth(expression)
    return tree.Formula(_inner(expression), sign.start, expression.end)


# Effects


class _Group(NamedTuple):
    """An expression in parentheses: they count towards the span of what holds it, and no more."""

    inner: code.Expression
    start: int
    end: int


class _Block(NamedTuple):
    statements: tuple[code.Statement, ...]
    end: int


def _inner(part: Any) -> Any:
    return part.inner if type(part) is _Group else _node(part)


def _limit_depth(root: Any) -> None:
    """Refuse a tree that is too deep for later passes. A long `a + b + …` is deep too."""
    pending = [(_node(root), 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, _NESTING_NODES):
            depth += 1
            if depth > _DEPTH:
                raise PastLimit(
                    f"this is more than {_DEPTH} operations or branches deep",
                    node.start,
                    node.end,
                    "split it up with `let`, or look the value up in a table",
                )
        pending += [(child, depth) for child in node if isinstance(child, tuple)]


def effect(parts: Parts) -> tree.Effect:
    keyword, event, _, role, _, label, _, condition, block, _ = parts
    node = tree.Effect(
        event.node,
        _node(role),
        _node(label),
        _inner(condition),
        block.statements,
        keyword.start,
        block.end,
        "",
    )
    return node._replace(text=_laid_out(keyword, node))


def _laid_out(keyword: Token, node: tree.Effect | tree.Play) -> str:
    text, following = keyword.node
    if len(following) > _DEPTH:  # Each level takes at least one token.
        _limit_depth(node)
    return lay_out(text, (keyword, *following), node.start, node.end)


def block(parts: Parts) -> _Block:
    return _Block(tuple(parts[1]), parts[2].end)


def let(parts: Parts) -> code.Let:
    keyword, name, _, value = parts
    return code.Let(name.node, _inner(value), keyword.start, value.end)


def assign(parts: Parts) -> code.Adjust:
    target, operator, value = parts
    return code.Adjust(operator.node.text, target, _inner(value), target.start, value.end)


def limit(parts: Parts) -> code.Adjust:
    keyword, target, _, value = parts
    return code.Adjust(keyword.node.text, target, _inner(value), keyword.start, value.end)


def branch(parts: Parts) -> code.If:
    keyword, condition, block, *_, other = parts
    otherwise = other.statements if type(other) is _Block else (other,) if other else ()
    end = (other or block).end
    return code.If(_inner(condition), block.statements, otherwise, keyword.start, end)


def repeat(parts: Parts) -> code.Repeat:
    keyword, times, block = parts
    return code.Repeat(_inner(times), block.statements, keyword.start, block.end)


def for_each(parts: Parts) -> code.ForEach:
    keyword, name, _, over, block = parts
    return code.ForEach(name.node, _inner(over), block.statements, keyword.start, block.end)


def command(parts: Parts) -> code.Command:
    verb, subject, *clauses = parts
    end = clauses[-1][1] if clauses else (subject or verb).end
    found = tuple(clause for clause, _ in clauses)
    return code.Command(verb.node, _inner(subject), found, verb.start, end)


def fire(parts: Parts) -> code.Fire:
    keyword, name, _, facts, close = parts
    return code.Fire(name.node, tuple(facts or ()), keyword.start, (close or name).end)


def report(parts: Parts) -> code.Report:
    keyword, name, _, value = parts
    return code.Report(name.node, _inner(value), keyword.start, value.end)


def clause(parts: Parts) -> tuple[code.Clause, int]:
    preposition, value, unit = parts
    return code.Clause(preposition.node, _inner(value), _node(unit)), (unit or value).end


# Expressions


def conditional(parts: Parts) -> code.Conditional:
    keyword, condition, _, yes, _, no = parts
    return code.Conditional(_inner(condition), _inner(yes), _inner(no), keyword.start, no.end)


def binary(parts: Parts) -> code.Binary:
    left, operator, right = parts
    return code.Binary(operator.node.text, _inner(left), _inner(right), left.start, right.end)


def unary(parts: Parts) -> Any:
    operator, operand = parts
    if operator.type == "PLUS":
        return _Group(_inner(operand), operator.start, operand.end)
    return code.Unary(operator.node.text, _inner(operand), operator.start, operand.end)


def rounded(parts: Parts) -> code.Unary:
    operand, _, way = parts
    return code.Unary(f"rounded {way.node.text}", _inner(operand), operand.start, way.end)


def span(parts: Parts) -> code.SpanExpression:
    first, last = parts[0], parts[-1]
    least = None if type(first) is Token and first.type == "DOTS_BEFORE" else _inner(first)
    most = None if type(last) is Token and last.type == "DOTS_AFTER" else _inner(last)
    return code.SpanExpression(least, most, first.start, last.end)


def attribute(parts: Parts) -> code.Attribute:
    of, _, name = parts
    return code.Attribute(_inner(of), name.node, of.start, name.end)


def lookup(parts: Parts) -> code.Lookup:
    of, _, key, close = parts
    return code.Lookup(_inner(of), _inner(key), of.start, close.end)


def name(parts: Parts) -> code.Name:
    qualifier, word = parts
    return code.Name(_node(qualifier), word.node.text, (qualifier or word).start, word.end)


def call(parts: Parts) -> code.Call:
    function, close = _function(parts[0], parts[1]), parts[-1]
    given = parts[2:-1:2]
    arguments = tuple(_inner(argument) for argument in given if type(argument) is not tuple)
    named = tuple(argument for argument in given if type(argument) is tuple)
    return code.Call(function, arguments, named, function.start, close.end)


def _function(called: Any, parenthesis: Token) -> code.Name:
    match called:
        case code.Name():
            return called
        case code.Attribute(code.Name(pack, kind), id):
            return code.Name(pack, f"{kind}.{id.text}", called.start, called.end)
    message = "only a function or an entry takes arguments"
    raise Mistake(message, parenthesis.start, parenthesis.end, "to multiply, write `*` before it")


def labelled(parts: Parts) -> tuple[tree.Word, code.Expression]:
    return parts[0].node, _inner(parts[1])


def group(parts: Parts) -> _Group:
    return _Group(_inner(parts[1]), parts[0].start, parts[2].end)


def list_expression(parts: Parts) -> code.ListExpression:
    return code.ListExpression(tuple(map(_inner, parts[1:-1:2])), parts[0].start, parts[-1].end)


def record_expression(parts: Parts) -> code.RecordExpression:
    return code.RecordExpression(tuple(parts[1]), parts[0].start, parts[-1].end)


def comprehension(parts: Parts) -> code.Comprehension:
    item, _, name, _, over, _, condition = parts
    end = (condition or over).end
    return code.Comprehension(
        _inner(item), name.node, _inner(over), _inner(condition), item.start, end
    )


def bracketed_comprehension(parts: Parts) -> Any:
    return parts[1]._replace(start=parts[0].start, end=parts[2].end)
