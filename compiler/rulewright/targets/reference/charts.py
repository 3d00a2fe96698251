"""Asking plugins for odds, once for each profile and for a limited number of profiles."""

import re
import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

from ...model.charts import Charts, EntryCharts, OddsTables
from ...model.entries import Entry
from ...model.language import Label
from ...model.ruleset import Ruleset
from ...model.values import Key
from ...runtime.errors import InputWarning, RuleError
from ...runtime.memory import drop_remembered
from ...runtime.rulebook import Rulebook
from ..python import load_rulebook
from .content.chart_view import (
    Bar,
    BarChart,
    Chance,
    ChanceTable,
    EntryOdds,
    bar_chart,
    chance_table,
)
from .content.site import Site
from .page_cache import content_of, digest
from .stored_words import restored, stored

MOST_PROFILES = 120
_ASKS_NAME = re.compile(r"\.(?:name|id)\b")
_WORDING = ("text", "ruling", "source")
LARGE_KIND, MOST_PROFILES_IF_LARGE = 1000, 60
_TOO_MANY = Label(
    "No chart: the pack has too many different profiles. The odds command gives this one's."
)
_DRAWN: WeakKeyDictionary[Ruleset, dict[tuple[Charts, ...], dict[str, str]]] = WeakKeyDictionary()
"""The charts that one format has worked out, so that the others need not."""


class Odds:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._by_entry = [c for c in site.source_build.charts if isinstance(c, EntryCharts)]
        self._examples: dict[str, Entry] = {}
        self._drawn: dict[str, EntryOdds] = {}

    def key_of(self, entry: Entry) -> object:
        """For a page's digest. Asking also keeps the charts in the cache while the page is."""
        return self.of(entry) if entry.key in self._plan else None

    def of(self, entry: Entry) -> EntryOdds:
        if entry.key in self._plan and self._is_large and not self._drawn:
            self._draw_all()
        results = [self._draw(*step) for step in self._plan.get(entry.key, ())]
        charts = [chart for result in results for chart in result.charts]
        return EntryOdds(charts, next((result.missing for result in results if result.missing), ""))

    @cached_property
    def tables(self) -> Sequence[ChanceTable]:
        build = self._site.source_build
        sources = [] if build.own else [c for c in build.charts if isinstance(c, OddsTables)]

        def draw() -> str:
            tables: list[ChanceTable] = []
            for source in sources:
                try:
                    tables += map(chance_table, source.draw(self._rulebook))
                except RuleError:
                    continue
            return stored(tables)

        if not sources:
            return []
        drawn = self._remember(digest("tables", [*map(self._read_by, sources)]), draw)
        return [
            ChanceTable._make([*head, [(name, [*map(Chance._make, row)]) for name, row in rows]])
            for *head, rows in restored(drawn, self._site)
        ]

    @cached_property
    def _common(self) -> Collection[Key]:
        """What any odds may depend on: every entry, except charted ones that nothing names."""
        charted = {source.kind for source in self._by_entry}
        return self._with_uses(
            key for key in self._site.source_build.ruleset.entries if key.kind not in charted
        )

    @cached_property
    def _rules(self) -> str:
        return digest(self._site.source_build.ruleset.system.name, self._contents(self._common))

    @cached_property
    def _everything(self) -> str:
        entries = self._site.source_build.ruleset.entries.values()
        return digest(self._rules, [*map(content_of, entries)])

    def _read_by(self, source: Charts) -> str:
        """A digest of what a source may read besides the entry that it draws."""
        return self._rules if source.rules_only else self._everything

    @cached_property
    def _plan(self) -> dict[Key, list[tuple[int, str]]]:
        """Each entry's sources, with the digest of its profile: none once there are too many."""
        site = self._site
        plan: dict[Key, list[tuple[int, str]]] = {}
        for index, source in enumerate(self._by_entry):
            group = site.untranslated.kind_pages.get(source.kind)
            digests: dict[object, str] = {}
            entries = sorted(group.entries if group else (), key=self._is_unofficial)
            most = MOST_PROFILES if len(entries) <= LARGE_KIND else MOST_PROFILES_IF_LARGE
            for entry in entries:
                if (profile := source.profile(site.source_build.ruleset, entry)) is None:
                    continue
                profile = (profile, entry.key if self._is_special(entry) else None)
                if profile not in digests and len(digests) < most:
                    named = self._with_uses([entry.key]) - {entry.key, entry.parent}
                    besides = [key for key in named if key not in self._common]
                    besides += [entry.key] * bool(entry.effects)
                    # A refusal may name the entry.
                    own = (index, profile, entry.name, self._contents(besides))
                    digests[profile] = digest(self._read_by(source), own)
                    self._examples[digests[profile]] = entry
                plan.setdefault(entry.key, []).append((index, digests.get(profile, "")))
        return plan

    @property
    def _is_large(self) -> bool:
        return len(self._plan) > 2 * MOST_PROFILES

    def _draw_all(self) -> None:
        """The odds of the charts leave much behind, whose memory the pages can then use."""
        for steps in self._plan.values():
            for step in steps:
                self._draw(*step)
        drop_remembered()

    @cached_property
    def _rulebook(self) -> Rulebook:
        """For a large pack, only as much of its Python as the charts need."""
        ruleset = self._site.source_build.ruleset
        if not self._is_large:
            return self._site.source_build.rulebook()
        kept = {*self._common, *self._with_uses(entry.key for entry in self._examples.values())}
        entries = {key: entry for key, entry in ruleset.entries.items() if key in kept}
        return load_rulebook(replace(ruleset, entries=entries, tests=()))

    @cached_property
    def _effects(self) -> tuple[Collection[Key], bool]:
        """The entries that effects name, and whether any effect asks what an entry is called."""
        effects = [
            e for entry in self._site.source_build.ruleset.entries.values() for e in entry.effects
        ]
        named = {key for effect in effects for key in effect.code.uses}
        return named, any(_ASKS_NAME.search(effect.text) for effect in effects)

    def _is_special(self, entry: Entry) -> bool:
        """Whether effects can tell it from another entry with the same profile."""
        named, asks_names = self._effects
        return asks_names or bool(entry.effects) or entry.key in named

    def _with_uses(self, keys: Iterable[Key]) -> set[Key]:
        found = edge = set(keys)
        while edge := {used for key in edge for used in self._site.uses.get(key, ())} - found:
            found |= edge
        return found

    def _contents(self, keys: Iterable[Key]) -> object:
        entries = self._site.source_build.ruleset.entries
        return [content_of(entries[key], self._unread) for key in sorted(keys) if key in entries]

    @cached_property
    def _unread(self) -> Collection[str]:
        """The fields of wording that no effect reads, so that editing them changes no odds."""
        entries = self._site.source_build.ruleset.entries.values()
        code = "\n".join({effect.text for entry in entries for effect in entry.effects})
        return [name for name in _WORDING if f".{name}" not in code]

    def _is_unofficial(self, entry: Entry) -> bool:
        return not self._site.packs[entry.key.pack].official

    def _remember(self, key: str, draw: Callable[[], str]) -> str:
        build = self._site.source_build
        drawn = _DRAWN.setdefault(build.ruleset, {}).setdefault(tuple(build.charts), {})
        # A chart gives every entry the same inputs, and few entries need them all.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            drawn[key] = build.remember(key, lambda: drawn.get(key) or draw())
        return drawn[key]

    def _draw(self, index: int, profile: str) -> EntryOdds:
        def draw() -> str:
            try:
                charts = self._by_entry[index].draw(self._rulebook, self._examples[profile])
                return stored(EntryOdds([bar_chart(c) for c in charts if c.bars]))
            except RuleError as refusal:
                return stored(
                    EntryOdds(missing=Label("No chart: {reason}.", reason=refusal.message))
                )

        if not profile:
            return EntryOdds(missing=self._site.language.text(_TOO_MANY))
        if profile not in self._drawn:
            charts, missing = restored(self._remember(profile, draw), self._site)
            self._drawn[profile] = EntryOdds(
                [BarChart._make([*head, [*map(Bar._make, bars)]]) for *head, bars in charts],
                missing,
            )
        return self._drawn[profile]
