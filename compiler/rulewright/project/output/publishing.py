"""From rendered targets to the output folder, or to a list of what is out of date there."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from ...diagnostics import Diagnostic, error, has_errors
from ..files import reason
from ..folders import shown
from .atomic import locked
from .building import RenderedTarget, render_shared
from .file_list import FILE_LIST, file_lists
from .plan import FolderPlan, plan
from .writing import apply_plans, writing_to

_MOST_NAMED = 5


class Published(NamedTuple):
    plans: list[FolderPlan]
    """One for each rendered target, in their order."""
    diagnostics: list[Diagnostic]
    file_lists: dict[str, list[tuple[str, bytes | None]]]
    """Each target's file lists as they stood at the end."""


def publish(root: Path, rendered: Sequence[RenderedTarget]) -> Published:
    """Write everything, or, if anything is in the way, nothing."""
    try:
        with writing_to(root):
            folders, shared = _plans(root, rendered)
            problems = [problem for each in (*folders, *shared) for problem in each.diagnostics]
            if has_errors(problems):
                return Published([], [p for p in problems if p.severity == "error"], {})
            apply_plans(root, folders, shared)
            return Published(folders, problems, _file_lists(root, rendered))
    except OSError as problem:
        why = "it is not a folder" if root.exists() and not root.is_dir() else reason(problem)
        message = f"cannot write to `{shown(root)}`: {why}"
        return Published([], [error("cannot-write-output", message, None)], {})


def compare(root: Path, rendered: Sequence[RenderedTarget]) -> Published:
    """Change nothing, and report each folder that a build would change."""
    with locked(root) if root.is_dir() else nullcontext():
        folders, shared = _plans(root, rendered)
        problems = [
            problem
            for each in (*folders, *shared)
            for problem in ([_stale(each)] if each.changes else each.diagnostics)
        ]
        return Published(folders, problems, _file_lists(root, rendered))


def _plans(
    root: Path, rendered: Sequence[RenderedTarget]
) -> tuple[list[FolderPlan], list[FolderPlan]]:
    folders = [
        plan(root, root / each.target.item.name / each.folder, each.files) for each in rendered
    ]
    shared = []
    for name, target in {each.target.item.name: each.target for each in rendered}.items():
        if target.item.shared is not None:
            present = {folder for folder, _ in file_lists(root / name) if folder}
            present |= {each.folder for each in rendered if each.target.item.name == name}
            shared.append(plan(root, root / name, render_shared(target, sorted(present))))
    return folders, shared


def _file_lists(
    root: Path, rendered: Sequence[RenderedTarget]
) -> dict[str, list[tuple[str, bytes | None]]]:
    return {name: file_lists(root / name) for name in {each.target.item.name for each in rendered}}


def _stale(planned: FolderPlan) -> Diagnostic:
    names = [name for name in planned.changes if name != FILE_LIST] or [FILE_LIST]
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    state = f"is out of date: {', '.join(names[:_MOST_NAMED])}{more}"
    message = f"`{shown(planned.folder)}` {state if planned.folder.exists() else 'is missing'}"
    return error("stale-output", message, None, "run the same command without `--check`")
