"""The typed tree of an effect's statements."""

from collections.abc import Sequence

from ...diagnostics import error, warning
from ...runtime import limits, types
from ...runtime.events import Event, Fact, Verb
from ...runtime.spelling import closest, did_you_mean, listing
from ...syntax import effect_tree as ast
from ...syntax.tree import Integer, Word
from .. import tree
from ..tree import Constant, Expression, operation
from . import name_resolution
from .context import Context
from .expressions import ExpressionChecker

_ENTRIES = types.ListOf(types.reference())
_OWN_VERBS = {
    "grant": Verb("grant", "", _ENTRIES, {"to": types.Maybe(types.PARTY)}),
    "suppress": Verb("suppress", "", _ENTRIES, {"from": types.Maybe(types.PARTY)}, rated=False),
    "note": Verb("note", "", types.TEXT),
}


class Statements:
    """Checks the statements that effects and procedures share. One in error is left out."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.checker = ExpressionChecker(context)

    def block(self, body: Sequence[ast.Statement]) -> tree.Block:
        with self.context.block():
            return tuple(filter(None, map(self.statement, body)))

    def statement(self, node: ast.Statement) -> tree.Statement | None:
        context, checker = self.context, self.checker
        match node:
            case ast.Let():
                value = checker.infer(node.value)
                return tree.Let(context.bind(node.name, value.type), value)
            case ast.If():
                condition = checker.expect(node.condition, types.BOOL)
                return tree.If(condition, self.block(node.body), self.block(node.otherwise))
            case ast.Repeat():
                return self._repeat(node)
            case ast.ForEach():
                over, item = checker.loop_items(node.over)
                with context.block(loop=True):
                    return tree.ForEach(over, context.bind(node.name, item), self.block(node.body))
        raise NotImplementedError(node)

    def _repeat(self, node: ast.Repeat) -> tree.Repeat:
        context = self.context
        count = self.checker.expect(node.times, types.INT)
        if isinstance(node.times, Integer) and node.times.value > limits.REPETITIONS:
            message = f"an effect may repeat at most {limits.REPETITIONS} times"
            context.finder.report(error("too-many-repeats", message, context.finder.at(node.times)))
        with context.block(loop=True):
            return tree.Repeat(count, self.block(node.body))


class EffectStatements(Statements):
    def __init__(self, context: Context, event: Event) -> None:
        super().__init__(context)
        self.event = event

    def statement(self, node: ast.Statement) -> tree.Statement | None:
        match node:
            case ast.Adjust():
                return self._adjust(node)
            case ast.Command():
                return self._command(node)
        return super().statement(node)

    def _adjust(self, node: ast.Adjust) -> tree.Change | None:
        fact = self._changeable(node.target)
        wanted = self._operand_type(node, fact) if fact else None
        if fact is None or wanted is None:
            return None
        if node.operator == "scale":
            return tree.Change("scale", fact.path, *self._factor(node))
        if fact.counts_dice:
            return tree.Change(node.operator, fact.path, self._dice_count(node.value))
        return tree.Change(node.operator, fact.path, self.checker.expect(node.value, wanted))

    def _dice_count(self, node: ast.Expression) -> Expression:
        value = self.checker.present(node)
        dice = (each for each in tree.walk(value) if isinstance(each, tree.DiceConstant))
        if value.type != types.DICE or any(not each.die.pack for each in dice):
            return self.checker.fit(node, value, types.INT)
        return operation(types.INT, "pool_size", value)

    def _operand_type(self, node: ast.Adjust, fact: Fact) -> types.Type | None:
        if node.operator == "=" or fact.type == types.INT:
            return fact.type
        if node.operator in ("+=", "-=") and fact.type in (types.DICE, types.DECIMAL):
            return types.OneOf((fact.type, types.INT))
        if node.operator == "+=" and isinstance(fact.type, types.ListOf):
            return fact.type
        message = f"`{node.operator}` cannot change {types.describe(fact.type)}"
        self.context.mistyped(node.target, message, f"set it: `{fact.path} = …`")
        return None

    def _factor(self, scale: ast.Adjust) -> tuple[Expression, str | None]:
        """What to multiply by, and which way to round the product."""
        node, finder = scale.value, self.context.finder
        if not isinstance(node, ast.Unary) or not node.operator.startswith("rounded"):
            return self.checker.expect(node, types.INT), None
        factor = self.checker.expect(node.operand, types.FRACTION)
        # A statement ends after its value only if the value stands in brackets.
        if scale.end > node.end:
            message = "this rounds the product and not the factor, in spite of the brackets"
            hint = "leave the brackets out, or round the factor in a `let` and scale by its name"
            finder.report(warning("rounded-factor", message, finder.at(node), hint))
        return factor, node.operator.split()[1]

    def _changeable(self, target: ast.Name | ast.Attribute) -> Fact | None:
        context, written = self.context, name_resolution.dotted(target)
        path = ".".join(name_resolution.path_of(context, *written)) if written else ""
        fact = context.facts.get(path)
        if fact and fact.changeable:
            return fact
        if written and not fact and written[0].text not in (*context.variables, "self"):
            name_resolution.unknown_fact(context, *written, to_change=True)
            return None
        changeable = [each.path for each in self.event.facts if each.changeable]
        place = context.finder.at(target)
        context.finder.report(
            error(
                "read-only",
                f"`{place.text}` can be read in `{self.event.name}`, but not changed",
                place,
                f"it can change {listing(changeable, 'and')}" if changeable else None,
            )
        )
        return None

    def _command(self, node: ast.Command) -> tree.Command | None:
        verb = self._verb(node.verb)
        if verb is None:
            return None
        subject, clauses = self._subject(node, verb), self._clauses(node, verb)
        if verb.name in ("grant", "suppress") and not clauses:
            clauses = dict.fromkeys(verb.clauses, Constant(types.PARTY, self.context.role))
        return tree.Command(verb.name, subject, tuple(clauses.items()))

    def _verb(self, word: Word) -> Verb | None:
        offered = _verbs_of(self.event)
        if word.text in offered:
            return offered[word.text]
        events = self.context.vocabulary.events
        others = [event.name for event in events if word.text in _verbs_of(event)]
        match = None if others else closest(word.text, offered)
        if word.text in ("bear", "forbid", "again") and not others:
            match, hint = None, "it can be used in the `play` of a procedure"
        elif others:
            hint = f"it can be used in {listing(others, 'and')}"
        else:
            hint = f"did you mean `{match}`?" if match else f"it offers {listing(offered, 'and')}"
        finder = self.context.finder
        message = f"`{word.text}` cannot be used in `{self.event.name}`"
        finder.report(error("unknown-verb", message, finder.at(word), hint, replacement=match))
        return None

    def _subject(self, node: ast.Command, verb: Verb) -> Expression | None:
        if node.subject is not None and verb.subject is not None:
            return self.checker.expect(node.subject, verb.subject, rated=verb.rated)
        if node.subject is not None:
            self._misworded(node.subject, f"`{verb.name}` takes nothing straight after it", verb)
        elif verb.subject is not None and not isinstance(verb.subject, types.Maybe):
            self._misworded(node, f"`{verb.name}` needs {types.describe(verb.subject)}", verb)
        return None

    def _clauses(self, node: ast.Command, verb: Verb) -> dict[str, Expression]:
        given: dict[str, Expression] = {}
        for clause in node.clauses:
            word = clause.preposition
            if word.text not in verb.clauses or word.text in given:
                fault = "a second" if word.text in given else "a clause with"
                self._misworded(word, f"`{verb.name}` cannot take {fault} `{word.text}`", verb)
                return given
            given[word.text] = self._clause(clause, verb)
        for name, type in verb.clauses.items():
            if name not in given and not isinstance(type, types.Maybe):
                self._misworded(node, f"`{verb.name}` needs `{name} …`", verb)
        return given

    def _clause(self, clause: ast.Clause, verb: Verb) -> Expression:
        context, wanted = self.context, verb.clauses[clause.preposition.text]
        if types.present(wanted) != types.DURATION:
            if clause.unit:
                self._misworded(clause.unit, f"`{clause.unit.text}` does not belong here", verb)
            return self.checker.expect(clause.value, wanted)
        units = context.vocabulary.system.duration_units
        written = clause.unit.text if clause.unit else ""
        unit = next((each for each in units if written in (each, f"{each}s")), None)
        if unit is None:
            hint = did_you_mean(written, units) or f"write a number, then {listing(units)}"
            return context.mistyped(clause.unit or clause.value, "expected a duration", hint)
        count = self.checker.expect(clause.value, types.INT)
        return operation(wanted, "duration", count, Constant(types.TEXT, unit))

    def _misworded(self, node: ast.Command | ast.Expression | Word, why: str, verb: Verb) -> None:
        parts = [verb.name, *(["…"] if verb.subject else [])]
        parts += [
            f"[{word} …]" if isinstance(type, types.Maybe) else f"{word} …"
            for word, type in verb.clauses.items()
        ]
        finder = self.context.finder
        finder.report(error("misworded-verb", why, finder.at(node), f"write `{' '.join(parts)}`"))


def _verbs_of(event: Event) -> dict[str, Verb]:
    own = _OWN_VERBS if event.grants else {"note": _OWN_VERBS["note"]}
    return {verb.name: verb for verb in event.verbs} | own
