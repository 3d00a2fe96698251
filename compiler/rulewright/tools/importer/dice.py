"""Dice in the notations that a pack's `die` entries list."""

import re

from ...model.ruleset import Ruleset
from ...model.values import DiceValue, Key
from ...runtime.dice import die_symbol, standard_sides
from .numbers import Doubt, plain
from .wording import Unreadable, squeezed

FLAT = "flat"

_NUMBER = r"\d{1,9}"
_SYMBOL = r"[^\d+-][^+-]{0,40}?"
_DICE = re.compile(
    rf"(?:(?P<before>[-+]?{_NUMBER})\+|\+)?"
    rf"(?:(?P<count>{_NUMBER})(?P<symbol>{_SYMBOL})|(?P<leading>[^\d+-]{{1,40}})(?P<size>{_NUMBER}))"
    rf"(?P<after>[+-]{_NUMBER})?"
)
_NO_SYMBOL = re.compile(rf"({_NUMBER})\+({_NUMBER})")
_BARE = re.compile(rf"\+?({_NUMBER})(?:[.,]0+)?")


class Notations:
    def __init__(self, ruleset: Ruleset) -> None:
        dice = [die for die in ruleset.of_kind("die") if die.key not in ruleset.qualified]
        self._special = [die.key for die in dice if not standard_sides(die.id)]
        self._dice: dict[str, set[Key]] = {}
        for die in dice:
            for notation in (die.id, die.name, *die.aliases, *die.words("notations")):
                for spelling in (squeezed(notation), squeezed(notation).strip("[]()")):
                    self._dice.setdefault(spelling, set()).add(die.key)

    def die(self, symbol: str) -> Key | None:
        """Nothing for a symbol that is unknown, or that two dice share."""
        symbol = squeezed(symbol).replace("\ufe0f", "").replace("\ufe0e", "")
        found = self._dice.get(symbol) or self._dice.get(symbol.strip("[]()"), set())
        found = {key for key in found if key.id == symbol} or found
        if len(found) == 1:
            return next(iter(found))
        return Key("", "die", symbol) if standard_sides(symbol) else None

    def usual_die(self, meaning: str | None) -> Key | None:
        """The die that the mapping names, or else the pack's only special one."""
        if meaning is not None and (named := self.die(meaning)):
            return named
        return self._special[0] if len(self._special) == 1 else None

    def read(self, text: str, meaning: str | None, doubt: Doubt) -> DiceValue:
        """`meaning` is what the mapping says that a bare number is: `flat`, or a die."""
        # Two numbers must not join: `1 5CD` has lost its plus sign, and is not 15 dice.
        written = "" if re.search(r"\d\s+\d", plain(text)) else "".join(plain(text).split())
        if bare := _BARE.fullmatch(written):
            return self._bare(int(bare[1]), meaning)
        usual = self.usual_die(meaning)
        if (match := _NO_SYMBOL.fullmatch(written)) and usual:
            doubt(f"read a sum with no symbol as a number plus that many {die_symbol(usual.id)}")
            return DiceValue(int(match[1]), int(match[2]), usual)
        if match := _DICE.fullmatch(written):
            flat = int(match["before"] or 0) + int(match["after"] or 0)
            if match["leading"] in ("d", "D") and (die := self.die("d" + match["size"])):
                return DiceValue(flat, 1, die)
            symbol = match["symbol"] or match["leading"]
            die = self.die(symbol)
            if die is None and usual and match["before"] and _is_stray(symbol):
                doubt(f"read the unknown symbol `{symbol}` as {die_symbol(usual.id)}")
                die = usual
            if die is not None:
                return DiceValue(flat, int(match["count"] or match["size"]), die)
        example = f"1+4{die_symbol(usual.id)}" if usual else "2d6+1"
        raise Unreadable(f"`{text}` is not dice such as {example}")

    def _bare(self, number: int, meaning: str | None) -> DiceValue:
        usual = self.usual_die(meaning) or Key("", "die", "d6")
        if meaning == FLAT or not number:
            return DiceValue(number, 0, usual)
        if meaning is not None and self.die(meaning):
            return DiceValue(0, number, usual)
        raise Unreadable(
            "a bare number could be that many dice or a flat amount",
            f"`{die_symbol(usual.id)}` or `{FLAT}`",
            settled_by="numbers",
            recognised=True,
        )


def _is_stray(symbol: str) -> bool:
    """Whether it is what scanning or a missing font leaves of a die's picture."""
    return len(symbol) <= 2 and not any(each.isalnum() or each in "/*×½¼¾.," for each in symbol)
