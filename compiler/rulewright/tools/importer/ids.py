"""Ids for entries that have only names."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256

_RESERVED = frozenset({"all", "best"})
_UNACCENTED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
    | {"'": "", "’": "", "+": " plus ", "&": " and "}
)


def id_for(name: str, kind: str) -> str:
    letters = unicodedata.normalize("NFKD", name.replace("№", " no ")).casefold()
    letters = "".join(each for each in letters if not unicodedata.combining(each))
    letters = letters.translate(_UNACCENTED)
    words = re.findall(r"[a-z0-9]+", letters)
    if not words or any(each.isalpha() and not each.isascii() for each in letters):
        # Ids cannot spell other alphabets. A digest keeps each one the same from run to run.
        words.append(sha256(name.encode()).hexdigest()[:6])
        words = words if len(words) > 1 else [kind, *words]
    id = "_".join(words)
    return f"{kind}_{id}" if id in _RESERVED or id[0].isdigit() else id


def distinct_ids(names: Iterable[str], kind: str, taken: Iterable[str] = ()) -> dict[str, str]:
    """An id for each name, whatever their order. Of two that are alike, the plainer is first."""
    natural = {name: id_for(name, kind) for name in names}
    used, reserved = set(taken), set(natural.values())
    ids = {}
    for name in sorted(natural, key=lambda name: (not name.isascii(), len(name), name)):
        id, count = natural[name], 1
        while id in used or (count > 1 and id in reserved):
            count += 1
            id = f"{natural[name]}_{count}"
        ids[name] = id
        used.add(id)
    return ids
