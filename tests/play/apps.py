"""Building apps, hosting them as a plain static host does, and using one as a person would."""

from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlencode, urlsplit

from rulewright.project.cache.store import Cache
from rulewright.project.output.building import Options, choose_targets, render

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
_TYPES = {"html": "text/html", "css": "text/css", "svg": "image/svg+xml"}
_TYPES |= dict.fromkeys(("js", "mjs"), "text/javascript")
_SETTLE = """async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isBusy = () => !all("#tabs a").length || all(".starting > *, [data-busy], [inert]").length
    || all("[aria-busy=true]").some((each) => each.checkVisibility());
  for (const limit = Date.now() + 180_000; isBusy(); ) {
    if (Date.now() > limit) throw new Error("The app is still busy.");
    await new Promise((done) => setTimeout(done, 20));
  }
}"""


def app_of(project, **options) -> dict[str, bytes]:
    (target,) = choose_targets(project, ["play"])
    return render(project, target, Options(**{"charts": False} | options), Cache()).files


class Host(ThreadingHTTPServer):
    """Unless told, it does not know the type of WebAssembly, as some real hosts do not."""

    def __init__(self, types=()) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files: dict[str, bytes] = {}
        self.types = _TYPES | dict(types)
        self.is_online = True
        self.asked: list[str] = []
        self.url = f"http://127.0.0.1:{self.server_address[1]}"

    def publish(self, folder: str, files: dict[str, bytes]) -> str:
        others = {n: f for n, f in self.files.items() if not n.startswith(f"/{folder}/")}
        self.files = others | {f"/{folder}/{name}": content for name, content in files.items()}
        return f"{self.url}/{folder}/index.html"

    def handle_error(self, request, address) -> None:
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        if not self.server.is_online:
            return
        self.server.asked.append(path)
        content = self.server.files.get(path)
        kind = self.server.types.get(path.rpartition(".")[2], "application/octet-stream")
        self.send_response(404 if content is None else 200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *arguments) -> None:
        pass


@contextmanager
def hosting(types=()) -> Iterator[Host]:
    with Host(types) as host:
        Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield host
        host.shutdown()


class App:
    """An open app. Console errors, script dialogs and requests to other hosts are `problems`."""

    def __init__(self, browser, address: str, size=PHONE, *, offline=False) -> None:
        self.context = browser.new_context(
            viewport=size, has_touch=size is PHONE, service_workers="allow" if offline else "block"
        )
        self.page = page = self.context.new_page()
        self.problems: list[str] = []
        own = (address.partition("/index.html")[0], "data:", "blob:")
        page.set_default_timeout(30_000)
        page.on("console", lambda said: said.type == "error" and self.problems.append(said.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("dialog", lambda dialog: (self.problems.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(own) or self.problems.append(r.url))
        page.goto(address)

    def close(self) -> None:
        self.context.close()
        assert self.problems == []

    @property
    def top(self):
        """The dialog that is in front, or else the page."""
        return self.page.locator("main, dialog[open]").last

    def settle(self) -> None:
        self.page.evaluate(_SETTLE)

    def reload(self) -> None:
        self.page.reload()
        self.settle()

    def go(self, address: str) -> None:
        """As a link within the app does, so that Python is not started again."""
        script = "a => (history.pushState(null, '', a), dispatchEvent(new Event('popstate')))"
        self.page.evaluate(script, address)
        self.settle()

    def ask(self, procedure: str, inputs: dict[str, str]) -> None:
        self.go("?" + urlencode([("procedure", procedure), *inputs.items()]))

    def press(self, *names: str) -> None:
        for name in names:
            self.top.get_by_role("button", name=name, exact=True).first.click()
            self.settle()

    def field(self, name: str):
        return self.top.locator(f'[data-input="{name}"] :is(input, select, .pick):visible')

    def pick(self, words: str, input: str | None = None) -> None:
        if input:
            self.field(input).click()
        self.top.get_by_role("combobox").fill(words)
        self.top.get_by_role("combobox").press("Enter")
        self.settle()

    def type_dice(self, *throws: str) -> None:
        for faces in throws:
            self.top.locator(".typed input").fill(faces)
            self.press("Next")

    def result(self, output: str):
        return self.top.locator(f'.outcome [data-output="{output}"] dd')

    def fractions(self) -> dict[str, list[str]]:
        """The chances of each output that is drawn, for the first or only question."""
        self.top.get_by_label("Exact fractions").check()
        for folded in self.top.locator(".results > details:not([open])").all():
            folded.locator("summary").click()
            self.top.locator(".results > details figure").first.wait_for()
        return self.top.evaluate(
            """top => Object.fromEntries([...top.querySelectorAll("figure")].map((chart) => [
              chart.dataset.output, [...chart.querySelectorAll("td.of-0")].map(c => c.textContent),
            ]))"""
        )

    def overflows(self) -> bool:
        wide = "e => e.scrollWidth > e.clientWidth"
        parts = self.page.locator("html, .sheet-body").all()
        return any(part.evaluate(wide) for part in parts)
