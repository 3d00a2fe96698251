"""Applying plans, so that a folder is always wholly old or wholly new.

Each new folder is put together in a staging folder, from new files and from links to the files
that stay, the user's among them. Only when all are ready does each change places with the old.
"""

import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from ..files import reason
from ..folders import shown
from .atomic import exchange, locked
from .plan import FolderPlan

STAGING = ".rulewright-staging"


@contextmanager
def writing_to(root: Path) -> Iterator[None]:
    """Lock the output folder, and clean up after any build that was killed."""
    root.mkdir(parents=True, exist_ok=True)
    with locked(root):
        _recover(root)
        try:
            yield
        finally:
            _recover(root)


def apply_plans(root: Path, folders: Sequence[FolderPlan], shared: Sequence[FolderPlan]) -> None:
    """`folders` are packs' folders. `shared` are the targets' own, whose files change singly."""
    folders = [plan for plan in folders if plan.changes]
    drafts = [_staged(root, "new", plan.folder) for plan in folders]
    carried = [_assemble(plan, draft) for plan, draft in zip(folders, drafts, strict=True)]
    for plan in shared:
        _write_files(plan, _staged(root, "shared", plan.folder))
    for plan, draft, names in zip(folders, drafts, carried, strict=True):
        old = _swap(root, draft, plan.folder)
        _keep_new_user_files(plan, old, names)
    for plan in shared:
        for name in (*plan.delete, *plan.write):
            _make_writable(plan.folder / name)
        for name in plan.delete:
            (plan.folder / name).unlink()
        for name in plan.write:
            _move(_staged(root, "shared", plan.folder) / name, plan.folder / name)


def _staged(root: Path, state: str, folder: Path) -> Path:
    return root / STAGING / state / folder.relative_to(root)


def _assemble(plan: FolderPlan, draft: Path) -> set[str]:
    """Put the new folder together, and give the names of all that the old one held."""
    draft.mkdir(parents=True)
    present = dict(_walk(plan.folder))
    replaced = {*plan.write, *plan.delete}
    for name, is_empty_folder in present.items():
        if is_empty_folder:
            (draft / name).mkdir(parents=True)
        elif name not in replaced and _source_of(name) not in replaced:
            _link(plan.folder / name, draft / name)
    _write_files(plan, draft)
    for folder in {parent for name in present for parent in Path(name).parents}:
        if (draft / folder).is_dir():
            shutil.copymode(plan.folder / folder, draft / folder)
    return set(present)


def _source_of(name: str) -> str | None:
    """The module that Python compiled this from. Its old words, secrets included, go with it."""
    path = PurePosixPath(name)
    if path.parent.name != "__pycache__" or path.suffix != ".pyc":
        return None
    return str(path.parent.with_name(f"{path.name.split('.')[0]}.py"))


def _walk(folder: Path, prefix: str = "") -> Iterator[tuple[str, bool]]:
    """Each file, link and empty folder below a folder, and whether it is the last of these."""
    items = list(os.scandir(folder)) if folder.is_dir() else []
    if prefix and not items:
        yield prefix[:-1], True
    for item in items:
        if item.is_dir(follow_symlinks=False):
            yield from _walk(Path(item), f"{prefix}{item.name}/")
        else:
            yield prefix + item.name, False


def _link(original: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    # Links share their permissions, and the old file must be made writable to be deleted.
    if original.lstat().st_mode & stat.S_IWUSR:
        with suppress(OSError, NotImplementedError):  # Not every file system has hard links.
            os.link(original, copy, follow_symlinks=False)
            return
    shutil.copy2(original, copy, follow_symlinks=False)


def _make_writable(path: Path) -> None:
    """Windows refuses to delete or replace a read-only file, and others a folder's contents."""
    with suppress(OSError):
        mode = path.lstat().st_mode
        if not stat.S_ISLNK(mode) and not mode & stat.S_IWUSR:
            path.chmod(mode | stat.S_IWUSR)


def _write_files(plan: FolderPlan, draft: Path) -> None:
    for name, content in plan.write.items():
        path = draft / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:  # Never through a link to one of the old files.
            file.write(content)


def _swap(root: Path, draft: Path, folder: Path) -> Path:
    """Put the draft in the folder's place, and say where the old folder now is."""
    if not folder.exists():
        _move(draft, folder)
    elif not exchange(draft, folder):
        aside = _staged(root, "old", folder)
        _move(folder, aside)
        _move(draft, folder)
        return aside
    return draft


def _keep_new_user_files(plan: FolderPlan, old: Path, carried: set[str]) -> None:
    """Keep what the user saved into the old folder while the new one was being put together."""
    for name, _ in list(_walk(old)):
        if name not in carried and not os.path.lexists(plan.folder / name):
            _move(old / name, plan.folder / name)


def _move(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    source.replace(destination)


def _recover(root: Path) -> None:
    """Put back an old folder, if a build was killed between its two renames."""
    staging = root / STAGING
    if staging.is_symlink():
        staging.unlink()
    for aside in staging.glob("old/*/*"):
        folder = root / aside.parent.name / aside.name
        is_linked = any(path.is_symlink() for path in (*aside.parents[:2], folder.parent))
        if not is_linked and not os.path.lexists(folder):
            _move(aside, folder)
    try:
        _delete(staging)
    except OSError as problem:
        why = f"the leftover folder `{shown(staging)}` cannot be deleted ({reason(problem)})"
        raise OSError(problem.errno, why) from None


def _delete(staging: Path) -> None:
    try:
        shutil.rmtree(staging)
    except FileNotFoundError:
        pass
    except PermissionError:
        for folder, children, files in os.walk(staging):
            for name in (*children, *files):
                _make_writable(Path(folder, name))
        shutil.rmtree(staging)
