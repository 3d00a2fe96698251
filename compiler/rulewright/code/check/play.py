"""The typed tree of a procedure's `play`, and the check that each output is reported once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import Related, error, warning
from ...model.procedures import DeclaredEvent, DeclaredProcedure, Slot
from ...names.finder import Spanned
from ...runtime import types
from ...runtime.spelling import closest, listing
from ...source import Place
from ...syntax import effect_tree as ast
from ...syntax.tree import Word
from .. import tree
from .context import Context
from .statements import Statements

_FORMS = {
    "bear": "bear ENTRIES as ROLE",
    "forbid": 'forbid "why"',
    "note": 'note "text"',
    "again": "again { input: value; … }",
}
_KEYWORDS = ("let", "if", "repeat", "for", "fire", "report", *_FORMS)


class _Reported(NamedTuple):
    """The outputs that are reported when play reaches some point."""

    always: frozenset[str]
    sometimes: Mapping[str, Place]
    """Those in `always` too, each with a place where it is reported."""


class PlayStatements(Statements):
    def __init__(self, context: Context, procedure: DeclaredProcedure) -> None:
        super().__init__(context)
        self.first_again: Place | None = None
        self._procedure = procedure
        self._inputs = {s.name: tree.Variable(s.name, s.type) for s in procedure.inputs}
        self._reported: _Reported | None = _Reported(frozenset(), {})
        """None where play cannot reach."""
        self._in_error = False

    def play(self, body: Sequence[ast.Statement]) -> tree.Play:
        self.context.variables.update(self._inputs)
        block = self.block(body)
        for slot in self._procedure.outputs if not self._in_error else ():
            if self._reported and not slot.optional and slot.name not in self._reported.always:
                self._never_reported(slot, self._reported.sometimes.get(slot.name))
        return tree.Play(tuple(self._inputs.values()), block)

    def block(self, body: Sequence[ast.Statement]) -> tree.Block:
        statements, warned = [], self._reported is None
        with self.context.block():
            for node in body:
                is_reached = self._reported is not None
                if not is_reached and not warned:
                    message = "this never runs, because play always stops or starts over before it"
                    self.context.finder.report(warning("unreachable", message, self._at(node)))
                    warned = True
                statement = self.statement(node)
                self._in_error |= statement is None
                statements += [statement] if statement and is_reached else []
        return tuple(statements)

    def statement(self, node: ast.Statement) -> tree.Statement | None:
        match node:
            case ast.Fire():
                return self._fire(node)
            case ast.Report():
                return self._report(node)
            case ast.Command():
                return self._command(node)
            case ast.If():
                return self._if(node)
            case ast.Adjust():
                message = f"a procedure cannot change `{self._at(node.target).text}`"
                hint = "name a new value with `let`, or give an output with `report`"
                self._error("read-only", message, node.target, hint)
                return None
            case ast.Let():
                return super().statement(node)
        before = self._reported
        loop = super().statement(node)
        self._reported = before  # It may run no times, and holds no `report`.
        return loop

    def _at(self, node: Spanned) -> Place:
        return self.context.finder.at(node)

    def _error(self, code: str, message: str, node: Spanned, hint: str | None = None) -> None:
        self.context.finder.report(error(code, message, self._at(node), hint))

    def _unknown(self, code: str, message: str, word: Word, known: Sequence[str]) -> None:
        match = closest(word.text, known)
        offered = f"write {listing(known)}" if known else None
        hint = f"did you mean `{match}`?" if match else offered
        self.context.finder.report(error(code, message, self._at(word), hint, (), match))

    def _if(self, node: ast.If) -> tree.If:
        condition = self.checker.expect(node.condition, types.BOOL)
        before, body = self._reported, self.block(node.body)
        one, self._reported = self._reported, before
        otherwise = self.block(node.otherwise)
        other = self._reported
        self._reported = one or other
        if one and other:
            sometimes = {**other.sometimes, **one.sometimes}
            self._reported = _Reported(one.always & other.always, sometimes)
        return tree.If(condition, body, otherwise)

    def _value_for(self, slot: Slot, node: ast.Expression) -> tree.Expression:
        value = self.checker.expect(node, slot.type)
        if isinstance(value, tree.Constant) and isinstance(value.value, int):
            if slot.span and value.value not in slot.span:
                message = f"`{slot.name}` must be in {slot.span}"
                self._error("invalid-value", message, node)
            return value
        return _kept_in_span(slot, value)

    def _values_for(
        self, given: Sequence[tuple[Word, ast.Expression]], slots: Sequence[Slot], missing: str
    ) -> dict[str, tree.Expression] | None:
        """In the order in which they are written. `missing` starts the message for a wrong name."""
        known = {slot.name: slot for slot in slots}
        values: dict[str, tree.Expression] = {}
        for word, node in given:
            if word.text in values:
                self._error("duplicate-field", f"`{word.text}` is given twice", word)
            elif word.text in known:
                values[word.text] = self._value_for(known[word.text], node)
            else:
                self._unknown("unknown-field", f"{missing} `{word.text}`", word, list(known))
        return values if len(values) == len(given) else None

    def _report(self, node: ast.Report) -> tree.Report | None:
        name, procedure = node.output.text, self._procedure
        missing = f"`{procedure.id}` has no output called"
        values = self._values_for([(node.output, node.value)], procedure.outputs, missing)
        if values is None:
            return None
        if self._reported is None:  # It never runs, but is not in error.
            return tree.Report(name, values[name])
        always, sometimes = self._reported
        if name in sometimes or self.context.loop_depth:
            first = (
                [Related("it may be reported here first", sometimes[name])]
                if name in sometimes
                else []
            )
            hint = "use `else`, so that only one runs" if first else "report it after the loop"
            message = f"`{name}` may be reported twice"
            self.context.finder.report(
                error("reported-twice", message, self._at(node), hint, first)
            )
            return None
        self._reported = _Reported(always | {name}, {**sometimes, name: self._at(node)})
        return tree.Report(name, values[name])

    def _never_reported(self, slot: Slot, sometimes: Place | None) -> None:
        when = "is not reported on every way through" if sometimes else "is never reported"
        where = " in an `else` too" if sometimes else ""
        hint = f"write `report {slot.name} = …`{where}, or give it a default"
        related = [Related("it is reported here", sometimes)] if sometimes else []
        message = f"`{slot.name}` {when}"
        self.context.finder.report(error("not-reported", message, slot.place, hint, related))

    def _fire(self, node: ast.Fire) -> tree.Fire | None:
        context, event = self.context, self._event(node.event)
        if event is None:
            context.unknown_facts |= {word.text.partition(".")[0] for word, _ in node.facts}
            return None
        values = self._values_for(node.facts, event.facts, f"`{event.id}` has no fact called")
        missing = [f.name for f in event.facts if values is not None and f.name not in values]
        if missing:
            message = f"`{event.id}` needs {listing(missing, 'and')}"
            self._error("missing-field", message, node.event, "every fact must be given a value")
        variables = {fact.name: tree.Variable(fact.name, fact.type) for fact in event.facts}
        context.variables.update(variables)
        if values is None or missing:
            return None
        spans = tuple((f.name, f.span) for f in event.facts if f.span and f.changeable)
        return tree.Fire(event.id, tuple(values.items()), tuple(variables.values()), spans)

    def _event(self, word: Word) -> DeclaredEvent | None:
        vocabulary = self.context.vocabulary
        events = vocabulary.declared.events
        if any(event.name == word.text for event in vocabulary.system.events):
            message = f"`{word.text}` belongs to the system, and only the system can fire it"
            hint = "play one of the system's procedures, or declare an event with `define event`"
            self._error("unknown-event", message, word, hint)
        elif word.text not in events and word.text not in vocabulary.declared.in_error:
            message = f"there is no event called `{word.text}`"
            self._unknown("unknown-event", message, word, list(events))
        return events.get(word.text)

    def _command(self, node: ast.Command) -> tree.Statement | None:
        verb, subject = node.verb.text, node.subject
        if verb not in _FORMS:
            message = f"`{verb}` cannot be used in a procedure"
            self._unknown("unknown-verb", message, node.verb, _KEYWORDS)
            return None
        clauses = [(clause.preposition.text, clause.unit) for clause in node.clauses]
        if verb == "again" and not clauses and isinstance(subject, ast.RecordExpression | None):
            return self._again(node, subject.members if subject else ())
        if verb == "bear" and subject and clauses == [("as", None)]:
            return self._bear(subject, node.clauses[0].value)
        if verb in ("forbid", "note") and subject and not clauses:
            text = self.checker.expect(subject, types.TEXT)
            if verb == "note":
                return tree.Command(verb, text, ())
            self._reported = None
            return tree.Forbid(text)
        self._error(
            "misworded-verb", f"this `{verb}` has the wrong form", node, f"write `{_FORMS[verb]}`"
        )
        return None

    def _bear(self, subject: ast.Expression, role: ast.Expression) -> tree.Bear | None:
        vocabulary, word = self.context.vocabulary, Word(self._at(role).text, role.start, role.end)
        entries = self.checker.expect(subject, types.ListOf(types.reference()))
        roles = sorted({role for e in vocabulary.declared.events.values() for role in e.roles})
        if word.text in roles:
            return tree.Bear(entries, word.text)
        if not vocabulary.declared.in_error:
            message = f"no declared event has a role called `{word.text}`"
            self._unknown("unknown-role", message, word, roles)
        return None

    def _again(
        self, node: ast.Command, given: Sequence[tuple[Word, ast.Expression]]
    ) -> tree.Again | None:
        procedure = self._procedure
        changed = self._values_for(given, procedure.inputs, f"`{procedure.id}` has no input called")
        for name, place in list(self._reported.sometimes.items())[:1] if self._reported else ():
            self.context.finder.report(
                error(
                    "reported-twice",
                    f"`again` cannot come after `{name}` is reported",
                    self._at(node),
                    "report only where play ends, and carry a running value in an input",
                    [Related("it may be reported here", place)],
                )
            )
        self._reported = None
        self.first_again = self.first_again or self._at(node)
        if changed is None:
            return None
        kept = {n: tree.Local(v.type, v) for n, v in self._inputs.items() if n not in changed}
        return tree.Again(tuple((changed | kept).items()))


def _kept_in_span(slot: Slot, value: tree.Expression) -> tree.Expression:
    if slot.span is None:
        return value
    span, name = tree.Constant(types.SPAN, slot.span), tree.Constant(types.TEXT, slot.name)
    return tree.operation(types.INT, "within", value, span, name)
