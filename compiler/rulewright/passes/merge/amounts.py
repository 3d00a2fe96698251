"""`+=` and `-=` on a whole number or on dice."""

from dataclasses import replace

from ...model.values import DiceValue
from ...runtime import limits


class AmountError(Exception):
    """Its text says why the two cannot be added."""

    def __init__(self, why: str, instead: DiceValue | None = None) -> None:
        super().__init__(why)
        self.instead = instead
        """The amount in the dice that the value has, if it was given in others."""


def added(current: int | DiceValue, amount: int | DiceValue, sign: int) -> int | DiceValue:
    if isinstance(current, int):
        if isinstance(amount, DiceValue):
            return added(DiceValue(current, 0, amount.die), amount, sign)
        return _within_limit(current + sign * amount)
    if isinstance(amount, int):
        return replace(current, flat=_within_limit(current.flat + sign * amount))
    if current.count and amount.count and current.die != amount.die:
        instead = replace(amount, die=current.die)
        raise AmountError(f"{current} and {amount} are of different dice", instead)
    count = current.count + sign * amount.count
    if not 0 <= count <= limits.POOL_DICE:
        raise AmountError(f"that makes {count} dice, and a pool holds 0 to {limits.POOL_DICE}")
    flat = _within_limit(current.flat + sign * amount.flat)
    return DiceValue(flat, count, amount.die if amount.count else current.die)


def _within_limit(number: int) -> int:
    if abs(number) >= 10**limits.INTEGER_DIGITS:
        raise AmountError(f"that makes a number of more than {limits.INTEGER_DIGITS} digits")
    return number
