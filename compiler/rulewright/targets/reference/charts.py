"""Asking plugins for odds: once for each profile, and for no more profiles than a build can bear."""

import json
from collections.abc import Sequence
from functools import cached_property

from ...model.charts import EntryCharts, OddsTables
from ...model.entries import Entry
from ...model.values import Key
from ...runtime.errors import RuleError
from .chart_view import Bar, BarChart, Chance, ChanceTable, EntryOdds, bar_chart, chance_table
from .fingerprints import content_of, digest
from .site import Site

MOST_PROFILES = 250
_TOO_MANY = (
    f"Only the first {MOST_PROFILES} different profiles are charted; "
    "the odds command gives any other's."
)


class Odds:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._by_entry = [c for c in site.build.charts if isinstance(c, EntryCharts)]
        self._drawn: dict[str, EntryOdds] = {}

    def key_of(self, entry: Entry) -> object:
        """What `of(entry)` depends on."""
        return self._plan.get(entry.key)

    def of(self, entry: Entry) -> EntryOdds:
        results = [self._draw(*step, entry) for step in self._plan.get(entry.key, ())]
        charts = [chart for result in results for chart in result.charts]
        return EntryOdds(charts, next((result.missing for result in results if result.missing), ""))

    @cached_property
    def tables(self) -> Sequence[ChanceTable]:
        build = self._site.build
        sources = [] if build.own else [c for c in build.charts if isinstance(c, OddsTables)]

        def draw() -> str:
            tables: list[ChanceTable] = []
            for source in sources:
                try:
                    tables += map(chance_table, source.draw(build.rulebook()))
                except RuleError:
                    continue
            return json.dumps(tables)

        if not sources:
            return []
        drawn = build.remember(digest("tables", self._rules, len(sources)), draw)
        return [
            ChanceTable._make([*head, [(name, [*map(Chance._make, row)]) for name, row in rows]])
            for *head, rows in json.loads(drawn)
        ]

    @cached_property
    def _rules(self) -> str:
        """All the rules but the charted entries, which their profiles stand for."""
        ruleset = self._site.ruleset
        charted = {source.kind for source in self._by_entry}
        entries = [entry for entry in ruleset.entries.values() if entry.kind not in charted]
        named = {key for entry in entries for key in entry.uses() if key.kind in charted}
        entries += (ruleset[key] for key in sorted(named) if key in ruleset.entries)
        return digest(ruleset.system.name, [content_of(entry) for entry in entries])

    @cached_property
    def _plan(self) -> dict[Key, list[tuple[int, str]]]:
        """Each entry's sources, with the digest of its profile: none once there are too many."""
        site = self._site
        plan: dict[Key, list[tuple[int, str]]] = {}
        for index, source in enumerate(self._by_entry):
            shelf = site.shelves.get(source.kind)
            digests: dict[object, str] = {}
            for entry in sorted(shelf.entries if shelf else (), key=self._is_unofficial):
                profile = source.profile(site.ruleset, entry)
                if profile is not None:
                    if profile not in digests and len(digests) < MOST_PROFILES:
                        digests[profile] = digest("charts", self._rules, index, profile)
                    plan.setdefault(entry.key, []).append((index, digests.get(profile, "")))
        return plan

    def _is_unofficial(self, entry: Entry) -> bool:
        return not self._site.packs[entry.key.pack].official

    def _draw(self, index: int, profile: str, entry: Entry) -> EntryOdds:
        build = self._site.build

        def draw() -> str:
            try:
                charts = self._by_entry[index].draw(build.rulebook(), entry)
                return json.dumps(EntryOdds([bar_chart(c) for c in charts if c.bars]))
            except RuleError as refusal:
                return json.dumps(EntryOdds(missing=f"No chart: {refusal.message}."))

        if not profile:
            return EntryOdds(missing=_TOO_MANY)
        if profile not in self._drawn:
            charts, missing = json.loads(build.remember(profile, draw))
            self._drawn[profile] = EntryOdds(
                [BarChart._make([*head, [*map(Bar._make, bars)]]) for *head, bars in charts],
                missing,
            )
        return self._drawn[profile]
