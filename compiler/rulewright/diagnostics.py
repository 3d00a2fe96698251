"""The one type in which every problem reaches the terminal, JSON and the editor."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from .source import Place


class Related(NamedTuple):
    message: str
    place: Place


class Diagnostic(NamedTuple):
    severity: Literal["error", "warning"]
    code: str
    """Stable, in kebab case. Each has a snapshot test and a section in docs/diagnostics.md."""
    message: str
    place: Place | None
    hint: str | None = None
    related: tuple[Related, ...] = ()
    replacement: str | None = None
    """Text that fixes the problem if put at `place`; editors offer it as a quick fix."""


def error(
    code: str,
    message: str,
    place: Place | None,
    hint: str | None = None,
    related: Iterable[Related] = (),
    replacement: str | None = None,
) -> Diagnostic:
    return Diagnostic("error", code, _clipped(message), place, hint, tuple(related), replacement)


def warning(
    code: str,
    message: str,
    place: Place | None,
    hint: str | None = None,
    related: Iterable[Related] = (),
    replacement: str | None = None,
) -> Diagnostic:
    return Diagnostic("warning", code, _clipped(message), place, hint, tuple(related), replacement)


def _clipped(message: str) -> str:
    """The message, with any very long quotation in it shortened."""
    parts = message.split("`")
    parts[1::2] = [part if len(part) <= 200 else f"{part[:80]}…" for part in parts[1::2]]
    return "`".join(parts)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def in_reading_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """By file and position, each once."""

    def order(diagnostic: Diagnostic) -> tuple[str, int, str, str]:
        place = diagnostic.place
        path, start = (place.source.path, place.start) if place else ("", 0)
        return path, start, diagnostic.code, diagnostic.message

    unique = {order(diagnostic): diagnostic for diagnostic in diagnostics}
    return tuple(unique[key] for key in sorted(unique))
