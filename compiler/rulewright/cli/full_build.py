"""`rulewright build`, when something has changed and the compiler is needed."""

from collections.abc import Iterable, Sequence
from itertools import chain

import click

from ..diagnostics import Diagnostic, Related, error, has_errors, in_reading_order, warning
from ..model.targets import TargetError
from ..project.cache.dependencies import on_tree
from ..project.cache.store import Cache
from ..project.folders import shown
from ..project.loading import Project
from ..project.output.building import (
    Options,
    RenderedTarget,
    choose_targets,
    render_each,
    translation_report,
)
from ..project.output.file_list import FILE_LIST
from ..project.output.plan import FolderPlan
from ..project.output.publishing import compare, publish
from ..project.progress import Progress
from ..project.pyodide import Pyodide
from ..terminal_text import counted
from .build_request import BuildRequest
from .packs import load_each
from .terminal import complain, note, painted, stop, watching


def run_build(request: BuildRequest, cache: Cache, question: Sequence[str]) -> None:
    templates = [on_tree(folder) for folder in request.templates if cache.usable]
    loaded = _load(request, cache)
    diagnostics = in_reading_order(
        chain(*(p.diagnostics for p in loaded), _duplicate_packs(loaded))
    )
    if has_errors(diagnostics):
        stop(diagnostics)
    complain(diagnostics)
    pyodide = Pyodide(request.pyodide, use_cache=cache.usable, announce=note)
    options = Options(
        request.own,
        request.templates,
        request.charts,
        request.paper,
        request.language,
        request.players,
        pyodide=pyodide,
    )
    built = [p for p in loaded if not (request.skip_libraries and p.manifests[-1].library)]
    try:
        reports = [
            translation_report(project, options, "play" in request.targets) for project in built
        ]
        with watching() as progress:
            rendered, whole = _render(request, options, built, cache, progress)
            progress("Writing", 0, None)
            outcome = (compare if request.check else publish)(request.root, rendered)
    except TargetError as problem:
        stop(problem.diagnostics)
    if has_errors(outcome.diagnostics):
        stop(in_reading_order(outcome.diagnostics))
    warnings = [warning for each in rendered for warning in each.warnings]
    warnings += in_reading_order(warning for found, _ in reports for warning in found)
    others = list(_other_builds(request, rendered)) if request.players else []
    complain([*warnings, *others, *outcome.diagnostics])
    coverage = "".join(f"{said}\n" for _, said in reports if said)
    click.echo(coverage, err=True, nl=False)
    _report(request, rendered, outcome.plans)
    if whole and not request.players:
        folders = [f"{each.target.item.name}/{each.folder}" for each in rendered]
        folders += [each.target.item.name for each in rendered if each.target.item.shared]
        dependencies = chain(templates, *(project.dependencies for project in loaded))
        answer = (
            painted([*diagnostics, *warnings]) + coverage,
            sorted(set(folders)),
            outcome.file_lists,
        )
        cache.save(question, answer, dependencies)


def _load(request: BuildRequest, cache: Cache) -> list[Project]:
    """Each pack once. A library is loaded too, since whether it is one may change."""
    projects = load_each(request.packs, cache=cache)
    once = {(p.folders[-1] if p.compilation else p): p for p in projects}.values()
    return [project.for_players() if request.players else project for project in once]


def _duplicate_packs(projects: Sequence[Project]) -> Iterable[Diagnostic]:
    first: dict[str, Project] = {}
    for project in projects:
        if project.compilation is not None:
            pack = project.ruleset.pack
            if first.setdefault(pack.name, project) is not project:
                message = f"two different packs are called `{pack.name}`"
                other = Related("the other one", first[pack.name].ruleset.pack.place)
                hint = "rename one, or build them into different folders"
                yield error("duplicate-pack", message, pack.place, hint, [other])


def _render(
    request: BuildRequest,
    options: Options,
    projects: Sequence[Project],
    cache: Cache,
    progress: Progress,
) -> tuple[list[RenderedTarget], bool]:
    """Every target of every pack, and whether none was skipped."""
    wanted = [
        (project, target)
        for project in projects
        for target in choose_targets(project, request.targets)
    ]
    jobs = [job for job in wanted if not _is_uncommitted(request, job[1].item.name, job[0])]
    return render_each(jobs, options, cache, progress), len(jobs) == len(wanted)


def _is_uncommitted(request: BuildRequest, target: str, project: Project) -> bool:
    """HTML is seldom committed, so `--check` skips it if it was never built and is not named."""
    folder = request.root / target / project.ruleset.pack.name
    return request.check and target == "html" and not request.targets and not folder.exists()


def _other_builds(
    request: BuildRequest, rendered: Sequence[RenderedTarget]
) -> Iterable[Diagnostic]:
    """Warn of other builds beside a players' edition, since a GM may share the whole folder."""
    written = {request.root / each.target.item.name / each.folder for each in rendered}
    found = {each.parent for each in request.root.glob(f"*/*/{FILE_LIST}")} - written
    if found:
        names = ", ".join(map(shown, sorted(found)))
        message = f"this build did not write {names}, which may hold the GM's secrets"
        yield warning("beside-players", message, None, "build for the players with its own -o DIR")


def _report(
    request: BuildRequest, rendered: Sequence[RenderedTarget], plans: Sequence[FolderPlan]
) -> None:
    if not any(plan.changes for plan in plans):
        note(f"{shown(request.root)} is up to date.")
        return
    for each, plan in zip(rendered, plans, strict=True):
        counts = ((len(plan.write.keys() - {FILE_LIST}), "written"), (len(plan.delete), "removed"))
        changes = ", ".join(f"{count:,} {verb}" for count, verb in counts if count) or "unchanged"
        note(f"{shown(plan.folder)}: {counted(len(each.files), 'file')}, {changes}")
