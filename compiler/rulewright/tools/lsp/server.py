"""The protocol's requests and notifications, each passed to the module that answers it."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import FeatureNotificationError, JsonRpcException
from pygls.lsp.server import LanguageServer

from ... import __version__
from ...syntax.formatter import format_document
from . import problems, symbols
from .completion_list import completion_list
from .hover import hover_at, markdown
from .navigation import definition_at, entry_at, uses
from .positions import Positions
from .problems import Check
from .rename import Refusal, reach, rename, subject_at
from .session import Buffer, File, Session, path_of

Handler = TypeVar("Handler", bound=Callable[..., Any])

# Long enough for changes that queued up during one check to be taken together in the next.
_SETTLE_SECONDS = 0.005
_POLL_SECONDS = 1.0
_WATCHED = "**/{*.rules,*.rules.yaml,*.schema.yaml,*.schema.json,pack.yaml}"
_REFUSED = lsp.LSPErrorCodes.RequestFailed.value
_FEATURES: list[tuple[str, object, Callable[..., Any]]] = []


class RulesServer(LanguageServer):
    def __init__(self, plugins: Sequence[str], more_checks: Check) -> None:
        # pygls applies partial changes by Python's idea of a line, which is not the protocol's.
        super().__init__("rulewright", __version__, lsp.TextDocumentSyncKind.Full)
        self.session = Session(plugins)
        self.was_shut_down = False
        self.exit_status = 0
        self._more_checks = more_checks
        self._published: dict[str, list[lsp.Diagnostic]] = {}
        self._edited: set[str] = set()
        self._pending: asyncio.TimerHandle | None = None

    def changed(self, uri: str | None = None) -> None:
        self.session.changed()
        self._edited.update([uri] if uri else [])
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._check)

    def poll(self, before: object = None) -> None:
        """Look for changes on disk, for an editor that does not report them."""
        now = before
        try:
            if not self._pending and (now := self.session.state_on_disk()) != before:
                self.changed()
        finally:
            asyncio.get_running_loop().call_later(_POLL_SECONDS, self.poll, now)

    def _check(self) -> None:
        self._pending = None
        try:
            self._publish()
        except Exception as fault:  # Outside any request, it would leave stale marks in silence.
            self.report_server_error(fault, FeatureNotificationError)

    def _publish(self) -> None:
        session = self.session
        by_file = problems.by_file(session, self._more_checks)
        found = {session.uri(path): each for path, each in by_file.items()}
        versions = {buffer.uri: buffer.version for buffer in session.buffers.values()}
        # The edited files come last, so that their diagnostics say that the check is complete.
        for uri in sorted(
            {*found, *self._published, *self._edited}, key=lambda uri: (uri in self._edited, uri)
        ):
            if uri in self._edited or found.get(uri) != self._published.get(uri):
                self.text_document_publish_diagnostics(
                    lsp.PublishDiagnosticsParams(uri, found.get(uri, []), versions.get(uri))
                )
        self._published, self._edited = found, set()

    def file(self, document: lsp.TextDocumentIdentifier) -> tuple[File, Positions]:
        file = self.session.file(path_of(document.uri))
        return file, self.session.positions(file.document.source)

    def cursor(self, params: Any) -> tuple[File, int]:
        file, positions = self.file(params.text_document)
        return file, positions.offset(params.position)


def create_server(plugins: Sequence[str], more_checks: Check) -> RulesServer:
    """`more_checks` are those that `rulewright check` runs after compiling."""
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_fault)
    server = RulesServer(plugins, more_checks)
    for method, options, handler in _FEATURES:
        server.feature(method, options)(handler)
    return server


def _is_fault(record: logging.LogRecord) -> bool:
    """pygls logs a traceback for every request that fails, but a refusal is an ordinary answer."""
    problem = record.exc_info[1] if record.exc_info else None
    return not (isinstance(problem, JsonRpcException) and problem.code == _REFUSED)


def _on(method: str, options: object = None) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _FEATURES.append((method, options, handler))
        return handler

    return register


# Keeping up with the editor


@_on(lsp.INITIALIZED)
def _initialized(server: RulesServer, params: lsp.InitializedParams) -> None:
    server.session.encoding = lsp.PositionEncodingKind(
        server.workspace.position_encoding or "utf-16"
    ).value
    _folders_changed(server, params)
    workspace = server.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher(_WATCHED)])
        registration = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(lsp.RegistrationParams([registration]))
    else:
        server.poll()


@_on(lsp.SHUTDOWN)
def _shut_down(server: RulesServer, params: None) -> None:
    server.was_shut_down = True


@_on(lsp.EXIT)
def _exit(server: RulesServer, params: None) -> None:
    server.exit_status = 0 if server.was_shut_down else 1


@_on(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _folders_changed(server: RulesServer, params: object) -> None:
    # pygls has unquoted the keys of `folders`, so a `#` there would end the path.
    folders = [folder.uri for folder in server.workspace.folders.values()]
    uris = folders or filter(None, [server.workspace.root_uri])
    server.session.folders = [path for path in map(path_of, uris) if path.is_absolute()]


@_on(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(server: RulesServer, params: lsp.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    buffer = Buffer(document.uri, document.text, document.version)
    server.session.buffers[path_of(document.uri)] = buffer
    server.changed(document.uri)


@_on(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edited(server: RulesServer, params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    text = server.workspace.get_text_document(uri).source
    server.session.buffers[path_of(uri)] = Buffer(uri, text, params.text_document.version)
    server.changed(uri)


@_on(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(server: RulesServer, params: lsp.DidCloseTextDocumentParams) -> None:
    server.session.buffers.pop(path_of(params.text_document.uri), None)
    server.changed(params.text_document.uri)


@_on(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(server: RulesServer, params: lsp.DidSaveTextDocumentParams) -> None:
    server.changed(params.text_document.uri)


@_on(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _disk_changed(server: RulesServer, params: lsp.DidChangeWatchedFilesParams) -> None:
    server.changed()


# Answering


@_on(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[*".:[("]))
def _complete(server: RulesServer, params: lsp.CompletionParams) -> lsp.CompletionList:
    file, positions = server.file(params.text_document)
    return completion_list(file, positions, positions.offset(params.position))


@_on(lsp.TEXT_DOCUMENT_HOVER)
def _hover(server: RulesServer, params: lsp.HoverParams) -> lsp.Hover | None:
    found = hover_at(*server.cursor(params))
    return found and lsp.Hover(markdown(found[1]), server.session.location(found[0]).range)


@_on(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(server: RulesServer, params: lsp.DefinitionParams) -> lsp.Location | None:
    file, offset = server.cursor(params)
    mention = entry_at(file, offset)
    if mention is None or file.compilation is None:
        place = definition_at(file, offset)
        return server.session.location(place) if place else None
    return server.session.location(file.compilation.index.declared[mention.key].place)


@_on(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(server: RulesServer, params: lsp.ReferenceParams) -> list[lsp.Location]:
    file, offset = server.cursor(params)
    mention = entry_at(file, offset)
    if mention is None or file.compilation is None:
        return []
    places = [place for _, place in uses(server.session, file, mention.key)]
    if params.context.include_declaration:
        places.insert(0, file.compilation.index.declared[mention.key].place)
    return [server.session.location(place) for place in places]


def _refused(refusal: Refusal) -> JsonRpcException:
    return JsonRpcException(str(refusal), _REFUSED)


@_on(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(server: RulesServer, params: lsp.PrepareRenameParams) -> lsp.Range:
    try:
        subject = subject_at(server.session, *server.cursor(params))
    except Refusal as refusal:
        raise _refused(refusal) from None
    return server.session.location(subject.place).range


@_on(lsp.TEXT_DOCUMENT_RENAME)
def _rename(server: RulesServer, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    server.session.changed()  # Not every editor says when a file changes on disk.
    search = server.session.search()
    try:
        edits = rename(server.session, *server.cursor(params), params.new_name)
    except Refusal as refusal:
        raise _refused(refusal) from None
    if edits:
        level = lsp.MessageType.Warning if search.cut_short else lsp.MessageType.Info
        server.window_show_message(lsp.ShowMessageParams(level, reach(search)))
    changes: dict[str, list[lsp.TextEdit]] = {}
    for place, text in edits:
        location = server.session.location(place)
        changes.setdefault(location.uri, []).append(lsp.TextEdit(location.range, text))
    return lsp.WorkspaceEdit(changes=changes)


@_on(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(server: RulesServer, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    file, positions = server.file(params.text_document)
    return symbols.outline(file.document, positions)


@_on(lsp.WORKSPACE_SYMBOL)
def _search(server: RulesServer, params: lsp.WorkspaceSymbolParams) -> list[lsp.WorkspaceSymbol]:
    return symbols.search(server.session, params.query)


@_on(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(server: RulesServer, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    wanted = params.context.only
    if wanted and not {lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.Empty} & set(wanted):
        return []
    return problems.quick_fixes(server.session, server.file(params.text_document)[0], params.range)


@_on(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(server: RulesServer, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    file, positions = server.file(params.text_document)
    formatted = file.text if file.is_yaml else format_document(file.document)
    return [] if formatted == file.text else [lsp.TextEdit(positions.everything(), formatted)]
