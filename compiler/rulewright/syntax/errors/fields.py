"""Mistakes in fields and their values."""

import json
import re

from .. import literals
from ..dice_notation import foreign_dice
from ..tokens import KEY, OPERATOR, WORD, Mistake
from .context import ParserStop, at, shown

_ITEM_ENDS = ("SCALAR", "PHRASE", "STRING", "RPAR", "RSQB", "RBRACE")
_ITEM_STARTS = ("SCALAR", "PHRASE", "STRING", "QUALIFIER", "LSQB", "LBRACE")
_DASHES = str.maketrans("−–—", "---")
_RANGE = r"([0-9]++) *+(?:[-–—]|to|…|\.\.\.|\.\. ) *+([0-9]++)|([0-9]++)\+"
_FIELD_FORM = "a field is written `name: value`"


def _misplaced_member(stop: ParserStop) -> Mistake | None:
    if stop.row:
        return None
    if stop.token.type in ("ON", "REMOVE"):
        hint = "effects go directly between the braces of an entry or a patch"
        return stop.here("an effect cannot stand here", hint)
    statement = r"(?:if|else|let|repeat|for|grant|apply|suppress|scale|cap|floor|when)(?= )"
    if (word := stop.sees(statement)) and not stop.sees(r"\w++ ++="):
        hint = "put it inside `on EVENT { … }`"
        return at(word, f"`{word[0]}` can stand only in an effect", hint)
    if removal := stop.sees(r"remove(?= ++[^\s:])"):
        hint = "write `list -= item` or `remove effect LABEL`; `remove KIND id` stands on its own"
        return at(removal, "`remove` cannot stand here like this", hint)
    return None


def _bullet(stop: ParserStop) -> Mistake | None:
    if bullet := stop.sees(r"[-*•](?= [^\d])"):
        return at(bullet, "lists have no bullets", "put commas between the items: `a, b`")
    return None


def _key(stop: ParserStop) -> Mistake | None:
    if stop.row:
        return None
    if sign := stop.sees(rf"{WORD}(?>\.{WORD})*+([ \t]*+(?:=>?|::|;(?= )|：))"):
        hint = f"{_FIELD_FORM}, and a formula `name: = expression`"
        message = f"a field takes `:`, not `{sign[1].strip()}`"
        return Mistake(message, *sign.span(1), hint, ":")
    if sign := stop.sees(r"[a-z_.]++ ++([-+])(?= ?[^\W\d])"):
        fix = f"{sign[1]}="
        return Mistake(f"a list changes with `{fix}`", *sign.span(1), f"write `{fix}`", fix)
    if band := stop.sees(rf"(?:{_RANGE})(?= *+:)"):
        return _span(band)
    if dots := stop.sees(r"\.\.(?= *+:)"):
        hint = "write `0..` for 0 and above, or put quotes around it if the key is text"
        return at(dots, "a span needs a number at one end at least", hint, "0..")
    plain_key = stop.sees(rf'[^\s:"{{}};#][^\n:"{{}};#]*?(?=[ \t]*+{OPERATOR})')
    if plain_key and not stop.sees(r"[a-z_]++ ++[=\[]"):
        fix = json.dumps(plain_key[0], ensure_ascii=False)
        return at(plain_key, "a key with punctuation needs quotes", f"write {shown(fix)}", fix)
    word = stop.sees(rf"[a-z_0-9][\w.]*+(?=[ \t]*+[^\s,;}}#])|{WORD}(?=[ \t]++[0-9].*;)")
    if word or (not stop.accepted[-1:] or stop.accepted[-1].type == "LBRACE"):
        word = word or stop.sees(WORD)
    if word:
        message = f"a `:` is missing after {shown(word[0])}"
        return at(word, message, _FIELD_FORM, f"{word[0]}:")
    line = stop.sees(r"[^\n;}#]*[^\s;}#]")
    hint = f"{_FIELD_FORM}; to go on with a list, end the line above with a comma"
    return line and at(line, f"{shown(line[0])} is not a field", hint)


def _span(band: re.Match[str]) -> Mistake:
    fix = f"{band[1] or band[3]}..{band[2] or ''}"
    return at(band, "a span is written with two dots", f"write {shown(fix)}", fix)


def _inner_quotes(stop: ParserStop) -> Mistake | None:
    strings = [token for token in stop.row[-2:] if token.type == "STRING"]
    if not strings or stop.on_new_line or stop.sees(r'[^"\n]*+"') is None:
        return None
    if strings[0].end == stop.token.start or stop.text[strings[0].end - 2] == " ":
        hint = 'write `\\"` for a quote inside text, or put `"""` around the whole text'
        return Mistake("this quote ends the text", strings[0].end - 1, strings[0].end, hint)
    return None


def _two_fields(stop: ParserStop) -> Mistake | None:
    if stop.token.type != "UNQUOTED" or (stop.unclosed[-1:] and stop.of(stop.unclosed[-1]) != "{"):
        return None
    if stop.previous == "COMMA" and stop.sees(KEY) and not _is_sentence(stop):
        hint = "put `;` or a line break between fields; commas are for lists"
        return at(stop.row[-1], "a comma cannot separate fields", hint, ";")
    second = re.search(r"(?<!\S)[a-z_][\w.]*+(?=:\s| [-+]=)", stop.written + " ")
    if second is None or _is_sentence(stop):
        return None
    start = stop.token.start + second.start()
    message = f"the field {shown(second[0])} starts before the last one has ended"
    hint = "put `;` or a line break before it, or quotes around the value if this is text"
    return Mistake(message, start, start + len(second[0]), hint, f"; {second[0]}")


def _whole_value(stop: ParserStop) -> re.Match[str] | None:
    if stop.types[:1] != ("KEY",) or stop.row[0].end < stop.line:
        return None
    return stop.sees(r'[ \t]*+([^\n"#{}]*[^\s"#{}])(?=[ \t]*+(?:[\n#}]|\Z))', stop.row[0].end)


def _is_sentence(stop: ParserStop) -> bool:
    value = _whole_value(stop)
    return value is not None and value[1][-1] in ".!?" and " " in value[1]


def _number(stop: ParserStop) -> Mistake | None:
    written = stop.written
    if stop.token.type != "UNQUOTED":
        return None
    if advice := foreign_dice(written):
        return stop.here(*advice)
    if (band := stop.sees(_RANGE)) and band.end() == stop.token.end:
        return _span(band)
    if written != (plain := written.translate(_DASHES)) and literals.bare_value(plain, 0):
        return stop.here("a dash is not a minus sign or a hyphen", f"write {shown(plain)}", plain)
    if bare_point := re.fullmatch(r"([-+]?)(\.[0-9]+)", written):
        fix = f"{bare_point[1]}0{bare_point[2]}"
        return stop.here("a decimal needs a digit before its point", f"write {shown(fix)}", fix)
    if re.fullmatch(r"[0-9]++ *+\+ *+\S{0,4}(?: \w{1,3})?|[0-9]++ ?[§№]|d[0-9]++ ?\+.*", written):
        hint = "write dice as a count and a die with no space between: `1+5CD`, `4CD` or `1d6+1`"
        return stop.here(f"{shown(written)} is not a number or dice", hint)
    return None


def _unquoted(stop: ParserStop) -> Mistake | None:
    if stop.token.type != "UNQUOTED":
        return None
    written = stop.written
    if comment := re.search(r"(?<= )//", written):
        start = stop.token.start + comment.start()
        message = "`//` does not start a comment"
        return Mistake(message, start, start + 2, "comments start with `#`", "#")
    if written in ("|", ">", "|-", ">-"):
        return stop.here(
            f"`{written}` does not open text", 'put `"""` around text of several lines'
        )
    if _is_sentence(stop) and (value := _whole_value(stop)):
        fix = json.dumps(value[1], ensure_ascii=False)
        hint = 'put `"` before and after it'
        return Mistake("text with punctuation needs quotes", *value.span(1), hint, fix)
    if len(stop.row) == 1 and re.fullmatch(r"[a-z0-9_.]++(?> *+[-+*/] *+[a-z0-9_.]++)++", written):
        hint = f"write {shown(f'= {written}')}, or put quotes around it if it is text"
        return stop.here("a formula starts with `=`", hint, f"= {written}")
    fix = json.dumps(written, ensure_ascii=False)
    why = "starts with a digit" if written[0].isdigit() else "holds punctuation"
    return stop.here(f"{shown(written)} {why}, so it needs quotes", f"write {shown(fix)}", fix)


def _commas(stop: ParserStop) -> Mistake | None:
    if stop.previous == "KEY" and stop.at_line_end:
        key = stop.row[-1].node[0]
        hint = "give it one, or delete the line; an empty list is `[]`"
        if stop.sees(rf"\s*+{KEY}") and stop.sees(r"\n {3}|\n\t\t"):
            hint += ", and a record stands between `{` and `}`"
        return stop.missing(f"{shown(stop.text[key.start : key.end])} has no value", hint)
    if stop.token.type == "COMMA":
        return stop.here("an item is missing before this comma", "delete the comma", "")
    if stop.written == ";" and stop.unclosed and stop.of(stop.unclosed[-1]) != "{":
        return stop.here("`;` cannot separate items", "use a comma", ",")
    if stop.previous in _ITEM_ENDS and stop.token.type in _ITEM_STARTS:
        hint = "put a comma between items, or quotes around the whole if it is one name"
        return stop.missing("a comma is missing after this", hint, ",")
    if stop.token.type == "LPAR":
        hint = "arguments follow a name, once; put quotes around text that holds brackets"
        return stop.here("`(` cannot stand here", hint)
    return None


MISTAKES = (
    _misplaced_member,
    _bullet,
    _key,
    _inner_quotes,
    _two_fields,
    _number,
    _unquoted,
    _commas,
)
