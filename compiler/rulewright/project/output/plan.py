"""Comparing what a build has rendered with what the output folder holds."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...diagnostics import Diagnostic, error, warning
from ..folders import shown
from .file_list import FILE_LIST, checksum, file_list_text, read_file_list, read_plain_file


class FolderPlan(NamedTuple):
    """What must change in one folder. Paths are relative to it."""

    folder: Path
    write: dict[str, bytes]
    """The file list is among them, and first, if it changes."""
    delete: list[str]
    diagnostics: list[Diagnostic]

    @property
    def changes(self) -> list[str]:
        return sorted([*self.write, *self.delete])


def plan(root: Path, folder: Path, files: Mapping[str, bytes]) -> FolderPlan:
    """How to make a folder below the output folder `root` hold these files."""
    for step in (folder, *folder.parents):
        if step != root and step.is_relative_to(root) and _is_not_a_folder(step):
            return FolderPlan(folder, {}, [], [in_the_way(step)])
    written = read_file_list(folder)
    planned = FolderPlan(folder, {}, [], [])
    file_list = file_list_text({name: checksum(content) for name, content in files.items()})
    if read_plain_file(folder / FILE_LIST) != file_list:
        planned.write[FILE_LIST] = file_list
    for name in sorted(written.keys() - files.keys()):
        _plan_stale(planned, name, written[name])
    steps = sorted({step for name in files for step in _folders_above(name)})
    blocked = [s for s in steps if _is_not_a_folder(folder / s) and s not in planned.delete]
    planned.diagnostics.extend(in_the_way(folder / step) for step in blocked)
    for name, content in files.items():
        if not (blocked and set(blocked) & set(_folders_above(name))):
            _plan_file(planned, name, content, written.get(name))
    return planned


def in_the_way(path: Path) -> Diagnostic:
    what = "is a link" if path.is_symlink() else "was not written by `build`"
    message = f"`{shown(path)}` {what}, and stands where the output must go"
    return error("output-in-the-way", message, None, "move it, or choose another folder with `-o`")


def _plan_file(planned: FolderPlan, name: str, content: bytes, written: str | None) -> None:
    path = planned.folder / name
    present = read_plain_file(path)
    if present == content:
        return
    planned.write[name] = content
    if present is None:
        if os.path.lexists(path) and not _goes_away(planned, name):
            planned.diagnostics.append(in_the_way(path))
    elif written is None:
        if not _goes_away(planned, name):
            planned.diagnostics.append(in_the_way(path))
    elif not _is_as_written(present, written):
        planned.diagnostics.append(_edited(path, "is written anew"))


def _plan_stale(planned: FolderPlan, name: str, written: str) -> None:
    """Plan to delete a generated file that is no longer needed, unless it was edited.

    The file list may have come from anywhere, so a name that leads out of the folder is ignored.
    """
    path = planned.folder / name
    if ".." in path.parts or not path.is_relative_to(planned.folder) or "\0" in name:
        return
    if any(_is_not_a_folder(planned.folder / step) for step in _folders_above(name)):
        return
    present = read_plain_file(path)
    if present is not None and _is_as_written(present, written):
        planned.delete.append(name)
    elif present is not None:
        planned.diagnostics.append(_edited(path, "is left, though it is no longer generated"))


def _goes_away(planned: FolderPlan, name: str) -> bool:
    """Whether all that stands at this path is stale: a folder, or a file in another letter case."""
    path = planned.folder / name
    if path.is_symlink():
        return False
    stale = [planned.folder / each for each in planned.delete]
    if path.is_dir():
        inside = {each for each in path.rglob("*") if each.is_symlink() or not each.is_dir()}
        return bool(inside) and inside <= set(stale)
    return any(each.name.lower() == path.name.lower() and each.samefile(path) for each in stale)


def _is_as_written(content: bytes, written: str) -> bool:
    """Git may have changed its line ends, which is no edit."""
    return checksum(content) == written or checksum(content.replace(b"\r\n", b"\n")) == written


def _edited(path: Path, fate: str) -> Diagnostic:
    message = f"`{shown(path)}` was changed after `build` wrote it, and {fate}"
    return warning("output-edited", message, None, "change the rules or a template instead")


def _folders_above(name: str) -> Iterator[str]:
    if "/" in name:
        yield from map(str, PurePosixPath(name).parents[:-1])


def _is_not_a_folder(path: Path) -> bool:
    return path.is_symlink() or (path.exists() and not path.is_dir())
