"""Events and procedures that packs declare."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from ..frozen import Frozen
from ..runtime import types
from ..runtime.events import Event, Fact
from ..runtime.inputs import Input
from ..runtime.procedures import Output, Procedure
from ..runtime.stand_in import StandIn
from ..runtime.values import FrozenMap, Span
from ..source import Place
from .entries import Entry
from .values import Key, Prose, Value


class Slot(NamedTuple):
    """An input or output of a procedure, or a fact of an event."""

    name: str
    type: types.Type
    description: str
    place: Place
    span: Span | None = None
    """The values that a whole number may have, if its type was written as a span."""
    optional: bool = False
    """Whether an input or output has a default."""
    default: "Value | None" = None
    changeable: bool = False

    @property
    def written_type(self) -> str:
        """`int`, `[knack]`, `0..6`."""
        if self.span:
            return "..".join(
                "" if end is None else str(end) for end in (self.span.min, self.span.max)
            )
        item = self.type.item if isinstance(self.type, types.ListOf) else self.type
        assert isinstance(item, types.Scalar | types.Reference)
        word = item.name if isinstance(item, types.Scalar) else item.kinds[0]
        return word if item is self.type else f"[{word}]"


class StageCode(NamedTuple):
    """One Python function of a procedure. Its first parameter, `play`, is not listed."""

    name: str
    parameters: tuple[types.Member, ...]
    lines: tuple[str, ...]


class PlayCode(NamedTuple):
    """A procedure's `play` as Python, and what the checker learnt about it."""

    stages: tuple[StageCode, ...] = ()
    """The first takes the inputs."""
    imports: frozenset[tuple[str, str]] = frozenset()
    uses: frozenset[Key] = frozenset()
    """Every entry that it names."""
    fields_read: frozenset[tuple[str, str]] = frozenset()
    """As (kind, field)."""
    calls: Mapping[str, Place] = FrozenMap()
    """The procedures that it plays, each with the first place where it does."""
    fires: tuple[str, ...] = ()
    heard_by: frozenset[tuple[str, str, str]] = frozenset()
    """Each event that it fires, with each role and kind that may be borne by then."""
    unread: tuple[str, ...] = ()
    """The inputs that it never reads."""
    again: Place | None = None
    """Its first `again`."""
    divisions: tuple[Place, ...] = ()
    """Those whose divisor may be zero."""


class Definition(Frozen, kw_only=True):
    """What a declared event and a declared procedure both have."""

    id: str
    name: str
    pack: str
    place: Place
    """Its id, where it is defined."""
    text: Prose | None = None

    @cached_property
    def as_entry(self) -> Entry:
        """A stand-in that owns the text, for code that fills in or checks an entry's prose."""
        key, fields = Key(self.pack, "", self.id), {"text": self.text} if self.text else {}
        return Entry(key, self.name, (), fields, (), "automated", None, self.place, ())


class DeclaredEvent(Definition, kw_only=True):
    """From `define event`."""

    roles: tuple[str, ...]
    facts: tuple[Slot, ...]

    def as_event(self, description: str) -> Event:
        facts = (Fact(f.name, f.type, f.description, f.changeable) for f in self.facts)
        return Event(self.id, description, self.roles, tuple(facts), grants=True)


class DeclaredProcedure(Definition, kw_only=True):
    """From `define procedure`."""

    inputs: tuple[Slot, ...]
    outputs: tuple[Slot, ...]
    play: str = ""
    """From `play` to its `}`, in the canonical layout."""
    code: PlayCode = PlayCode()

    def as_procedure(
        self, description: str = "", spell: Callable[["Value"], str] = str
    ) -> Procedure:
        """Its inputs and outputs. Playing it plays the procedure in the generated package."""

        def default(slot: Slot) -> object:
            """A default that only the generated package can hold is given as text."""
            if isinstance(slot.default, int) or slot.default == () or not slot.optional:
                return slot.default
            return "…" if slot.default is None else spell(slot.default)

        inputs = (
            Input(
                s.name,
                s.type,
                s.description,
                default(s),
                *((s.span.min, s.span.max) if s.span else ()),
            )
            for s in self.inputs
        )
        outputs = (Output(s.name, s.type, s.description, default(s)) for s in self.outputs)
        return StandIn.named(self.id, description, tuple(inputs), tuple(outputs))

    @property
    def statements(self) -> str:
        """What stands between the braces of `play`."""
        first, *inside = self.play.split("\n")
        comment = first.removeprefix("play {").strip() if inside else ""
        return "\n".join([*filter(None, [comment]), *(line[2:] for line in inside[:-1])])
