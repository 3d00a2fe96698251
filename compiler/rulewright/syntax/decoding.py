"""From the bytes of a file, however it was saved, to the text that a clean file would hold."""

import codecs
import re
import unicodedata

from ..diagnostics import Diagnostic, error
from ..runtime.limits import SOURCE_BYTES
from ..source import Place, Source

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a zip archive, or a word processor's or spreadsheet's document",
    b"\xd0\xcf\x11\xe0": "a word processor's or spreadsheet's document",
    b"{\\rtf": "a rich text document",
    b"%PDF-": "a PDF",
}
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_SAVE_AGAIN = "save the file again as plain text, with the encoding UTF-8"


def decode(path: str, data: bytes) -> tuple[Source, tuple[Diagnostic, ...]]:
    """With an error, the text is a best guess that is fit only for showing where the error is."""
    nothing = Source(path, "")
    if len(data) > SOURCE_BYTES:
        return nothing, (too_large(nothing),)
    for signature, document in _DOCUMENTS.items():
        if data.startswith(signature):
            message = f"this file is {document}, not plain text"
            return nothing, (error("encoding", message, Place(nothing), _SAVE_AGAIN),)
    encoding = _encoding(data)
    try:
        source = Source(path, clean(data.decode(encoding)))
    except UnicodeDecodeError as fault:
        return _undecodable(path, data, encoding, fault.start)
    return source, forbidden_characters(source)


def as_saved(data: bytes) -> str:
    """The characters that an editor shows for these bytes, before any cleaning."""
    return data.decode(_encoding(data), "replace").removeprefix("\ufeff")


def clean(text: str) -> str:
    """Plain line ends, plain spaces and composed accents, without zero-width characters."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Old Windows tools end a file with Ctrl-Z.
    text = text.removesuffix("\x1a")
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _INVISIBLE.sub("", text)))


def too_large(source: Source) -> Diagnostic:
    message = f"this file is larger than {SOURCE_BYTES // 2**20} MB"
    return error("past-limit", message, Place(source), "split it into several files")


def forbidden_characters(source: Source) -> tuple[Diagnostic, ...]:
    text = source.text
    found = None if text.isascii() and "\0" not in text else _NOT_TEXT.search(text)
    if found is None:
        return ()
    what = "a NUL character" if found[0] == "\0" else "half of a character"
    message = f"this file holds {what}, so it is damaged or is not text"
    return (error("encoding", message, Place(source, *found.span()), _SAVE_AGAIN),)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero bytes beside its spaces, digits and punctuation.
    sample = data[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) // 16, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _undecodable(
    path: str, data: bytes, encoding: str, position: int
) -> tuple[Source, tuple[Diagnostic, ...]]:
    source = Source(path, clean(data.decode(encoding, "replace")))
    start = len(clean(data[:position].decode(encoding, "replace")))
    if encoding == "utf-8":
        byte = data[position : position + 1]
        guess = byte.decode("cp1252", "ignore")
        meaning = f", which is `{guess}` in Windows-1252" if guess else ""
        message = f"this file's encoding is not UTF-8: here is the byte 0x{byte.hex()}{meaning}"
    else:
        message = f"this file starts in the encoding {encoding[:6].upper()}, but is damaged here"
    return source, (error("encoding", message, Place(source, start, start + 1), _SAVE_AGAIN),)
