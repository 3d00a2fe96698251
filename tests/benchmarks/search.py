"""How soon a large reference opens and answers, in Chromium: `python tests/benchmarks/search.py`.

Each keystroke is timed from its event until the results are laid out, beside the plainest search
there is: scanning every record for the words, with no ranking, typos or drawing.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from reference.sites import catalogue, launch_chromium, render
from support import compile_ok, write_files

FRAME = 1000 / 60
QUERIES = ("model 4321", "vicious 2", "armor peircing", "steady frame patrols", "combi rifle")

OPENED = "performance.getEntriesByType('navigation')[0].loadEventEnd"
FIRST_ANSWER = """async () => {
  const box = document.getElementById("search-box"), start = performance.now();
  box.value = "rifle";
  box.dispatchEvent(new Event("input"));
  while (!document.querySelector("#search-results a")) await new Promise((go) => setTimeout(go));
  return performance.now() - start;
}"""
KEYSTROKE = """(query) => {
  const box = document.getElementById("search-box"), start = performance.now();
  box.value = query;
  box.dispatchEvent(new Event("input"));
  document.getElementById("search-results").offsetHeight;
  const answered = performance.now(), words = query.split(" ");
  Rulewright.searchIndex.filter((record) => {
    const text = record.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return [answered - start, performance.now() - answered];
}"""


def main(count: int) -> None:
    files = render(compile_ok(catalogue(count)))
    part = max((n for n in files if n.startswith("weapons")), key=lambda n: len(files[n]))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = write_files(Path(folder), {name: text.encode() for name, text in files.items()})
        page = launch_chromium(playwright).new_page()
        print(f"{count:,} weapons")
        for label, name in (("table of them all", "weapons.html"), ("longest page", part)):
            times = []
            for _ in range(5):
                page.goto((site / name).as_uri())
                times.append(page.evaluate(OPENED))
            print(f"  opening the {label}: {median(times):.0f} ms")
        print(f"  first answer, with loading the index: {page.evaluate(FIRST_ANSWER):.0f} ms")
        typed = [query[:end] for query in QUERIES for end in range(1, len(query) + 1)]
        ours, scan = zip(*(page.evaluate(KEYSTROKE, each) for each in typed), strict=True)
    for label, time in (("median", median(ours)), ("slowest", max(ours))):
        print(f"  {label} of {len(typed)} keystrokes: {time:.1f} ms, {time / FRAME:.1f} frames")
    print(f"  median against a plain scan: {median(ours) / median(scan):.1f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5000)
