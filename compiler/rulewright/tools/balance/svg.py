"""Grids as one SVG picture: bars for one column, curves for a few lines, else a shaded table."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

from ...terminal_text import one_line, width
from .grids import Line, OddsGrid, spelt

_MARGIN, _ROW, _LETTER = 20, 22, 7.4
_BAR, _PLOT_WIDTH, _PLOT_HEIGHT = 380, 520, 300
_INK, _QUIET, _RULE, _BLUE, _ORANGE = "#1a1a1a", "#595959", "#dddddd", "#0072b2", "#b84a00"
# Okabe and Ito's colours, darkened where needed to be read as text on white.
_CURVES = (_BLUE, _ORANGE, "#007a59", "#a8508a", _INK, "#8a6d00", "#3d8fb8", "#6b6b6b")


class _Drawing(NamedTuple):
    shapes: list[str]
    width: float
    height: float


def as_svg(grids: Sequence[OddsGrid]) -> str:
    groups, widest, top = [], 0.0, float(_MARGIN)
    for drawing in map(_titled, grids):
        groups += [f'<g transform="translate({_MARGIN} {top:g})">', *drawing.shapes, "</g>"]
        widest, top = max(widest, drawing.width), top + drawing.height + _MARGIN
    size = f'width="{widest + 2 * _MARGIN:.0f}" height="{top:.0f}"'
    box = f'viewBox="0 0 {widest + 2 * _MARGIN:.0f} {top:.0f}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {box} role="img"'
        ' font-family="system-ui, sans-serif" font-size="13">',
        f"<title>{_escaped('; '.join(grid.title for grid in grids))}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        *groups,
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _titled(grid: OddsGrid) -> _Drawing:
    is_numbered = all(re.fullmatch(r"-?\d+", column.heading) for column in grid.columns)
    if len(grid.columns) == 1:
        body = _bars(grid)
    elif grid.across and is_numbered and len(grid.lines) <= len(_CURVES):
        body = _curves(grid)
    else:
        body = _shaded_table(grid)
    below = 2.2 * _ROW + body.height + _ROW
    shapes = [
        _text(0, 14, grid.title, extra=' font-size="17" font-weight="bold"'),
        _text(0, 34, grid.subtitle, _QUIET),
        f'<g transform="translate(0 {2.2 * _ROW:g})">',
        *body.shapes,
        "</g>",
        *(_text(0, below + 18 * at, note, _QUIET) for at, note in enumerate(grid.footnotes)),
    ]
    widest = max(body.width, 1.4 * _width([grid.title]), _width([grid.subtitle, *grid.footnotes]))
    return _Drawing(shapes, widest, below + 18 * (len(grid.footnotes) - 1))


def _bars(grid: OddsGrid) -> _Drawing:
    left = _width([_label(line) for line in grid.lines] + list(grid.labels)) + 10
    low, high = _extent(grid)
    scale = _BAR / (high - low)
    shapes = [_text(left - 10, 15, ", ".join(grid.labels), _QUIET, "end")]
    for row, line in enumerate(grid.lines, 1):
        value, y = float(line.values[0] or 0), row * _ROW
        start, end = (left + (number - low) * scale for number in sorted((0, value)))
        shapes += [
            _text(left - 10, y + 15, _label(line), anchor="end"),
            _box(start, y + 3, end - start, _ROW - 6, _BLUE),
            _text(end + 6, y + 15, spelt(grid, line)[0]),
        ]
    return _Drawing(shapes, left + _BAR + 60, (len(grid.lines) + 1) * _ROW)


def _shaded_table(grid: OddsGrid) -> _Drawing:
    left = _width([_label(line) for line in grid.lines] + [", ".join(grid.labels)]) + 10
    widths = [max(_width([column.heading]) + 10, 58) for column in grid.columns]
    edges = [left + sum(widths[:index]) for index in range(len(widths) + 1)]
    low, high = _extent(grid)
    top = _ROW * bool(grid.across)
    shapes = [
        _text((left + edges[-1]) / 2, 15, grid.across, _QUIET, "middle"),
        _text(0, top + 15, ", ".join(filter(None, grid.labels)), _QUIET),
    ]
    for column, x, size in zip(grid.columns, edges, widths, strict=False):
        shapes.append(_text(x + size / 2, top + 15, column.heading, _QUIET, "middle"))
    for row, line in enumerate(grid.lines, 1):
        y, colour = top + row * _ROW, _ORANGE if line.remark else _INK
        shapes += [
            _text(0, y + 15, _label(line), colour),
            _text(edges[-1] + 8, y + 15, line.remark, colour),
        ]
        for value, text, x, size in zip(
            line.values, spelt(grid, line), edges, widths, strict=False
        ):
            # The darkest shade leaves black figures legible.
            shade = 0 if value is None else 0.62 * (float(value) - low) / (high - low)
            shapes.append(_box(x, y, size - 1, _ROW - 1, _BLUE, f' fill-opacity="{shade:.3f}"'))
            shapes.append(_text(x + size / 2, y + 15, text, anchor="middle"))
    remarks = _width([line.remark for line in grid.lines])
    return _Drawing(shapes, edges[-1] + remarks + 8, top + (len(grid.lines) + 1) * _ROW)


def _curves(grid: OddsGrid) -> _Drawing:
    left, bottom = 52, _PLOT_HEIGHT + 10
    numbers = [int(column.heading) for column in grid.columns]
    xs = [left + _PLOT_WIDTH * (n - min(numbers)) / (max(numbers) - min(numbers)) for n in numbers]
    ticks = _ticks(*_extent(grid))

    def y_of(value: Fraction) -> float:
        return bottom - _PLOT_HEIGHT * float((value - ticks[0]) / (ticks[-1] - ticks[0]))

    shapes = [_text(left + _PLOT_WIDTH / 2, bottom + 38, grid.across, _QUIET, "middle")]
    for tick in ticks:
        label = grid.columns[0].measure.spell(tick)
        shapes.append(_box(left, y_of(tick), _PLOT_WIDTH, 1, _RULE))
        shapes.append(_text(left - 8, y_of(tick) + 4, label, _QUIET, "end"))
    for x, number in sorted(zip(xs, numbers, strict=True))[:: math.ceil(len(xs) / 16)]:
        shapes.append(_text(x, bottom + 18, str(number), _QUIET, "middle"))
    legend = left + _PLOT_WIDTH + 24
    shapes.append(_text(legend, 14, ", ".join(grid.labels), _QUIET))
    for row, (line, colour) in enumerate(zip(grid.lines, _CURVES, strict=False), 1):
        points = sorted((x, y_of(v)) for x, v in zip(xs, line.values, strict=True) if v is not None)
        shapes += _curve(points, colour)
        shapes += _curve([(legend + dx, row * _ROW + 10) for dx in (3, 19)], colour)
        shapes.append(_text(legend + 28, row * _ROW + 14, _label(line)))
    names = _width([*map(_label, grid.lines), ", ".join(grid.labels)])
    return _Drawing(shapes, legend + 28 + names, bottom + 44)


def _curve(points: Sequence[tuple[float, float]], colour: str) -> Iterator[str]:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
    for x, y in points:
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>'


def _extent(grid: OddsGrid) -> tuple[float, float]:
    values = [0.0, *(float(value or 0) for line in grid.lines for value in line.values)]
    return min(values), max(values) if any(values) else 1.0


def _ticks(low: float, high: float) -> list[Fraction]:
    """Round numbers that cover the extent."""
    power = Fraction(10) ** max(math.floor(math.log10((high - low) / 5)), -2)
    step = next(power * each for each in (1, 2, 5, 10) if power * each * 5 >= (high - low) * 0.999)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _label(line: Line) -> str:
    return " · ".join(line.labels)


def _width(texts: Sequence[str]) -> float:
    return _LETTER * max(map(width, texts), default=0)


def _text(
    x: float, y: float, text: str, colour: str = _INK, anchor: str = "start", extra: str = ""
) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}"{extra}>{_escaped(text)}</text>' if text else ""


def _box(x: float, y: float, wide: float, tall: float, colour: str, extra: str = "") -> str:
    size = f'width="{wide:.1f}" height="{tall:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{colour}"{extra}/>'


def _escaped(text: str) -> str:
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", one_line(text)))
