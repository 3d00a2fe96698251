"""The order of a book's parts, and its index. The HTML book and the PDF share them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ....model.entries import Entry
from ....model.language import Language
from .addresses import Address
from .alphabets import initial, natural
from .print_pages import printable_entries
from .site import KindPages, Site


class Section(NamedTuple):
    """A chapter, or the entries of one kind."""

    title: str
    stem: str
    entries: Sequence[Entry]
    group: KindPages | None
    """None for a chapter."""


class Term(NamedTuple):
    """A line of the index."""

    name: str
    detail: str
    """What it is, or for an alias the name that it stands for."""
    address: Address
    """Its stem is that of a section."""


def parts_of_book(site: Site) -> list[tuple[str, list[Section]]]:
    """Each part's title, and its sections."""
    chapters = [Section(p.entries[0].name, p.stem, p.entries, None) for p in site.chapters]
    parts = [(site.language.label("Rules"), chapters)] if chapters else []
    for title, groups in site.sections.items():
        sections = [
            Section(group.kind.plural_title, group.stem, printable_entries(site, group), group)
            for group in groups
        ]
        parts.append((title, sections))
    return parts


def terms_of(site: Site, section: Section) -> Iterator[Term]:
    """The section's title, and the names and aliases of its entries."""
    language = site.language
    yield Term(
        section.title, "" if section.group else language.label("chapter"), Address(section.stem)
    )
    for entry in section.entries if section.group else ():
        if address := site.address(entry.key):
            address = address._replace(stem=section.stem)
            yield Term(entry.name, site.ruleset.kinds[entry.kind].title, address)
            # An alias that starts like the name would only repeat the next line.
            others = (a for a in entry.aliases if natural(a)[:4] != natural(entry.name)[:4])
            see = language.label("see {name}", name=entry.name)
            yield from (Term(alias, see, address) for alias in others)


def index_of(terms: Iterable[Term], language: Language) -> list[tuple[str, list[Term]]]:
    """The terms in alphabetical order, under their first letters."""

    def letter(term: Term) -> str:
        return initial(term.name, language)

    def order(term: Term) -> tuple[str, ...]:
        return natural(letter(term), language), natural(term.name, language), term.detail

    ordered = sorted(terms, key=order)
    return [(first, list(group)) for first, group in groupby(ordered, letter)]
