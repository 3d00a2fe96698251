"""Profiles pasted from a PDF: `• Name (Melee): 1+4§, 1H, Parry 2`, wrapped anywhere."""

import re

from ....source import Place, Source
from ..columns import Columns
from ..mapping import PROFILE
from ..table import SourceCell, SourceRow, SourceTable
from .grid import cell_of

_BULLET = re.compile(r"[ \t]*+(?:[•●◦▪■□►▸‣·∙\uf0a7\uf0b7]|[-*+–](?= )|\d{1,3}[.)](?= ))[ \t]*+")
_HEAD = re.compile(r"\s*+(?P<name>[^:\n]{1,80}?)(?::| [–—] )\s*+")
_QUALIFIED = re.compile(r"(.+?) ?\(([^()]+)\)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read_pasted(source: Source, columns: Columns) -> list[SourceTable]:
    rows, skipped = [], []
    for place in _paragraphs(source, columns):
        number = source.position(place.start)[0]
        if cells := profile_cells(place, columns):
            rows.append(SourceRow(number, place, cells, "line"))
        else:
            row = SourceRow(number, place, {0: cell_of(place.text, place)}, "line")
            skipped.append(("which is not of the form `Name: profile`", row))
    return [SourceTable("", profile_headers(source), tuple(rows), tuple(skipped))] if rows else []


def profile_headers(source: Source) -> tuple[SourceCell, ...]:
    return SourceCell("name", Place(source)), SourceCell(PROFILE, Place(source))


def profile_cells(place: Place, columns: Columns) -> dict[int, SourceCell]:
    """The name and the profile; nothing if the text is not of that form."""
    source, start, end = place
    bullet = _BULLET.match(source.text, start, end)
    head = _HEAD.match(source.text, bullet.end() if bullet else start, end)
    if head is None or head.end() == end:
        return {}
    name = head["name"].translate(_LIGATURES).strip("*_ ")
    profile = unwrapped_lines(source.text[head.end() : end].lstrip("*_ "))
    qualified = _QUALIFIED.fullmatch(name)
    if qualified and columns.phrase(qualified[2]) is not None:
        name, profile = qualified[1], f"{qualified[2]}, {profile}"
    return {
        0: cell_of(name, Place(source, *head.span("name"))),
        1: cell_of(profile, Place(source, head.end(), end)),
    }


def unwrapped_lines(text: str) -> str:
    """On one line, without ligatures or the hyphens that broke words at the ends of lines."""
    text = re.sub(r"(?<=[^\W\d])-\n\s*(?=[a-z])", "", text.translate(_LIGATURES))
    return " ".join(text.split())


def _paragraphs(source: Source, columns: Columns) -> list[Place]:
    """Each profile with the lines that continue it, and each run of other lines."""
    lines = list(re.finditer(r"^.*$", source.text, re.MULTILINE))
    has_bullets = any(_BULLET.match(line[0]) for line in lines)
    places: list[Place] = []
    previous = ""
    for line in lines:
        text = line[0].strip()
        if text:
            head = _HEAD.match(line[0])
            is_named = head is not None and not columns.recognises(head["name"])
            runs_on = previous.endswith((",", ";")) or (has_bullets and line[0][0] in " \t")
            if not previous or _BULLET.match(line[0]) or (is_named and not runs_on):
                places.append(Place(source, *line.span()))
            else:
                places[-1] = places[-1]._replace(end=line.end())
        previous = text
    return places
