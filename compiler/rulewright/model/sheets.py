"""How a plugin describes a sheet or a card that is printed for one entry."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from .entries import Entry
from .ruleset import Ruleset
from .values import Key


@dataclass(frozen=True)
class Boxes:
    """A cell of empty boxes, to tick in play."""

    count: int


@dataclass(frozen=True)
class FieldOf:
    """A cell that shows a field of any entry, or a derived value, as the reference does."""

    entry: Key
    name: str


Rows: TypeAlias = Callable[[Ruleset, Entry], Iterable[Sequence[Any]]]
"""A cell is a `Boxes`, a `FieldOf`, a `Label`, a field's value, a tuple of these, or `None`."""


class SheetPart(NamedTuple):
    """One titled part of a sheet. It is left out if it has no rows, unless it is for notes."""

    title: str
    shape: Literal["figures", "line", "table", "rules", "notes"]
    """For boxed `figures` and a running `line`, each row is a label and a value, or one `FieldOf`.
    For `rules`, each cell is a `Ref` whose text is spelt out, or a `Ref` and a note. The cells
    of one row are put in alphabetical order."""
    rows: Rows | Sequence[str] = ()
    """Or the names of fields of the entry itself."""
    headings: Sequence[str] = ()
    """A table's. An empty one takes the label of its `FieldOf`s. Empty columns are left out."""
    column: Literal["whole", "left", "right"] = "whole"
    """Parts for the narrow `left` and the wide `right` that follow each other go side by side."""


class Sheet(NamedTuple):
    title: str
    """Of all the kind's sheets together, such as "Character sheets"."""
    size: Literal["page", "card"]
    """A card is half as wide as a page, and as tall as it needs to be."""
    parts: Sequence[SheetPart]
    subtitle: Sequence[str] = ()
    """Fields shown beside the name."""
    shared: SheetPart | None = None
    """What is the same for every entry. It is printed once, on a page or card after the others."""
