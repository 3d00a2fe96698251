"""Mapping files: the user's decisions about a table's columns, words and rows."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...bundled import data_folder
from ...diagnostics import Diagnostic, error, has_errors
from ...passes.schemas.validator import validate_data
from ...runtime.spelling import did_you_mean, listing
from ...source import Place, Source
from ...syntax.yaml.data_file import DataFile, DataPath
from ...syntax.yaml.reader import read_data
from .table import UnreadableFileError
from .wording import squeezed
from .words import Decision, Words, meaning_of

FORMAT = 1
IGNORE, COMMENT, PROFILE, VARIANTS = "ignore", "comment", "profile", "variants"

_KEY_DOT = re.compile(r"(?<=[^.\s])\.(?=[^.\s])")


@dataclass(frozen=True, eq=False)
class Decisions:
    """A mapping file. A line with no value decides nothing."""

    file: DataFile = field(default_factory=lambda: DataFile(Source("", ""), {}, {}, {}))

    def section(self, *path: str) -> dict[str, Decision]:
        """Its lines by their squeezed keys."""
        if path not in self._sections:
            data = self.file.data
            for step in path:
                data = data.get(step) or {}
            self._sections[path] = {
                squeezed(word): Decision(word, meaning_of(value), self.place(*path, word))
                for word, value in data.items()
                if value is not None
            }
        return self._sections[path]

    def get(self, *path: str) -> Decision | None:
        return self.section(*path[:-1]).get(squeezed(path[-1]))

    def text(self, *path: str) -> str | None:
        decision = self.get(*path)
        return decision.meaning if decision and isinstance(decision.meaning, str) else None

    def words(self, name: str) -> Words:
        """The `values` of a field or a column."""
        return Words(self.section("values", name).values())

    def reaches_below(self, header: str) -> bool:
        """Whether it names a key that is nested in this one."""
        starts = tuple(f"{squeezed(words)}." for words in endings(header))
        return any(key.startswith(starts) for key in self._column_keys)

    def place(self, *path: str) -> Place:
        return self.file.place(path, key=True)

    def only(self) -> dict[str, list[str]]:
        """For some columns, the values of the rows to import."""
        wanted = self.file.data.get("only") or {}
        return {
            header: [str(meaning_of(each)) for each in (v if isinstance(v, list) else [v])]
            for header, v in wanted.items()
        }

    def field_names(self) -> Iterator[tuple[DataPath, str]]:
        """Every key that must be a field, with its path."""
        data = self.file.data
        tables: list[tuple[DataPath, Any]] = [
            *(((name,), data.get(name)) for name in ("values", "numbers", "defaults")),
            *((("rows", row), fix) for row, fix in (data.get("rows") or {}).items()),
            *(
                (("values", name, word), meaning)
                for name, words in (data.get("values") or {}).items()
                for word, meaning in (words or {}).items()
            ),
        ]
        for path, table in tables:
            for name in table if isinstance(table, dict) else ():
                yield (*path, name), name

    @cached_property
    def _column_keys(self) -> list[str]:
        return [*self.section("columns"), *map(squeezed, self.only())]

    @cached_property
    def _sections(self) -> dict[tuple[str, ...], dict[str, Decision]]:
        return {}


def read_mapping(source: Source) -> Decisions:
    file, diagnostics = read_data(source)
    if file is None or has_errors(diagnostics):
        raise UnreadableFileError(*diagnostics)
    version = file.data.get("format") if isinstance(file.data, dict) else None
    if type(version) is int and version > FORMAT:
        message = f"this mapping has format {version}, and the newest known is {FORMAT}"
        place = file.place(("format",))
        raise UnreadableFileError(error("import-mapping", message, place, "upgrade Rulewright"))
    schema = json.loads((data_folder() / "schemas" / "mapping.schema.json").read_bytes())
    if problems := validate_data(file, schema, "import-mapping"):
        raise UnreadableFileError(*problems)
    return Decisions(file)


def endings(header: str) -> list[str]:
    """`a.b.c`, `b.c` and `c`: a nested key may be named by its last words."""
    return [header, *(header[dot.end() :] for dot in _KEY_DOT.finditer(header))]


def no_such_field(name: str, kind: str, fields: list[str], place: Place) -> Diagnostic:
    hint = did_you_mean(name, fields) or f"write {listing(fields)}"
    return error("import-mapping", f"`{kind}` has no field called `{name}`", place, hint)
