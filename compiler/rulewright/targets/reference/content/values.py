"""Values as plain words, which are the same in every format."""

from decimal import Decimal
from math import sqrt
from typing import Any

from ....model.entries import Entry
from ....model.language import Label, Language
from ....model.ruleset import Ruleset
from ....model.values import DiceValue, Prose, Ref, Value
from ....runtime import types
from ....runtime.values import FrozenMap, Span
from .fields import Field, title_of
from .notation import Band

_AUTOMATION = {
    "automated": Label("Automated"),
    "partly automated": Label("Partly automated"),
    "table-ruled": Label("Table-ruled"),
}


def automation_label(language: Language, automation: str) -> str:
    return language.text(_AUTOMATION[automation])


def yes_or_no(language: Language, value: bool) -> str:
    return language.label("Yes") if value else language.label("No")


def parameter_letters(entry: Entry) -> dict[str, str]:
    """A letter for each parameter, as rulebooks write an unknown rating."""
    names = [parameter.name for parameter in entry.parameters]
    spare = (letter for letter in "XYZWVUTS" if letter.lower() not in names)
    return {name: name.upper() if len(name) == 1 else next(spare, title_of(name)) for name in names}


def heading_of(entry: Entry) -> str:
    """The name, with a letter for each parameter: `Vicious X`, `Blast (X)`."""
    letters = list(parameter_letters(entry).values())
    if has_rating(entry):
        return f"{entry.name} {letters[0]}"
    return f"{entry.name} ({', '.join(letters)})" if letters else entry.name


def has_rating(entry: Entry) -> bool:
    """Whether its only parameter is a whole number."""
    return [parameter.type for parameter in entry.parameters] == [types.INT]


def spell_value(ruleset: Ruleset, value: Value, field: Field) -> str:
    """Any value, without links."""
    field = field.holding(value)
    if isinstance(value, tuple):
        return ", ".join(spell_value(ruleset, item, field.items()) for item in value)
    if isinstance(value, Ref | DiceValue | Prose | FrozenMap):
        return ruleset.spell(value)
    return spell_scalar(value, field)


def spell_modifier(number: int | Decimal) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def spell_scalar(value: object, field: Field) -> str:
    if isinstance(value, bool):
        return yes_or_no(field.language, value)
    if isinstance(value, Span):
        return spell_span(value, field.language)
    if isinstance(value, str):
        return field.word(value)
    if isinstance(value, int | Decimal):
        return field.language.number(f"{Decimal(value):f}").replace("-", "−")
    return str(value)


def spell_span(span: Span, language: Language) -> str:
    low, high = (
        None if end is None else str(end).replace("-", "−") for end in (span.min, span.max)
    )
    if low is None:
        return (
            language.label("Any")
            if high is None
            else language.label("{number} or less", number=high)
        )
    if high is None:
        return f"{low}+"
    if low == high:
        return low
    return language.label("{low} to {high}", low=low, high=high) if "−" in low else f"{low}–{high}"


def is_strip(table: FrozenMap[Any, Value], field: Field) -> bool:
    """Whether it holds touching bands of modifiers, as a weapon's ranges do."""
    return field.schema.get("x-bands") == "touching" and all(
        isinstance(span, Span) and type(value) is int for span, value in table.items()
    )


def band_of(span: Span, modifier: Any, language: Language) -> Band:
    # Near bands are short and matter most, so the scale is the square root of the distance.
    start = max(span.min or 0, 0)
    width = 1.0 if span.max is None else sqrt(max(span.max, 0)) - sqrt(start)
    tone = (
        "good" if modifier > 0 else "even" if modifier == 0 else "poor" if modifier > -4 else "bad"
    )
    return Band(spell_span(span, language), spell_modifier(modifier), width, tone)
