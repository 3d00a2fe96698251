"""What Babel knows of a language: its name, its decimal sign and its plurals."""

from contextlib import suppress

from babel import Locale, UnknownLocaleError
from babel.messages.plurals import get_plural
from babel.numbers import get_decimal_symbol

from ...model.language import broadest_first


def name_of(code: str) -> str | None:
    """In English. None for a language that Babel does not know, such as an invented one."""
    locale = _locale(code)
    return locale.english_name if locale else None


def decimal_sign(code: str) -> str:
    return get_decimal_symbol(_locale(code) or "en")


def usual_plural_forms(code: str) -> str:
    """As in a catalogue's header."""
    forms = get_plural(_locale(code) or "en").plural_forms
    # Spanish, French and their kin have a third form for millions, which no label needs.
    if forms.startswith("nplurals=3") and "1000000" in forms:
        return f"nplurals=2; plural=(n {'> 1' if 'n == 0' in forms else '!= 1'});"
    return forms


def _locale(code: str) -> Locale | None:
    for each in reversed(broadest_first(code)):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(each, sep="-")
    return None
