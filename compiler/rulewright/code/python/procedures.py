"""The Python of a procedure: stages that hand over to each other.

Odds replay a stage once for each way that its dice can fall, and merge the ways that hand over
equal values. So a new stage starts before each further use of dice, and gets only the variables
that are still needed.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...model.procedures import StageCode
from ...runtime import types
from .. import chance, tree, uses
from .expressions import ExpressionWriter
from .statements import StatementWriter
from .text import Piece, indented, string_literal, tuple_literal

_NEUTRAL = {"sum": 0, "count": 0, "any": False, "all": True}
"""What an item that is left out adds."""


class _Next(NamedTuple):
    """A stage to hand over to."""

    name: str
    variables: tuple[tree.Variable, ...]


class _Functions:
    """The functions of one procedure. Each is written after the one that first needs it."""

    def __init__(self, procedure: str) -> None:
        self._procedure = procedure
        self._count = 0
        self.waiting: deque[tuple[_Next, Callable[[], list[str]]]] = deque()

    def new(self, variables: Iterable[tree.Variable]) -> _Next:
        self._count += 1
        return _Next(f"_{self._count}_{self._procedure}", tuple(dict.fromkeys(variables)))

    def add(self, variables: Iterable[tree.Variable], lines: Callable[[], list[str]]) -> _Next:
        function = self.new(variables)
        self.waiting.append((function, lines))
        return function


def play_stages(
    procedure: str, play: tree.Play, modules: Iterable[str]
) -> tuple[tuple[StageCode, ...], frozenset[tuple[str, str]]]:
    """The functions, of which the first takes the inputs, and the imports that they need."""
    body = chance.with_outputs_narrowed(play.body)
    if any(isinstance(node, tree.Again) for node in tree.walk(body)):
        body = chance.with_early_reads(body)
    functions = _Functions(procedure)
    writer = _Expressions([*modules, "play", "facts"], functions)
    stages = _Stages(writer, functions, body)
    functions.add(play.inputs, lambda: stages.lines(body, None))
    written = []
    while functions.waiting:
        (name, variables), write = functions.waiting.popleft()
        parameters = tuple(types.Member(writer.name(each), each.type) for each in variables)
        writer.counts_steps = False
        lines = write()
        lines = ["steps = Steps()"] * writer.counts_steps + lines
        written.append(StageCode(name, parameters, tuple(lines)))
    return tuple(written), frozenset(writer.imports)


class _Expressions(ExpressionWriter):
    """Also writes calls, and moves a part with many outcomes to a function of its own."""

    def __init__(self, taken: Iterable[str], functions: _Functions) -> None:
        super().__init__(taken)
        self.tray = "play"
        self._functions = functions
        self._needed: Counter[tree.Variable] = Counter()
        self._forks_around = 0

    @contextmanager
    def statement(self, needed: Iterable[tree.Variable], forks: int) -> Iterator[None]:
        """`needed` holds a variable once for each place, from here on, that reads it."""
        self._needed, self._forks_around = Counter(needed), forks
        yield
        self._forks_around = 0

    def write(self, node: tree.Expression) -> Piece:
        around, own = self._forks_around, chance.forks(node) if self._forks_around else 0
        merges = own > 1 or (own == 1 and node.type == types.BOOL)
        if merges and own < around and not chance.holds_rolls(node.type):
            return self._apart(node)
        with self._inside(own):
            return self._piece(node)

    @contextmanager
    def _inside(self, forks: int) -> Iterator[None]:
        around, self._forks_around = self._forks_around, forks
        yield
        self._forks_around = around

    def _generator(self, node: tree.Comprehension) -> str:
        # No part of it is moved apart, since that would forget dice that the next item reads.
        with self._inside(0):
            return super()._generator(node)

    def _piece(self, node: tree.Expression) -> Piece:
        match node:
            case tree.Call(_, procedure, inputs, outputs):
                wanted = tuple_literal(map(string_literal, outputs))
                called = f"PROCEDURES[{string_literal(procedure)}]"
                return Piece(f"play.call({called}, {self.mapping(inputs)}, {wanted})")
            case tree.Operation(_, "entries", (kind,)):
                return Piece(f"tuple(play.rules.all({self.code(kind)}))")
            case tree.Operation(_, "apart", (value,)):
                return self._apart(value)
            case tree.Operation(_, "item", (values, position)):
                return Piece(f"{self.code(values)}[{self.code(position)}]")
            case tree.Operation(type, "min" | "max" as name, (*most, last)) if (
                len(most) > 1 and chance.forks(tuple(most)) > 1
            ):
                return self._piece(
                    tree.operation(type, name, tree.operation(type, name, *most), last)
                )
            case tree.Operation(_, name, (tree.Comprehension() as each,)) if (
                not self._loop_depth and chance.forks(each) and (term := _term(node, each))
            ):
                return self._fold("sum" if name == "count" else name, term, each)
        return super().write(node)

    def _function(self, value: tree.Expression, *first: tree.Variable) -> _Next:
        def lines() -> list[str]:
            with self.statement(uses.free_variables(value), chance.forks(value)):
                return [f"return {self.code(value)}"]

        return self._functions.add((*first, *uses.free_variables(value)), lines)

    def _keep(self, variables: Iterable[tree.Variable]) -> list[str]:
        rolls = [self.name(each) for each in variables if chance.holds_rolls(each.type)]
        return [f"keep={tuple_literal(rolls)}"] if rolls else []

    def _apart(self, node: tree.Expression) -> Piece:
        name, variables = self._function(node)
        has_rolls = any(chance.holds_rolls(each.type) for each in variables)
        keep = self._keep(self._needed - Counter(uses.variables_read(node))) if has_rolls else []
        return Piece(f"play.apart({', '.join([name, *map(self.name, variables), *keep])})")

    def _fold(self, join: str, term: tree.Expression, each: tree.Comprehension) -> Piece:
        name, variables = self._function(term, each.variable)
        keep = self._keep(self._needed - Counter(uses.variables_read(term)))
        parts = [join, name, self.code(each.over), *map(self.name, variables[1:]), *keep]
        return Piece(f"play.fold({', '.join(parts)})")


class _Stages(StatementWriter):
    def __init__(self, writer: _Expressions, functions: _Functions, body: tree.Block) -> None:
        super().__init__(writer, body)
        self._expressions = writer
        self._functions = functions

    def lines(self, block: tree.Block, after: _Next | None, forked: bool = False) -> list[str]:
        """Every way through them returns. `forked` says that this stage has already used dice."""
        lines: list[str] = []
        for index, node in enumerate(block):
            rest = block[index + 1 :]
            if not chance.forks(node):
                lines += self.statement(node)
                continue
            own = chance.forks(node.condition if isinstance(node, tree.If) else node)
            if forked and own:
                return [*lines, self._hand_over(self._stage(block[index:], after))]
            needed = [*uses.free_variables(block[index:]), *(after.variables if after else ())]
            if isinstance(node, tree.If):
                return lines + self._branches(node, self._stage(rest, after), needed, forked)
            if isinstance(node, tree.Repeat | tree.ForEach):
                return lines + self._loop(node, self._stage(rest, after), needed)
            with self._expressions.statement(needed, own):
                lines += self.statement(node)
            forked = True
        return lines if _stops(block) else [*lines, self._hand_over(after)]

    def _stage(self, block: tree.Block, after: _Next | None) -> _Next | None:
        if not block:
            return after
        defined = uses.variables_defined(block)
        later = [each for each in after.variables if each not in defined] if after else []
        variables = (*uses.free_variables(block), *later)
        return self._functions.add(variables, lambda: self.lines(block, after))

    def _hand_over(self, stage: _Next | None, *first: str) -> str:
        """`first` are the values of the stage's first variables."""
        if stage is None:
            return "return None"
        names = map(self.writer.name, stage.variables[len(first) :])
        return f"return play.then({', '.join([stage.name, *first, *names])})"

    def _branches(
        self, node: tree.If, after: _Next | None, needed: list[tree.Variable], forked: bool
    ) -> list[str]:
        own = chance.forks(node.condition)
        with self._expressions.statement(needed, own):
            heading = f"if {self.writer.code(node.condition)}:"
        body = self.lines(node.body, after, forked or bool(own))
        return [heading, *indented(body), *self.lines(node.otherwise, after, forked or bool(own))]

    def _loop(
        self, node: tree.Repeat | tree.ForEach, after: _Next | None, needed: list[tree.Variable]
    ) -> list[str]:
        writer, head = self.writer, node.times if isinstance(node, tree.Repeat) else node.over
        item = node.variable if isinstance(node, tree.ForEach) else None
        left = tree.Variable("left", head.type)
        inside = [each for each in uses.free_variables(node.body) if each is not item]
        turn = self._functions.new((left, *inside, *(after.variables if after else ())))

        def lines() -> list[str]:
            name = writer.name(left)
            step = (
                f"{self.target(item)}, {name} = {name}[0], {name}[1:]" if item else f"{name} -= 1"
            )
            ending = [f"if not {name}:", *indented([self._hand_over(after)])]
            return [*ending, step, *self.lines(node.body, turn)]

        self._functions.waiting.append((turn, lines))
        with self._expressions.statement(needed, chance.forks(head)):
            code = writer.code(head)
        return [self._hand_over(turn, code if item else f"len({writer.helper('times')}({code}))")]

    def statement(self, node: tree.Statement) -> list[str]:
        writer = self.writer
        match node:
            case tree.Let(variable, value) if _is_worth_showing(value):
                code = f"play.show({string_literal(variable.name)}, {self.let_value(value)})"
                return [f"{self.target(variable)} = {code}"]
            case tree.Command(_, subject, _) if subject:
                return [f"play.table.note({writer.code(subject)})"]
            case tree.Bear(entries, role):
                return [f"play.bear({writer.code(entries)}, {string_literal(role)})"]
            case tree.Fire():
                return self._fire(node)
            case tree.Report(output, value):
                return [f"play.table.report({string_literal(output)}, {writer.code(value)})"]
            case tree.Forbid(reason):
                return [f"raise {writer.imported('InputError')}({writer.code(reason)})"]
            case tree.Again(inputs):
                return [f"return play.again({writer.mapping(inputs)})"]
        return super().statement(node)

    def _fire(self, node: tree.Fire) -> list[str]:
        writer = self.writer
        parts = [f"EVENTS[{string_literal(node.event)}]", writer.mapping(node.facts)]
        if node.spans:
            spans = ((path, tree.Constant(types.SPAN, span)) for path, span in node.spans)
            parts.append(writer.mapping(spans))
        read = [each for each in node.variables if each in self.read]
        lines = [f"{'facts = ' * bool(read)}play.fire({', '.join(parts)})"]
        return lines + [f"{writer.name(v)} = facts[{string_literal(v.name)}]" for v in read]


def _term(node: tree.Operation, each: tree.Comprehension) -> tree.Expression | None:
    """What each item adds, if the operation can be worked out for one half of a list at a time."""
    if node.type not in (types.INT, types.BOOL) or node.operator not in (*_NEUTRAL, "min", "max"):
        return None
    if node.operator == "count" and (uses.requests(each.item) or chance.forks(each.item)):
        return None
    term = tree.Constant(types.INT, 1) if node.operator == "count" else each.item
    if each.condition is None:
        return term
    if node.operator not in _NEUTRAL:
        return None
    neutral = tree.Constant(node.type, _NEUTRAL[node.operator])
    return tree.Conditional(node.type, each.condition, term, neutral)


def _stops(block: tree.Block) -> bool:
    """Whether no way leads out of the end of the block."""
    last = block[-1] if block else None
    if isinstance(last, tree.If):
        return _stops(last.body) and _stops(last.otherwise)
    return isinstance(last, tree.Again | tree.Forbid)


def _is_worth_showing(value: tree.Expression) -> bool:
    """A trace shows what is worked out from dice. It has lines of its own for throws and calls."""
    if isinstance(value, tree.Request | tree.Call):
        return False
    if isinstance(value, tree.Operation) and value.operator in ("apart", "item"):
        return value.operator == "item"
    return value.type == tree.ROLL or chance.forks(value) > 0
