"""A short smoke test in Firefox and in WebKitGTK, which shares its engine with Safari."""

import json
import os
import shutil
import signal
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == "/seen":
            self.server.reports.put(json.loads(body))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def firefox(home, port):
    # With the test's server as its proxy, Firefox's own background requests go nowhere.
    settings = {"network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        settings |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (home / "user.js").write_text("".join(lines))
    return ["firefox-esr", "--headless", "--no-remote", "--profile", home]


def webkit(home, port):
    # The driver's package brings this browser.
    return ["xvfb-run", "--auto-servernum", next(Path("/usr").glob("lib/*/webkit*/MiniBrowser"))]


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(firefox, marks=pytest.mark.firefox),
        pytest.param(webkit, marks=pytest.mark.webkit),
    ],
)
def test_the_menu_filter_search_and_cards_work(command, sites, tmp_path):
    site = shutil.copytree(sites.build("drive"), tmp_path / "site")
    shutil.copy(Path(__file__).with_name("smoke.html"), site)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        server.reports = Queue()
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        port = server.server_port
        with subprocess.Popen(
            [*command(tmp_path, port), f"http://127.0.0.1:{port}/smoke.html"],
            env=os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as browser:
            try:
                seen = server.reports.get(timeout=120)
            finally:
                os.killpg(browser.pid, signal.SIGTERM)
                server.shutdown()
    assert seen == {
        "fitsThePhone": True,
        "menu": "rgb(255, 255, 255)",
        "isFiltered": True,
        "found": "Gunnery",
        "cardMillimetres": [84],
        "ticked": 0,
    }
