"""The Python of the statements that effects and procedures share."""

from .. import tree, uses
from .expressions import ExpressionWriter
from .text import Precedence, indented


class StatementWriter:
    def __init__(self, writer: ExpressionWriter, root: tree.Root) -> None:
        nodes = tree.walk(root)
        self.writer = writer
        self.read = set(uses.variables_read(nodes))
        self._lets = {node.variable for node in nodes if isinstance(node, tree.Let)}

    def block(self, body: tree.Block) -> list[str]:
        return [line for statement in body for line in self.statement(statement)] or ["pass"]

    def statement(self, node: tree.Statement) -> list[str]:
        writer = self.writer
        match node:
            case tree.Let():
                value = self.let_value(node.value)
                return [f"{self.target(node.variable)} = {value}"]
            case tree.If():
                return self._if(node, "if")
            case tree.Repeat():
                with writer.loop(f"{writer.helper('times')}({writer.code(node.times)})") as turns:
                    return [f"for _ in {turns}:", *indented(self.block(node.body))]
            case tree.ForEach():
                with writer.loop(writer.write(node.over).within(Precedence.OR)) as items:
                    heading = f"for {self.target(node.variable)} in {items}:"
                    return [heading, *indented(self.block(node.body))]
        raise NotImplementedError(node)

    def target(self, variable: tree.Variable) -> str:
        """The name to assign to. Linters accept an unused one if it starts with `_`."""
        return ("" if variable in self.read else "_") + self.writer.name(variable)

    def let_value(self, value: tree.Expression) -> str:
        code = self.writer.code(value)
        may_double = sum(variable in self._lets for variable in uses.variables_read(value)) > 1
        return f"{self.writer.helper('bounded')}({code})" if may_double else code

    def _if(self, node: tree.If, keyword: str) -> list[str]:
        heading = f"{keyword} {self.writer.code(node.condition)}:"
        lines = [heading, *indented(self.block(node.body))]
        if len(node.otherwise) == 1 and isinstance(node.otherwise[0], tree.If):
            return lines + self._if(node.otherwise[0], "elif")
        return [*lines, "else:", *indented(self.block(node.otherwise))] if node.otherwise else lines
