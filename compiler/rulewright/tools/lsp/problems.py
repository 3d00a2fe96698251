"""The compiler's diagnostics as the editor shows them, and the quick fixes that they carry."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeAlias

from lsprotocol import types as lsp

from ...diagnostics import Diagnostic
from ...project.folders import MANIFEST
from ...project.loading import Project
from ...source import Place, Source
from .session import File, Session, file_of

_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}

Check: TypeAlias = Callable[[Project], Iterable[Diagnostic]]


def by_file(session: Session, more_checks: Check) -> dict[Path, list[lsp.Diagnostic]]:
    """The diagnostics of every open buffer, of its pack, and of the packs that it requires."""
    found = [each for path in session.buffers for each in session.file(path).diagnostics]
    for folder in session.open_packs():
        found += more_checks(session.project(folder))
        manifest = Place(Source(str(folder / MANIFEST), ""))
        found += (
            each if each.place else each._replace(place=manifest)
            for each in session.project(folder).diagnostics
        )
    paths: dict[Source, Path] = {}
    unique: defaultdict[Path, dict[object, lsp.Diagnostic]] = defaultdict(dict)
    for each in found:
        if each.place:
            source, start, _ = each.place
            path = paths.get(source) or paths.setdefault(source, file_of(source))
            if (start, each.message) not in unique[path]:
                unique[path][start, each.message] = _shown(session, each, each.place)
    return {path: list(diagnostics.values()) for path, diagnostics in unique.items()}


def quick_fixes(session: Session, file: File, wanted: lsp.Range) -> list[lsp.CodeAction]:
    """The quick fixes for the lines that the range touches."""
    actions = []
    for each in file.diagnostics:
        if each.place is None or each.replacement is None:
            continue
        shown = _shown(session, each, each.place)
        if shown.range.start.line <= wanted.end.line and wanted.start.line <= shown.range.end.line:
            edit = lsp.TextEdit(session.location(each.place).range, each.replacement)
            actions.append(
                lsp.CodeAction(
                    title=f"Change to `{each.replacement}`" if each.replacement else "Delete it",
                    kind=lsp.CodeActionKind.QuickFix,
                    diagnostics=[shown],
                    is_preferred=True,
                    edit=lsp.WorkspaceEdit(changes={session.uri(file.path): [edit]}),
                )
            )
    return actions


def _shown(session: Session, diagnostic: Diagnostic, place: Place) -> lsp.Diagnostic:
    related = [
        lsp.DiagnosticRelatedInformation(session.location(each.place.within_lines()), each.message)
        for each in diagnostic.related
    ]
    source, start, end = place.within_lines()
    return lsp.Diagnostic(
        range=session.positions(source).range(start, end),
        message=diagnostic.message + (f"\nhint: {diagnostic.hint}" if diagnostic.hint else ""),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source="rulewright",
        related_information=related or None,
    )
