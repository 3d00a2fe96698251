"""Finding the links, placeholders, quoted values and conditional passages in prose."""

import re
from dataclasses import dataclass, field, replace

from ...diagnostics import Diagnostic, error, warning
from ...model.values import Conditional, Link, Placeholder, Prose, ProsePart, Quote, Ref
from ...runtime import types
from ...source import Place
from ...syntax import tree
from . import quotes
from .prose_reader import Reader

MARKUP = re.compile(
    r"(?P<code>```.{0,4000}?```|`[^`\n]{1,1000}+`)"
    r"|(?P<brace>\{\{|\}\})"
    r"|\[\[(?P<link>[^\[\]\n]{1,300}+)\]\]"
    r"|\{(?P<placeholder>[A-Za-z][A-Za-z0-9_]{0,99}+)\}"
    rf"|\{{(?P<quote>{quotes.QUOTE})\}}"
    rf"|\{{(?P<word>(?:else )?if) (?P<condition>{quotes.CONDITION}|[^{{}}\n]{{1,300}}+)\}}",
    re.DOTALL,
)
_KIND_PREFIX = re.compile(r"\s*([a-z][a-z0-9_]*):(?![: ])")
_REST_OF_LINE = re.compile(r"[ \t]*\n")
_MOST_OPEN = 20
_PLAIN_BRACES = "write `{{` and `}}` for plain braces"


def read_prose(reader: Reader, node: tree.Text) -> Prose | None:
    text = node.value
    if "{" not in text and "[[" not in text and "}}" not in text:
        return Prose(text, (text,))
    return _ProseReader(reader, node).read()


@dataclass(eq=False, repr=False)
class _Open:
    """An `{if …}` whose `{end}` has not been reached."""

    passage: Conditional | None
    place: Place
    is_chained: bool
    """It is an `{else if …}`, and ends together with the passage around it."""
    branches: list[list[ProsePart]] = field(default_factory=lambda: [[]])


class _ProseReader:
    def __init__(self, reader: Reader, node: tree.Text) -> None:
        self._reader = reader
        self._node = node
        self._parts: list[ProsePart] = []
        self._open: list[_Open] = []
        self._is_sound = True
        self._last_end = node.value.rfind("{end}")

    def read(self) -> Prose | None:
        node, text, source = self._node, self._node.value, self._reader.finder.source
        done, searched = 0, node.start
        for match in MARKUP.finditer(text):
            before, done = text[done : match.start()], match.end()
            # Escapes and indentation shift offsets, so each is looked for in the text as written.
            start = source.text.find(match[0], searched, node.end)
            searched = max(searched, start + len(match[0]))
            group = match.lastgroup or 0
            place = Place(source, node.start, node.end)
            if start >= 0:
                place = Place(source, *(start + at - match.start() for at in match.span(group)))
            if not self._is_tag(match):
                self._add(before)
                self._add(self._part(match, place))
                continue
            # A tag on a line of its own leaves no blank line, which would end a list or a table.
            if rest := _REST_OF_LINE.match(text, done):
                indent = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
                if not indent.strip():
                    before, done = before.removesuffix(indent), rest.end()
            self._add(before)
            self._tag(match, place)
        self._add(text[done:])
        if self._open:
            self._fail("this `{if …}` has no `{end}`", self._open[0].place)
        return Prose(text, tuple(self._parts)) if self._is_sound else None

    def _is_tag(self, match: re.Match[str]) -> bool:
        """Outside a conditional passage, `{else}` and `{end}` are ordinary placeholders."""
        if match["word"] == "if":
            return match.end() <= self._last_end
        return bool(self._open) and bool(match["word"] or match["placeholder"] in ("else", "end"))

    def _part(self, match: re.Match[str], place: Place) -> ProsePart | None:
        reader = self._reader
        if match["code"] or match["brace"]:
            return match["code"] or match["brace"][0]
        if match["link"]:
            link = _link(reader, match["link"], place)
            return link and self._with_values(link, match["link"], place)
        if name := match["placeholder"]:
            if name in reader.placeholders():
                return Placeholder(name)
            quotes.report_unknown_placeholder(reader, name, place)
            return None
        # Format 1 has always allowed the other braces as text, so they cannot be an error.
        if match["quote"]:
            return self._quote(match["quote"], place) or match[0]
        missing = "no `{end}` follows it" if match["word"] == "if" else "no `{if …}` is open"
        message = f"`{match[0]}` is shown as typed, because {missing}"
        reader.finder.report(warning("plain-braces", message, place, _PLAIN_BRACES))
        return match[0]

    def _with_values(self, link: Link, written: str, place: Place) -> Link:
        """Reads the placeholders and quoted values in a link's words."""
        if not link.words or not MARKUP.search(link.words):
            return link
        parameters = self._reader.owner.parameters if self._reader.owner else ()
        parts: list[str | Placeholder | Quote] = []
        done, start = 0, written.rindex(link.words)
        for match in MARKUP.finditer(link.words):
            parts.append(link.words[done : match.start()])
            done = match.end()
            first, last = match.span(match.lastgroup or 0)
            at = quotes.within(place, written, start + first, start + last)
            path = match["placeholder"] or match["quote"]
            if any(parameter.name == path for parameter in parameters):
                parts.append(Placeholder(path))
            elif path and (quote := self._quote(path, at)):
                parts.append(replace(quote, is_in_link=True))
            else:
                if match["word"]:
                    message = f"`{match[0]}` is shown as typed, because it is in a link's words"
                    hint = "put the whole link inside the condition"
                    self._reader.finder.report(warning("plain-braces", message, at, hint))
                parts.append(match[0][0] if match["brace"] else match[0])
        return replace(link, parts=(*parts, link.words[done:]))

    def _quote(self, written: str, place: Place) -> Quote | None:
        """If it cannot be read, the first error becomes a warning, and the others are dropped."""
        reported = self._reader.finder.diagnostics
        count = len(reported)
        if quote := quotes.read_quote(self._reader, written, place):
            return quote
        causes, reported[count:] = reported[count:], []
        for cause in causes[:1]:
            message = f"`{{{written}}}` is shown as typed, because {cause.message}"
            hint = cause.hint or _PLAIN_BRACES
            self._reader.finder.report(
                warning("plain-braces", message, cause.place, hint, (), cause.replacement)
            )
        return None

    def _tag(self, match: re.Match[str], place: Place) -> None:
        word = match["word"] or match["placeholder"]
        if word == "end":
            while self._close():
                pass
            return
        if word != "if":
            if len(self._open[-1].branches) == 2:
                self._fail("this passage already has an `{else}`", place)
            self._open[-1].branches[1:] = [[]]
        if word != "else":
            if len(self._open) == _MOST_OPEN:
                self._fail(f"a passage holds at most {_MOST_OPEN} conditions", place)
            self._open.append(
                _Open(self._condition(match["condition"], place), place, word != "if")
            )

    def _condition(self, written: str, place: Place) -> Conditional | None:
        if re.fullmatch(quotes.CONDITION, written):
            return quotes.read_condition(self._reader, written, place)
        hint = "write `{if entry.field}`, or compare it: `{if entry.field == value}`"
        self._fail("this condition cannot be read", place, hint)
        return None

    def _close(self) -> bool:
        """Ends the innermost passage, and tells whether the one around it ends too."""
        opened = self._open.pop()
        then, otherwise, *_ = *map(tuple, opened.branches), ()
        self._add(opened.passage and replace(opened.passage, then=then, otherwise=otherwise))
        return opened.is_chained

    def _add(self, part: ProsePart | None) -> None:
        parts = self._open[-1].branches[-1] if self._open else self._parts
        if part is None:
            self._is_sound = False
        elif isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        elif part:
            parts.append(part)

    def _fail(self, message: str, place: Place, hint: str | None = None) -> None:
        self._is_sound = False
        self._reader.finder.report(error("conditional-text", message, place, hint))


def _link(reader: Reader, written: str, place: Place) -> Link | None:
    finder = reader.finder
    target, _, words = written.partition("|")
    prefix = _KIND_PREFIX.match(target)
    kinds = (prefix[1],) if prefix else ()
    name = target[prefix.end() if prefix else 0 :].strip()
    if place.text == written:
        start = place.start + written.index(name, prefix.end() if prefix else 0)
        place = Place(place.source, start, start + len(name))
    found = finder.candidates(kinds, name)
    if len(found) > 1 and reader.owner:
        found = [each for each in found if each.key != reader.owner.key]
    ref: Ref | None
    if found:
        entry = finder.choose(found, (kinds, name, None), place)
        ref = Ref(entry.key) if entry else None
    else:
        # Imported late because a cached pack never needs the parser.
        from ...syntax.parser import ValueSyntaxError, parse_value

        node: tree.Value = tree.Text(name, place.start, place.end)
        try:
            parsed = parse_value(name, place.start)
            node = parsed if isinstance(parsed, tree.Phrase | tree.Text) else node
        except ValueSyntaxError:
            pass
        before = len(finder.diagnostics)
        ref = reader.reference(node, types.Reference(kinds, rated=False))
        finder.diagnostics[before:] = map(_without_quotes, finder.diagnostics[before:])
    return Link(ref, words.strip() or None) if ref else None


def _without_quotes(problem: Diagnostic) -> Diagnostic:
    """Remove the quotes from a suggested name, since in a link they would end the string."""
    return problem._replace(replacement=problem.replacement and problem.replacement.strip('"'))
