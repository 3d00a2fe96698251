"""JSON and JSON Lines as data with positions.

The YAML reader also reads JSON, and explains its faults. This one is for sound files: it is much
faster, and accepts the control characters and long numbers that JSON allows.
"""

import json
import re
from decimal import Decimal
from typing import Any

from ....runtime import limits
from ....source import Source
from ....syntax.yaml.data_file import DataFile, DataPath

_TOKEN = re.compile(
    r'\s*+("(?>[^"\\]++|\\.)*+"|-?\d{1,100}+(?:\.\d++)?(?:[eE][+-]?\d{1,3}+)?|true|false|null|\S)',
    re.ASCII,
)
_SCALARS = json.JSONDecoder(parse_float=Decimal, strict=False)


def read_json(source: Source) -> DataFile | None:
    """Several values in a row are read as a list. Gives None unless the file is sound."""
    try:
        reader = _JsonReader(source)
        data = reader.value(())
        if reader.has_more():
            reader, data = _JsonReader(source), []
            while reader.has_more():
                data.append(reader.value((len(data),)))
    except ValueError:
        return None
    return DataFile(source, data, reader.values, reader.keys)


class _JsonReader:
    def __init__(self, source: Source) -> None:
        self.values: dict[DataPath, tuple[int, int]] = {}
        self.keys: dict[DataPath, tuple[int, int]] = {}
        self._text = source.text
        self._position = 0

    def has_more(self) -> bool:
        return _TOKEN.match(self._text, self._position) is not None

    def value(self, path: DataPath) -> Any:
        if len(path) > limits.NESTING or len(self.values) > limits.YAML_NODES:
            raise ValueError
        token = self._next()
        data: Any
        if token[1] == "[":
            data = []
            while self._has_member("]", not data):
                data.append(self.value((*path, len(data))))
        elif token[1] == "{":
            data = {}
            while self._has_member("}", not data):
                written = self._next()
                key = _SCALARS.decode(written[1])
                if not isinstance(key, str) or key in data or self._next()[1] != ":":
                    raise ValueError
                self.keys[*path, key] = written.span(1)
                data[key] = self.value((*path, key))
        else:
            data = _SCALARS.decode(token[1])
        self.values[path] = token.start(1), self._position
        return data

    def _has_member(self, closing: str, is_first: bool) -> bool:
        token = self._next()
        if token[1] == closing:
            return False
        if is_first:
            self._position = token.start()
        elif token[1] != ",":
            raise ValueError
        return True

    def _next(self) -> re.Match[str]:
        token = _TOKEN.match(self._text, self._position)
        if token is None:
            raise ValueError
        self._position = token.end()
        return token
