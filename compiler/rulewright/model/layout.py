"""How a plugin arranges its kinds in the reference. Absent kinds and fields are skipped."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..runtime.values import FrozenMap


class KindLayout(NamedTuple):
    """How entries of one kind are shown, where their types do not say enough."""

    columns: Sequence[str] | None = None
    """The fields in the kind's table; by default its first few short ones."""
    order: Sequence[str] = ()
    """The fields by which entries are listed, before their names."""
    subtitle: Sequence[str] = ()
    """Fields shown without a label, beside the name."""
    scores: Mapping[str, Sequence[str]] = FrozenMap()
    """Rows of boxed figures, as in a stat block: a heading, and its fields."""
    tables: Sequence[str] = ()
    """Lists of references that are shown as rows of their kind's table."""
    hidden: Sequence[str] = ()
    """Fields that mean nothing to a reader."""
    shown_as: Mapping[str, Callable[[Mapping[str, Any]], Any]] = FrozenMap()
    """For a field, what to show in its place, given all the entry's fields; `None` for nothing."""
    spelt_out: bool = False
    """Whether entries that list these also give their text, as they do for any rated entry."""
    cards: bool = False


class Panel(NamedTuple):
    """A table on the GM screen, with a row for each entry of a kind."""

    kind: str
    fields: Sequence[str]
    """Its columns. With `text` among them it is a list instead, which takes less room."""
    apart: bool = False
    """Show each entry by itself, which suits fields that are tables."""


class Layout(NamedTuple):
    """A kind that no layout puts in a section gets cards and a panel on the GM screen."""

    sections: Mapping[str, Sequence[str]] = FrozenMap()
    """The navigation: a heading, and its kinds."""
    kinds: Mapping[str, KindLayout] = FrozenMap()
    screen: Mapping[str, Sequence[Panel]] = FrozenMap()
    """The GM screen: a page's heading, and its panels."""
