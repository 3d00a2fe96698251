"""Mistakes between a declaration's first word and its `{`."""

import json

from ..recovery import id_for, is_member
from ..tokens import Mistake
from .context import ParserStop, at, shown

_FORM = 'an entry starts `KIND id "Name" {`'
_PROSE = f"{_FORM}, and a comment with `#`"


def _stray(stop: ParserStop) -> Mistake | None:
    start = stop.row[0].start if stop.row else stop.token.start
    if not stop.row and stop.written == "}":
        return stop.here(
            "this `}` closes nothing", "delete it, or add the `{` that it should close"
        )
    if not stop.row and stop.written == ",":
        return stop.here("declarations need no commas between them", "delete it", "")
    if is_member(stop.text, start) and (word := stop.sees(r"[^\s:]++", start)):
        hint = "fields and effects go between an entry's braces; is there a `}` too many above?"
        return at(word, f"{shown(word[0])} stands outside any entry", hint)
    if not stop.row:
        return stop.here(f"a declaration cannot start with {shown(stop.written)}", _PROSE)
    return None


def _keyword_form(stop: ParserStop) -> Mistake | None:
    keyword = stop.of(stop.row[0])
    if keyword in ("test", "check") and stop.types[0] == "WORD":
        words = stop.sees(r"[ \t]*+([^\n{]*[^\s{])", stop.row[0].end)
        message = f"a {keyword} needs a description in quotes"
        hint = f'write `{keyword} "what it shows" {{`'
        if words is None:
            return at(stop.row[0], message, hint)
        return Mistake(message, *words.span(1), hint, json.dumps(words[1], ensure_ascii=False))
    if keyword not in ("patch", "remove"):
        return None
    if len(stop.row) <= 2 and stop.token.type != "UNQUOTED":
        form = f"`{keyword} KIND id{' { … }' if keyword == 'patch' else ''}`"
        return stop.missing(f"`{keyword}` needs both a kind and an id", f"write {form}")
    if keyword == "remove" and stop.written == "{":
        hint = "delete the braces, or use `patch` to change part of the entry"
        return stop.here("`remove` takes out a whole entry, so it has no braces", hint)
    return None


def _missing_id(stop: ParserStop) -> Mistake | None:
    kind = stop.of(stop.row[0])
    if stop.types == ("WORD",) and (stop.at_line_end or stop.written in ("{", '"', "(")):
        name = stop.sees(r'"([^"\n]++)"')
        if name and (id := id_for(name[1])):
            fix = f"{id} {name[0]}"
            return at(name, "an id is missing before the name", f"write {shown(fix)}", fix)
        return stop.missing(f"an id is missing after {shown(kind)}", _FORM)
    return None


def _several_words(stop: ParserStop) -> Mistake | None:
    if stop.types not in (("WORD",), ("WORD", "WORD")) or stop.on_new_line or stop.at_line_end:
        return None
    words = stop.sees(r'[ \t]*+([^\n{":=]*[^\s{":=])\s*+(\{|")?', stop.row[0].end)
    if words is None or words.end(1) <= stop.token.start:
        return None
    if words[2] is None:
        return Mistake("this line is not a declaration", stop.row[0].start, words.end(1), _PROSE)
    if parent := stop.sees(r"(?:extend|inherits|Extends)\b") if stop.row[1:] else None:
        return at(parent, f"`{parent[0]}` cannot stand here", "write `extends`", "extends")
    name = words[1].partition(" extends ")[0]
    fix = id_for(name) + (f' "{name}"' if words[2] == "{" else "")
    start = words.start(1)
    hint = f"write {shown(fix)}: the id, then the name in quotes"
    return Mistake("an id is one word, in lower snake case", start, start + len(name), hint, fix)


def _parameters(stop: ParserStop) -> Mistake | None:
    if not stop.unclosed or "PHRASE" in stop.types or stop.types[:3] != ("WORD", "WORD", "LPAR"):
        return None
    hint = "write parameters as `(x: int)` or `(x: int, gains: [quality])`"
    if "COLON" in stop.expected:
        return stop.missing(f"the parameter {shown(stop.of(stop.row[-1]))} needs a type", hint)
    return stop.here(f"{shown(stop.written)} cannot stand among parameters", hint)


def _opening(stop: ParserStop) -> Mistake | None:
    if stop.previous == "EXTENDS" and stop.token.type != "UNQUOTED":
        return stop.missing("`extends` needs the entry to start from", "write its id next")
    if stop.token.type == "UNQUOTED":
        hint = "use the entry's id, or put its name in quotes"
        return stop.here(f"{shown(stop.written)} is not an id or a plain name", hint)
    if stop.types[0] == "REMOVE":
        return None
    if stop.on_new_line or stop.at_line_end:
        hint = "the fields go between `{` and `}`"
        return stop.missing("a `{` is missing after this", hint, " {")
    if stop.written in (":", "="):
        hint = "the fields go between `{` and `}`, and a parent follows `extends`"
        return stop.here(f"a heading has no `{stop.written}`", hint)
    if stop.written == "," and "EXTENDS" in stop.types:
        return stop.here("an entry can extend only one other")
    hint = 'the order is `KIND id(parameters) "Name" extends other {`'
    message = f"{shown(stop.written)} cannot stand at this point of a heading"
    return stop.here(message, hint if stop.types[0] == "WORD" else "a `{` should come next")


MISTAKES = (_stray, _keyword_form, _parameters, _missing_id, _several_words, _opening)
