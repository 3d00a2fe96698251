"""How names are compared, ordered and suggested."""

import keyword
import unicodedata
from collections.abc import Iterable

_ENTRY_ATTRIBUTES = frozenset(
    {"args", "handlers", "id", "kind", "label", "pack", "parameters", "qualified", "self"}
    # A field with one of these names would hide the type in its class's annotations.
    | {"bool", "int", "str", "tuple", "object", "frozenset"}
)


# Letters that Unicode does not split into a base letter and an accent.
_BASE_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"}
)
_TYPOGRAPHY = str.maketrans("’‐‑–", "'---", "\xad\u200b\u2060¡¿")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal: case and spacing are ignored."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name)
    return " ".join(name.casefold().replace("_", " ").split())


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that files Équipe under E, whatever the locale."""
    if name.isascii():
        return name.lower(), name
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_BASE_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def loosely(name: str) -> str:
    """As `fold`, but also without the accents and marks that a keyboard may lack."""
    return alphabetical(fold(name.translate(_TYPOGRAPHY)))[0]


def loose_spellings(name: str) -> set[str]:
    """What `loosely` gives for each way of typing a name: Öl is `ol`, or in German `oel`."""
    return {loosely(name), loosely(fold(name).translate(_UMLAUTS))}


def attribute_name(field: str) -> str:
    """The Python attribute that holds a field: `class` becomes `class_`."""
    return f"{field}_" if keyword.iskeyword(field) or field in _ENTRY_ATTRIBUTES else field


def closest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate within a third of the name's length in edits, if there is one."""
    wanted = alphabetical(fold(name))[0]
    if len(wanted) > 100:
        return None
    letters = set(wanted)
    best: tuple[int, str] | None = None
    allowed = max(1, len(wanted) // 3)
    for candidate in candidates:
        if abs(len(candidate) - len(wanted)) > allowed:
            continue
        folded = alphabetical(fold(candidate))[0]
        if len(letters.difference(folded)) > allowed:
            continue
        distance = _edit_distance(wanted, folded, allowed)
        if distance <= allowed and (best is None or (distance, candidate) < best):
            best, allowed = (distance, candidate), distance
    return best[1] if best else None


def did_you_mean(name: str, candidates: Iterable[str]) -> str | None:
    match = closest(name, candidates)
    return f"did you mean `{match}`?" if match else None


def listing(words: Iterable[str], conjunction: str = "or") -> str:
    """`a`, `b` or `c`."""
    quoted = [f"`{word}`" for word in words]
    if len(quoted) < 2:
        return "".join(quoted)
    return f"{', '.join(quoted[:-1])} {conjunction} {quoted[-1]}"


def with_article(noun: str) -> str:
    noun = noun.replace("_", " ")
    return f"an {noun}" if noun.startswith(tuple("aeio")) else f"a {noun}"


def _edit_distance(left: str, right: str, allowed: int) -> int:
    """Edits, a swap of neighbours counting as one; gives up once `allowed` is passed."""
    before: list[int] = []
    row = list(range(len(right) + 1))
    for i, a in enumerate(left, 1):
        current = [i]
        for j, b in enumerate(right, 1):
            cost = min(row[j] + 1, current[j - 1] + 1, row[j - 1] + (a != b))
            if i > 1 and j > 1 and a == right[j - 2] and left[i - 2] == b:
                cost = min(cost, before[j - 2] + 1)
            current.append(cost)
        if min(current) > allowed:
            return allowed + 1
        before, row = row, current
    return row[-1]
