"""A pack's files, decoded and parsed once for as long as their content stays the same."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ...bundled import is_bundled_schema
from ...diagnostics import Diagnostic, error, has_errors, warning
from ...passes.memo import Memo
from ...source import Place, Source
from ...syntax.decoding import decode
from ...syntax.parser import parse
from ...syntax.tree import Document, Test
from ...syntax.yaml.data_file import DataFile
from ..cache.fingerprints import digest
from ..cache.store import Cache
from ..files import read_bytes, reason
from ..folders import RULES, Contents, enclosing_pack, real, shown

T = TypeVar("T")

Parsed = tuple[T | None, tuple[Diagnostic, ...]]
"""What a file holds, or `None` if it cannot be read, and the problems found in it."""


Parser = Callable[[Path, bytes, T | None], Parsed[T]]
"""Takes a file's path, its content, and what an earlier version of the file held."""


class FileReader:
    """Reads and parses files. An unchanged file gives the same objects, so passes can skip it."""

    def __init__(self, cache: Cache) -> None:
        self.memo = Memo()
        self._cache = cache
        self._overlays: Mapping[Path, str] = {}
        self._contents: dict[Path, bytes] = {}
        self._parsed: set[Path] = set()
        self._parsed_ahead: Callable[[Path], Any] = _nothing

    def begin(self, overlays: Mapping[Path, str]) -> None:
        """Start a load, in which these texts stand in for the files on disk."""
        self._overlays = {real(path): text for path, text in overlays.items()}
        self._contents, self._parsed = {}, set()

    def read(
        self,
        group: str,
        paths: Sequence[Path],
        parse: Parser[T],
        trim: Callable[[T], T] | None = None,
    ) -> Iterator[Parsed[T]]:
        """Parse each file, unless the result is in memory or in the cache.

        The cache keeps each `group` of files together, and is asked only at a group's first read.
        It keeps them whole, but `trim` may drop from memory what this reader will not need.
        """
        new_groups: list[str] = []
        self.memo.get(group, (), new_groups.append, group, owner=group)
        disk = self._cache if new_groups and paths else Cache(enabled=False)
        with disk.pieces(("parsed", group)) as pieces:

            def parsed(path: Path, name: Hashable, key: str) -> tuple[str, Parsed[T]]:
                _, (earlier, _) = self.memo.last(name) or (None, (None, ()))
                held, problems = pieces.get_object(key, partial(self._parse, path, parse, earlier))
                return key, (trim(held) if trim and held else held, problems)

            for path in paths:
                try:
                    key = digest((str(path), shown(path), self._content(path)))
                except OSError as problem:
                    yield None, (_unreadable(path, reason(problem)),)
                else:
                    # A `Path` in the name would be slow to load from a snapshot.
                    name, is_same = (group, str(path), trim), partial(_has_key, key)
                    yield self.memo.get(
                        name, (), parsed, path, name, key, still_valid=is_same, owner=group
                    )[1]

    def had_to_parse(self, path: Path) -> bool:
        """Whether this load has read a file that was neither in memory nor in the cache."""
        return path in self._parsed

    @contextmanager
    def parsing_ahead(self, paths: Sequence[Path]) -> Iterator[None]:
        """Meanwhile, spare cores parse these rules files, which must be read `without_tests`."""
        files = {path: content for path in paths if (content := self.unparsed(path))}
        if not files:
            yield
            return
        from .parsing_ahead import parsing_ahead

        def parse(path: Path) -> Parsed[Document]:
            document = read_document(shown(path), files[path])
            # Only the cache wants the tests, and they take time to hand over.
            return (document if self._cache.usable else without_tests(document)), ()

        try:
            with parsing_ahead(files, parse) as take:
                self._parsed_ahead = take
                yield
        finally:
            self._parsed_ahead = _nothing

    def unparsed(self, path: Path) -> bytes | None:
        """A file that is parsed later, if at all. None if it cannot be read."""
        try:
            return self._content(path)
        except OSError:
            return None

    def last_read(self, path: Path) -> bytes:
        return self._contents.get(path, b"")

    def unsaved_in(self, folder: Path) -> list[Path]:
        """Overlays for rules files of this pack that are not on disk yet."""
        return sorted(
            path
            for path in self._overlays
            if path.name.endswith(RULES) and not path.exists() and enclosing_pack(path) == folder
        )

    def _parse(self, path: Path, parse: Parser[T], earlier: T | None) -> Parsed[T]:
        self._parsed.add(path)
        return self._parsed_ahead(path) or parse(path, self._content(path), earlier)

    def _content(self, path: Path) -> bytes:
        if path not in self._contents:
            text = self._overlays.get(path)
            content = read_bytes(path) if text is None else text.encode(errors="replace")
            self._contents[path] = content
        return self._contents[path]


def _nothing(path: Path) -> None:
    return None


def _has_key(key: str, kept: tuple[str, object]) -> bool:
    return kept[0] == key


def parse_rules(path: Path, content: bytes, earlier: Document | None) -> Parsed[Document]:
    """Parse a rules file. Its problems are in the document, and are not returned beside it."""
    return read_document(shown(path), content, earlier), ()


def read_document(name: str, content: bytes, earlier: Document | None = None) -> Document:
    """A `.rules` or `.rules.yaml` file. `name` is its path as messages show it."""
    source, problems = decode(name, content)
    if has_errors(problems):
        return Document(source, (), problems)
    if name.endswith(".yaml"):
        from ...syntax.yaml.rules import parse_yaml_rules

        document = parse_yaml_rules(source)
    else:
        document = parse(source, earlier)
    return document._replace(diagnostics=(*problems, *document.diagnostics))


def without_tests(document: Document) -> Document:
    kept = (node for node in document.declarations if not isinstance(node, Test))
    return document._replace(declarations=tuple(kept))


def parse_data(path: Path, content: bytes, earlier: object = None) -> Parsed[DataFile]:
    """A schema or a manifest."""
    from ...syntax.yaml.reader import read_bundled_data, read_data

    source, problems = decode(shown(path), content)
    if has_errors(problems):
        return None, problems
    file, more = (read_bundled_data if is_bundled_schema(str(path)) else read_data)(source)
    return file, (*problems, *more)


def folder_problems(found: Contents) -> list[Diagnostic]:
    return [
        *map(escaping_link, found.escaping),
        *(_unreadable(path, "the folder cannot be listed") for path in found.unreadable),
        *(
            warning(
                "ignored-file",
                f"`{path.name}` is not read, because of its name or its place",
                whole_file(path),
                "rules are in `NAME.rules` or `NAME.rules.yaml`, and a kind is declared in "
                "`schemas/KIND.schema.yaml`, all in lower case",
            )
            for path in found.misnamed
        ),
    ]


def escaping_link(path: Path) -> Diagnostic:
    return error(
        "link-leaves-pack",
        f"`{path.name}` is a link to something outside the pack",
        whole_file(path),
        "copy it into the pack, or make it a pack of its own and list it under `requires`",
    )


def whole_file(path: Path) -> Place:
    return Place(Source(shown(path), ""))


def _unreadable(path: Path, why: str) -> Diagnostic:
    return error("unreadable-file", f"cannot read `{path.name}`: {why}", whole_file(path))
