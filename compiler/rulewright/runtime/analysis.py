"""What the rules in play may read, change or bring in. Every optimisation rests on this.

The compiler records the facts and entries that each effect uses. This module follows those records
through grants, through the entries that verbs put in play and through the events that verbs set
off. Its answer may hold too much, but never too little.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from . import types
from .entries import ANY_KIND, Brings, Entry, Handler
from .events import Event, Request, Verb
from .memory import remembered

RULES_FACT = ".rules"
"""The ending of `ROLE.rules`, the fact that lists all that a role bears."""

ELSEWHERE = "(elsewhere)"
"""Stands for the role of a bearer who takes part only in the events that verbs set off."""

Bearers: TypeAlias = frozenset[tuple[str | None, Entry]]
"""Entries, each with its bearer's role, or with None if it could have any."""


class Forecast(NamedTuple):
    """All that may happen when some events are fired in order."""

    reads: frozenset[str]
    """The facts that effects on those events may read."""
    changes: frozenset[str]
    """The facts that they may change."""
    reads_anywhere: frozenset[str]
    """`reads`, and what may be read in the further events that verbs and requests set off."""
    verbs: frozenset[str]
    """The verbs and requests that may be used in any of these, `grant` and `suppress` included."""
    words: frozenset[tuple[str, str]]
    """Each verb with each fixed word that it may be given, such as `("pay", "heat")`."""
    heard: frozenset[object] | None
    """The origins or tags of the entries that may act or be looked for; None if any may."""
    looked_for: frozenset[object] | None
    """Those of them that are looked for."""
    brought: frozenset[Entry] | None
    """The entries that effects may put in play; None if any may."""
    events_heard: frozenset[Event]
    """Those of the events on which some effect may run."""
    further_events: tuple[Event, ...]
    """The events that verbs and requests may set off."""
    read_whole: frozenset[str]
    """Those of `reads_anywhere` that may be read otherwise than at named rows."""
    rows: frozenset[tuple[str, object]]
    """Each fact that is a table, with the origin of each row that is read by name."""

    @property
    def acts(self) -> bool:
        """Whether an effect may do more than roll dice and change the facts of its event."""
        return len(self.verbs) > ("roll" in self.verbs)

    def notices(self, entry: Entry) -> bool:
        """Whether it may make any difference that the entry is in play."""
        return self.heard is None or _is_among(entry, self.heard)

    def looks_for(self, entry: Entry) -> bool:
        """Whether an effect may ask if the entry is in play."""
        return self.looked_for is None or _is_among(entry, self.looked_for)

    def reads_row(self, path: str, row: Entry) -> bool:
        """Whether that row of a fact may be read, in these events or in those that they set off."""
        return path in self.read_whole or (path, row._origin) in self.rows


def _is_among(entry: Entry, marks: frozenset[object]) -> bool:
    return entry._origin in marks or not marks.isdisjoint(entry.tags)


class Analysis:
    """Makes forecasts for one system.

    `events` are all of the system's; with none, no verb is followed further. `companions`
    gives the entries that the engine puts in play along with one that a verb brings, such as the
    conditions that a condition implies.
    """

    def __init__(
        self,
        events: Iterable[Event] = (),
        companions: Callable[[Entry], Iterable[Entry]] = lambda entry: (),
    ) -> None:
        self.events = {event.name: event for event in events}
        self.companions = companions

    def forecast(self, bearers: Bearers, events: tuple[Event, ...]) -> Forecast:
        """`bearers` is `InPlay.bearers`, with any entries that the engine itself may yet add.

        List the events in the order of play, and list one again if it can come again.
        """
        return _forecast(self, bearers, events)


@remembered
def _forecast(analysis: Analysis, bearers: Bearers, events: tuple[Event, ...]) -> Forecast:
    search = _Search(analysis, bearers)
    for event in events:
        search.fire(event)
    looked_for = None if search.sees_every_rule else frozenset(search.looked_for)
    return Forecast(
        frozenset(search.reads),
        frozenset(search.changes),
        frozenset(search.reads | search.further_reads),
        frozenset(search.verbs),
        frozenset(search.words),
        None if looked_for is None else looked_for | search.heard,
        looked_for,
        None if search.anything_in_play else frozenset(search.brought.values()),
        frozenset(search.events_heard),
        tuple(search.further_events),
        frozenset(search.read_whole),
        frozenset(search.rows),
    )


class _Candidate(NamedTuple):
    """An effect that may be in play."""

    handler: Handler
    entry: Entry
    role: str | None
    rated: bool
    """Whether the entry's arguments are the ones that it will have."""
    lasting: bool
    """False if it is in play only during the events that a verb sets off."""


class _Search:
    def __init__(self, analysis: Analysis, bearers: Bearers) -> None:
        self.reads: set[str] = set()
        self.further_reads: set[str] = set()
        self.read_whole: set[str] = set()
        self.rows: set[tuple[str, object]] = set()
        self.changes: set[str] = set()
        self.verbs: set[str] = set()
        self.words: set[tuple[str, str]] = set()
        self.heard: set[object] = set()
        self.looked_for: set[object] = set()
        self.brought: dict[tuple[object, bool], Entry] = {}
        self.events_heard: set[Event] = set()
        self.further_events: dict[Event, None] = {}
        self.sees_every_rule = self.anything_in_play = False
        self._analysis = analysis
        self._candidates: dict[str, list[_Candidate]] = {}
        for role, entry in bearers:
            self._add(entry, role, rated=True, lasting=role != ELSEWHERE)

    def fire(self, event: Event) -> None:
        """Follow an event, and all that it sets off, until nothing new can come into play."""
        further: dict[str, Event] = {}
        before = None
        while before != (size := (len(self.brought), len(further), self.anything_in_play)):
            before = size
            self._hear(event, further, directly=True)
            for other in list(further.values()):
                self._hear(other, further, directly=False)
        self.further_events |= dict.fromkeys(further.values())

    def _hear(self, event: Event, further: dict[str, Event], *, directly: bool) -> None:
        if self.anything_in_play:
            self._hear_anything(event, further, directly)
            return
        for handler, entry, role, rated, lasting in tuple(self._candidates.get(event.name, ())):
            # In a further event, or under other names for the roles, anyone may have any role.
            if directly and not (lasting and (role == handler.role or role not in event.roles)):
                continue
            self.heard.add(entry._origin)
            self.events_heard.add(event)
            self._note_reads(handler, directly)
            for name in (*handler.verbs, *handler.requests):
                self._use(name, event, further)
            if handler.settles:
                self.verbs.update(("grant", "suppress"))
            for brings in _unrecorded(handler, event) if handler.brings is None else handler.brings:
                self._bring(brings, entry, rated, event)

    def _hear_anything(self, event: Event, further: dict[str, Event], directly: bool) -> None:
        self.sees_every_rule = True
        self.events_heard.add(event)
        paths = [fact.path for fact in event.facts]
        (self.reads if directly else self.further_reads).update(paths)
        self.read_whole.update(paths)
        if directly:
            self.changes.update(fact.path for fact in event.facts if fact.changeable)
        self.verbs.update(("roll", "grant", "suppress") if event.grants else ("roll",))
        for declared in _offered(event):
            self._use(declared.name, event, further)
            self.words.update((declared.name, word) for word in _widest(declared).words)

    def _note_reads(self, handler: Handler, directly: bool) -> None:
        (self.reads if directly else self.further_reads).update(handler.reads)
        if handler.rows:
            self.rows.update((path, row._origin) for path, row in handler.rows)
            self.read_whole.update(set(handler.reads).difference(dict(handler.rows)))
        else:
            self.read_whole.update(handler.reads)
        if directly:
            self.changes.update(handler.changes)
        if handler.looks_for is not None:
            self.looked_for.update(
                e if isinstance(e, str) else e._origin for e in handler.looks_for
            )
        elif reads_rules(handler):
            self.sees_every_rule = True

    def _use(self, name: str, event: Event, further: dict[str, Event]) -> None:
        self.verbs.add(name)
        declared = _declared(event, name)
        for fired in declared.fires if declared else ():
            if self._analysis.events:
                further[fired] = self._analysis.events[fired]

    def _bring(self, brings: Brings, owner: Entry, rated: bool, event: Event) -> None:
        self.words.update((brings.verb, word) for word in brings.words)
        declared = _declared(event, brings.verb)
        lasting = brings.verb == "grant" or (isinstance(declared, Verb) and declared.brings)
        if not (lasting or (declared and declared.fires)):
            return
        entries, kinds = list(brings.entries), list(brings.kinds)
        for position in brings.arguments:
            if rated and position < len(owner.args):
                entries += _entries_in(owner.args[position])
            else:
                kinds += _kinds_in(owner.parameters[position].type)
        for kind in kinds:
            found = _entries_of_kind(owner, kind)
            self.anything_in_play |= found is None
            entries += found or ()
        while entries:
            entry = entries.pop()
            if (entry._origin, lasting) not in self.brought:
                self.brought[entry._origin, lasting] = entry
                self._add(entry, None, rated=False, lasting=lasting)
                entries += self._analysis.companions(entry)

    def _add(self, entry: Entry, role: str | None, *, rated: bool, lasting: bool) -> None:
        for handler in entry.handlers:
            candidate = _Candidate(handler, entry, role, rated, lasting)
            self._candidates.setdefault(handler.event, []).append(candidate)


def reads_rules(handler: Handler) -> bool:
    return any(path.endswith(RULES_FACT) for path in handler.reads)


def _offered(event: Event) -> tuple[Verb | Request, ...]:
    return (*event.verbs, *event.requests)


def _declared(event: Event, name: str) -> Verb | Request | None:
    return next((each for each in _offered(event) if each.name == name), None)


def _unrecorded(handler: Handler, event: Event) -> Iterator[Brings]:
    """An effect that was compiled without this record may hand over whatever the types allow."""
    if handler.settles:
        yield Brings("grant", kinds=(ANY_KIND,))
    used = (*handler.verbs, *handler.requests)
    yield from (_widest(declared) for declared in _offered(event) if declared.name in used)


def _widest(declared: Verb | Request) -> Brings:
    if isinstance(declared, Verb):
        operands = [declared.subject or types.INT, *declared.clauses.values()]
    else:
        operands = [parameter.type for parameter in declared.parameters]
    choices = (p for each in operands for p in types.parts(each) if isinstance(p, types.Choice))
    return Brings(
        declared.name,
        kinds=tuple(kind for each in operands for kind in _kinds_in(each)),
        words=tuple(word for choice in choices for word in choice.options),
    )


def _kinds_in(type: types.Type) -> Iterator[str]:
    for part in types.parts(type):
        if isinstance(part, types.Reference):
            yield from part.kinds or (ANY_KIND,)
        elif part == types.ANY:
            yield ANY_KIND


def _entries_in(argument: object) -> Iterator[Entry]:
    if isinstance(argument, Entry):
        yield argument
    elif isinstance(argument, tuple):
        yield from (entry for item in argument for entry in _entries_in(item))


def _entries_of_kind(neighbour: Entry, kind: str) -> Iterable[Entry] | None:
    """Those in the same generated package as `neighbour`; None if they cannot be listed."""
    package = sys.modules.get(neighbour.__class__.__module__.rpartition(".")[0])
    rulebook = getattr(package, "RULES", None)
    if rulebook is None or kind not in rulebook.kinds:
        return None
    entries: Iterable[Entry] = rulebook.all(kind)
    return entries
