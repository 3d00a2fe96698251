"""An editor, as far as tests and benchmarks of the language server need one."""

import asyncio
import re
import sys
from pathlib import Path

from lsprotocol import types as lsp
from pygls.protocol import default_converter
from pygls.uris import to_fs_path
from pytest_lsp import LanguageClient, client_capabilities

CURSOR = "‸"
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}
_PATIENCE = 120


class Editor:
    """Talks to a real `rulewright lsp` over stdio. Files are named by their path in `folder`."""

    def __init__(self, client: LanguageClient, folder: Path, encoding: str) -> None:
        self.client = client
        self.folder = folder
        self.buffers: dict[str, str] = {}
        self.registered: list[str] = []
        self._codec, self._unit = _UNITS[encoding]
        self._version = 0
        self._publications: asyncio.Queue[lsp.PublishDiagnosticsParams] = asyncio.Queue()

    @classmethod
    async def start(
        cls, folder: Path, *arguments: str, encoding="utf-16", env=None, watches=True, cwd=None
    ) -> "Editor":
        editor = cls(LanguageClient(converter_factory=default_converter), folder, encoding)

        @editor.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params: lsp.PublishDiagnosticsParams) -> None:
            editor.client.diagnostics[params.uri] = params.diagnostics
            editor._publications.put_nowait(params)

        @editor.client.feature(lsp.WINDOW_SHOW_MESSAGE)
        def show(params: lsp.ShowMessageParams) -> None:
            editor.client.messages.append(params)

        @editor.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def register(params: lsp.RegistrationParams) -> None:
            editor.registered += [each.method for each in params.registrations]

        command = (sys.executable, "-m", "rulewright", "lsp", *arguments)
        await editor.client.start_io(*command, env=env, cwd=cwd)
        capabilities = client_capabilities("visual-studio-code")
        capabilities.general.position_encodings = [encoding]
        capabilities.workspace.did_change_watched_files.dynamic_registration = watches
        folders = [lsp.WorkspaceFolder(folder.as_uri(), folder.name)]
        await editor.client.initialize_session(
            lsp.InitializeParams(capabilities, workspace_folders=folders)
        )
        return editor

    async def stop(self) -> None:
        await self.client.shutdown_session()
        await self.client.stop()

    def uri(self, name: str) -> str:
        return name if name.startswith("untitled:") else (self.folder / name).as_uri()

    def name(self, uri: str) -> str:
        path = Path(to_fs_path(uri))
        return (
            path.relative_to(self.folder) if path.is_relative_to(self.folder) else path
        ).as_posix()

    def document(self, name: str) -> lsp.TextDocumentIdentifier:
        return lsp.TextDocumentIdentifier(self.uri(name))

    def text(self, name: str) -> str:
        return (
            self.buffers[name]
            if name in self.buffers
            else (self.folder / name).read_bytes().decode()
        )

    def type(self, name: str, text: str) -> lsp.Position | None:
        """Opens the file or replaces its buffer, and gives the place of any cursor mark."""
        before, mark, after = text.partition(CURSOR)
        self._version += 1
        if name in self.buffers:
            document = lsp.VersionedTextDocumentIdentifier(self._version, self.uri(name))
            change = lsp.TextDocumentContentChangeWholeDocument(before + after)
            self.client.text_document_did_change(
                lsp.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = lsp.TextDocumentItem(self.uri(name), "rulewright", self._version, before + after)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.buffers[name] = before + after
        lines = re.split(r"\r\n?|\n", before)
        column = len(lines[-1].encode(self._codec)) // self._unit
        return lsp.Position(len(lines) - 1, column) if mark else None

    def close(self, name: str) -> None:
        del self.buffers[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    async def check(self, name: str, text: str) -> list[lsp.Diagnostic]:
        """Types the text, and waits for the diagnostics of that very version."""
        self.type(name, text)
        await self.published(lambda params: params.version == self._version)
        return self.problems(name)

    async def published(self, wanted) -> None:
        """Waits for a publication that satisfies the test, among those not yet waited for."""
        while not wanted(await asyncio.wait_for(self._publications.get(), _PATIENCE)):
            pass

    def problems(self, name: str) -> list[lsp.Diagnostic]:
        return list(self.client.diagnostics.get(self.uri(name), ()))

    def _index(self, text: str, position: lsp.Position) -> int:
        start = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))][position.line]
        units = text[start:].encode(self._codec)[: position.character * self._unit]
        return start + len(units.decode(self._codec))

    def at(self, name: str, range: lsp.Range) -> str:
        text = self.text(name)
        return text[self._index(text, range.start) : self._index(text, range.end)]

    def edited(self, name: str, edits: list[lsp.TextEdit]) -> str:
        text = self.text(name)
        spans = [
            (self._index(text, e.range.start), self._index(text, e.range.end), e) for e in edits
        ]
        for start, end, edit in sorted(spans, key=lambda span: span[:2], reverse=True):
            text = text[:start] + edit.new_text + text[end:]
        return text
