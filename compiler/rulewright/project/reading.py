"""A pack's files, decoded and parsed once for as long as their content stays the same."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ..diagnostics import Diagnostic, error, has_errors, warning
from ..source import Place, Source
from ..syntax.data_file import DataFile
from ..syntax.decoding import decode
from ..syntax.parser import parse
from ..syntax.tree import Document
from ..syntax.yaml_data import read_data
from .cache import Cache
from .files import read_bytes, reason
from .folders import Contents, real, shown
from .progress import Progress

Data = tuple[DataFile | None, tuple[Diagnostic, ...]]


class Reader:
    """Unchanged files give the very same objects again, which is what a `Memo` recognises."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._overlays: Mapping[Path, str] = {}
        self._documents: dict[Path, tuple[bytes, Document]] = {}
        self._data: dict[Path, tuple[bytes, Data]] = {}

    def begin(self, overlays: Mapping[Path, str]) -> None:
        """Start a load, in which these texts stand in for the files on disk."""
        self._overlays = {real(path): text for path, text in overlays.items()}

    def data(self, path: Path) -> Data:
        try:
            content = self._content(path)
        except OSError as problem:
            return None, (_unreadable(path, reason(problem)),)
        known = self._data.get(path)
        if known is None or known[0] != content:
            known = self._data[path] = (content, _read_data(shown(path), content))
        return known[1]

    def documents(
        self, folder: Path, paths: Sequence[Path], progress: Progress
    ) -> tuple[Document, ...]:
        return tuple(map(self._document, paths))

    def last_read(self, path: Path) -> bytes:
        known = self._documents.get(path) or self._data.get(path)
        return known[0] if known else b""

    def unsaved_in(self, folder: Path) -> list[Path]:
        """Overlays for rules files below the folder that are not on disk yet."""
        return [
            path
            for path in self._overlays
            if path.is_relative_to(folder)
            and path.name.endswith((".rules", ".rules.yaml"))
            and not path.exists()
        ]

    def _document(self, path: Path) -> Document:
        try:
            content = self._content(path)
        except OSError as problem:
            return Document(Source(shown(path), ""), (), (_unreadable(path, reason(problem)),))
        known = self._documents.get(path)
        if known is None or known[0] != content:
            known = self._documents[path] = (content, read_document(shown(path), content))
        return known[1]

    def _content(self, path: Path) -> bytes:
        text = self._overlays.get(path)
        return read_bytes(path) if text is None else text.encode(errors="replace")


def read_document(name: str, content: bytes) -> Document:
    source, problems = decode(name, content)
    if has_errors(problems):
        return Document(source, (), problems)
    if name.endswith(".yaml"):
        from ..syntax.yaml_rules import parse_yaml_rules

        document = parse_yaml_rules(source)
    else:
        document = parse(source)
    return document._replace(diagnostics=(*problems, *document.diagnostics))


def _read_data(name: str, content: bytes) -> Data:
    source, problems = decode(name, content)
    if has_errors(problems):
        return None, problems
    file, more = read_data(source)
    return file, (*problems, *more)


def folder_problems(found: Contents) -> list[Diagnostic]:
    return [
        *map(escaping_link, found.escaping),
        *(_unreadable(path, "the folder cannot be listed") for path in found.unreadable),
        *(
            warning(
                "ignored-file",
                f"`{path.name}` is not read, because of how its name ends",
                whole_file(path),
                "rules end in `.rules` or `.rules.yaml`, and schemas in `.schema.yaml` or "
                "`.schema.json`, all in lower case",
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
