"""Finding what longer words have broken, on a screen and on paper."""

from io import BytesIO
from typing import NamedTuple

from pypdf import PdfReader

# What scrolls may be wider than its box, and a text may end in "…" if enough of it is left to read.
# A bar that stays in view may cover the page, so only things in the same layer can overlap.
FAULTS_OF_LAYOUT = """() => {
  const page = document.documentElement, range = document.createRange(), faults = new Set();
  const report = (fault, ...texts) =>
    faults.add(`${fault}: ${texts.map((text) => text.trim().slice(0, 30)).join(" | ")}`);
  if (page.scrollWidth > page.clientWidth) report("too wide", "the page");
  for (const dock of document.querySelectorAll(":not([hidden]) > .dock")) {
    const last = dock.previousElementSibling.getBoundingClientRect();
    const room = document.body.getBoundingClientRect().bottom - last.bottom;
    if (room < dock.offsetHeight) report("covers the end of the page", dock.textContent);
  }
  const drawn = [];

  function lookAtText(text, box, { edge, clip, layer, keepsWords }) {
    range.selectNode(text);
    const lines = [...range.getClientRects()];
    for (const line of lines) {
      if (line.right > edge + 2) report("leaves its box", text.data);
      // The lines of a heading may be closer together than its letters are high.
      const [top, bottom] = [line.top + line.height / 3, line.bottom - line.height / 3];
      draw({ left: line.left, right: line.right, top, bottom }, clip, layer, box, text.data);
    }
    if (lines.length < 2) return;
    for (const word of text.data.matchAll(keepsWords ? /\\p{L}+|\\d+/gu : /\\b\\d+\\b/g)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map(({ top }) => top));
      if (tops.size > 1) report("split", word[0]);
    }
  }

  const within = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const isSeen = ({ left, right, top, bottom }) => right - left > 1.5 && bottom - top > 1.5;
  function draw(area, clip, layer, box, words) {
    const seen = within(area, clip);
    if (isSeen(seen)) drawn.push({ ...seen, layer, box, words });
  }

  function lookAt(box, around) {
    const style = getComputedStyle(box), here = { ...around };
    if (style.display === "none" || style.clipPath !== "none" || box.matches("svg, option")) return;
    if (box.matches("details:not([open]) > :not(summary)")) return;
    if (/fixed|sticky|absolute/.test(style.position)) here.layer = box;
    here.keepsWords ||= box.matches("button:not(.pick, .latest), .play h3, .turn, .aids, #tabs");
    if (!/^(inline|contents)$/.test(style.display)) {
      const area = box.getBoundingClientRect(), isCut = style.textOverflow === "ellipsis";
      if (style.overflowX !== "visible") here.clip = within(area, around.clip);
      if (!isSeen(here.clip)) return;
      const mayBeWider = isCut || /auto|scroll/.test(style.overflowX);
      here.edge = mayBeWider ? Infinity : Math.min(area.right, around.edge);
      const isControl = box.matches("button, select, input");
      if (isControl) draw(area, around.clip, here.layer, box, box.textContent);
      const hidesWords = box.matches("select") || (isCut && box.scrollWidth > box.clientWidth);
      if (hidesWords && area.width < (isControl ? 72 : 56)) report("a sliver", box.textContent);
    }
    for (const child of box.childNodes) {
      if (child instanceof Element) lookAt(child, here);
      else if (child instanceof Text && child.data.trim()) lookAtText(child, box, here);
    }
  }

  const clip = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
  lookAt([...document.querySelectorAll("body, dialog[open]")].pop(), { edge: Infinity, clip });
  drawn.sort((a, b) => a.top - b.top);
  drawn.forEach((a, index) => {
    for (let b; (b = drawn[++index]) && b.top < a.bottom; ) {
      if (a.layer !== b.layer || !isSeen(within(a, b))) continue;
      if (!a.box.contains(b.box) && !b.box.contains(a.box)) report("overlap", a.words, b.words);
    }
  });
  return [...faults];
}"""

# The faults of the screen as it is, and then with each real language's labels in place of the
# made-up ones. That takes far less time than building and starting it again in each language.
FAULTS_IN_EACH_LANGUAGE = (
    """(languages) => {
  const look = %s, faults = look(), texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push([walker.currentNode, walker.currentNode.data]);
  for (const [code, labels] of Object.entries(JSON.parse(languages))) {
    const known = texts.filter(([, words]) => Object.hasOwn(labels, words.trim()));
    if (!known.length) faults.push(`${code}: no label was found`);
    for (const [text, was] of known) text.data = was.replace(was.trim(), labels[was.trim()]);
    faults.push(...look().map((fault) => `${code}: ${fault}`));
    for (const [text, was] of known) text.data = was;
  }
  return faults;
}"""
).replace("%s", FAULTS_OF_LAYOUT)

_MM = 72 / 25.4


class Run(NamedTuple):
    """Letters that were set together, in points from the top left corner of the page."""

    baseline: float
    left: float
    right: float
    size: float


def faults_of_sheets(content: bytes, *, are_cards: bool) -> list[str]:
    """Words that collide, that leave the page's or the card's room, or that are too small."""
    faults = []
    for number, page in enumerate(PdfReader(BytesIO(content)).pages, 1):
        width, runs = float(page.mediabox.width), sorted(_runs(page))
        rooms = [(10 * _MM, width - 10 * _MM)]
        if are_cards:
            rooms = [(13 * _MM, width / 2 - 5 * _MM), (width / 2 + 5 * _MM, width - 13 * _MM)]
        found = [("too small", run) for run in runs if run.size < 5.4]
        found += [("overlap", run) for run in _overlapping(runs, 0.5)]
        for run in runs:
            # Punctuation may hang into the margin.
            if not any(left - 1 < run.left and run.right < right + 3 for left, right in rooms):
                found.append(("outside", run))
        for left, right in rooms:
            column = [run for run in runs if left - 1 < run.left < right]
            found += [("stranded", run) for run in column[-2:] if run.size >= 13]
        faults += [
            f"{fault}: page {number}, {run.left / _MM:.0f} mm across, {run.baseline / _MM:.0f} down"
            for fault, run in found
        ]
    return faults


def collisions_in_book(page) -> list[Run]:
    """A justified line may narrow its spaces, so its runs may overlap a little."""
    return [*_overlapping(sorted(_runs(page)), 1.5)]


def _overlapping(runs, allowed):
    for index, run in enumerate(runs):
        for other in runs[index + 1 :]:
            if other.baseline - run.baseline > 0.6 * other.size:
                break
            if min(run.right, other.right) - max(run.left, other.left) > allowed:
                yield run


def _runs(page):
    """Typst sets each run with one matrix, and numbers its glyphs with two bytes each."""
    fonts = {name: _widths(font) for name, font in page["/Resources"]["/Font"].items()}
    origins, height = [(0.0, 0.0, 1.0)], float(page.mediabox.height)
    for operands, operator in page.get_contents().operations:
        x, y, up = origins[-1]
        if operator == b"q":
            origins.append(origins[-1])
        elif operator == b"Q":
            origins.pop()
        elif operator == b"cm":
            origins[-1] = (x + operands[4], y + up * operands[5], up * operands[3])
        elif operator == b"Tf":
            widths, size = fonts[operands[0]], operands[1]
        elif operator == b"Tm":
            left, baseline = x + operands[4], height - y - up * operands[5]
        elif operator in (b"TJ", b"Tj"):
            length = 0
            for piece in operands[0] if operator == b"TJ" else operands:
                if isinstance(piece, int | float):
                    length -= piece
                else:
                    codes = piece.original_bytes
                    glyphs = zip(codes[::2], codes[1::2], strict=True)
                    length += sum(widths.get(256 * high + low, 0) for high, low in glyphs)
            yield Run(baseline, left, left + length * size / 1000, size)


def _widths(font):
    numbers = iter(font["/DescendantFonts"][0]["/W"])
    spans = zip(numbers, numbers, numbers, strict=True)
    return {glyph: width for first, last, width in spans for glyph in range(first, last + 1)}
