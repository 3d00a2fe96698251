"""Laying generated code out as a person would: wrapped lines, docstrings and sorted imports."""

import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from unicodedata import east_asian_width

from ...code.python import string_literal

WIDTH = 100
INDENT = "    "
_PIECE = re.compile(
    r"""\"(?>[^"\\]|\\.)*+"|'(?>[^'\\]|\\.)*+'|[()\[\]{},]| (?:and|or|for|if|else|[-+|]) """
)
_BREAKS = ((" if ", " else "), (" or ",), (" and ",), (" + ", " - "))
_LINES = re.compile(r"[^\n]*+\n*+")
_WRAPPING = ContextVar("wrapping", default=True)


@contextmanager
def long_lines() -> Iterator[None]:
    """Wrap nothing. Code that is only imported from memory is written in half the time."""
    before = _WRAPPING.set(False)
    try:
        yield
    finally:
        _WRAPPING.reset(before)


def wrapped(line: str, *, in_brackets: bool = False) -> list[str]:
    """One line of Python, broken inside its brackets until it fits."""
    if _fits(line):
        return [line]
    indent = line[: len(line) - len(line.lstrip())]
    code = line.strip()
    condition = re.fullmatch(r"(if |elif |\w+ = )(.*?)(:?)", code)
    if condition and len(parts := _split(condition[2], (" and ", " or "))) > 1:
        return _block(indent, f"{condition[1]}(", parts, f"){condition[3]}")
    for operators in _BREAKS if in_brackets else ():
        if len(parts := _split(code, operators)) > 1:
            return [each for part in parts for each in wrapped(indent + part, in_brackets=True)]
    groups = list(_bracketed(code))
    if not groups:
        return [line]
    start, end = max(groups, key=lambda group: group[1] - group[0])
    inside = code[start + 1 : end]
    parts = _split(inside, (" for ", " if ")) if len(_split(inside, (" for ",))) > 1 else []
    if not parts:
        parts = _split(inside, (",",))
        if len(parts) > 1 or inside.endswith(","):
            parts = [f"{part}," for part in parts]
        else:
            parts = _split(inside, (" and ", " or ", " | "))
    return _block(indent, code[: start + 1], parts, code[end:])


def statement(lines: Iterable[str]) -> str:
    """Lines of Python, wrapped; one that is still too long gets a `noqa`."""
    if not _WRAPPING.get():
        return "\n".join(lines)
    broken = (piece for line in lines for piece in wrapped(line))
    return "\n".join(line if _fits(line) else f"{line}  # noqa: E501" for line in broken)


def text_lines(opening: str, text: str, indent: str) -> list[str]:
    """`opening` and a string, as adjacent literals if it is long."""
    line = f"{indent}{opening}{string_literal(text)},"
    if _fits(line) or not _WRAPPING.get():
        return [line]
    room = (WIDTH - len(indent) - 14) // (1 if _fits(text[:WIDTH]) else 2)
    chunks = []
    for paragraph in _LINES.findall(text):
        while len(paragraph) > room:
            cut = paragraph.rfind(" ", 0, room) + 1 or room
            chunks.append(paragraph[:cut])
            paragraph = paragraph[cut:]
        chunks += [paragraph] if paragraph else []
    inner = (f"{indent}{INDENT}{string_literal(chunk)}" for chunk in chunks)
    return [f"{indent}{opening}(", *inner, f"{indent}),"]


def docstring(text: str, indent: str = "") -> str:
    """Any text as a docstring that it cannot break out of. A line that is indented stays so."""
    if not _WRAPPING.get():
        return indent + string_literal(text)
    safe = "".join(c for c in text if c.isprintable() or c == "\n")
    safe = safe.replace("\\", "/").replace('"', "'")
    lines = []
    for line in safe.strip().split("\n"):
        hang = indent + INDENT * 2 * line.startswith(" ")
        lines += textwrap.wrap(line, WIDTH - 6, initial_indent=indent, subsequent_indent=hang) or [
            ""
        ]
    body = "\n".join(lines).strip()
    return f'{indent}"""{body}"""' if len(lines) == 1 else f'{indent}"""{body}\n{indent}"""'


def import_lines(imports: Iterable[tuple[str, str]], indent: str = "") -> str:
    """`from MODULE import NAME` for each pair, in isort's sections and order."""
    by_module: dict[str, set[str]] = {}
    for module, name in imports:
        by_module.setdefault(module, set()).add(name)
    sections: dict[int, list[str]] = {}
    for module in sorted(by_module, key=_natural):
        names = sorted(by_module[module], key=_name_order)
        plain = ", ".join(name for name in names if " as " not in name)
        lines = sections.setdefault(_section(module), [])
        for listed in (plain, *(name for name in names if " as " in name)):
            line = f"{indent}from {module} import {listed}"
            if listed:
                lines += [line] if _fits(line) else _parenthesised(indent, module, listed)
    return "\n\n".join("\n".join(sections[number]) for number in sorted(sections))


def _parenthesised(indent: str, module: str, listed: str) -> list[str]:
    return _block(indent, f"from {module} import (", [f"{n}," for n in listed.split(", ")], ")")


def _section(module: str) -> int:
    top = module.partition(".")[0]
    return 0 if top == "__future__" else 1 if top in sys.stdlib_module_names else 2 if top else 3


def _natural(name: str) -> list[tuple[str, int]]:
    parts = re.findall(r"(\D*)(\d*)", name.lower())
    return [(letters + "0" * bool(digits), int(digits or 0)) for letters, digits in parts]


def _name_order(name: str) -> tuple[int, list[tuple[str, int]]]:
    return 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2, _natural(name)


def _fits(line: str) -> bool:
    if line.isascii():
        return len(line) <= WIDTH
    return sum(1 + (east_asian_width(character) in "WF") for character in line) <= WIDTH


def _block(indent: str, opening: str, parts: Iterable[str], closing: str) -> list[str]:
    inner = (
        line for part in parts for line in wrapped(f"{indent}{INDENT}{part}", in_brackets=True)
    )
    return [indent + opening, *inner, indent + closing]


def _bracketed(code: str) -> Iterator[tuple[int, int]]:
    """The outermost pairs of brackets that hold something."""
    depth = start = 0
    for piece in _PIECE.finditer(code):
        if piece[0] in "([{":
            start = start if depth else piece.start()
            depth += 1
        elif piece[0] in ")]}":
            depth -= 1
            if not depth and piece.start() > start + 1:
                yield start, piece.start()


def _split(code: str, separators: tuple[str, ...]) -> list[str]:
    """At separators outside brackets. A comma is dropped, and a word starts the next part."""
    parts, start = [], 0
    for position, piece in _outside_brackets(code):
        if piece in separators:
            parts.append(code[start:position].strip())
            start = position + 1
    return [part for part in (*parts, code[start:].strip()) if part]


@lru_cache(maxsize=64)
def _outside_brackets(code: str) -> tuple[tuple[int, str], ...]:
    """Kept, since one line is tried with several separators."""
    found, depth = [], 0
    for piece in _PIECE.finditer(code):
        depth += (piece[0] in "([{") - (piece[0] in ")]}")
        if not depth:
            found.append((piece.start(), piece[0]))
    return tuple(found)
