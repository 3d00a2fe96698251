"""A file's outline, and the search for entries across the workspace."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types as lsp

from ...runtime.spelling import alphabetical, fold
from ...syntax import tree
from .positions import Positions
from .session import Session

_MOST_FOUND = 500


def outline(document: tree.Document, positions: Positions) -> list[lsp.DocumentSymbol]:
    found = []
    for node in document.declarations:
        if heading := _heading(node):
            name, detail, icon, (*_, start, end) = heading
            whole = positions.range(min(start, node.start), max(end, node.end))
            own = positions.range(start, end)
            children = list(_members(node, positions))
            found.append(
                lsp.DocumentSymbol(name.strip() or "…", icon, whole, own, detail, children=children)
            )
    return found


def _heading(
    node: tree.Declaration,
) -> tuple[str, str, lsp.SymbolKind, tree.Word | tree.Text | tree.Phrase] | None:
    match node:
        case tree.Definition(kind, id) | tree.Broken(tree.Word() as kind, tree.Word() as id):
            return id.text, kind.text, lsp.SymbolKind.Object, id
        case tree.EventDefinition(id):
            return id.text, "event", lsp.SymbolKind.Event, id
        case tree.ProcedureDefinition(id):
            return id.text, "procedure", lsp.SymbolKind.Function, id
        case tree.Patch(kind, target):
            return target.whole, f"patch {kind.text}", lsp.SymbolKind.Operator, target
        case tree.Removal(kind, target):
            return target.whole, f"remove {kind.text}", lsp.SymbolKind.Null, target
        case tree.Test(name):
            return name.value, "test", lsp.SymbolKind.Function, name
        case tree.Check(message):
            return message.value, "check", lsp.SymbolKind.Boolean, message
    return None


def _members(node: tree.Declaration, positions: Positions) -> Iterator[lsp.DocumentSymbol]:
    if isinstance(node, tree.EventDefinition | tree.ProcedureDefinition):
        for keyword, (name, start, end), *_ in node.slots:
            own = positions.range(start, end)
            yield lsp.DocumentSymbol(name, lsp.SymbolKind.Field, own, own, keyword)
    if not isinstance(node, tree.Definition | tree.Patch):
        return
    for key, _, value in node.body.fields:
        whole = positions.range(key.start, max(key.end, value.end))
        name = str(key[0]).strip() or "…"
        yield lsp.DocumentSymbol(name, lsp.SymbolKind.Field, whole, positions.range(*key[-2:]))
    for effect in node.body.effects:
        whole = positions.range(effect.start, effect.end)
        label = effect.label and effect.label.text
        name = f"on {effect.event.text}"
        yield lsp.DocumentSymbol(name, lsp.SymbolKind.Event, whole, whole, label)


def search(session: Session, query: str) -> list[lsp.WorkspaceSymbol]:
    wanted = alphabetical(fold(query))[0]
    compilations = (session.project(folder).compilation for folder in session.all_packs())
    declared = {
        key: entry
        for compilation in filter(None, compilations)
        for key, entry in reversed(compilation.index.declared.items())
        if wanted in alphabetical(fold(f"{entry.name}\0{key.id}"))[0]
    }
    return [
        lsp.WorkspaceSymbol(
            location=session.location(entry.place),
            name=entry.name or key.id,
            kind=lsp.SymbolKind.Object,
            container_name=f"{key.kind} of {key.pack}",
        )
        for key, entry in islice(declared.items(), _MOST_FOUND)
    ]
