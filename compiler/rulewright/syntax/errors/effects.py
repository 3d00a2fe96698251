"""Mistakes in effects and formulas, most of them habits from other languages."""

from ..dice_notation import foreign_dice
from ..recovery import id_for
from ..tokens import Mistake
from .context import ParserStop, at, shown

_SPELLINGS = {
    "&&": "and",
    "&": "and",
    "AND": "and",
    "||": "or",
    "|": "or",
    "OR": "or",
    "!": "not ",
    "===": "==",
    "is": "==",
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "×": "*",
    "÷": "/",
    "−": "-",
    "–": "-",
    "??": "otherwise",
    "++": " += 1",
    "contains": "has",
    "round": "rounded",
}
_FOREIGN = r"&&?|\|\|?|===|=[<>]|<>|\?\?|\+\+|!(?!=)|[≥≤≠×÷−–]|(?:AND|OR|is|contains|round)\b"
_OPENS_BLOCK = ("ON", "IF", "REPEAT", "FOR")


def _else(stop: ParserStop) -> Mistake | None:
    if not stop.row and stop.token.type == "ELSE":
        hint = "write `} else {` on one line"
        closers = [token for token in stop.accepted[-2:] if token.type == "RBRACE"]
        if closers and not stop.text[closers[0].end : stop.token.start].strip():
            message = "`else` must stand on the line of the `}` before it"
            return Mistake(message, closers[0].start, stop.token.end, hint, "} else")
        return stop.here("this `else` does not directly follow the `}` of an `if`", hint)
    word = stop.sees(r"(?:elif|elsif|elseif)\b", stop.row[0].start if stop.row else None)
    if word := word or stop.sees(r"(?:elif|elsif|elseif)\b"):
        return at(word, f"there is no `{word[0]}`", "write `} else if … {`", "else if")
    return None


def _operator(stop: ParserStop) -> Mistake | None:
    dice = stop.sees(r"\w++!++", stop.row[-1].start) if stop.previous == "LITERAL" else None
    if dice and (advice := foreign_dice(dice[0])):
        return at(dice, *advice)
    earlier = stop.sees(r"===|<>|\+\+", stop.row[-1].start) if stop.row else None
    if foreign := earlier or stop.sees(_FOREIGN):
        fix = _SPELLINGS[foreign[0]]
        return at(foreign, f"there is no operator `{foreign[0]}`", f"write `{fix.strip()}`", fix)
    if scaling := stop.sees(r"[*/]="):
        hint = "write `scale VALUE by 2`, or `scale VALUE by 1/2 rounded up`"
        return at(scaling, f"there is no operator `{scaling[0]}`", hint)
    if stop.written in ("%", "^", "?"):
        hint = "arithmetic has `+`, `-`, `*` and `/`; a choice is `if a then b else c`"
        return stop.here(f"there is no operator `{stop.written}`", hint)
    if stop.token.type == "EQUAL" and "COMPARE" in stop.expected:
        if stop.types[0] == "VERB" and stop.unclosed[-1].type != "LPAR":
            hint = "write `let name = …` to name a value, or `a.b = …` to set one"
            return stop.here(f"{shown(stop.of(stop.row[0]))} cannot start an assignment", hint)
        hint = "write `==` to compare; a named argument is written `name: value`"
        return stop.here("`=` sets a value and cannot compare two", hint, "==")
    if stop.token.type == "COMPARE" and "COMPARE" in stop.types and "AND" in stop.expected:
        return stop.here(
            "comparisons cannot be chained", "join them with `and`, or write `x in 1..5`"
        )
    if stop.token.type == "NOT" and stop.sees(r"not +(?:in|has)\b"):
        return stop.here("`not` goes before the whole test", "write `not a has b` or `not a in b`")
    return None


def _block(stop: ParserStop) -> Mistake | None:
    if not stop.row or stop.types[0] not in _OPENS_BLOCK or "BLOCK" not in stop.expected:
        return None
    if stop.unclosed[-1].type in ("LPAR", "LSQB"):
        return None
    if stop.types[0] == "ON" and stop.token.type == "IF":
        return stop.here("an effect's condition starts with `when`", "write `when`", "when")
    if stop.token.type in ("AS", "NAMED", "WHEN"):
        hint = "the order is `on EVENT as ROLE named LABEL when CONDITION {`"
        return stop.here(f"`{stop.written}` is out of place", hint)
    if stop.types == ("ON", "WORD") and (words := _several_words(stop)):
        return words
    if stop.at_line_end or stop.written in (":", "then", "do", "times"):
        hint = "the statements go between `{` and `}`"
        if stop.at_line_end:
            return stop.missing("a `{` is missing after this", hint, " {")
        return stop.here(f"a `{{` should stand here, not `{stop.written}`", hint)
    return None


def _several_words(stop: ParserStop) -> Mistake | None:
    if stop.previous != "WORD" or stop.token.type != "WORD" or stop.on_new_line:
        return None
    if "DOT" in stop.types[-2:]:
        return None
    start = stop.row[-1].start
    fix = id_for(stop.text[start : stop.token.end])
    message = "in an effect, a name is one word"
    return Mistake(message, start, stop.token.end, f"use the id, such as {shown(fix)}", fix)


def _play_statement(stop: ParserStop) -> Mistake | None:
    first = stop.of(stop.row[0]) if stop.row else ""
    if stop.types[:1] == ("VERB",) and first in ("fire", "report"):
        hint = "an effect changes what its event offers, such as `pool.dice += 1`"
        return at(stop.row[0], f"`{first}` can stand only in the `play` of a procedure", hint)
    if stop.types in (("REPORT",), ("REPORT", "WORD")):
        return stop.missing("this `report` is not complete", "write `report output = value`")
    if stop.types in (("FIRE",), ("FIRE", "WORD")):
        return stop.missing("this `fire` is not complete", "write `fire EVENT { fact: value; … }`")
    in_record = not stop.row and stop.unclosed and stop.unclosed[-1].type == "LBRACE"
    if in_record and (setting := stop.sees(r"[\w.]++( *+=)")):
        return Mistake("a value follows `:` here, not `=`", *setting.span(1), "write `:`", ":")
    return None


def _statement(stop: ParserStop) -> Mistake | None:
    is_target = (bool(stop.row) and set(stop.types) <= {"WORD", "DOT"}) or stop.types == ("VERB",)
    if is_target and stop.previous != "DOT" and (stop.types != ("VERB",) or stop.written == ":"):
        message = "a statement must change this value"
        if stop.written == ":":
            return stop.here("an effect changes values with `=`, `+=` or `-=`, not `:`")
        return stop.missing(message, "follow it with `=`, `+=` or `-=`")
    if stop.types[:1] == ("SCALE",) and "BY" not in stop.types and stop.previous == "WORD":
        return stop.missing("`by` is missing after this", "write `scale VALUE by 2`")
    if stop.types == ("FOR", "WORD"):
        return stop.missing("`in` is missing after this", "write `for item in list { … }`")
    if not stop.row and stop.unclosed and stop.unclosed[-1].type == "BLOCK":
        hint = "to go on over several lines, put the expression in `( )`"
        return stop.here(f"a statement cannot start with {shown(stop.written)}", hint)
    return None


def _expression(stop: ParserStop) -> Mistake | None:
    if stop.previous == "WORD" and stop.token.type == "LITERAL" and stop.written[0].isdigit():
        name = stop.row[-1]
        fix = f"{stop.of(name).lower()}({stop.written})"
        message = "in an effect, a rating stands in parentheses"
        return Mistake(message, name.start, stop.token.end, f"write {shown(fix)}", fix)
    if stop.at_line_end and "LITERAL" in stop.expected and stop.row:
        hint = "to go on over several lines, put the expression in `( )`"
        return stop.missing(f"a value is missing after {shown(stop.of(stop.row[-1]))}", hint)
    inner = stop.types[1:]
    if "IF" in inner and "ELSE" not in inner and (stop.at_line_end or stop.written in ")]"):
        part = "else" if "THEN" in inner else "then"
        return stop.missing(f"`{part}` is missing after this", "write `if a then b else c`")
    if stop.token.type == "COMMA" and stop.unclosed and stop.of(stop.unclosed[-1]) == "{":
        hint = "put `;` between statements or fields, and `[ ]` around a list"
        return stop.here("a comma cannot stand here", hint)
    return _several_words(stop)


MISTAKES = (_else, _play_statement, _operator, _block, _statement, _expression)
