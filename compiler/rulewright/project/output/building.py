"""Running targets over a compiled pack."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ...diagnostics import Diagnostic, error, has_errors, in_reading_order
from ...model.targets import Build, Target, TargetError
from ...runtime.spelling import did_you_mean, listing
from ..cache.dependencies import on_tree
from ..cache.store import Cache
from ..files import as_bytes
from ..loading import Project
from ..parallel import shared_work
from ..plugins import builtin
from ..plugins.build_guards import guarded_charts, guarded_for_build
from ..plugins.contributions import (
    BUILT_IN_PLUGIN,
    PluginItem,
    clashes,
    items_from_hook,
)
from ..plugins.installed import register
from ..progress import Progress, no_progress
from ..pyodide import Pyodide
from ..translations.languages import translation_of
from .file_list import FILE_LIST

T = TypeVar("T")

_ENTRIES_WORTH_A_FORK = 600
_BAD_STEP = re.compile(r'[\x00-\x1f\\/:*?"<>|\ud800-\udfff]|^\.*$')


class Options(NamedTuple):
    own: bool = False
    templates: Sequence[Path] = ()
    """The user's folders."""
    charts: bool = True
    paper: str = "a4"
    language: str | None = None
    """None for the pack's own."""
    players: bool = False
    """Whether the project is `for_players`, so that its pages are cached apart."""
    pyodide: Callable[[], Mapping[str, bytes]] = Pyodide()


class RenderedTarget(NamedTuple):
    """One target's files for one pack."""

    target: PluginItem
    folder: str
    files: dict[str, bytes]
    warnings: Sequence[Diagnostic] = ()


def prepare(project: Project, options: Options) -> Build:
    """What targets are given for a pack that compiled. Raises `TargetError`."""
    translation = translation_of(project, options.language)
    if has_errors(translation.diagnostics):
        raise TargetError(translation.diagnostics)
    return untranslated_build(project, options)._replace(language=translation.language)


def translation_report(
    project: Project, options: Options, with_app: bool = False
) -> tuple[Sequence[Diagnostic], str]:
    """The translation's warnings, and how much of the build it covers. Raises `TargetError`."""
    build = prepare(project, options)
    code = build.language.code
    if {code, *(pack.language for pack in project.ruleset.packs)} == {"en"}:
        return (), ""
    from ..translations.template import coverage, wanted_messages

    translation = translation_of(project, code)
    said = coverage(wanted_messages(project, build, code, with_app), translation)
    return translation.diagnostics, said and f"{project.ruleset.pack.name} in {code}: {said}"


def untranslated_build(project: Project, options: Options) -> Build:
    charts = items_from_hook(project.plugins, "charts") if options.charts else []
    return Build(
        project.ruleset,
        lambda: project.rulebook,
        own=options.own,
        paper=options.paper,
        pyodide=options.pyodide,
        templates=(*options.templates, *project.contributions("templates")),
        charts=[guarded_charts(*each) for each in charts],
        with_odds=options.charts,
        layouts=project.contributions("layouts"),
    )


def choose_targets(project: Project, names: Sequence[str]) -> list[PluginItem]:
    """The targets of these names, or the usual ones. Raises `TargetError`."""
    plugins = [register(BUILT_IN_PLUGIN, builtin), *project.plugins]
    if problems := clashes(plugins):
        raise TargetError(problems)
    known = {each.item.name: each for each in items_from_hook(plugins, "targets")}
    for target in builtin.REPLACEABLE_TARGETS:
        known.setdefault(target.name, PluginItem(BUILT_IN_PLUGIN, target))
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known) or f"choose {listing(known)}"
            message = f"`{project.ruleset.pack.name}` has no target called `{name}`"
            raise TargetError([error("no-such-target", message, None, hint)])
    usual = [each for each in known.values() if each.item.by_default]
    return [known[name] for name in dict.fromkeys(names)] or usual


def render(
    project: Project,
    target: PluginItem,
    options: Options,
    cache: Cache,
    progress: Progress = no_progress,
) -> RenderedTarget:
    """Run one target for one pack, without writing anything. Raises `TargetError`."""
    chosen: Target = target.item
    warnings: list[Diagnostic] = []
    build = prepare(project, options)._replace(warn=warnings.append)
    templates = map(on_tree, build.templates if cache.usable else ())
    dependencies = [*project.plugin_dependencies, *templates]

    def files() -> Iterable[tuple[str, str | bytes]]:
        made = chosen.render(
            build._replace(remember=lambda key, make: pages.get_text(key, lambda: str(make())))
        )
        for count, file in enumerate(made.items() if isinstance(made, Mapping) else made):
            progress(f"Rendering {chosen.name}", count, None)
            yield file

    def run() -> RenderedTarget:
        folder = chosen.folder(project.ruleset)
        for step in (chosen.name, folder):
            if _BAD_STEP.search(step) or step.startswith("."):
                raise ValueError(f"{step!r} cannot be a folder's name")
        return RenderedTarget(target, folder, _checked(files()), warnings)

    edition = "players' pages" if options.players else "pages"
    name = (edition, str(project.folders[-1]), chosen.name, *(p.name for p in project.plugins))
    with cache.pieces(name, dependencies) as pages:
        return _run_as(target, run)


def render_each(
    jobs: Sequence[tuple[Project, PluginItem]], options: Options, cache: Cache, progress: Progress
) -> list[RenderedTarget]:
    """`render` for many packs and targets, on every core. Raises one `TargetError` for them all."""
    done: dict[int, RenderedTarget] = {}

    def work(batch: Sequence[int], progress: Progress = no_progress) -> list[Any]:
        for index in batch:
            done[index] = render(*jobs[index], options, cache, progress)
        return [(index, *done[index][1:]) for index in batch]

    batches = _batches(jobs)
    entries = sum(len(project.ruleset.entries) for project, _ in jobs)
    is_large = len(batches) > 1 and entries > _ENTRIES_WORTH_A_FORK
    with shared_work(batches, work, worth_it=is_large) as shared, suppress(TargetError):
        for batch in shared.untaken():
            work(batch, progress)
        for _, results in shared.results():
            done |= {index: RenderedTarget(jobs[index][1], *made) for index, *made in results}
    problems: list[Diagnostic] = []
    for index in sorted(set(range(len(jobs))) - done.keys()):
        try:
            work([index], progress)
        except TargetError as problem:
            problems += problem.diagnostics
    if problems:
        raise TargetError(in_reading_order(problems))
    return [done[index] for index in range(len(jobs))]


def _batches(jobs: Sequence[tuple[Project, PluginItem]]) -> list[list[int]]:
    """The jobs that a worker may take, longest first. A plugin's target may not expect a fork."""
    by_pack: dict[Project, list[int]] = {}
    for index, (project, target) in enumerate(jobs):
        if target.plugin == BUILT_IN_PLUGIN:
            by_pack.setdefault(project, []).append(index)
    if len(by_pack) > 1:  # One pack's targets share their charts, if they are in one process.
        return list(by_pack.values())
    return [[index] for batch in by_pack.values() for index in reversed(batch)]


def render_shared(target: PluginItem, folders: Sequence[str]) -> dict[str, bytes]:
    """The files that a target keeps beside its packs' folders. Raises `TargetError`."""

    def run() -> dict[str, bytes]:
        files = _checked(target.item.shared(folders))
        if inside := [name for name in files if name.partition("/")[0] in folders]:
            raise ValueError(f"the shared file {inside[0]!r} is in a pack's folder")
        return files

    return _run_as(target, run)


def _run_as(target: PluginItem, action: Callable[[], T]) -> T:
    if target.plugin == BUILT_IN_PLUGIN:
        return action()
    return guarded_for_build(target.plugin, f"in its target `{target.item.name}`", action)


def _checked(files: Iterable[tuple[str, str | bytes]]) -> dict[str, bytes]:
    """Files that stay within their folder, and can all exist on any file system."""
    found: dict[str, bytes] = {}
    is_folder = {FILE_LIST: False}
    for name, content in files:
        steps = name.casefold().split("/")
        if any(map(_BAD_STEP.search, steps)):
            raise ValueError(f"{name!r} is not a plain path within the target's folder")
        if not isinstance(content, str | bytes):
            raise TypeError(f"the content of {name!r} is neither text nor bytes")
        above = ("/".join(steps[:length]) for length in range(1, len(steps)))
        if name.casefold() in is_folder or not all(is_folder.setdefault(a, True) for a in above):
            raise ValueError(f"{name!r} clashes with another of the target's files")
        is_folder[name.casefold()] = False
        found[name] = as_bytes(content)
    return found
