"""The module that holds a pack's own events and procedures."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from ...code.python import link, string_literal, tuple_literal
from ...model.procedures import DeclaredEvent, DeclaredProcedure, Slot, StageCode
from ...model.ruleset import Ruleset
from ...model.values import DiceValue, Key, Ref, Value
from ...runtime.values import Span
from .annotations import Annotations
from .layout import INDENT, statement, text_lines
from .naming import Naming

_DECLARED = "rulewright.runtime.declared"


class DeclaredWriter:
    def __init__(self, ruleset: Ruleset, naming: Naming, annotations: Annotations) -> None:
        self._ruleset = ruleset
        self._naming = naming
        self._annotations = annotations

    def functions(self) -> Iterator[str]:
        for procedure in self._ruleset.procedures.values():
            self._annotations.imports |= procedure.code.imports
            yield from map(self._function, procedure.code.stages)

    def events(self) -> str:
        return statement(
            _indented(line for e in self._ruleset.events.values() for line in self._event(e))
        )

    def procedures(self) -> str:
        declared = self._ruleset.procedures.values()
        return statement(_indented(line for each in declared for line in self._procedure(each)))

    def _function(self, stage: StageCode) -> str:
        annotations = self._annotations
        parameters = [f"play: {annotations.use('Play', _DECLARED)}"]
        parameters += [f"{each.name}: {annotations.of(each.type)}" for each in stage.parameters]
        heading = (
            f"def {stage.name}({', '.join(parameters)}) -> {annotations.use('Any', 'typing')}:"
        )
        return statement([heading, *(INDENT + link(line, self._entry) for line in stage.lines)])

    def _entry(self, key: Key) -> str:
        module = self._annotations.use(self._naming.modules[key.kind], ".")
        return f"{module}.{self._naming.constants(key.kind)[key]}"

    def _event(self, event: DeclaredEvent) -> Iterator[str]:
        use = self._annotations.use
        facts = (
            self._slot(use("Fact"), f, ["changeable=True"] * f.changeable) for f in event.facts
        )
        yield f'"{event.id}": {use("Event")}('
        yield f'{INDENT}"{event.id}",'
        yield from text_lines("", self._ruleset.summary(event), INDENT)
        yield f"{INDENT}roles={tuple_literal(map(string_literal, event.roles))},"
        yield f"{INDENT}facts={tuple_literal(facts)},"
        yield f"{INDENT}grants=True,"
        yield "),"

    def _procedure(self, procedure: DeclaredProcedure) -> Iterator[str]:
        use = self._annotations.use
        inputs = (
            self._slot(use("Input"), s, [*self._default(s), *_bounds(s)]) for s in procedure.inputs
        )
        outputs = (self._slot(use("Output"), s, self._default(s)) for s in procedure.outputs)
        yield f'"{procedure.id}": {use("declared", _DECLARED)}('
        yield f'{INDENT}"{procedure.id}",'
        yield from text_lines("", procedure.name, INDENT)
        yield from text_lines("", self._ruleset.summary(procedure), INDENT)
        yield f"{INDENT}inputs={tuple_literal(inputs)},"
        yield f"{INDENT}outputs={tuple_literal(outputs)},"
        yield f"{INDENT}first={procedure.code.stages[0].name},"
        if again := procedure.code.again:
            line = again.source.text.count("\n", 0, again.start) + 1
            place = f"{PurePath(again.source.path).name}:{line}"
            yield f"{INDENT}again_at={string_literal(place)},"
        if unread := procedure.code.unread:
            yield f"{INDENT}unread={tuple_literal(map(string_literal, unread))},"
        yield "),"

    def _slot(self, maker: str, slot: Slot, more: list[str]) -> str:
        type, description = self._annotations.as_value(slot.type), string_literal(slot.description)
        return f"{maker}({', '.join([string_literal(slot.name), type, description, *more])})"

    def _default(self, slot: Slot) -> list[str]:
        return [] if slot.default is None else [f"default={self._value(slot.default)}"]

    def _value(self, value: Value) -> str:
        use = self._annotations.use
        if isinstance(value, Ref):
            arguments = f"({', '.join(map(self._value, value.args))})" if value.args else ""
            return self._entry(value.key) + arguments
        if isinstance(value, tuple):
            return tuple_literal(map(self._value, value))
        if isinstance(value, DiceValue):
            die = value.die
            code = self._entry(die) if die.pack else f"{use('standard_die')}({value.sides})"
            return f"{use('Dice')}({value.flat}, {value.count}, {code})"
        return f"{use('Span')}({value.min}, {value.max})" if isinstance(value, Span) else str(value)


def _bounds(slot: Slot) -> list[str]:
    ends = {"minimum": slot.span.min, "maximum": slot.span.max} if slot.span else {}
    return [f"{name}={end}" for name, end in ends.items() if end is not None]


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (INDENT + line for line in lines)
