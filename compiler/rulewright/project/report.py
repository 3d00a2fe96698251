"""Formatting diagnostics as text and as JSON."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..diagnostics import Diagnostic
from ..source import Place
from ..terminal_text import counted, one_line, printable, width

Paint = Callable[[str, str], str]
"""Colours text, given its part: `error`, `warning`, `message`, `margin` or `hint`."""

_CONTEXT = 60
"""The characters of a long line that are shown on each side of the marked span."""


def render(diagnostic: Diagnostic, paint: Paint = lambda text, part: text) -> str:
    """The message, a snippet for each place with its span marked, and the hint."""
    severity, place = diagnostic.severity, diagnostic.place
    marks = [(place, "^", "", severity)] if place else []
    shown = [*marks, *((note.place, "-", note.message, "margin") for note in diagnostic.related)]
    margin = max((len(str(at.position()[0])) for at, *_ in shown), default=1)
    lines = [
        paint(f"{severity}[{diagnostic.code}]", severity)
        + paint(f": {one_line(diagnostic.message)}", "message")
    ]
    for at, mark, label, part in shown:
        lines.append(paint(f"{'':{margin}}--> ", "margin") + one_line(str(at)))
        for number, text, is_source in _snippet(at, mark, label):
            gutter = paint(f"{number:>{margin}} |", "margin")
            lines.append(f"{gutter} {text if is_source else paint(text, part)}".rstrip())
    if diagnostic.hint:
        hint = printable(diagnostic.hint).replace("\n", "\n" + " " * (margin + 9))
        lines.append(f"{'':{margin}} {paint('= hint:', 'hint')} {hint}")
    return "\n".join(lines)


def render_all(diagnostics: Sequence[Diagnostic]) -> str:
    return "\n\n".join(map(render, diagnostics))


def summary(diagnostics: Sequence[Diagnostic]) -> str:
    """`2 errors, 1 warning`."""
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    counts = ((errors, "error"), (len(diagnostics) - errors, "warning"))
    return ", ".join(counted(*count) for count in counts if count[0]) or "no problems"


def to_json(diagnostic: Diagnostic) -> dict[str, Any]:
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        **_position(diagnostic.place),
        "hint": diagnostic.hint,
        "related": [{"message": r.message, **_position(r.place)} for r in diagnostic.related],
    }


def _position(place: Place | None) -> dict[str, Any]:
    if place is None:
        return {"file": None, "line": None, "column": None}
    line, column = place.position()
    return {"file": place.source.path, "line": line, "column": column}


def _snippet(place: Place, mark: str, label: str) -> Iterator[tuple[str, str, bool]]:
    """The line on which a place starts, and the marks under it."""
    if not place.source.text:
        if label:
            yield "", one_line(label), False
        return
    number, column = place.position()
    line, start = place.source.line(number), column - 1
    end = min(start + place.end - place.start, start + 2 * _CONTEXT)
    before, marked, after = (
        printable(part).replace("\t", "    ")
        for part in (
            ("…" if start > _CONTEXT else "") + line[max(0, start - _CONTEXT) : start],
            line[start:end],
            line[end : end + _CONTEXT] + ("…" if len(line) > end + _CONTEXT else ""),
        )
    )
    yield str(number), before + marked + after, True
    yield (
        "",
        f"{' ' * width(before)}{mark * max(1, width(marked))} {one_line(label)}".rstrip(),
        False,
    )
