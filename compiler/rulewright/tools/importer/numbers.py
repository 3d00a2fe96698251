"""Numbers and spans as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import TypeAlias

from ...runtime.limits import INTEGER_DIGITS
from ...runtime.values import Span
from .wording import DASHES, Unreadable

Doubt: TypeAlias = Callable[[str], None]
"""Told of a reading that is likely but not certain."""

POINT, COMMA = "decimal point", "decimal comma"

_MINUS = str.maketrans(dict.fromkeys(DASHES, "-"))
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WHOLE = r"[+-]?\d{1,18}"
_SPANS = (
    rf"(?P<low>{_WHOLE}) ?(?:-|\.\.\.?|to) ?(?P<high>{_WHOLE})",
    rf"(?P<low>{_WHOLE}) ?(?:\+|\.\.|or (?:more|higher|above))",
    rf"(?:>=|≥) ?(?P<low>{_WHOLE})",
    rf"(?:\.\.|<=|≤|up to) ?(?P<high>{_WHOLE})",
    rf"(?P<high>{_WHOLE}) or (?:less|fewer|lower|below)",
)
# Spreadsheets count days from 1900; these are the years 2000 to 2050.
_DAY_NUMBERS = range(36_526, 55_153)


def plain(text: str) -> str:
    """With ordinary digits and minus signs; fractions and superscripts stay as they are."""
    if text.isascii():
        return text
    return "".join(
        each if unicodedata.category(each) == "No" else unicodedata.normalize("NFKC", each)
        for each in text
    ).translate(_MINUS)


def read_number(text: str, mark: str | None, doubt: Doubt) -> Decimal:
    """`mark` says which of the point and the comma is the decimal mark, if that is known."""
    point = _with_marks(plain(text), ".", ",") if mark != COMMA else None
    comma = _with_marks(plain(text), ",", ".") if mark != POINT else None
    if point is not None and comma is not None and point != comma:
        if "," in text:
            raise _either(text, point, comma)
        doubt(f"read `{text}` with a decimal point, not as {comma}")
    number = comma if point is None else point
    if number is None:
        raise Unreadable(f"`{text}` is not a number{_if_a_date(text)}")
    if len(f"{abs(number):f}".replace(".", "")) > INTEGER_DIGITS:
        raise Unreadable(f"`{text}` has more than {INTEGER_DIGITS} digits", recognised=True)
    return number


def read_whole_number(text: str, mark: str | None, doubt: Doubt) -> int:
    if text == "00":
        doubt("read `00` as 0, though on a percentile table it means 100")
    grouped = re.fullmatch(r"([+-]?[1-9]\d{0,2})[.,](\d{3})", plain(text))
    if grouped and mark is None:
        if grouped[2] == "000":
            raise _either(text, Decimal(grouped[1] + "000"), Decimal(grouped[1]))
        doubt(f"read `{text}` as {grouped[1]}{grouped[2]}")
        return int(grouped[1] + grouped[2])
    number = read_number(text, mark, doubt)
    if number != int(number):
        raise Unreadable(f"`{text}` is not a whole number")
    return int(number)


def read_span(text: str, doubt: Doubt) -> Span:
    written = " ".join(plain(text).lower().split())
    # Percentile dice show 100 as `00`. At the start of a range, as in `00-05`, it is 0.
    written = re.sub(r"(?:^|(?<=[- ])|(?<=\.\.))(000?)$", r"1\1", written)
    if single := re.fullmatch(rf"({_WHOLE})(\.0+)?", written):
        if int(single[1]) in _DAY_NUMBERS:
            doubt(f"`{text}` may be a range that a spreadsheet turned into a date's number")
        return Span(int(single[1]), int(single[1]))
    for pattern in _SPANS:
        if match := re.fullmatch(pattern, written):
            ends = {name: int(digits) for name, digits in match.groupdict().items()}
            if len(ends) == 2 and ends["low"] > ends["high"]:
                raise Unreadable(f"`{text}` runs from high to low", recognised=True)
            return Span(ends.get("low"), ends.get("high"))
    if re.fullmatch(r"\d{1,4}(?>, \d{1,4})++", written):
        rolls = list(map(int, written.split(",")))
        if rolls == list(range(rolls[0], rolls[0] + len(rolls))):
            return Span(rolls[0], rolls[-1])
    if parts := _day_and_month(written):
        # Whichever was taken for the month, a range starts with the smaller number.
        span = Span(min(parts), max(parts))
        doubt(f"a spreadsheet has turned a range into the date `{text}`; read it as {span}")
        return span
    raise Unreadable(f"`{text}` is not a range of numbers such as 3-5 or 6+")


def _with_marks(text: str, decimal: str, thousands: str) -> Decimal | None:
    match = re.fullmatch(
        rf"([+-]?) ?([1-9]\d{{0,2}}(?>[{thousands} '’]\d{{3}})++|\d*+)"
        rf"(?:[{decimal}](\d++))?([eE][+-]?\d{{1,2}})?",
        text,
    )
    if match is None or not (match[2] or match[3]):
        return None
    whole = re.sub(r"\D", "", match[2]) or "0"
    return Decimal(f"{match[1]}{whole}.{match[3] or ''}{match[4] or ''}")


def _either(text: str, one: Decimal, other: Decimal) -> Unreadable:
    message = f"`{text}` could be {one.normalize():f} or {other.normalize():f}"
    return Unreadable(message, f"`{POINT}` or `{COMMA}`", settled_by="numbers", recognised=True)


def _day_and_month(text: str) -> tuple[int, int] | None:
    text = re.sub(r"[ t]\d\d?:\d\d(:\d\d)?$", "", text)
    month = rf"({'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
    if match := re.fullmatch(rf"(\d\d?)\.?[ /-]?{month}(?:[ /-]\d{{2,4}})?", text):
        return int(match[1]), MONTHS.index(match[2]) + 1
    if match := re.fullmatch(rf"{month}[ /-](\d\d?)(?:,? \d{{4}})?", text):
        return int(match[2]), MONTHS.index(match[1]) + 1
    match = re.fullmatch(r"\d{4}[/.-](\d\d?)[/.-](\d\d?)", text) or re.fullmatch(
        r"(\d\d?)[/.](\d\d?)[/.](?:\d\d|\d{4})", text
    )
    return (int(match[1]), int(match[2])) if match else None


def _if_a_date(text: str) -> str:
    return "; a spreadsheet may have turned it into a date" if _day_and_month(text.lower()) else ""
