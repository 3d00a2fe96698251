"""The reference's own HTML phrases as plain data, which `templates/pdf/text.typ` draws."""

import re
from collections.abc import Callable
from html.parser import HTMLParser
from typing import Any, TypeAlias

from markupsafe import Markup

from ..content.notation import printable

Node: TypeAlias = str | dict[str, Any]
"""Text, or an element with a `tag`, its `children` and perhaps further details."""

_WITHOUT_END = ("br", "hr")
_LONGEST_ADDRESS = 2000  # Typst refuses very long ones.
_LONG_RUN = re.compile(r"[^\s\u200b-]{18}(?=[^\s-]{4})")


def nodes_of(phrase: str, label_for: Callable[[str], str | None]) -> list[Node]:
    """`phrase` is `Markup` or plain text. `label_for` finds a link's target within the book."""
    if not isinstance(phrase, Markup):
        return [breakable(phrase)] if phrase else []
    reader = _Reader(label_for)
    reader.feed(str(phrase))
    reader.close()
    return reader.open[0]


def breakable(text: str) -> str:
    """Text in which a very long word may be broken, so that it stays inside its column."""
    return _LONG_RUN.sub("\\g<0>\N{ZERO WIDTH SPACE}", printable(text))


def words_of(nodes: list[Node]) -> str:
    return "".join(each if isinstance(each, str) else words_of(each["children"]) for each in nodes)


class _Reader(HTMLParser):
    def __init__(self, label_for: Callable[[str], str | None]) -> None:
        super().__init__()
        self._label_for = label_for
        self.open: list[list[Node]] = [[]]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        children: list[Node] = []
        node: dict[str, Any] = {"tag": tag, "children": children}
        classes = attributes.get("class", "").split()
        if "data-rule" in attributes:
            label = self._label_for(attributes["href"])
            node |= {"tag": "rule", "label": label} if label else {"tag": "span"}
        elif tag == "a":
            address = attributes["href"]
            node |= {"address": address} if len(address) <= _LONGEST_ADDRESS else {"tag": "span"}
        elif tag == "ol":
            node["start"] = int(attributes.get("start", 1))
        elif tag in ("th", "td"):
            node["align"] = "".join(classes) or "left"
        elif classes[:1] == ["band"]:
            width = float(attributes["style"].partition(":")[2])
            node |= {"tag": "band", "tone": classes[1], "width": width}
        elif classes[:1] in (["strip"], ["stack"]):
            node["tag"] = classes[0]
        self.open[-1].append(node)
        if tag not in _WITHOUT_END:
            self.open.append(children)

    def handle_endtag(self, tag: str) -> None:
        self.open.pop()

    def handle_data(self, data: str) -> None:
        if data != "\n":  # It only separates two blocks.
            self.open[-1].append(breakable(data))
