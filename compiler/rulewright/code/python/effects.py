"""The Python of an effect: the body of a generator that yields its changes and requests."""

from .. import tree, uses
from .expressions import ExpressionWriter
from .text import Precedence, indented, string_literal

_CHANGES = {"=": "Set", "+=": "Add", "-=": "Add", "scale": "Scale", "cap": "Cap", "floor": "Floor"}


def effect_lines(writer: ExpressionWriter, effect: tree.Effect) -> list[str]:
    when = writer.write(effect.condition) if effect.condition else None
    lines = _Statements(writer, effect).block(effect.body)
    if when and effect.body and isinstance(effect.body[0], tree.If):
        lines = [f"if {when.negated().code}:", *indented(["return"]), *lines]
    elif when:
        lines = [f"if {when.code}:", *indented(lines)]
    if writer.counts_steps:
        lines.insert(0, "steps = Steps()")
    if not any(isinstance(node, tree.Change | tree.Command) for node in tree.walk(effect)):
        lines.append("yield from ()")
    return lines


class _Statements:
    def __init__(self, writer: ExpressionWriter, effect: tree.Effect) -> None:
        self._writer = writer
        self._read = set(uses.variables_read(effect))
        self._lets = {node.variable for node in tree.walk(effect) if isinstance(node, tree.Let)}

    def block(self, body: tree.Block) -> list[str]:
        return [line for statement in body for line in self._statement(statement)] or ["pass"]

    def _statement(self, node: tree.Statement) -> list[str]:
        writer = self._writer
        match node:
            case tree.Let():
                value = self._let_value(node.value)
                return [f"{self._target(node.variable)} = {value}"]
            case tree.Change():
                return [f"yield {self._change(node)}"]
            case tree.Command():
                return [f"yield {self._command(node)}"]
            case tree.If():
                return self._if(node, "if")
            case tree.Repeat():
                with writer.loop(f"{writer.helper('times')}({writer.code(node.times)})") as turns:
                    return [f"for _ in {turns}:", *indented(self.block(node.body))]
        with writer.loop(writer.write(node.over).within(Precedence.OR)) as items:
            heading = f"for {self._target(node.variable)} in {items}:"
            return [heading, *indented(self.block(node.body))]

    def _target(self, variable: tree.Variable) -> str:
        return ("" if variable in self._read else "_") + self._writer.name(variable)

    def _let_value(self, value: tree.Expression) -> str:
        writer = self._writer
        if sum(variable in self._lets for variable in uses.variables_read(value)) > 1:
            return f"{writer.helper('bounded')}({writer.code(value)})"
        if isinstance(value, tree.Request):
            return f"yield {writer.ask(value)}"
        return writer.code(value)

    def _if(self, node: tree.If, keyword: str) -> list[str]:
        heading = f"{keyword} {self._writer.code(node.condition)}:"
        lines = [heading, *indented(self.block(node.body))]
        if len(node.otherwise) == 1 and isinstance(node.otherwise[0], tree.If):
            return lines + self._if(node.otherwise[0], "elif")
        return [*lines, "else:", *indented(self.block(node.otherwise))] if node.otherwise else lines

    def _change(self, node: tree.Change) -> str:
        value = self._writer.write(node.value)
        amount = f"-{value.within(Precedence.ATOM)}" if node.operator == "-=" else value.code
        parts = [string_literal(node.path), amount]
        parts += [string_literal(node.rounded)] if node.rounded else []
        return f"{self._writer.imported(_CHANGES[node.operator])}({', '.join(parts)})"

    def _command(self, node: tree.Command) -> str:
        writer = self._writer
        subject = writer.code(node.subject) if node.subject else "None"
        if node.verb == "note":
            return f"{writer.imported('Note')}({subject})"
        if node.verb in uses.SETTLING_VERBS:
            [(_, role)] = node.clauses
            return f"{writer.imported(node.verb.title())}({subject}, {writer.code(role)})"
        parts = [string_literal(node.verb)]
        parts += [subject] if node.subject or node.clauses else []
        parts += [writer.mapping(node.clauses)] if node.clauses else []
        return f"{writer.imported('Do')}({', '.join(parts)})"
