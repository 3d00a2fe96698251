"""What the front page says about the packs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ....model.entries import Entry
from ....model.values import Ref
from .site import MOST_USERS
from .writer import Writer


class Names(NamedTuple):
    title: str
    names: Sequence[str]
    more: int


class Homebrew(NamedTuple):
    """What one pack does to the game."""

    title: str
    version: str
    added: Sequence[Names]
    changed: Sequence[Names]
    removed: Sequence[Names]


def summaries(writer: Writer) -> dict[str, str]:
    """The summary of each chapter, by its address."""
    chapters = (page.entries[0] for page in writer.site.chapters)
    return {writer.href(chapter): str(chapter.fields.get("summary", "")) for chapter in chapters}


def automation_counts(writer: Writer) -> dict[str, int]:
    entries = (entry for group in writer.site.kind_pages.values() for entry in group.entries)
    return dict(sorted(Counter(entry.automation for entry in entries).items()))


def automation_phrases(writer: Writer) -> dict[str, str]:
    """Each count in words, as in `12 automated`."""
    language, counts = writer.language, automation_counts(writer)
    phrases: dict[str, Callable[[int], str]] = {
        "automated": lambda n: language.plural("{count} automated", "{count} automated", n),
        "partly automated": lambda n: language.plural(
            "{count} partly automated", "{count} partly automated", n
        ),
        "table-ruled": lambda n: language.plural("{count} table-ruled", "{count} table-ruled", n),
    }
    return {level: phrases[level](count) for level, count in counts.items()}


def homebrew(writer: Writer) -> Iterator[Homebrew]:
    site = writer.site
    for pack in reversed(site.ruleset.packs):
        if site.is_homebrew(pack.name) and pack.requires:
            added = [entry for entry in site.entries() if entry.key.pack == pack.name]
            changed = [entry for entry in site.entries() if pack.name in site.changers(entry)]
            removed: dict[str, list[str]] = {}
            for key, name, by in sorted(site.ruleset.removed):
                if by == pack.name:
                    removed.setdefault(site.ruleset.kinds[key.kind].plural_title, []).append(name)
            if added or changed or removed:
                gone = [Names(title, names, 0) for title, names in removed.items()]
                yield Homebrew(
                    pack.title, pack.version, _links(writer, added), _links(writer, changed), gone
                )


def _links(writer: Writer, entries: Sequence[Entry]) -> list[Names]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(writer.ruleset.kinds[entry.key.kind].plural_title, []).append(entry)
    return [
        Names(
            title,
            [writer.link(Ref(entry.key)) for entry in group[:MOST_USERS]],
            max(len(group) - MOST_USERS, 0),
        )
        for title, group in groups.items()
    ]
