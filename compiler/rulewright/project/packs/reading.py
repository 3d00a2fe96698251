"""A pack's files, decoded and parsed once for as long as their content stays the same."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ...diagnostics import Diagnostic, error, has_errors, warning
from ...source import Place, Source
from ...syntax.decoding import decode
from ...syntax.tree import Document
from ...syntax.yaml.data_file import DataFile
from ...syntax.yaml.reader import read_data
from ..cache.store import Cache
from ..files import read_bytes, reason
from ..folders import RULES, Contents, enclosing_pack, real, shown
from ..progress import Progress
from .parsing import RulesFile, read_documents

Data = tuple[DataFile | None, tuple[Diagnostic, ...]]


class Reader:
    """Unchanged files give the very same objects again, which is what a `Memo` recognises."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._overlays: Mapping[Path, str] = {}
        self._folders: set[Path] = set()
        self._contents: dict[Path, bytes] = {}
        self._documents: dict[str, tuple[bytes, Document]] = {}
        self._data: dict[str, tuple[bytes, Data]] = {}

    def begin(self, overlays: Mapping[Path, str]) -> None:
        """Start a load, in which these texts stand in for the files on disk."""
        self._overlays = {real(path): text for path, text in overlays.items()}
        self._contents = {}

    def data(self, path: Path) -> Data:
        try:
            name, content = shown(path), self._content(path)
        except OSError as problem:
            return None, (_unreadable(path, reason(problem)),)
        known = self._data.get(name)
        if known is None or known[0] != content:
            known = self._data[name] = (content, _read_data(name, content))
        return known[1]

    def data_files(self, paths: Sequence[Path]) -> list[Data]:
        """`data` for each of a group of files, such as a system's schemas, through the cache."""
        names = list(map(shown, paths))
        if not self._cache.usable or all(name in self._data for name in names):
            return list(map(self.data, paths))
        slot = ("data", *names)
        stored = self._cache.read(slot)
        known = pickle.loads(stored) if stored else {}
        self._data = known | self._data
        read = list(map(self.data, paths))
        if any(known.get(name) is not self._data.get(name) for name in names):
            kept = {name: self._data[name] for name in names if name in self._data}
            self._cache.write(slot, pickle.dumps(kept))
        return read

    def documents(
        self,
        packs: Mapping[Path, Sequence[Path]],
        progress: Progress,
        meanwhile: Callable[[], object],
    ) -> dict[Path, Document]:
        """Parse the files of each pack's folder. `meanwhile` is called once, as they are parsed."""
        found, changed = {}, {}
        for folder, paths in packs.items():
            for path in paths:
                try:
                    file = RulesFile(folder, shown(path), self._content(path))
                except OSError as problem:
                    unreadable = _unreadable(path, reason(problem))
                    found[path] = Document(Source(shown(path), ""), (), (unreadable,))
                    continue
                content, document = self._documents.get(file.name, (None, None))
                if document is not None and content == file.content:
                    found[path] = document
                else:
                    changed[path] = file
        # The cache holds whole packs, and has nothing to offer for an edit to one in memory.
        is_edit = any(file.folder in self._folders for file in changed.values())
        cache = Cache(enabled=False) if is_edit else self._cache
        self._folders.update(packs)
        parsed = read_documents(list(changed.values()), cache, progress, meanwhile)
        for path, file in changed.items():
            found[path] = parsed[file]
            self._documents[file.name] = (file.content, parsed[file])
        return found

    def last_read(self, path: Path) -> bytes:
        return self._contents.get(path, b"")

    def unsaved_in(self, folder: Path) -> list[Path]:
        """Overlays for rules files of this pack that are not on disk yet."""
        return sorted(
            path
            for path in self._overlays
            if path.name.endswith(RULES) and not path.exists() and enclosing_pack(path) == folder
        )

    def _content(self, path: Path) -> bytes:
        if path not in self._contents:
            text = self._overlays.get(path)
            content = read_bytes(path) if text is None else text.encode(errors="replace")
            self._contents[path] = content
        return self._contents[path]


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
