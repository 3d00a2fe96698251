"""Results for programs: JSON with exact fractions, and CSV with decimals."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ...runtime.errors import RuleError
from .axes import as_json, shown
from .grids import places
from .rankings import Ranking
from .sweeps import Answer, Sweep

FORMAT = 1


def sweep_json(sweep: Sweep, answers: Sequence[Answer]) -> dict[str, Any]:
    names = [measure.name for measure in sweep.measures]

    def cell(values: Sequence[Any], answer: Answer) -> dict[str, Any]:
        inputs = {axis.name: as_json(value) for axis, value in zip(sweep.axes, values, strict=True)}
        if isinstance(answer, RuleError):
            return {"inputs": inputs, "values": None, "problem": answer.message}
        return {"inputs": inputs, "values": dict(zip(names, map(str, answer), strict=True))}

    return {
        "format": FORMAT,
        "procedure": sweep.procedure.name,
        "given": _inputs(sweep.fixed),
        "cells": [cell(*pair) for pair in zip(sweep.cells(), answers, strict=True)],
    }


def sweep_rows(sweep: Sweep, answers: Sequence[Answer]) -> Iterator[list[str]]:
    yield [each.name for each in sweep.axes] + [each.name for each in sweep.measures]
    for cell, answer in zip(sweep.cells(), answers, strict=True):
        if isinstance(answer, RuleError):
            yield [*map(shown, cell), *("" for _ in sweep.measures)]
        else:
            yield [*map(shown, cell), *map(_decimal, answer)]


def rankings_json(rankings: Sequence[Ranking]) -> dict[str, Any]:
    return {"format": FORMAT, "rankings": [_ranking(each) for each in rankings]}


def ranking_rows(rankings: Sequence[Ranking]) -> Iterator[list[str]]:
    situations = dict.fromkeys(name for each in rankings for name in each.standard.situations)
    yield ["ranking", "measure", "place", "name", "homebrew", "flags", "mean", *situations]
    for ranking in rankings:
        standard = ranking.standard
        for place, row in zip(places(ranking), ranking.ranked, strict=True):
            values = dict(zip(standard.situations, map(_decimal, row.values), strict=True))
            yield [
                *(standard.entry.id, standard.measure.name, str(place), shown(row.candidate)),
                *(shown(row.is_homebrew), " ".join(flag.code for flag in row.flags)),
                *(_decimal(row.mean), *(values.get(name, "") for name in situations)),
            ]


def _ranking(ranking: Ranking) -> dict[str, Any]:
    standard = ranking.standard
    situations = list(standard.situations)
    entries = [
        {
            "place": place,
            "id": as_json(row.candidate),
            "name": shown(row.candidate),
            "homebrew": row.is_homebrew,
            "mean": str(row.mean),
            "values": dict(zip(standard.situations, map(str, row.values), strict=True)),
            "problems": {situations[at]: fault.message for at, fault in row.faults.items()},
            "flags": [
                {"code": flag.code, "message": flag.message, "others": as_json(flag.others)}
                for flag in row.flags
            ],
        }
        for place, row in zip(places(ranking), ranking.ranked, strict=True)
    ]
    return {
        "id": standard.entry.id,
        "procedure": standard.procedure.name,
        "compares": standard.compares,
        "measure": standard.measure.name,
        "situations": {
            name: _inputs({**standard.given, **own}) for name, own in standard.situations.items()
        },
        "entries": entries,
        "unranked": [
            {"id": as_json(candidate), "name": shown(candidate), "problem": fault.message}
            for candidate, fault in ranking.unranked.items()
        ],
    }


def _inputs(inputs: Mapping[str, Any]) -> dict[str, object]:
    return {name: as_json(value) for name, value in inputs.items()}


def _decimal(number: Fraction) -> str:
    return f"{float(number):.10f}".rstrip("0").rstrip(".")
