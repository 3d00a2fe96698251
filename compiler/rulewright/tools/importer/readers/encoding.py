"""The text of a file that a spreadsheet or a word processor saved."""

import codecs
import re
from contextlib import suppress

from ....diagnostics import error, warning
from ....source import Place, Source
from ....syntax.decoding import decode
from ..notes import Notes
from ..table import UnreadableFileError

_FENCED = re.compile(r"\s*+(```+|~~~+)[\w -]*\n(?P<body>.*\n)\1\s*", re.DOTALL)
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{4}|[\x80-\xff]{5}|[\x81\x8d\x8f\x90\x9d]")
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")
_HINT = "if that is wrong, name the encoding, as in `--encoding cp1251`, or save the file as UTF-8"


def read_text(path: str, data: bytes, encoding: str | None, notes: Notes) -> Source:
    if encoding is not None:
        data = _transcoded(path, data, encoding)
    source, problems = decode(path, data)
    if problems and source.text and _could_be_windows_1252(data):
        source, problems = decode(path, data.decode("cp1252").encode())
        _point_out("read this file as Windows-1252", source, notes)
    elif not problems and (mended := _unscrambled(data)) != data:
        source, problems = decode(path, mended)
        _point_out("undid what opening this file in the wrong encoding had left", source, notes)
    if problems:
        hint = "save it as UTF-8, or name its encoding, as in `--encoding cp1251`"
        raise UnreadableFileError(*(p._replace(hint=hint) if source.text else p for p in problems))
    return _unfenced(Source(path, _COLOUR_CODE.sub("", source.text)))


def _point_out(reading: str, source: Source, notes: Notes) -> None:
    if word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", source.text):
        message = f"{reading}, which gives `{word[0]}`"
        notes.report(warning("import-guess", message, Place(source, *word.span()), _HINT))


def _transcoded(path: str, data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except (UnicodeError, LookupError):
        message = f"this file cannot be read in the encoding `{encoding}`"
        raise UnreadableFileError(error("import-file", message, Place(Source(path, "")))) from None


def _could_be_windows_1252(data: bytes) -> bool:
    has_mark = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return not (
        has_mark or b"\0" in data or _NOT_WESTERN.search(data) or _UTF8_SEQUENCE.search(data)
    )


def _unscrambled(data: bytes) -> bytes:
    """Mend UTF-8 that was once opened as Windows-1252 and saved again: `Ã‰pÃ©e`."""
    with suppress(UnicodeError):
        mended = data.decode("utf-8-sig").encode("cp1252")
        return data if mended.decode().isascii() else mended
    return data


def _unfenced(source: Source) -> Source:
    """Without the code fence that copying from a chat brings along."""
    fenced = _FENCED.fullmatch(source.text)
    if fenced is None:
        return source
    return Source(
        source.path, "\n" * source.text.count("\n", 0, fenced.start("body")) + fenced["body"]
    )
