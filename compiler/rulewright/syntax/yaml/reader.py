"""Reading YAML 1.2 and JSON as plain data that keeps its positions.

The data is built from the parser's events, not by ruamel.yaml's loader, so that depth and
aliases are limited before they cost anything and decimals never pass through a float.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError
from ruamel.yaml.main import CParser  # type: ignore[attr-defined]
from ruamel.yaml.reader import Reader

from ...diagnostics import Diagnostic, Related, error
from ...runtime import limits
from ...source import Place, Source
from .data_file import DataFile, DataPath

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?[0-9]++")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]{1,3})?")
_SURROGATE = re.compile("[\ud800-\udfff]")
# The first group stays as it is: indentation, or an escaped tab.
_SPACING = re.compile(r"(^[ \t]++(?=[^#\n])|\\\t)|[ \t]++", re.MULTILINE)
_CORE_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {_CORE_TAG + name for name in ("int", "float", "bool", "null", "map", "seq")}
_CHARACTERS_A_NODE = 32

_QUOTE_IT = "put text that holds `: ` or starts with punctuation in double quotes"
_INDENT_IT = "indent the lines of one list or record by the same number of spaces"
_ADVICE = (
    ("'\\t'", "this file mixes tabs and spaces", "indent with spaces"),
    ("block scalar", "text that starts with `>` or `|` needs quotes", 'write it as `">=1.0"`'),
    ("quoted scalar", "this quoted text is never closed, or has a stray `\\`", None),
    ("flow sequence", "this list needs a `,` or its closing `]`", None),
    ("flow mapping", "this record needs a `,` or its closing `}`", None),
    ("expected ':'", "this line needs a `:` and a space after its key", None),
    ("mapping values", "a `:` cannot stand here", f"{_QUOTE_IT}, and {_INDENT_IT}"),
    ("block end", "this does not line up with what is above it", _INDENT_IT),
    ("unacceptable character", "this control character cannot stand in YAML", "delete it"),
)


class _Refused(Exception):
    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


class _Anchored(NamedTuple):
    data: Any
    size: int
    height: int


def read_data(source: Source) -> tuple[DataFile | None, tuple[Diagnostic, ...]]:
    """The file's one document, or `None` if it cannot be read. An empty file's data is `None`."""
    found = _read(source, Reader)
    # Reading tabs as spaces is slower, so it waits until the plain reader has failed.
    return _read(source, _TabsAsSpaces) if found[0] is None and "\t" in source.text else found


def read_bundled_data(source: Source) -> tuple[DataFile | None, tuple[Diagnostic, ...]]:
    """`read_data` with libyaml's parser, if it is installed, which is ten times as fast.

    It differs on unusual YAML and words its errors differently, so it reads only Rulewright's own
    schemas. A test holds the two parsers to the same result on each of them.
    """
    if CParser is None:
        return read_data(source)
    try:
        builder = _Builder(source, iter(CParser(source.text).get_event, None))
        return builder.document(), tuple(builder.diagnostics)
    except (_Refused, YAMLError):
        return read_data(source)


def _read(source: Source, reader: type[Reader]) -> tuple[DataFile | None, tuple[Diagnostic, ...]]:
    yaml = YAML(typ="safe", pure=True)
    yaml.Reader = reader
    builder = _Builder(source, yaml.parse(_with_spaces(source.text)))
    try:
        return builder.document(), tuple(builder.diagnostics)
    except _Refused as refusal:
        return None, (*builder.diagnostics, refusal.diagnostic)
    except (YAMLError, ValueError, OverflowError, AssertionError) as problem:
        return None, (*builder.diagnostics, _syntax_error(source, problem))


def _with_spaces(text: str) -> str:
    """A file indented only by tabs, with a space for each. If mixed, their width is unknown."""
    if "\n\t" not in text or re.search(r"^ +[^ #\n]", text, re.MULTILINE):
        return text
    return re.sub(r"^\t+", lambda tabs: " " * len(tabs[0]), text, flags=re.MULTILINE)


class _TabsAsSpaces(Reader):
    """YAML allows a tab wherever a space separates, and ruamel.yaml's scanner refuses most.

    The scanner decides with `peek` and takes text with `prefix`, so text keeps its tabs.
    """

    @cached_property
    def _shown(self) -> str:
        return _SPACING.sub(lambda tabs: tabs[1] or tabs[0].replace("\t", " "), self.buffer)

    def peek(self, index: int = 0) -> str:
        return self._shown[self.index + index]


class _Builder:
    def __init__(self, source: Source, stream: Iterator[Any]) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._source = source
        self._events = stream
        self._values: dict[DataPath, tuple[int, int]] = {}
        self._keys: dict[DataPath, tuple[int, int]] = {}
        self._anchors: dict[str, _Anchored] = {}
        self._size = 0
        self._deepest = 0
        self._end = 0

    def document(self) -> DataFile:
        data, documents = None, 0
        for event in self._events:
            if not isinstance(event, events.NodeEvent):
                continue
            if not documents:
                data = self._node(event, ())
            elif getattr(event, "value", None) != "":
                raise self._refuse(event, "the file holds a second document", "remove the `---`")
            documents += 1
        return DataFile(self._source, data, self._values, self._keys)

    def _node(self, event: Any, path: DataPath) -> Any:
        if isinstance(event, events.AliasEvent):
            data = self._alias(event, path)
        else:
            size, deepest, self._deepest = self._size, self._deepest, 0
            data = self._written(event, path)
            if event.anchor:
                height = self._deepest - len(path)
                self._anchors[event.anchor] = _Anchored(data, self._size - size, height)
            self._deepest = max(deepest, self._deepest)
        start = event.start_mark.index
        self._values[path] = (start, max(start, self._end))
        return data

    def _written(self, event: Any, path: DataPath) -> Any:
        tag = str(event.tag) if event.tag else None
        if tag and tag not in _PLAIN_TAGS and tag != _CORE_TAG + "str":
            raise self._refuse(event, "a YAML tag cannot be used here", _QUOTE_IT)
        if isinstance(event, events.ScalarEvent):
            self._count(event, 1 + len(event.value) // _CHARACTERS_A_NODE, len(path))
            self._end = event.end_mark.index
            typed = tag in _PLAIN_TAGS or not (tag or event.style)
            return self._plain(event) if typed else self._text(event)
        self._count(event, 1, len(path) + 1)
        if isinstance(event, events.SequenceStartEvent):
            return [self._node(item, (*path, i)) for i, item in enumerate(self._members(event))]
        return self._mapping(event, path)

    def _members(self, opening: Any) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event
        if opening.flow_style:
            self._end = event.end_mark.index

    def _mapping(self, opening: Any, path: DataPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._members(opening):
            if not isinstance(event, events.ScalarEvent):
                raise self._refuse(event, "a key must be a word, a number or text", _QUOTE_IT)
            key, place = self._text(event), self._place(event)
            self._count(event, len(key) // _CHARACTERS_A_NODE, len(path))
            value = self._node(next(self._events), (*path, key))
            if key == "<<" and not event.style:
                for record in value if isinstance(value, list) else [value]:
                    if not isinstance(record, dict):
                        raise self._refuse(event, "`<<` can only merge records")
                    merged = record | merged
                continue
            if key in own:
                first = Related("first given here", Place(self._source, *self._keys[*path, key]))
                message = f"`{key}` is given twice"
                self.diagnostics.append(
                    error("yaml-duplicate-key", message, place, "keep one of them", [first])
                )
            own[key] = value
            self._keys[*path, key] = (place.start, place.end)
        return merged | own

    def _alias(self, event: Any, path: DataPath) -> Any:
        anchored = self._anchors.get(event.anchor)
        if anchored is None:
            message = f"`*{event.anchor}` needs a finished `&{event.anchor}` above it"
            raise self._refuse(event, message, _QUOTE_IT)
        self._count(event, anchored.size, len(path) + anchored.height)
        self._end = event.end_mark.index
        return anchored.data

    def _plain(self, event: Any) -> Any:
        text = event.value
        if text in _WORDS:
            return _WORDS[text]
        if not _DECIMAL.fullmatch(text):
            return text
        number = Decimal(text)
        if number.adjusted() >= limits.INTEGER_DIGITS or len(text) > 3 * limits.INTEGER_DIGITS:
            raise self._too_large(event, f"a number may have {limits.INTEGER_DIGITS} digits")
        return int(text) if _INTEGER.fullmatch(text) else number

    def _text(self, event: Any) -> str:
        text: str = event.value
        if text.isascii() or not _SURROGATE.search(text):
            return text
        try:  # JSON writes a character beyond U+FFFF as two escapes.
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            raise self._refuse(event, "a `\\u` escape here is half a character") from None

    def _count(self, event: Any, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise self._too_large(event, f"lists and records may nest {limits.NESTING} deep")
        if self._size > limits.YAML_NODES:
            limit = f"a file may hold {limits.YAML_NODES:,} values once its aliases are expanded"
            raise self._too_large(event, limit)

    def _place(self, event: Any) -> Place:
        return Place(self._source, event.start_mark.index, event.end_mark.index)

    def _refuse(self, event: Any, message: str, hint: str | None = None) -> _Refused:
        return _Refused(error("yaml-syntax", message, self._place(event), hint))

    def _too_large(self, event: Any, limit: str) -> _Refused:
        return _Refused(error("yaml-too-large", f"this is too much: {limit}", self._place(event)))


def _syntax_error(source: Source, problem: Exception) -> Diagnostic:
    said = " ".join(str(getattr(problem, part, "")) for part in ("context", "problem"))
    said = said.strip() or str(problem)
    words, message, hint = next(
        (advice for advice in _ADVICE if advice[0] in said), ("", "this is not YAML", _QUOTE_IT)
    )
    began_earlier = words in ("quoted scalar", "expected ':'", "block scalar")
    mark = getattr(problem, "context_mark" if began_earlier else "problem_mark", None)
    start = min(mark.index if mark else getattr(problem, "position", 0), len(source.text))
    return error("yaml-syntax", message, Place(source, start, start + 1), hint)
