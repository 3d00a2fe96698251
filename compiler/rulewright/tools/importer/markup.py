"""HTML in a cell, as virtual tabletops and web pages store text, turned into Markdown."""

import re
from html.parser import HTMLParser

_HTML = re.compile(
    r"</(?:p|div|span|[uo]l|li|em|strong|[biuas]|del|strike|h[1-6]|table|section|su[bp])>"
    r"|<(?:br ?/?|p)>|&(?:nbsp|[mn]dash|[lr][sd]quo);",
    re.IGNORECASE,
)
# Foundry VTT's links: `@UUID[Compendium.x.y]{Stun}`.
_LINK = re.compile(r"@\w++\[[^\[\]]*+\]\{([^{}]*+)\}")
_SPECIAL = re.compile(r"[\\*`<]|(?<!\w)_")
_BLOCKS = frozenset(
    {"p", "div", "section", "ul", "ol", "table", "blockquote", "hr"}
    | {f"h{level}" for level in range(1, 7)}
)
_NOT_SHOWN = {
    "is struck out": re.compile(r"<(?:s|del|strike)[ >]", re.IGNORECASE),
    "is marked as secret": re.compile(r'<section [^<>]{0,200}class="secret"', re.IGNORECASE),
}
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
# A footnote's number must not join the figure before it: `2<sup>1</sup>` is not 21.
_SMALL_DIGITS = {
    "sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}


def without_html(text: str, *, as_markdown: bool) -> str:
    """Text that holds no HTML stays as it is. Without `as_markdown`, emphasis is dropped."""
    text = _LINK.sub(r"\1", text)
    if not _HTML.search(text):
        return text
    converter = _Converter(as_markdown)
    try:
        converter.feed(text)
        converter.close()
    except AssertionError:  # How HTMLParser refuses a malformed declaration.
        return text
    lines = (" ".join(line.split()) for line in "".join(converter.pieces).split("\n"))
    joined = re.sub(r"^-\n+", "- ", "\n".join(lines), flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", joined).strip()


def lost_marks(text: str) -> list[str]:
    """What the HTML says about some of its words, and the converted text no longer shows."""
    return [meaning for meaning, mark in _NOT_SHOWN.items() if mark.search(text)]


class _Converter(HTMLParser):
    def __init__(self, as_markdown: bool) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._as_markdown = as_markdown
        self._emphasis_starts: list[int] = []
        self._is_hidden = False
        self._digits: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden = tag in ("script", "style")
        self._digits = _SMALL_DIGITS.get(tag, self._digits)
        if tag in _BLOCKS:
            self.pieces.append("\n\n")
        elif tag in ("li", "tr", "br"):
            self.pieces.append("\n" if tag == "br" else "\n- ")
        elif tag in _EMPHASIS:
            self._emphasis_starts.append(len(self.pieces))
        elif tag in ("td", "th") and self.pieces and self.pieces[-1] != "\n- ":
            self.pieces.append(" | ")
        elif tag == "img":
            self.handle_data(dict(attrs).get("alt") or "")

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        if tag in _SMALL_DIGITS:
            self._digits = {}
        elif tag in _BLOCKS:
            self.pieces.append("\n\n")
        elif tag in _EMPHASIS and self._emphasis_starts and self._as_markdown:
            start = self._emphasis_starts.pop()
            inner, mark = "".join(self.pieces[start:]), _EMPHASIS[tag]
            # Markdown's marks must touch the words, and cannot span paragraphs.
            if (words := inner.strip()) and "\n" not in words:
                self.pieces[start:] = [inner.replace(words, f"{mark}{words}{mark}", 1)]

    def handle_data(self, data: str) -> None:
        is_between_cells = not data.strip() and self.pieces[-1:] == ["\n- "]
        if not self._is_hidden and not is_between_cells:
            text = re.sub(r"\s+", " ", data).translate(self._digits)
            self.pieces.append(_SPECIAL.sub(r"\\\g<0>", text) if self._as_markdown else text)
