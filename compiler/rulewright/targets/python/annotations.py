"""The language's types as Python annotations."""

from collections.abc import Callable, Iterable

from ...code.python import string_literal, tuple_literal
from ...code.tree import ROLL
from ...runtime import types
from .layout import import_lines
from .naming import Naming

RUNTIME = "rulewright.runtime"
_SCALARS: dict[types.Type, tuple[str | None, str]] = {
    types.INT: (None, "int"),
    types.BOOL: (None, "bool"),
    types.TEXT: (None, "str"),
    types.PROSE: (None, "str"),
    types.PARTY: (None, "str"),
    types.DECIMAL: ("decimal", "Decimal"),
    types.FRACTION: ("fractions", "Fraction"),
    types.DICE: (RUNTIME, "Dice"),
    types.SPAN: (RUNTIME, "Span"),
    types.DURATION: (RUNTIME, "Duration"),
    ROLL: (f"{RUNTIME}.rolls", "Thrown"),
}


class Annotations:
    """Writes one module's annotations, and collects its imports."""

    def __init__(self, naming: Naming, own_kind: str | None = None) -> None:
        self.imports: set[tuple[str, str]] = {("__future__", "annotations")}
        self.checked_imports: set[tuple[str, str]] = set()
        """Those that only a type checker needs."""
        self.record_class: Callable[[types.Record], str | None] = lambda record: None
        self._naming = naming
        self._own_kind = own_kind

    def use(self, name: str, module: str = RUNTIME) -> str:
        self.imports.add((module, name))
        return name

    def header(self) -> str:
        """The module's imports. Ask for it last."""
        only_checked = self.checked_imports - self.imports
        if not only_checked:
            return import_lines(self.imports)
        self.use("TYPE_CHECKING", "typing")
        checked = import_lines(only_checked, "    ")
        return f"{import_lines(self.imports)}\n\nif TYPE_CHECKING:\n{checked}"

    def of(self, type: types.Type) -> str:
        match type:
            case types.Scalar() if type in _SCALARS:
                module, name = _SCALARS[type]
                return self.use(name, module) if module else name
            case types.Choice(options):
                return f"{self.use('Literal', 'typing')}[{', '.join(map(string_literal, options))}]"
            case types.Reference(kinds):
                return _union(map(self._class, kinds)) or self.use("Entry")
            case types.ListOf(item):
                return f"tuple[{self.of(item)}, ...]"
            case types.MapOf(types.SPAN, value):
                return f"{self.use('Bands')}[{self.of(value)}]"
            case types.MapOf(key, value):
                return f"{self.use('FrozenMap')}[{self.of(key)}, {self.of(value)}]"
            case types.OneOf(options):
                return _union(map(self.of, options))
            case types.Maybe(inner):
                return f"{self.of(inner)} | None"
            case types.Record() if record := self.record_class(type):
                return record
        return self.use("Any", "typing")

    def of_input(self, type: types.Type) -> str:
        """Inputs may also be given as text: a name, `1+5CD`."""
        match type:
            case types.Maybe(inner):
                return f"{self.of_input(inner)} | None"
            case types.OneOf(options):
                return _union(part for each in options for part in self._input_parts(each))
        return _union(self._input_parts(type))

    def _input_parts(self, type: types.Type) -> list[str]:
        if isinstance(type, types.ListOf):
            return [f"{self.use('Sequence', 'collections.abc')}[{self.of_input(type.item)}]"]
        if isinstance(type, types.MapOf):
            mapping = self.use("Mapping", "collections.abc")
            return [f"{mapping}[{self.use('Any', 'typing')}, {self.of_input(type.value)}]"]
        if type == types.DECIMAL:
            return [self.of(type), "int", "str"]
        if isinstance(type, types.Reference) or type in (types.DICE, types.SPAN):
            return [self.of(type), "str"]
        return [self.of(type)]

    def as_value(self, type: types.Type) -> str:
        """A parameter's type as `runtime.types` spells it."""
        module = self.use("types")
        if isinstance(type, types.ListOf):
            return f"{module}.ListOf({self.as_value(type.item)})"
        if isinstance(type, types.Reference):
            return f"{module}.Reference({tuple_literal(map(string_literal, type.kinds))})"
        assert isinstance(type, types.Scalar)
        return f"{module}.{type.name.upper()}"

    def _class(self, kind: str) -> str:
        if kind != self._own_kind:
            self.checked_imports.add((f".{self._naming.modules[kind]}", self._naming.classes[kind]))
        return self._naming.classes[kind]


def _union(parts: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(parts))
