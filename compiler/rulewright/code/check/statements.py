"""The Python of an effect's statements."""

import re
from collections.abc import Sequence

from ...diagnostics import error
from ...model.values import Key
from ...runtime import limits, types
from ...runtime.events import Event, Fact, Verb
from ...runtime.spelling import closest, did_you_mean, listing
from ...syntax import effect_tree as ast
from ...syntax import tree
from ..python import Binding, Typed, string_literal
from . import name_resolution
from .context import Context
from .expressions import Checker

INDENT = "    "
_ENTRIES = types.ListOf(types.reference())
_OWN_VERBS = {
    "grant": Verb("grant", "", _ENTRIES, {"to": types.Maybe(types.PARTY)}),
    "suppress": Verb("suppress", "", _ENTRIES, {"from": types.Maybe(types.PARTY)}, rated=False),
    "note": Verb("note", "", types.TEXT),
}
_CHANGES = {"=": "Set", "+=": "Add", "-=": "Add", "cap": "Cap", "floor": "Floor"}


class Statements:
    def __init__(self, context: Context, event: Event) -> None:
        self.context = context
        self.event = event
        self.checker = Checker(context)
        self.changes: set[str] = set()
        self.verbs: set[str] = set()
        self.grants: set[Key] = set()
        self.settles = False
        self._lets: set[str] = set()

    def block(self, body: Sequence[ast.Statement]) -> list[str]:
        lines: list[str] = []
        lets: list[tuple[int, str]] = []
        with self.context.block():
            for statement in body:
                if isinstance(statement, ast.Let):
                    lets.append((len(lines), statement.name.text))
                lines += self._statement(statement)
            for index, name in lets:
                if name not in self.context.variables_used:
                    lines[index] = f"_{lines[index]}"
        return lines or ["pass"]

    def _statement(self, node: ast.Statement) -> list[str]:
        match node:
            case ast.Let():
                return [self._let(node)]
            case ast.Adjust():
                return [f"yield {self._adjust(node)}"]
            case ast.Command():
                return [f"yield {self._command(node)}"]
            case ast.If():
                return self._if(node, "if")
            case ast.Repeat():
                return self._repeat(node)
        over = self.checker.item_of(node.over)
        with self.context.block(loop=True):
            name = self.context.bind(node.name, over.type)
            body = indented(self.block(node.body))
        unused = "" if node.name.text in self.context.variables_used else "_"
        return [f"for {unused}{name} in {over.code}:", *body]

    def _let(self, node: ast.Let) -> str:
        value = self.checker.infer(node.value)
        code = value.code
        if sum(word in self._lets for word in re.findall(r"\w+", code)) > 1:
            code = f"{self.context.operation('bounded')}({code})"
        name = self.context.bind(node.name, value.type)
        self._lets.add(name)
        if isinstance(node.value, ast.Call) and code.startswith("(yield "):
            code = code[1:-1]
        return f"{name} = {code}"

    def _if(self, node: ast.If, keyword: str) -> list[str]:
        condition = self.checker.expect(node.condition, types.BOOL)
        lines = [f"{keyword} {condition.code}:", *indented(self.block(node.body))]
        if len(node.otherwise) == 1 and isinstance(node.otherwise[0], ast.If):
            return lines + self._if(node.otherwise[0], "elif")
        return [*lines, "else:", *indented(self.block(node.otherwise))] if node.otherwise else lines

    def _repeat(self, node: ast.Repeat) -> list[str]:
        context = self.context
        count = self.checker.expect(node.times, types.INT)
        if isinstance(node.times, tree.Integer) and node.times.value > limits.REPETITIONS:
            message = f"an effect may repeat at most {limits.REPETITIONS} times"
            context.finder.report(error("too-many-repeats", message, context.finder.at(node.times)))
        turns = context.looped(f"{context.operation('times')}({count.code})")
        with context.block(loop=True):
            return [f"for _ in {turns}:", *indented(self.block(node.body))]

    def _adjust(self, node: ast.Adjust) -> str:
        context, fact = self.context, self._changeable(node.target)
        if fact is None:
            return "None"
        self.changes.add(fact.path)
        path = string_literal(fact.path)
        wanted = self._operand_type(node, fact)
        if wanted is None:
            return "None"
        if node.operator == "scale":
            return f"{context.imported('Scale')}({path}, {self._factor(node.value)})"
        value = (
            self._dice_count(node.value)
            if fact.counts_dice
            else self.checker.expect(node.value, wanted)
        )
        code = f"-{value.within(Binding.ATOM)}" if node.operator == "-=" else value.code
        return f"{context.imported(_CHANGES[node.operator])}({path}, {code})"

    def _dice_count(self, node: ast.Expression) -> Typed:
        value = self.checker.present(node)
        if value.type != types.DICE or "standard_die" in value.code:
            return self.checker.fit(node, value, types.INT)
        return Typed(types.INT, f"{self.context.operation('pool_size')}({value.code})")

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

    def _factor(self, node: ast.Expression) -> str:
        if isinstance(node, ast.Unary) and node.operator.startswith("rounded"):
            factor = self.checker.expect(node.operand, types.FRACTION)
            return f"{factor.code}, {string_literal(node.operator.split()[1])}"
        return self.checker.expect(node, types.INT).code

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

    def _command(self, node: ast.Command) -> str:
        context, verb = self.context, self._verb(node.verb)
        if verb is None:
            return "None"
        named_before, context.uses = context.uses, set()
        subject = self._subject(node, verb)
        named, context.uses = context.uses, context.uses | named_before
        clauses = self._clauses(node, verb)
        if verb.name == "note":
            return f"{context.imported('Note')}({subject})"
        if verb.name in ("grant", "suppress"):
            self.settles = True
            self.grants |= named - context.ratings_read
            role = next(iter(clauses.values()), string_literal(context.role))
            return f"{context.imported(verb.name.title())}({subject}, {role})"
        self.verbs.add(verb.name)
        parts = [string_literal(verb.name), subject]
        if clauses:
            parts.append(
                f"{{{', '.join(f'{string_literal(k)}: {v}' for k, v in clauses.items())}}}"
            )
        return f"{context.imported('Do')}({', '.join(parts).removesuffix(', None')})"

    def _verb(self, word: tree.Word) -> Verb | None:
        offered = _verbs_of(self.event)
        if word.text in offered:
            return offered[word.text]
        events = self.context.vocabulary.system.events
        others = [event.name for event in events if word.text in _verbs_of(event)]
        match = None if others else closest(word.text, offered)
        if others:
            hint = f"it can be used in {listing(others, 'and')}"
        else:
            hint = f"did you mean `{match}`?" if match else f"it offers {listing(offered, 'and')}"
        finder = self.context.finder
        message = f"`{word.text}` cannot be used in `{self.event.name}`"
        finder.report(error("unknown-verb", message, finder.at(word), hint, replacement=match))
        return None

    def _subject(self, node: ast.Command, verb: Verb) -> str:
        if node.subject is not None and verb.subject is not None:
            return self.checker.expect(node.subject, verb.subject, rated=verb.rated).code
        if node.subject is not None:
            self._misworded(node.subject, f"`{verb.name}` takes nothing straight after it", verb)
        elif verb.subject is not None and not isinstance(verb.subject, types.Maybe):
            self._misworded(node, f"`{verb.name}` needs {types.describe(verb.subject)}", verb)
        return "None"

    def _clauses(self, node: ast.Command, verb: Verb) -> dict[str, str]:
        given: dict[str, str] = {}
        for clause in node.clauses:
            word = clause.preposition
            if word.text not in verb.clauses or word.text in given:
                fault = "a second" if word.text in given else "a clause with"
                self._misworded(word, f"`{verb.name}` cannot take {fault} `{word.text}`", verb)
                return given
            given[word.text] = self._clause(clause, verb).code
        for name, type in verb.clauses.items():
            if name not in given and not isinstance(type, types.Maybe):
                self._misworded(node, f"`{verb.name}` needs `{name} …`", verb)
        return given

    def _clause(self, clause: ast.Clause, verb: Verb) -> Typed:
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
        count = self.checker.expect(clause.value, types.INT).code
        return Typed(wanted, f"{context.imported('Duration')}({count}, {string_literal(unit)})")

    def _misworded(
        self, node: ast.Command | ast.Expression | tree.Word, why: str, verb: Verb
    ) -> None:
        parts = [verb.name, *(["…"] if verb.subject else [])]
        parts += [
            f"[{word} …]" if isinstance(type, types.Maybe) else f"{word} …"
            for word, type in verb.clauses.items()
        ]
        finder = self.context.finder
        finder.report(error("misworded-verb", why, finder.at(node), f"write `{' '.join(parts)}`"))


def indented(lines: Sequence[str]) -> list[str]:
    return [INDENT + line for line in lines]


def _verbs_of(event: Event) -> dict[str, Verb]:
    own = _OWN_VERBS if event.grants else {"note": _OWN_VERBS["note"]}
    return {verb.name: verb for verb in event.verbs} | own
