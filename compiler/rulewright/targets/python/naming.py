"""What each kind and entry is called in Python."""

import builtins
import keyword

from ... import runtime
from ...model.ruleset import Ruleset
from ...model.values import Key
from ...runtime import expressions, types

# Whatever a generated module may import or define for itself.
_RESERVED = frozenset(
    {*keyword.kwlist, *runtime.__all__, *expressions.__all__, *dir(builtins)}
    | {"ALL", "RULES", "TYPE_CHECKING", "Any", "ClassVar", "Literal", "Member", "Sequence"}
    | {"annotations", "ceil", "dataclass", "floor", "get", "procedures", "runtime", "self", "steps"}
    | {"Decimal", "Fraction", "Mapping", "Protocol", "dotted", "it", "lazy_names"}
)
WINDOWS_DEVICES = frozenset(
    {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
)
"""Windows cannot hold a file with one of these names, whatever its suffix."""


class Namer:
    """Gives out names that are not yet taken, adding `_` until one is free."""

    def __init__(self, taken: frozenset[str] | set[str] = _RESERVED) -> None:
        self.taken = set(taken)

    def claim(self, name: str) -> str:
        while name in self.taken:
            name += "_"
        self.taken.add(name)
        return name


class Naming:
    def __init__(self, ruleset: Ruleset) -> None:
        namer = Namer({*_RESERVED, *ruleset.system.python_modules} - {"Die"})
        kinds = sorted(ruleset.kinds.values(), key=lambda kind: (kind.pack is not None, kind.name))
        self.modules = {
            kind.name: namer.claim(kind.plural + "_" * (kind.plural in WINDOWS_DEVICES))
            for kind in kinds
        }
        self.module_aliases = {
            kind.plural: self.modules[kind.name] for kind in kinds if kind.plural in WINDOWS_DEVICES
        }
        """Names that a program may import, though no file can have them."""
        self.classes = {kind.name: namer.claim(kind.class_name) for kind in kinds}
        self.reserved = frozenset(namer.taken)
        self.order = {kind: place for place, kind in enumerate(_import_order(ruleset))}
        """A module imports only earlier ones at its top, so imports have no cycles."""
        self._ruleset = ruleset
        self._constants: dict[str, dict[Key, str]] = {}

    def constants(self, kind: str) -> dict[Key, str]:
        if kind not in self._constants:
            namer, qualified = Namer(self.reserved), self._ruleset.qualified
            keys = sorted((e.key for e in self._ruleset.of_kind(kind)), key=qualified.__contains__)
            self._constants[kind] = {
                key: namer.claim(qualified_constant(key) if key in qualified else key.id.upper())
                for key in keys
            }
        return self._constants[kind]


def qualified_constant(key: Key) -> str:
    return f"{key.pack.replace('-', '_')}__{key.id}".upper()


def _import_order(ruleset: Ruleset) -> list[str]:
    """Each kind after those that its fields refer to, as far as circles allow."""
    order: list[str] = []
    seen: set[str] = set()
    stack = [(kind, False) for kind in sorted(ruleset.kinds, key=lambda k: (k != "die", k))][::-1]
    while stack:
        kind, finished = stack.pop()
        if finished:
            order.append(kind)
        elif kind not in seen:
            seen.add(kind)
            fields = ruleset.kinds[kind].fields.values()
            parts = (part for field in fields for part in types.parts(field.type))
            needed = {k for part in parts if isinstance(part, types.Reference) for k in part.kinds}
            stack += [(kind, True), *((each, False) for each in sorted(needed, reverse=True))]
    return order
