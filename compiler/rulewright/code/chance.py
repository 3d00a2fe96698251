"""Where a procedure's tree depends on dice, and a rewrite that makes opposed rolls cheap."""

from collections.abc import Callable
from typing import Any, TypeGuard

from ..runtime import types
from . import tree, uses

SELECTIONS = ("highest", "lowest", "showing", "without")
# These never fail, so working one out early cannot change a result.
_SAFE = (
    *SELECTIONS, "+", "-", "*", "negate", "abs", "min", "max", "span", "to_span", "to_spans",
    "==", "!=", "<", "<=", ">", ">=", "and", "or", "not",
)  # fmt: skip
_LARGEST_EARLY_READ = 400


def holds_rolls(type: types.Type) -> bool:
    return tree.ROLL in types.parts(type)


def is_reading(node: tree.Node) -> TypeGuard[tree.Member]:
    return isinstance(node, tree.Member) and node.of.type == tree.ROLL


def forks(root: tree.Root) -> int:
    """At how many places play may go more than one way. Throwing dice is not one; reading is."""
    return sum(map(_forks, tree.walk(root)))


def _forks(node: tree.Node) -> int:
    if isinstance(node, tree.Operation):
        is_comparison = node.operator in ("==", "!=", "in") and holds_rolls(node.operands[0].type)
        return is_comparison or node.operator in ("reroll", "explode")
    if isinstance(node, tree.Comprehension):
        return 2 * any(is_reading(each) or isinstance(each, tree.Call) for each in tree.walk(node))
    if isinstance(node, tree.PluginCall):
        return any(holds_rolls(argument.type) for argument in node.arguments)
    return is_reading(node) or isinstance(node, tree.Call | tree.Fire)


def rewritten(node: Any, replace: Callable[[tree.Node], Any]) -> Any:
    """A copy of a node, or of a tuple of nodes. Where `replace` gives None, it looks inside."""
    if isinstance(node, tree.Node):
        return replace(node) or type(node)(*(rewritten(part, replace) for part in node))
    return tuple(rewritten(part, replace) for part in node) if type(node) is tuple else node


def with_outputs_narrowed(body: tree.Block) -> tree.Block:
    """Each call keeps only the outputs that are read, so that odds need not track the others."""
    nodes = tree.walk(body)
    members = [node for node in nodes if isinstance(node, tree.Member)]

    def narrowed(call: tree.Call, read: set[str]) -> tree.Call:
        outputs = tuple(name for name in call.outputs if {name, name.partition(".")[0]} & read)
        return call._replace(inputs=rewritten(call.inputs, replace), outputs=outputs)

    def replace(node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.Member) and isinstance(node.of, tree.Call):
            return node._replace(of=narrowed(node.of, {node.name}))
        if isinstance(node, tree.Let) and isinstance(node.value, tree.Call):
            own = tree.Local(node.variable.type, node.variable)
            direct = [each for each in members if each.of == own]
            if len(direct) == nodes.count(own):
                read = {name for each in direct for name in _paths(each, members)}
                return node._replace(value=narrowed(node.value, read))
        return None

    narrow: tree.Block = rewritten(body, replace)
    return narrow


def _paths(member: tree.Member, members: list[tree.Member]) -> list[str]:
    """`active.state` if that is what is read of the group `active`."""
    inner = [each.name for each in members if each.of is member]
    is_group = isinstance(member.type, types.Record) and member.type.name == tree.OUTPUTS
    return [f"{member.name}.{name}" for name in inner] if inner and is_group else [member.name]


def with_early_reads(body: tree.Block) -> tree.Block:
    """Work out, in one step, all that a block asks of its one or two rolls.

    A loop may have hundreds of states that all throw the same dice. Rolls are values, so the parts
    that depend on nothing but the dice can be moved up, and their odds found once for all states.
    """
    body = tuple(
        node._replace(body=with_early_reads(node.body), otherwise=with_early_reads(node.otherwise))
        if isinstance(node, tree.If)
        else node
        for node in body
    )
    throws = {
        index: node.variable
        for index, node in enumerate(body)
        if isinstance(node, tree.Let) and node.value.type == tree.ROLL and uses.requests(node)
    }
    if not 1 <= len(throws) <= 2:
        return body
    head, rest = body[: max(throws) + 1], body[max(throws) + 1 :]
    early = _EarlyReads(set(throws.values()), rest)
    early.without_reads(rest)  # This finds the values, so that the next pass keeps their names.
    rest = early.without_reads(rest)
    values = tree.ListValue(types.ListOf(types.ANY), tuple(early.values))
    is_costly = any(is_reading(n) and n.name == "largest_set" for n in tree.walk(values))
    if is_costly or forks(values) < 2 or early.rolls.intersection(uses.variables_read(rest)):
        return body
    return (*head, tree.Let(early.variable, tree.operation(values.type, "apart", values)), *rest)


class _EarlyReads:
    """Collects the `values` that depend only on some rolls, and puts list items in their place."""

    def __init__(self, rolls: set[tree.Variable], rest: tree.Block) -> None:
        self.rolls = rolls
        self.variable = tree.Variable("readings", types.ListOf(types.ANY))
        self.values: list[tree.Expression] = []
        self._later = uses.variables_defined(rest)
        self._inlined: dict[tree.Variable, tree.Expression] = {}

    def without_reads(self, block: tree.Block) -> tree.Block:
        kept: list[tree.Statement] = []
        for node in block:
            if isinstance(node, tree.Let) and (value := self._of_dice_alone(node.value)):
                self._inlined[node.variable] = value
                if value in self.values:  # The `let` is kept, so that a trace shows it.
                    kept.append(rewritten(node, self._replace))
            elif isinstance(node, tree.If):
                condition = rewritten(node.condition, self._replace)
                arms = map(self.without_reads, (node.body, node.otherwise))
                kept.append(tree.If(condition, *arms))
            else:
                kept.append(rewritten(node, self._replace))
        return tuple(kept)

    def _replace(self, node: tree.Node) -> tree.Expression | None:
        value = self._of_dice_alone(node) if isinstance(node, tree.Expression) else None
        if value is None or holds_rolls(value.type):
            return value
        if value not in self.values:
            self.values.append(value)
        position = tree.Constant(types.INT, self.values.index(value))
        return tree.operation(
            value.type, "item", tree.Local(self.variable.type, self.variable), position
        )

    def _of_dice_alone(self, node: tree.Expression) -> tree.Expression | None:
        """The expression with its `let`s written out, if it depends on the rolls and no more."""
        value: tree.Expression = rewritten(node, self._written_out)
        if not self._is_safe(value, False) or self.rolls.isdisjoint(uses.variables_read(value)):
            return None
        is_small = len(tree.walk(value)) <= _LARGEST_EARLY_READ
        return value if is_small or isinstance(node, tree.Local) else None

    def _written_out(self, node: tree.Node) -> tree.Expression | None:
        return self._inlined.get(node.variable) if isinstance(node, tree.Local) else None

    def _is_safe(self, node: tree.Node, is_argument: bool) -> bool:
        """A selection's arguments may be any values that are known before the dice are read."""
        if isinstance(node, tree.Local):
            is_known = node.variable not in self._later and not holds_rolls(node.type)
            return node.variable in self.rolls or (is_argument and is_known)
        if isinstance(node, tree.Operation):
            if node.operator not in _SAFE or node.type == types.DICE:
                return False
            is_argument |= node.operator in SELECTIONS
        elif not (
            is_reading(node) or isinstance(node, tree.Constant | tree.Conditional | tree.ListValue)
        ):
            return False
        return all(self._is_safe(child, is_argument) for child in tree.children(node))
