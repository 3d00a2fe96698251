"""The odds that a plugin adds to the reference."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ..runtime.rulebook import Rulebook
from .entries import Entry
from .ruleset import Ruleset


class Chart(NamedTuple):
    """A small bar chart of chances."""

    title: str
    axis: str
    """What the bars' labels count."""
    bars: Mapping[str, Fraction]
    note: str = ""
    """Everything that it assumes, such as range, ammunition and cover."""


class EntryCharts(NamedTuple):
    """Charts for each entry of a kind. One whose `draw` raises `RuleError` has none."""

    kind: str
    profile: Callable[[Ruleset, Entry], Hashable | None]
    """All of the entry that its charts depend on, or `None` if it has none.

    Entries with equal profiles share their charts. Its `repr` must be the same in every run.
    """
    draw: Callable[[Rulebook, Entry], Iterable[Chart]]
    rules_only: bool = False
    """A promise that `draw` reads no `text`, `ruling` or `source`, and no other charted entry
    unless a rule names it. Most edits then keep the charts. Otherwise any edit draws them again.
    """


class OddsTable(NamedTuple):
    """Chances by row and column."""

    title: str
    axis: str
    """What the rows' labels count."""
    columns: Sequence[str]
    rows: Mapping[str, Sequence[Fraction]]
    note: str = ""
    on_screen: bool = False
    """Whether the GM screen shows it too."""


class OddsTables(NamedTuple):
    """Tables for the reference's page of odds."""

    draw: Callable[[Rulebook], Iterable[OddsTable]]
    rules_only: bool = False
    """The same promise as for `EntryCharts`."""


Charts: TypeAlias = EntryCharts | OddsTables
