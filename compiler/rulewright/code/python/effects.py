"""The Python of an effect: the body of a generator that yields its changes and requests."""

from ...runtime import types
from .. import chance, tree, uses
from .expressions import ExpressionWriter
from .statements import StatementWriter
from .text import Precedence, indented, string_literal

_CHANGES = {"=": "Set", "+=": "Add", "-=": "Add", "scale": "Scale", "cap": "Cap", "floor": "Floor"}


def effect_lines(
    writer: ExpressionWriter, effect: tree.Effect, nodes: list[tree.Node]
) -> list[str]:
    """`nodes` are those of the effect."""
    when = writer.write(effect.condition) if effect.condition else None
    writer.tray = "tray" if any(map(_needs_single_dice, nodes)) else None
    lines = _Statements(writer, nodes).block(effect.body)
    if writer.tray:
        lines.insert(0, f'tray = yield {writer.imported("Ask")}("roll", {{}})')
    if when and effect.body and isinstance(effect.body[0], tree.If):
        lines = [f"if {when.negated().code}:", *indented(["return"]), *lines]
    elif when:
        lines = [f"if {when.code}:", *indented(lines)]
    if writer.counts_steps:
        lines.insert(0, "steps = Steps()")
    if not any(isinstance(node, tree.Change | tree.Command) for node in nodes):
        lines.append("yield from ()")
    return lines


def _needs_single_dice(node: tree.Node) -> bool:
    """Without such a node, a roll is only its total and its Effects, and is read at once."""
    if isinstance(node, tree.Request) and node.type == tree.ROLL:
        return node.arguments[0][1].type != types.DICE
    if isinstance(node, tree.Member):
        return chance.is_reading(node) and node.name not in ("total", "effects")
    return (
        isinstance(node, tree.Operation) and node.type == tree.ROLL and node.operator != "otherwise"
    )


class _Statements(StatementWriter):
    def statement(self, node: tree.Statement) -> list[str]:
        match node:
            case tree.Change():
                return [f"yield {self._change(node)}"]
            case tree.Command():
                return [f"yield {self._command(node)}"]
        return super().statement(node)

    def let_value(self, value: tree.Expression) -> str:
        if isinstance(value, tree.Request) and not (self.writer.tray and value.type == tree.ROLL):
            return f"yield {self.writer.ask(value)}"
        return super().let_value(value)

    def _change(self, node: tree.Change) -> str:
        value = self.writer.write(node.value)
        amount = f"-{value.within(Precedence.ATOM)}" if node.operator == "-=" else value.code
        parts = [string_literal(node.path), amount]
        parts += [string_literal(node.rounded)] if node.rounded else []
        return f"{self.writer.imported(_CHANGES[node.operator])}({', '.join(parts)})"

    def _command(self, node: tree.Command) -> str:
        writer = self.writer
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
