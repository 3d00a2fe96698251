"""An HTTP server that answers from a build in memory, and so can reach no file."""

import json
import mimetypes
import socket
import socketserver
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import unquote

from .live_site import SiteState

_OWN = "_rulewright/"
_RELOADER = Path(__file__).with_name("reloader.js").read_bytes()
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
}
_NO_PAGE = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Rulewright</title>'
    b'<link rel="icon" href="data:,"><body><main><h1>No such page</h1>'
    b'<p><a href="/">Go to the front page</a></p></main></body></html>'
)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = not hasattr(socket, "SO_EXCLUSIVEADDRUSE")
    request_queue_size = 64

    def __init__(self, host: str, port: int, snapshot: Callable[[], SiteState]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.host, self.snapshot = host, snapshot
        super().__init__((host, port), _Handler)

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.server_address[1]}/"

    def answers_to(self, header: str) -> bool:
        """On loopback, refuse other host names, which a hostile web page could point here."""
        name = header[1:].partition("]")[0] if header[:1] == "[" else header.partition(":")[0]
        private = _is_loopback(str(self.server_address[0]))
        return not private or name.lower() in ("localhost", self.host) or _is_loopback(name)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            return  # The browser went on to another page.

    def do_GET(self) -> None:
        self.wfile.write(self._begin())

    def do_HEAD(self) -> None:
        self._begin()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for diagnostics."""

    def _begin(self) -> bytes:
        status, name, content = self._find(self.server.snapshot())
        kind = _TYPES.get(Path(name).suffix)
        guessed = mimetypes.guess_type(name)[0] or "application/octet-stream"
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind else guessed)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        return content

    def _find(self, snapshot: SiteState) -> tuple[HTTPStatus, str, bytes]:
        if not self.server.answers_to(self.headers.get("Host", "localhost")):
            return HTTPStatus.FORBIDDEN, "refusal.txt", f"Use {self.server.url}\n".encode()
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        if name == f"{_OWN}status.json":
            return HTTPStatus.OK, name, json.dumps(snapshot.status()).encode()
        if name == f"{_OWN}reloader.js":
            return HTTPStatus.OK, name, _RELOADER
        content = snapshot.files.get(name)
        if content is None:
            status = HTTPStatus.OK if name == "index.html" else HTTPStatus.NOT_FOUND
            return status, "missing.html", _with_reloader(_NO_PAGE, snapshot)
        is_page = name.endswith(".html")
        return HTTPStatus.OK, name, _with_reloader(content, snapshot) if is_page else content


def _with_reloader(page: bytes, snapshot: SiteState) -> bytes:
    script = f'<script src="/{_OWN}reloader.js" data-version="{snapshot.version}"></script>'
    end = page.rfind(b"</body>") % (len(page) + 1)
    return page[:end] + script.encode() + page[end:]


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
