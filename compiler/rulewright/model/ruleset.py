"""A pack and all that it requires, compiled."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..runtime.entries import spell, spell_reference
from ..runtime.errors import RuleError
from ..runtime.values import FrozenMap
from ..source import Place
from .entries import Entry
from .kinds import Kind
from .packs import Pack
from .procedures import DeclaredEvent, DeclaredProcedure, Definition
from .quoting import Filled, FilledLink, Parameter, Quoted, filled
from .system import System
from .values import Key, Link, Placeholder, Prose, Ref, Value


class Expectation(NamedTuple):
    output: str
    value: "Value | None"
    place: Place


class RuleTest(NamedTuple):
    """A `test` block."""

    name: str
    procedure: str
    given: Mapping[str, Value]
    dice: Mapping[str, tuple[int, ...]]
    """Face positions by die id."""
    expect: tuple[Expectation, ...]
    place: Place
    refused: bool = False
    """Whether it expects the question to be refused."""


class Removed(NamedTuple):
    key: Key
    name: str
    by: str


@dataclass(frozen=True, eq=False)
class Ruleset:
    """The entries of a pack and of all that it requires."""

    packs: tuple[Pack, ...]
    """Each after those that it requires; the pack being built is last."""
    system: System
    kinds: Mapping[str, Kind]
    """By name, in alphabetical order."""
    entries: Mapping[Key, Entry]
    """Ordered by kind, id and pack."""
    qualified: frozenset[Key] = frozenset()
    """Entries whose bare id belongs to another pack's entry, or to neither."""
    removed: tuple[Removed, ...] = ()
    tests: tuple[RuleTest, ...] = ()
    """Those of the pack being built."""
    events: Mapping[str, DeclaredEvent] = FrozenMap()
    procedures: Mapping[str, DeclaredProcedure] = FrozenMap()
    """Those that packs declare, by name. `system` has them too, after its own."""

    @property
    def pack(self) -> Pack:
        return self.packs[-1]

    def __getitem__(self, key: Key | Ref) -> Entry:
        return self.entries[key.key if isinstance(key, Ref) else key]

    def with_declarations_in_system(self) -> "Ruleset":
        if not self.events and not self.procedures:
            return self
        events = (each.as_event(self.summary(each)) for each in self.events.values())
        procedures = {
            name: each.as_procedure(self.summary(each), self.spell)
            for name, each in self.procedures.items()
        }
        system = replace(
            self.system,
            events=(*self.system.events, *events),
            procedures={**self.system.procedures, **procedures},
        )
        return replace(self, system=system)

    def summary(self, definition: Definition) -> str:
        """The first paragraph of an event's or procedure's text, on one line."""
        text = self.plain_text(definition.text, definition.as_entry) if definition.text else ""
        return " ".join(text.partition("\n\n")[0].split())

    def places_of_error(self, problem: RuleError) -> list[Place]:
        """The divisions that may have caused an error, or else its rule's effects on its event."""
        rule, dividing = problem.rule, problem._divided_in
        for procedure in self.procedures.values() if rule is None else ():
            if any(stage.name in dividing for stage in procedure.code.stages):
                return list(procedure.code.divisions)
        entry = rule and self.entries.get(Key(rule.pack, rule.kind, rule.id))
        if not entry:
            return []
        effects = [each for each in entry.effects if each.event == problem.event]
        divisions = [place for each in effects for place in each.divisions] if dividing else []
        return divisions or [each.place for each in effects] or [entry.place]

    def of_kind(self, kind: str) -> tuple[Entry, ...]:
        return self._by_kind.get(kind, ())

    def label(self, key: Key) -> str:
        """The id, as `pack::id` if it is qualified."""
        return key.qualified_id if key in self.qualified else key.id

    def spell(self, value: Value) -> str:
        """A value as a rulebook would print it: `Armour Piercing 2, Blast (Close)`."""
        return spell(self._printable(value))

    def plain_text(self, prose: Prose, entry: Entry, args: tuple[Value, ...] = ()) -> str:
        """Markdown with links as names, and placeholders and quoted values filled."""
        return "".join(
            self._words(part, entry, args) for part in filled(self.entries, prose, entry)
        )

    def spell_quoted(self, quoted: Quoted) -> str:
        """A quoted value as it reads within a sentence."""
        value = quoted.value
        if quoted.signed:
            return f"{value:+}"
        if isinstance(value, FrozenMap):
            return "; ".join(f"{self.spell(key)}: {self.spell(row)}" for key, row in value.items())
        return str(value).replace("_", " ") if quoted.is_choice else self.spell(value)

    def fill(self, placeholder: Placeholder, entry: Entry, args: tuple[Value, ...] = ()) -> str:
        """A placeholder's text. A parameter without an argument is its own name: `X`."""
        for index, parameter in enumerate(entry.parameters):
            if parameter.name == placeholder.name:
                return self.spell(args[index]) if args else parameter_label(parameter.name)
        if placeholder.name == "name":
            return entry.name
        return self.spell(entry.fields.get(placeholder.name, ""))

    def _words(self, part: Filled, entry: Entry, args: tuple[Value, ...]) -> str:
        match part:
            case Placeholder():
                return self.fill(part, entry, args)
            case Link():
                return part.words or self.spell(part.ref)
            case FilledLink():
                return "".join(self._words(each, entry, args) for each in part.parts)
            case Quoted():
                return self.spell_quoted(part)
            case Parameter():
                return parameter_label(part.name)
        return part

    def _printable(self, value: Value) -> object:
        if isinstance(value, Ref):
            entry = self.entries.get(value.key)
            args = tuple(map(self._printable, value.args))
            return spell_reference(entry.name if entry else value.key.id, args)
        if isinstance(value, tuple):
            return tuple(map(self._printable, value))
        if isinstance(value, FrozenMap):
            return (
                f"{{ {'; '.join(f'{self.spell(k)}: {self.spell(v)}' for k, v in value.items())} }}"
            )
        return value.written if isinstance(value, Prose) else value

    @cached_property
    def _by_kind(self) -> dict[str, tuple[Entry, ...]]:
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            groups.setdefault(entry.key.kind, []).append(entry)
        return {kind: tuple(entries) for kind, entries in groups.items()}


def parameter_label(name: str) -> str:
    return name.upper() if len(name) == 1 else name.replace("_", " ")
