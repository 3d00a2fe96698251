"""Entries ranked over standard situations, with homebrew compared with the official ones."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from ...model.kinds import COMMON_FIELDS
from ...model.ruleset import Ruleset
from ...model.values import Key
from ...runtime.entries import Entry
from ...runtime.errors import InputWarning, RuleError, TooLargeError
from ...runtime.rulebook import Rulebook
from ...runtime.spelling import alphabetical
from ...syntax import tree
from .axes import MOST_CELLS, shown
from .standards import Standard
from .sweeps import Answer, answer

_WORDING = COMMON_FIELDS.keys() - {"tags"}


class Flag(NamedTuple):
    code: Literal["above-range", "below-range", "always-better"]
    message: str
    others: tuple[Any, ...]
    """The official entries that it is compared with, the best first."""


class RankedCandidate(NamedTuple):
    candidate: Any
    values: tuple[Fraction, ...]
    """One for each situation."""
    is_homebrew: bool
    faults: Mapping[int, RuleError]
    """Why it cannot be used in some situations, by their index. There it scores 0."""
    flags: tuple[Flag, ...] = ()

    @property
    def mean(self) -> Fraction:
        return sum(self.values, Fraction()) / len(self.values)


class Ranking(NamedTuple):
    standard: Standard
    ranked: tuple[RankedCandidate, ...]
    """The best first."""
    unranked: Mapping[Any, RuleError]
    text: str
    """The ranking's own text."""


def size_of(standard: Standard) -> int:
    size = len(standard.candidates) * len(standard.situations)
    if size > MOST_CELLS:
        raise TooLargeError(
            f"the ranking `{standard.entry.id}` has {size:,} cells, and the most is {MOST_CELLS:,}",
            f"sweep some of the entries instead, as in {standard.compares}=A,B,C",
        )
    return size


def rank(
    standard: Standard, ruleset: Ruleset, rules: Rulebook, step: Callable[[], None]
) -> Ranking:
    official_packs = {pack.name for pack in ruleset.packs if pack.official}
    answered: dict[Any, list[Answer]] = {}
    for candidate in standard.candidates:
        answers = answered[candidate] = []
        for situation in standard.situations.values():
            inputs = {**standard.given, **situation, standard.compares: candidate}
            # Every entry is given the same inputs, and few entries need them all.
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                answers.append(answer(standard.procedure, inputs, [standard.measure], rules))
            step()
    # Being forbidden scores 0. That must not be better than the score of an entry that can be used.
    zero_is_worst = [
        standard.higher_is_better
        and all(each[0] >= 0 for each in column if isinstance(each, tuple))
        for column in zip(*answered.values(), strict=True)
    ]
    rows, unranked = [], {}
    for candidate, answers in answered.items():
        faults = {at: each for at, each in enumerate(answers) if isinstance(each, RuleError)}
        if len(faults) == len(answers) or not all(zero_is_worst[at] for at in faults):
            unranked[candidate] = next(iter(faults.values()))
        else:
            values = tuple(each[0] if isinstance(each, tuple) else Fraction() for each in answers)
            is_homebrew = not _authors(candidate, ruleset) <= official_packs
            rows.append(RankedCandidate(candidate, values, is_homebrew, faults))
    sign = 1 if standard.higher_is_better else -1
    rows.sort(key=lambda row: (-sign * row.mean, alphabetical(shown(row.candidate))))
    official = [row for row in rows if not row.is_homebrew]
    flagged = (
        row._replace(flags=tuple(_flags(row, official, standard))) if row.is_homebrew else row
        for row in rows
    )
    prose = standard.entry.prose()
    text = ruleset.plain_text(prose, standard.entry) if prose else ""
    return Ranking(standard, tuple(flagged), unranked, text)


def key_of(candidate: object) -> Key | None:
    entry = candidate[0] if type(candidate) is tuple else candidate
    return Key(entry.pack, entry.kind, entry.id) if isinstance(entry, Entry) else None


def _authors(candidate: object, ruleset: Ruleset) -> set[str]:
    """An official entry is homebrew too if a house rule has changed more than its wording."""
    key = key_of(candidate)
    if key is None:
        return set()
    changes = (by for by in ruleset[key].contributions if _changes_play(by.declaration.body))
    return {key.pack, *(by.pack for by in changes)}


def _changes_play(body: tree.Body) -> bool:
    fields = {str(line.key[0]).partition(".")[0] for line in body.fields}
    return bool(body.effects or body.dropped or fields - _WORDING)


def _flags(
    row: RankedCandidate, official: Sequence[RankedCandidate], standard: Standard
) -> Iterator[Flag]:
    # A copy of an official entry under another name is as balanced as that entry.
    if not official or any(row.values == other.values for other in official):
        return
    sign = 1 if standard.higher_is_better else -1
    yield from _beyond("above-range", "better than the best", sign, row, official, standard)
    yield from _beyond("below-range", "worse than the worst", -sign, row, official, standard)
    beaten = tuple(
        other.candidate
        for other in official
        if all(sign * (a - b) > 0 for a, b in zip(row.values, other.values, strict=True))
    )
    if beaten:
        more = len(beaten) - 1
        others = f" (and {more} weaker official {'one' if more == 1 else 'ones'})" if more else ""
        message = f"is better in every situation than {shown(beaten[0])}{others}"
        yield Flag("always-better", message, beaten)


def _beyond(
    code: Literal["above-range", "below-range"],
    words: str,
    sign: int,
    row: RankedCandidate,
    official: Sequence[RankedCandidate],
    standard: Standard,
) -> Iterator[Flag]:
    """A flag if it passes one end of the official range, on average or in any situation."""
    end = max(official, key=lambda other: sign * other.mean)
    situations = [
        name
        for index, name in enumerate(standard.situations)
        if all(sign * (row.values[index] - other.values[index]) > 0 for other in official)
    ]
    if sign * (row.mean - end.mean) > 0:
        numbers = f"{standard.measure.spell(row.mean)} against {standard.measure.spell(end.mean)}"
        message = f"is {words} official one, {shown(end.candidate)}, on average ({numbers})"
        yield Flag(code, message, (end.candidate,))
    elif situations:
        yield Flag(code, f"is {words} official one in {', '.join(situations)}", ())
