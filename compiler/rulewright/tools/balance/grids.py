"""Results laid out in rows and columns, for the terminal and for charts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from textwrap import wrap
from typing import NamedTuple

from ...runtime.errors import RuleError
from ...terminal_text import columns, counted, one_line
from .axes import shown
from .measures import Measure
from .rankings import Ranking
from .sweeps import Answer, Sweep, spell_inputs

_MOST_NAMED = 6
_WIDTH = 90


class Column(NamedTuple):
    heading: str
    measure: Measure


class Line(NamedTuple):
    labels: tuple[str, ...]
    values: tuple[Fraction | None, ...]
    remark: str = ""


class OddsGrid(NamedTuple):
    title: str
    subtitle: str
    labels: tuple[str, ...]
    """The headings of the lines' labels."""
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]
    across: str = ""
    """The input whose values head the columns."""
    footnotes: tuple[str, ...] = ()


def sweep_grids(
    sweep: Sweep, answers: Sequence[Answer], measures: Sequence[Measure]
) -> list[OddsGrid]:
    """A grid for each measure, with the last input across it if there are several."""
    down, across = (sweep.axes[:-1], sweep.axes[-1]) if len(sweep.axes) > 1 else (sweep.axes, None)
    width = len(across.values) if across else 1
    cells = list(sweep.cells())
    grids = []
    for measure in measures:
        index = sweep.measures.index(measure)
        numbers = [None if isinstance(each, RuleError) else each[index] for each in answers]
        lines = (
            Line(tuple(map(shown, cells[at][: len(down)])), tuple(numbers[at : at + width]))
            for at in range(0, len(cells), width)
        )
        headings = map(shown, across.values) if across else [measure.name]
        grids.append(
            OddsGrid(
                _capitalised(measure.title),
                f"{sweep.procedure.name} {spell_inputs(sweep.fixed)}".strip(),
                tuple(axis.name for axis in down),
                tuple(Column(heading, measure) for heading in headings),
                tuple(lines),
                across.name if across else "",
            )
        )
    return grids


def side_by_side(grids: Sequence[OddsGrid], keep: int) -> OddsGrid:
    """Joins grids of one column each. After the first few, a constant column is left out."""
    varied = [
        grid for grid in grids[keep:] if len({line.values for line in grid.lines} - {(None,)}) > 1
    ]
    hidden = len(grids[keep:]) - len(varied)
    grids = [*grids[:keep], *varied]
    note = f"{counted(hidden, 'other measure')} did not vary; CSV and JSON have them all."
    lines = (
        Line(same[0].labels, tuple(line.values[0] for line in same))
        for same in zip(*(grid.lines for grid in grids), strict=True)
    )
    headings = tuple(grid.columns[0] for grid in grids)
    title = grids[0].title if len(grids) == 1 else "Means and chances"
    return grids[0]._replace(
        title=title, columns=headings, lines=tuple(lines), footnotes=(note,) if hidden else ()
    )


def ranking_grid(ranking: Ranking) -> OddsGrid:
    standard = ranking.standard
    lines = (
        Line(
            (str(place), shown(row.candidate)),
            (row.mean, *(None if at in row.faults else v for at, v in enumerate(row.values))),
            "homebrew, flagged" if row.flags else "homebrew" * row.is_homebrew,
        )
        for place, row in zip(places(ranking), ranking.ranked, strict=True)
    )
    footnotes = [
        ranking.text,
        *(f"{name}: {spell_inputs(own)}" for name, own in standard.situations.items() if own),
        *left_out(ranking),
    ]
    direction = "" if standard.higher_is_better else " (lower is better)"
    return OddsGrid(
        f"{standard.entry.name}: {standard.measure.title}{direction}",
        f"{standard.procedure.name} {spell_inputs(standard.given)}".strip(),
        ("", standard.compares),
        tuple(Column(name, standard.measure) for name in ("Mean", *standard.situations)),
        tuple(lines),
        footnotes=tuple(line for each in footnotes for line in _wrapped(each)),
    )


def left_out(ranking: Ranking) -> list[str]:
    """What the rules gave no answer for, and why."""
    wholly = [(shown(candidate), fault) for candidate, fault in ranking.unranked.items()]
    partly = [(shown(row.candidate), f) for row in ranking.ranked for f in row.faults.values()]
    return [
        *(f"Not ranked: {gap}" for gap in gaps(wholly)),
        *(f"Scored 0 where it cannot be used: {gap}" for gap in gaps(partly)),
    ]


def places(ranking: Ranking) -> list[int]:
    """Equal means share a place."""
    firsts: dict[Fraction, int] = {}
    return [firsts.setdefault(row.mean, place) for place, row in enumerate(ranking.ranked, 1)]


def gaps(faults: Sequence[tuple[str, RuleError]]) -> list[str]:
    """Why some things have no answer, each reason once."""
    reasons: dict[str, tuple[str, dict[str, None]]] = {}
    for label, fault in faults:
        # "A needs a rating" and "B needs a rating" are one reason.
        reasons.setdefault(fault.message.replace(label, ""), (fault.message, {}))[1][label] = None
    return [f"{_some(list(labels))} ({example})" for example, labels in reasons.values()]


def as_text(grid: OddsGrid) -> Iterator[str]:
    yield one_line(grid.title)
    yield one_line(grid.subtitle)
    yield ""
    labels = list(grid.labels)
    if grid.across:
        labels[-1] += f" \\ {grid.across}"
    rows = [[*labels, *(column.heading for column in grid.columns), ""]]
    rows += [[*line.labels, *spelt(grid, line), line.remark] for line in grid.lines]
    align = "".join("<" if label else ">" for label in labels) + ">" * len(grid.columns)
    yield from columns(rows, align)
    if grid.footnotes:
        yield ""
        yield from grid.footnotes


def spelt(grid: OddsGrid, line: Line) -> list[str]:
    pairs = zip(grid.columns, line.values, strict=True)
    return ["–" if value is None else column.measure.spell(value) for column, value in pairs]


def _wrapped(text: str) -> list[str]:
    return wrap(one_line(text), _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _some(labels: Sequence[str]) -> str:
    more = len(labels) - _MOST_NAMED
    return "; ".join(labels[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
