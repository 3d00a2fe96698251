"""Resolving `test` and `check` blocks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...code.check.context import Vocabulary
from ...code.compile import CompiledFormula, compile_formula
from ...diagnostics import Related, error, has_errors, warning
from ...model.ruleset import Expectation, RuleTest
from ...names.finder import Finder
from ...names.headers import unknown_kind
from ...runtime import types
from ...runtime.spelling import closest, listing
from ...source import Place
from ...syntax import tree
from .values import ValueReader


class Check(NamedTuple):
    message: str
    pack: str
    kind: str
    require: CompiledFormula
    when: CompiledFormula | None
    found: CompiledFormula | None
    is_error: bool
    place: Place


def read_test(vocabulary: Vocabulary, finder: Finder, node: tree.Test) -> RuleTest | None:
    reader, before = ValueReader(finder), len(finder.diagnostics)
    is_refused = any(
        line.key[0] == "refused" and line.value[0] is not False for line in node.fields
    )
    required = ("run",) if is_refused else ("run", "expect")
    lines = _lines(reader, node, "a test", required, ("given", "dice", "expect", "refused"))
    if "refused" in lines and reader.read(lines["refused"], types.BOOL) and "expect" in lines:
        message = "a question that is refused has no outputs to expect"
        finder.report(
            error("empty-test", message, finder.at(lines["expect"]), "keep `expect` or `refused`")
        )
    procedures = vocabulary.procedure_types
    if "run" not in lines or finder.at(lines["run"]).text in vocabulary.declared.in_error:
        return None
    if not procedures:
        message, hint = "this game has no procedure to run", "declare one with `define procedure`"
        finder.report(error("unknown-choice", message, finder.at(lines["run"]), hint))
        return None
    name = reader.read(lines["run"], types.choice(*procedures))
    if name is None:
        return None
    inputs, outputs = procedures[name]
    given = {key: value for key, value, _ in _named(reader, lines.get("given"), inputs, name)}
    expected = _named(reader, lines.get("expect"), outputs, name, "output")
    expect = tuple(Expectation(*each) for each in expected)
    dice = dict(_scripted(reader, lines.get("dice")))
    if has_errors(finder.diagnostics[before:]):
        return None
    if not expect and not is_refused:
        message = "this test expects nothing"
        example = f"name an output, such as `{next(iter(outputs))}`" if outputs else None
        finder.report(error("empty-test", message, finder.at(lines["expect"]), example))
    return RuleTest(node.name.value, name, given, dice, expect, finder.at(node.name), is_refused)


def read_check(vocabulary: Vocabulary, finder: Finder, node: tree.Check) -> Check | None:
    reader, before = ValueReader(finder), len(finder.diagnostics)
    lines = _lines(reader, node, "a check", ("kind", "require"), ("when", "found", "severity"))
    name = reader.read(lines["kind"], types.TEXT) if "kind" in lines else None
    if name is None:
        return None
    if name not in vocabulary.kinds:
        word = tree.Word(name, lines["kind"].start, lines["kind"].end)
        finder.report(unknown_kind(word, finder.source, vocabulary.kinds))
        return None
    formulas: dict[str, CompiledFormula | None] = {}
    for key, wanted in (("require", types.BOOL), ("when", types.BOOL), ("found", types.ANY)):
        value = lines.get(key)
        value = reader.typed(value, types.BOOL) if isinstance(value, tree.Untyped) else value
        if isinstance(value, tree.Formula):
            formulas[key] = compile_formula(
                vocabulary, finder, vocabulary.kinds[name], value, wanted
            )
        elif value is not None:
            hint = f"write `{key}: = …`"
            finder.report(error("wrong-type", "expected a formula", finder.at(value), hint))
    severity = lines.get("severity")
    is_error = severity is not None and reader.read(severity, _SEVERITY) == "error"
    require = formulas.get("require")
    if require is None or has_errors(finder.diagnostics[before:]):
        return None
    when, found = formulas.get("when"), formulas.get("found")
    pack, place = finder.scope.pack.name, finder.at(node.message)
    return Check(node.message.value, pack, name, require, when, found, is_error, place)


_SEVERITY = types.choice("warning", "error")


def _lines(
    reader: ValueReader,
    node: tree.Test | tree.Check,
    what: str,
    required: Sequence[str],
    optional: Sequence[str],
) -> dict[str, tree.Value]:
    members = {name: types.Member(name, types.ANY) for name in (*required, *optional)}
    lines: dict[str, tree.Field] = {}
    misspelt = False
    for line in node.fields:
        _warn_of_operator(reader.finder, line)
        member = reader.member(line.key, members, what)
        misspelt |= member is None
        if member and lines.setdefault(member.name, line) is not line:
            reader.duplicate(line.key, lines[member.name].key)
    for name in required:
        if name not in lines and not misspelt:
            place = reader.finder.at(node[0])
            reader.finder.report(error("missing-field", f"{what} needs `{name}`", place))
    return {name: line.value for name, line in lines.items()}


def _warn_of_operator(finder: Finder, line: tree.Field) -> None:
    """Release 1.0 read `+=` and `-=` as `:` here, so they are only a warning."""
    if line.operator != ":":
        message = f"`{line.operator}` is read as `:` here, since there is no value to change"
        hint = "write `:` and the whole value"
        finder.report(warning("ignored-operator", message, finder.at(line.key), hint))


def _fields(reader: ValueReader, node: tree.Value | None) -> tuple[tree.Field, ...]:
    if node is None:
        return ()
    if isinstance(node, tree.RecordLiteral):
        for line in node.fields:
            _warn_of_operator(reader.finder, line)
        return node.fields
    message = "expected `{ name: value; … }`"
    reader.finder.report(error("wrong-type", message, reader.finder.at(node)))
    return ()


def _named(
    reader: ValueReader,
    node: tree.Value | None,
    declared: Mapping[str, types.Type],
    procedure: str,
    noun: str = "input",
    prefix: str = "",
    given: dict[str, Place] | None = None,
) -> Iterator[tuple[str, Any, Place]]:
    """Inputs or outputs, with `a: { b: 1 }` read as `a.b: 1`."""
    finder = reader.finder
    given = {} if given is None else given
    seen: dict[str, tree.Field] = {}
    for line in _fields(reader, node):
        name = f"{prefix}{line.key[0]}"
        if seen.setdefault(name, line) is not line:
            reader.duplicate(line.key, seen[name].key)
        elif name in declared:
            place = finder.at(line.key)
            if given.setdefault(name, place) is not place:
                # Release 1.0 accepted `a: { b: 1 }` beside `a.b: 2`.
                message, first = (
                    f"`{name}` is given twice",
                    Related("first given here", given[name]),
                )
                finder.report(
                    warning("duplicate-field", message, place, "keep one of them", [first])
                )
            absent = (
                isinstance(declared[name], types.Maybe) and finder.at(line.value).text == "none"
            )
            value = None if absent else reader.read(line.value, declared[name])
            yield name, value, finder.at(line.value)
        elif any(each.startswith(f"{name}.") for each in declared):
            yield from _named(reader, line.value, declared, procedure, noun, f"{name}.", given)
        else:
            match = closest(name, declared)
            hint = f"did you mean `{match}`?" if match else f"it has {listing(declared, 'and')}"
            message = f"`{procedure}` has no {noun} called `{name}`"
            fix = match.removeprefix(prefix) if match else None
            finder.report(error("unknown-field", message, finder.at(line.key), hint, (), fix))


def _scripted(reader: ValueReader, node: tree.Value | None) -> Iterator[tuple[str, Any]]:
    seen: dict[str, tree.Field] = {}
    for line in _fields(reader, node):
        die = reader.finder.die(str(line.key[0]), reader.finder.at(line.key))
        if die and seen.setdefault(die.id, line) is not line:
            reader.duplicate(line.key, seen[die.id].key)
        elif die:
            yield die.id, reader.read(line.value, types.ListOf(types.INT))
