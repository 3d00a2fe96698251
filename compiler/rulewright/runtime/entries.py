"""The base class of every entry in a generated package, and the records of its effects."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    dataclass_transform,
)

from .errors import InputError
from .types import Member

Automation: TypeAlias = Literal["automated", "partly automated", "table-ruled"]
T = TypeVar("T")
E = TypeVar("E", bound="Entry")

ANY_KIND = "*"


class Brings(NamedTuple):
    """Every entry that an effect might hand to one verb or request, as its subject or a clause."""

    verb: str
    """`grant`, `suppress`, or the name of one of the system's verbs or requests."""
    entries: tuple[Entry, ...] = ()
    """Those that the effect names. Their arguments may be left out."""
    arguments: tuple[int, ...] = ()
    """The positions of those arguments of the effect's own entry that it passes on."""
    kinds: tuple[str, ...] = ()
    """Where the entry is found only during play, its possible kinds, or `ANY_KIND`."""
    words: tuple[str, ...] = ()
    """The fixed words that it might hand over, such as `heat` in `pay 1 as heat`."""


class Handler(NamedTuple):
    """One `on` block. `run` takes its entry's arguments, then the value of each of `reads`."""

    event: str
    role: str
    run: Callable[..., Generator[Any, Any, None]]
    reads: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    requests: tuple[str, ...] = ()
    settles: bool = False
    """Whether it grants or suppresses."""
    brings: tuple[Brings, ...] | None = None
    """None in a package from release 1.0, whose effects may therefore bring in anything."""
    looks_for: tuple[Entry | str, ...] | None = None
    """If it reads `ROLE.rules` only to find some named entries or tags, those entries and tags."""
    rows: tuple[tuple[str, Entry], ...] = ()
    """Those of `reads` that are tables of which it reads only named rows, with each such row."""


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def entry_class(cls: type[T]) -> type[T]:
    """Makes a kind's class a frozen dataclass. All share one `__init__`, to import quickly."""
    made = dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)(cls)
    setattr(made, "__init__", _fill)  # noqa: B010
    return made


def _fill(self: Any, /, **fields: object) -> None:
    if unknown := fields.keys() - self.__dataclass_fields__.keys():
        raise TypeError(f"{type(self).__name__} has no field {min(unknown)!r}")
    vars(self).update(fields, _origin=object())


@entry_class
class Entry:
    """One rule or thing. Call it to give it arguments: `VICIOUS(2)`."""

    kind: ClassVar[str] = ""

    id: str
    pack: str
    name: str
    aliases: tuple[str, ...] = ()
    formerly: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    text: str = ""
    source: str = ""
    ruling: str = ""
    at_table: str = ""
    automation: Automation = "automated"
    parameters: tuple[Member, ...] = ()
    args: tuple[Any, ...] = ()
    handlers: tuple[Handler, ...] = ()
    qualified: bool = False
    """Whether another pack's entry holds the bare id."""

    # Shared only by one entry's rated copies, so that a patched or `replace`d entry with the
    # same id is never mistaken for it by a cache.
    _origin: object = field(init=False)

    @property
    def label(self) -> str:
        """The id as odds and saved files give it: `pack::id` if the bare id is another's."""
        return f"{self.pack.replace('-', '_')}::{self.id}" if self.qualified else self.id

    def __call__(self, *args: object) -> Self:
        if len(args) != len(self.parameters):
            raise InputError(f"{self.name} takes {len(self.parameters)} arguments, not {len(args)}")
        return with_arguments(self, tuple(tuple(a) if isinstance(a, list) else a for a in args))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Entry) and same_entry(self, other) and self.args == other.args
        )

    def __hash__(self) -> int:
        return hash((self.id, self.args) if self.args else self.id)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """By reference, so that it is the same entry again in another process."""
        home = (self.__class__.__module__, self.label, self.args)
        if not same_entry(_restored(*home), self):
            raise TypeError(f"cannot pickle {self}: it is not its package's own entry")
        return _restored, home

    def __str__(self) -> str:
        spelt = spell_reference(self.name, self.args)
        return f"{spelt} [{self.pack}]" if self.qualified else spelt

    def __repr__(self) -> str:
        return f"<{self.kind} {self}>"


class _Forward(Entry):
    """Turns into the entry that it stands for as soon as more than its id is read."""

    def __getattribute__(self, name: str) -> Any:
        own = object.__getattribute__(self, "__dict__")
        if name in ("id", "args"):
            return own[name]
        module, constant = own["_home"]
        entry = getattr(import_module(module), constant)
        object.__setattr__(self, "__class__", entry.__class__)
        own.update(vars(entry), args=own["args"])
        return getattr(self, name)


def _restored(module: str, label: str, args: tuple[object, ...]) -> Entry:
    entry: Entry = import_module(module).get(label)
    return with_arguments(entry, args) if args else entry


def same_entry(left: Entry, right: Entry) -> bool:
    """Whether both are one entry, whatever their arguments."""
    return left.id == right.id and left._origin is right._origin


def with_arguments(entry: E, args: tuple[object, ...]) -> E:
    copy = object.__new__(entry.__class__)
    vars(copy).update(vars(entry), args=args)
    return copy


def forward(package: str | None, path: str, id: str, *args: object) -> Any:
    """The entry at `module.CONSTANT`, loaded on first use, so that references can form circles."""
    module, _, constant = path.partition(".")
    entry = object.__new__(_Forward)
    home = (f"{package}.{module}", constant)
    object.__getattribute__(entry, "__dict__").update(id=id, args=args, _home=home)
    return entry


def spell_reference(name: str, args: tuple[object, ...]) -> str:
    """`Vicious 2`, `Blast (Close)`."""
    if not args:
        return name
    if len(args) == 1 and type(args[0]) is int:
        return f"{name} {args[0]}"
    return f"{name} ({', '.join(spell(arg, nested=len(args) > 1) for arg in args)})"


def spell(value: object, *, nested: bool = False) -> str:
    """A value as a rulebook would print it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if type(value) in (tuple, list) and isinstance(value, tuple | list):
        items = ", ".join(spell(item, nested=True) for item in value)
        return f"[{items}]" if nested else items
    if isinstance(value, Mapping):
        rows = (f"{spell(key)}: {spell(row)}" for key, row in value.items())
        return f"{{{'; '.join(rows)}}}"
    return "none" if value is None else str(value)
