"""How a plugin arranges its kinds in the reference. Absent kinds and fields are skipped."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..runtime import types
from ..runtime.values import FrozenMap
from .entries import Entry
from .play_layout import PlayLayout
from .ruleset import Ruleset
from .sheets import Sheet


class Derived(NamedTuple):
    """A value that is worked out for readers, and shown like a field.

    With the name of a real field, it takes that field's place.
    """

    label: str
    type: types.Type
    value: Callable[[Ruleset, Entry], Any]
    """Gives a value of that type, or `None` for nothing."""
    stacked: bool = False
    """Put each item of this list on a line of its own."""
    with_rules: bool = False
    """In this list of records, end each row with the text of the entry that starts the row."""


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
    """Fields that an entry leaves out. They still appear where `columns` or a panel names them."""
    shown_as: Mapping[str, Callable[[Mapping[str, Any]], Any]] = FrozenMap()
    """For a field, what to show in its place, given all the entry's fields; `None` for nothing."""
    spelt_out: bool = False
    """Whether entries that list these also give their text, as they do for any rated entry."""
    cards: bool = False
    labels: Mapping[str, str] = FrozenMap()
    """For a field, a label to use in place of its title."""
    derived: Mapping[str, Derived] = FrozenMap()
    """Values by name. The other settings, and panels, can name them as they name fields."""
    expanded: Sequence[str] = ()
    """Lists of references whose entries' own tables are shown in full."""


class Panel(NamedTuple):
    """A table on the GM screen, with a row for each entry of a kind."""

    kind: str
    fields: Sequence[str]
    """Its columns. With `text` among them it is a list instead, which takes less room."""
    apart: bool = False
    """Show each entry by itself, which suits fields that are tables."""


class Layout(NamedTuple):
    """How a plugin arranges the reference.

    A kind that no layout puts in a section gets cards and a panel on the GM screen.
    """

    sections: Mapping[str, Sequence[str]] = FrozenMap()
    """The navigation: a heading, and its kinds."""
    kinds: Mapping[str, KindLayout] = FrozenMap()
    screen: Mapping[str, Sequence[Panel]] = FrozenMap()
    """The GM screen: a page's heading, and its panels."""
    hidden_tags: Sequence[str] = ()
    """Tags that mean nothing to a reader."""
    sheets: Mapping[str, Sheet] = FrozenMap()
    """For a kind, the sheet or card that is printed for each of its entries."""
    play: PlayLayout = PlayLayout()
    """The forms, links and screens of the play app."""
