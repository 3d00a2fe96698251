"""An entry, once patched, extended and checked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..runtime.entries import Automation
from ..runtime.types import Member
from ..source import Place, Source
from ..syntax import tree
from .kinds import NOT_INHERITED
from .values import Key, Prose, Value, keys_in


class Brings(NamedTuple):
    """`runtime.Brings`, with keys in place of entries."""

    verb: str
    entries: tuple[Key, ...]
    arguments: tuple[int, ...]
    kinds: tuple[str, ...]
    words: tuple[str, ...]


class Code(NamedTuple):
    """An effect as Python, and what the checker learnt about it."""

    parameters: tuple[Member, ...]
    """The function's parameters: the entry's, then one for each of `reads`."""
    lines: tuple[str, ...]
    """Entries stand in them as `code.python.text.entry_token`s, for `link` to replace."""
    imports: frozenset[tuple[str, str]]
    """(module, name) for each name that the lines use, the package's own modules aside."""
    reads: tuple[str, ...]
    changes: tuple[str, ...]
    verbs: tuple[str, ...]
    requests: tuple[str, ...]
    grants: frozenset[Key]
    """The entries that it names in `grant` and `suppress`."""
    settles: bool
    """Whether it grants or suppresses."""
    uses: frozenset[Key]
    """Every entry that it names."""
    parameters_used: frozenset[str]
    ratings_read: frozenset[Key]
    brings: tuple[Brings, ...]
    """`runtime.Handler` describes this field and the next two."""
    looks_for: tuple[Key | str, ...] | None
    rows: tuple[tuple[str, Key], ...]


class Effect(NamedTuple):
    event: str
    role: str
    label: str
    """As written, or the event's name."""
    text: str
    pack: str
    place: Place
    code: Code
    divisions: tuple[Place, ...] = ()
    """Those whose divisor may be zero."""


class Contribution(NamedTuple):
    """A declaration that shaped an entry: its own, an ancestor's, or a patch of either."""

    pack: str
    entry: Key
    source: Source
    declaration: tree.Definition | tree.Patch


class Origin(NamedTuple):
    """One step in the history of a field."""

    verb: Literal["defined", "patched"]
    operator: tree.Operator
    pack: str
    entry: Key
    """Another entry's key if the value is inherited."""
    place: Place
    """The value as written."""


class Earlier(NamedTuple):
    """The value that a field had before a pack patched it."""

    pack: str
    field: str
    value: "Value | None"
    """None if it had no value or only its default, or if a formula gave it."""
    is_formula: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """One rule or thing, such as a weapon."""

    key: Key
    name: str
    parameters: tuple[Member, ...]
    fields: Mapping[str, Value]
    """Own and common fields that have a value, defaults and formulas' results included.

    They are in the order of `Kind.all_fields`; `name` and `abstract` are not among them.
    """
    effects: tuple[Effect, ...]
    automation: Automation
    parent: Key | None
    """It may be abstract, and so absent from the ruleset."""
    place: Place
    """Its id in its definition."""
    contributions: tuple[Contribution, ...]
    """In the order in which they apply."""
    earlier: tuple[Earlier, ...] = ()
    """In the order of the patches."""

    @property
    def pack(self) -> str:
        return self.key.pack

    @property
    def kind(self) -> str:
        return self.key.kind

    @property
    def id(self) -> str:
        return self.key.id

    @property
    def aliases(self) -> tuple[str, ...]:
        return self.words("aliases")

    @property
    def patched_by(self) -> tuple[str, ...]:
        """The packs whose patches changed it, directly or through an ancestor."""
        patches = (c for c in self.contributions if isinstance(c.declaration, tree.Patch))
        return tuple(dict.fromkeys(patch.pack for patch in patches))

    def words(self, field: str) -> tuple[str, ...]:
        """A list of text, such as `tags` or `formerly`."""
        value = self.fields.get(field)
        return tuple(map(str, value)) if isinstance(value, tuple) else ()

    def prose(self, field: str = "text") -> Prose | None:
        value = self.fields.get(field)
        return value if isinstance(value, Prose) else None

    def uses(self) -> Iterator[Key]:
        """Every entry that its fields, prose and effects name, perhaps more than once."""
        yield from keys_in(tuple(self.fields.values()))
        for effect in self.effects:
            yield from sorted(effect.code.uses)

    def history(self, field: str) -> tuple[Origin, ...]:
        """Every line that set or changed a field, oldest first. Empty for a default."""
        return tuple(
            Origin(
                "patched" if isinstance(by.declaration, tree.Patch) else "defined",
                line.operator,
                by.pack,
                by.entry,
                Place(by.source, line.value.start, line.value.end),
            )
            for by, line in lines_of(self.key, self.contributions, field)
        )

    def place_of(self, field: str) -> Place:
        """Where a field last got its value; the entry's id if it never did."""
        history = self.history(field)
        return history[-1].place if history else self.place


def lines_of(
    key: Key, contributions: tuple[Contribution, ...], field: str
) -> Iterator[tuple[Contribution, tree.Field]]:
    for by in contributions:
        if by.entry == key or field not in NOT_INHERITED:
            for line in by.declaration.body.fields:
                if str(line.key[0]).partition(".")[0] == field:
                    yield by, line
