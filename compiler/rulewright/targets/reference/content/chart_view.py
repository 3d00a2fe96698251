"""Charts and tables of odds as templates see them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ....model.charts import Chart, OddsTable


class Bar(NamedTuple):
    label: str
    percent: str
    height: int
    """Out of 100."""


class BarChart(NamedTuple):
    title: str
    axis: str
    note: str
    bars: Sequence[Bar]


class Chance(NamedTuple):
    percent: str
    shade: int
    """From 0 to 5."""


class ChanceTable(NamedTuple):
    title: str
    axis: str
    note: str
    on_screen: bool
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Chance]]]


class EntryOdds(NamedTuple):
    charts: Sequence[BarChart] = ()
    missing: str = ""
    """Why there are none."""


def bar_chart(chart: Chart) -> BarChart:
    # Shares of a whole fill the chart; separate chances keep one scale, to be compared by eye.
    tallest = max(chart.bars.values()) if sum(chart.bars.values()) == 1 else 1
    bars = [Bar(label, percent(p), round(100 * p / tallest)) for label, p in chart.bars.items()]
    return BarChart(chart.title, chart.axis, chart.note, bars)


def chance_table(table: OddsTable) -> ChanceTable:
    rows = [
        (label, [Chance(percent(chance), round(chance * 5)) for chance in chances])
        for label, chances in table.rows.items()
    ]
    return ChanceTable(table.title, table.axis, table.note, table.on_screen, table.columns, rows)


def percent(chance: Fraction) -> str:
    """To the nearest whole percent, but never 0 for what can happen or 100 for what may not."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 0 < chance:
        return "<1"
    return ">99" if rounded == 100 and chance < 1 else str(rounded)
