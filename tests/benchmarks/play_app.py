"""Measure the play app in Chromium: its download, its first answer and a change of input.

python tests/benchmarks/play_app.py [RUNS]

Each start is in a new browser profile, from a host on this computer. The peer for the first answer
is a page that only starts Pyodide in a worker. The peer for a change is a new native Python that
is sent the same JSON requests in the same order. A change is timed until the answer reaches the
page, and until its charts are laid out.
"""

import gzip
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from play.apps import PHONE, app_of, hosting
from reference.sites import launch_chromium
from rulewright.project.pyodide import PINNED
from rulewright.targets.python import render_package
from support import bundled, write_files

FIRST = {"weapon": "Combi Rifle", "tn": 13}
QUESTIONS = {
    "a plain attack": FIRST,
    "a large attack": FIRST
    | {"bought_d20s": 3, "reloads": 2, "armour": 2, "cover": 4, "stress": 12, "spend": "best"},
}
TARGET_NUMBERS = (8, 9, 10, 11, 12, 14, 15, 16, 17)

BARE = {
    "bare.html": b"<script>window.answered = new Promise((done) => {"
    b"new Worker('bare.js', {type: 'module'}).onmessage = () => done(performance.now())})</script>",
    "bare.js": f"import {{loadPyodide}} from './pyodide-{PINNED.version}/pyodide.mjs';"
    "postMessage((await loadPyodide()).runPython('1 + 1'));".encode(),
}
WATCH = """
window.nextAnswer = () => new Promise((done) => new MutationObserver((_, observer) => {
  if (!document.querySelector(".odds[aria-busy=false] figure")) return;
  observer.disconnect();
  document.body.offsetHeight;
  done(performance.now());
}).observe(document, {subtree: true, attributeFilter: ["aria-busy"]}));
window.answered = nextAnswer();
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (window.heard = performance.now()));
  }
};
"""
CHANGE = """async (tn) => {
  const field = document.querySelector('[data-input="tn"] input');
  await new Promise((done) => setTimeout(done, 400));
  const [answer, start] = [nextAnswer(), performance.now()];
  field.value = tn;
  field.dispatchEvent(new Event("input", {bubbles: true}));
  const drawn = await answer;
  return [heard - start, drawn - start];
}"""
NATIVE = """
import json, sys, time
from rulewright.runtime.interface import Interface
interface = Interface("infinity_beta")
for request in sys.argv[1:]:
    time.sleep(0.4)
    start = time.perf_counter()
    assert "outputs" in interface.answer_json(request)
    print(1000 * (time.perf_counter() - start))
"""


def visit(browser, address, numbers=()):
    """Milliseconds to the first answer, and the medians for a change of the target number."""
    with browser.new_context(viewport=PHONE, service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(address)
        first = page.evaluate("answered")
        changes = [page.evaluate(CHANGE, tn) for tn in numbers]
        return first, *map(median, zip(*changes, strict=True))


def natively(folder, inputs):
    typed = {name: str(value) for name, value in inputs.items()}
    requests = (
        json.dumps({"do": "odds", "procedure": "attack", "inputs": typed | {"tn": str(tn)}})
        for tn in (inputs["tn"], *TARGET_NUMBERS)
    )
    printed = subprocess.check_output([sys.executable, "-c", NATIVE, *requests], cwd=folder)
    return median(map(float, printed.split()[1:]))


def print_sizes(files, asked):
    first = [name for name in files if f"/app/{name}" in asked]
    print("| Download | MB | With gzip |\n|---|--:|--:|")
    for title, names in (
        ("Pyodide", [name for name in first if name.startswith("pyodide-")]),
        ("All that the first answer needs", first),
        ("With the reference, for use offline", files),
    ):
        plain = sum(len(files[name]) for name in names)
        packed = sum(len(gzip.compress(files[name], 6)) for name in names)
        print(f"| {title} | {plain / 1e6:.1f} | {packed / 1e6:.1f} |")


def print_times(title, pairs, goal):
    app, peer = map(median, zip(*pairs, strict=True))
    print(f"| {title} | {app:,.1f} ms | {peer:,.1f} ms | {app / peer:.2f} | {goal} at most |")


def main(runs):
    project = bundled("infinity-beta")
    files = app_of(project, charts=True)
    with (
        sync_playwright() as playwright,
        hosting({"wasm": "application/wasm"}) as host,
        tempfile.TemporaryDirectory() as folder,
    ):
        write_files(Path(folder, "infinity_beta"), render_package(project.ruleset))
        browser, address = launch_chromium(playwright), host.publish("app", files | BARE)
        starts, changes = [], defaultdict(list)
        for _ in range(runs):
            for title, inputs in QUESTIONS.items():
                question = f"{address}?procedure=attack&{urlencode(inputs)}"
                first, answered, drawn = visit(browser, question, TARGET_NUMBERS)
                native = natively(folder, inputs)
                changes[f"{title}, answered"].append((answered, native))
                changes[f"{title}, drawn"].append((drawn, native))
                if inputs is FIRST:
                    starts.append((first, visit(browser, f"{host.url}/app/bare.html")[0]))
        print_sizes(files, set(host.asked))
    print("\n| Wait | The app | Peer | Ratio | Goal |\n|---|--:|--:|--:|--:|")
    print_times("The first answer, drawn", starts, 1.5)
    for title, pairs in changes.items():
        print_times(f"A change to {title}", pairs, 4)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
