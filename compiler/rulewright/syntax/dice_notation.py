"""Dice as other programs write them, and how to write the same here."""

import re

_POOL = r"[0-9]{0,3}[dD](?:[0-9]{1,4}|%)"
_ANY_POOL = r"[0-9]{1,3}[^\W\d_]\w{0,20}|" + _POOL
_FLAT = r"(?: *+[-+] *+[0-9]{1,9})?"
# These serve only error messages, so they are not compiled until one is needed.
_MIXED = rf"(?:[0-9]{{1,9}} *+\+ *+)?(?:{_ANY_POOL})(?> *+\+ *+(?:{_ANY_POOL}))++{_FLAT}"
_KEPT = rf"(?i)({_POOL})(k[hl]?|d[hl])([0-9]{{0,3}}){_FLAT}"
_EXPLODING = rf"({_POOL})(?:!++|[xe])(?:([>=]*+)([0-9]{{1,4}}))?{_FLAT}"
_REROLLED = rf"({_POOL})ro?(<?)([0-9]{{1,4}}){_FLAT}"


def foreign_dice(written: str) -> tuple[str, str] | None:
    """A message and a hint, if the text is dice in a notation that the language does not have."""
    if re.fullmatch(_MIXED, written):
        listed = ", ".join(re.split(r" *\+ *(?=[0-9]*[^\W\d_])", written))
        hint = (
            f"write them as a list, `{listed}`, in a field that holds a list of dice; "
            "an effect can also `roll` the others"
        )
        return f"`{written}` mixes different dice, and one value holds only one sort", hint
    if match := re.fullmatch(_KEPT, written):
        pool, way, number = _counted(match[1]), match[2].lower(), int(match[3] or 1)
        if way[0] == "d":
            number = max(int(re.split("[dD]", pool)[0]) - number, 0)
        code = f"{'lowest' if way in ('kl', 'dh') else 'highest'}(roll({pool}), {number})"
    elif match := re.fullmatch(_EXPLODING, written):
        pool = _counted(match[1])
        face = match[3] or re.split("[dD]", pool)[1].replace("%", "100")
        code = f"explode(roll({pool}), {face}{'..' * ('>' in (match[2] or ''))}, limit: 3)"
    elif match := re.fullmatch(_REROLLED, written):
        pool = _counted(match[1])
        code = f"reroll(roll({pool}), {'1..' * bool(match[2])}{match[3]})"
    else:
        return None
    hint = f"write `{pool}` for the dice, and `{code}` in the effect or procedure that rolls them"
    return f"`{written}` says how to roll, and dice say only what to roll", hint


def _counted(pool: str) -> str:
    return pool if pool[0].isdigit() else f"1{pool}"
