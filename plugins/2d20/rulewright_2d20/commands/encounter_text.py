"""An encounter's report, as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from rulewright.command_line import bar, columns, paint

Report: TypeAlias = Mapping[str, Any]

_MOST_ROWS_OF_ROUNDS = 10
_CAUTION = (
    "This is only an estimate. There is no map: each turn is one attack, and nobody moves, heals,",
    "hacks, flees, stands up, puts out a fire or calls for help. No attack strikes two combatants,",
    "whoever closes in is still shot at from `range`, and nobody draws on the group's Momentum.",
)


def report_lines(report: Report, *, every_roll: bool) -> Iterator[str]:
    runs = report["runs"]
    chance = f"{_percent(report['win_chance'])} ± {_percent(report['margin'])}"
    yield paint(f"The party wins {chance} of the time", "heading")
    low, high = map(_percent, report["interval"])
    yield f"  From {runs:,} fight{'s' * (runs > 1)}. The 95% interval is {low} to {high}."
    endings = (("Wins", "wins"), ("Losses", "losses"), ("Undecided", "undecided"))
    yield from _table(_share(label, report[key], runs) for label, key in endings)
    yield ""
    yield paint(f"Rounds: {report['mean_rounds']:.1f} on average", "heading")
    yield from _table(_share(label, times, runs) for label, times in _lengths(report["rounds"]))
    for side, heading in (("party", "The party"), ("opposition", "The opposition")):
        yield ""
        yield from _side(heading, [each for each in report["combatants"] if each["side"] == side])
    yield ""
    yield (
        f"The GM starts with {report['starting_heat']} Heat, "
        f"and spends {report['mean_heat_spent']:.1f} on average."
    )
    yield from _assumptions(report, _notes(report))
    if "log" in report:
        yield from _log(report["log"], every_roll)
    yield from _closing(report)


def sweep_lines(name: str, report: Report) -> Iterator[str]:
    rows = report["sweep"]
    yield from _headed(
        [
            (name, "Party wins", "", "Undecided", "Rounds", "Party out", ""),
            *(
                (
                    str(row["count"]),
                    _percent(row["win_chance"]),
                    f"± {_percent(row['margin'])}",
                    _percent(row["undecided"] / row["runs"]),
                    f"{row['mean_rounds']:.1f}",
                    f"{_fallen(row, 'party'):.1f}",
                    bar(row["win_chance"]),
                )
                for row in rows
            ),
        ],
        "<>>>>>",
    )
    yield ""
    if report["even"] is not None:
        yield paint(f"The fight is nearest to even with {report['even']}.", "heading")
    else:
        more = "more" if rows[0]["win_chance"] > 0.5 else "fewer"
        yield paint(f"None of these makes an even fight. It would take {more}.", "heading")
    yield f"Each size is played {rows[0]['runs']:,} times, and ± covers the 95% interval."
    yield from _assumptions(rows[-1], rows[-1]["notes"])
    yield from _closing(rows[0])


def _side(heading: str, fighters: Sequence[Report]) -> Iterator[str]:
    def row(each: Report) -> tuple[str, ...]:
        is_group = each["count"] > 1
        return (
            f"  {each['name']}" + (f" ({each['count']})" if is_group else ""),
            each["weapon"] or "",
            f"{each['mean_harms']:.1f}",
            f"{each['mean_reloads']:.1f}",
            "" if is_group else _percent(each["destroyed"]),
            _percent(each["out_of_action"]),
            bar(each["out_of_action"], 15),
        )

    headings = (heading, "Weapon", "Harms", "Reloads", "Dead", "Out", "")
    yield from _headed([headings, *map(row, fighters)], "<<>>>>")


def _notes(report: Report) -> Iterator[str]:
    yield from report["notes"]
    for each in report["combatants"]:
        if each["weapon"] and (lost := round(each["mean_lost_turns"], 1)):
            yield f"The rules leave {each['name']} no attack in {lost} turns of a fight."


def _assumptions(report: Report, notes: Iterable[str]) -> Iterator[str]:
    settings = {each["name"]: each for each in report["settings"]}
    shared = [
        (f"  {name}", each["text"], each["description"])
        for name, each in settings.items()
        if "." not in name
    ]
    sided = [
        (f"  {key}", each["text"], settings[f"opposition.{key}"]["text"], each["description"])
        for name, each in settings.items()
        if (key := name.removeprefix("party.")) != name
    ]
    yield ""
    yield from _headed([("Assumed", "", ""), *shared])
    yield from _headed([("Tactics", "party", "opposition", ""), *sided])
    yield paint("  Change any with --set, as in --set range=Close --set party.dodges=0.", "quiet")
    yield from _table((note,) for note in notes)


def _log(lines: Sequence[Report], every_roll: bool) -> Iterator[str]:
    for round, told in groupby(lines, lambda line: line["round"]):
        yield ""
        yield paint(f"Round {round} of the first fight", "heading")
        for line in told:
            yield from _table([(line["text"],)])
            yield from _table((f"    {step}",) for step in line["steps"] if every_roll)


def _closing(report: Report) -> Iterator[str]:
    yield ""
    yield from _CAUTION
    yield paint(f"Play the same fights again with --seed {report['seed']}", "quiet")


def _lengths(rounds: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    """The longest fights share a row."""
    rows = list(rounds.items())
    if len(rows) > _MOST_ROWS_OF_ROUNDS:
        rows, rest = rows[: _MOST_ROWS_OF_ROUNDS - 1], rows[_MOST_ROWS_OF_ROUNDS - 1 :]
        rows.append((f"{rest[0][0]} or more", sum(times for _, times in rest)))
    yield from rows


def _fallen(report: Report, side: str) -> float:
    return float(sum(each["mean_fallen"] for each in report["combatants"] if each["side"] == side))


def _share(label: str, times: int, runs: int) -> tuple[str, ...]:
    return label, f"{times:,}", _percent(times / runs), bar(times / runs)


def _percent(chance: float) -> str:
    return f"{chance:.1%}"


def _table(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    return (f"  {line}" for line in columns(list(rows), "<>>"))


def _headed(rows: Sequence[Sequence[str]], align: str = "") -> Iterator[str]:
    heading, *rest = columns(rows, align)
    yield paint(heading, "heading")
    yield from rest
