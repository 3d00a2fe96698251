"""What a file declares, read from the headers of its definitions."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..diagnostics import Diagnostic, Related, error
from ..model.kinds import Kind
from ..model.values import Key
from ..runtime import types
from ..runtime.spelling import alphabetical, closest, fold, listing
from ..source import Place, Source
from ..syntax import tree
from .scope import FORMER, Declared

ID = re.compile(r"[a-z][a-z0-9_]{0,99}")
_RESERVED_IDS = frozenset({"all", "best"})
_NAMING_FIELDS = frozenset({"name", "aliases", "formerly", "abstract"})
_PARAMETER_TYPES = {"int": types.INT, "bool": types.BOOL, "dice": types.DICE, "span": types.SPAN}


class Headers(NamedTuple):
    declared: tuple[tuple[Declared, frozenset[str]], ...]
    """Each entry, with the spellings by which it can be found."""
    diagnostics: tuple[Diagnostic, ...]


def read_headers(pack: str, document: tree.Document, kinds: Mapping[str, Kind]) -> Headers:
    source = document.source
    declared: list[Declared] = []
    problems: list[Diagnostic] = []
    for node in document.declarations:
        if isinstance(node, tree.Definition):
            declared.append(_declare(pack, source, node, kinds, problems))
        elif isinstance(node, tree.Broken) and node.kind and node.id:
            if node.kind.text in (tree.BROKEN_EVENT, tree.BROKEN_PROCEDURE):
                continue
            key = Key(pack, node.kind.text, node.id.text)
            name = node.name or default_name(key.id)
            declared.append(Declared(key, name, source, node.id, None, sound=False))
    return Headers(
        tuple((d, spellings((d.key.id, d.name, *d.aliases), d.formerly)) for d in declared),
        tuple(problems),
    )


def default_name(id: str) -> str:
    return " ".join(word.capitalize() for word in id.split("_") if word)


def spellings(names: tuple[str, ...], formerly: tuple[str, ...]) -> frozenset[str]:
    current = frozenset(map(fold, names))
    return current.union(FORMER + fold(old) for old in formerly) if formerly else current


def words_of(body: tree.Body, field: str) -> tuple[str, ...]:
    """The text that a body gives a field. Mistakes are reported later, when values are resolved."""
    words = []
    for key, operator, value in body.fields:
        if key[0] == field and operator != "-=":
            for item in value.items if isinstance(value, tree.ListLiteral) else (value,):
                if isinstance(item, tree.Phrase):
                    words.append(item.whole)
                elif isinstance(item, tree.Text | tree.Untyped):
                    words.append(item.value)
    return tuple(words)


def unknown_kind(word: tree.Word, source: Source, kinds: Mapping[str, Kind]) -> Diagnostic:
    match = closest(word.text, kinds)
    hint = f"did you mean `{match}`?" if match else f"this game has {listing(kinds, 'and')}"
    if word.text in ("define", "event", "procedure"):
        match, hint = None, "write `define event NAME { … }` or `define procedure NAME { … }`"
    place = Place(source, word.start, word.end)
    message = f"there is no kind of entry called `{word.text}`"
    return error("unknown-kind", message, place, hint, replacement=match)


def invalid_id(what: str, text: str, place: Place) -> Diagnostic:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    corrected = re.sub(r"[^a-z0-9]+", "_", alphabetical(words)[0]).strip("_")
    fix = corrected if ID.fullmatch(corrected) else None
    return error(
        "invalid-id",
        f"{what} must be up to 100 lower-case letters, digits and `_`, starting with a letter",
        place,
        f"write `{fix}`" if fix else None,
        replacement=fix,
    )


def _declare(
    pack: str,
    source: Source,
    node: tree.Definition,
    kinds: Mapping[str, Kind],
    problems: list[Diagnostic],
) -> Declared:
    kind, id = node.kind.text, node.id.text
    name = node.name.value if node.name else default_name(id)
    if kind not in kinds:
        problems.append(unknown_kind(node.kind, source, kinds))
        key = Key(pack, closest(kind, kinds) or kind, id)
        return Declared(key, name, source, node.id, None, sound=False)
    entry = Declared(Key(pack, kind, id), name, source, node.id, node)
    if not ID.fullmatch(id):
        problems.append(invalid_id("an id", id, entry.place))
    elif id in _RESERVED_IDS:
        message = f"`{id}` cannot be an id, since commands give it a meaning of their own"
        problems.append(error("reserved-id", message, entry.place, f"write `{id}_{kind}`"))
    if not _NAMING_FIELDS.isdisjoint([line.key[0] for line in node.body.fields]):
        entry.name = next(iter(words_of(node.body, "name")), name)
        entry.aliases = words_of(node.body, "aliases")
        entry.formerly = words_of(node.body, "formerly")
        entry.abstract = any(
            line.key[0] == "abstract" and _is_true(line.value) for line in node.body.fields
        )
    if node.parameters:
        before = len(problems)
        entry.parameters = _parameters(source, node, kinds, problems)
        entry.sound = len(problems) == before
    return entry


def _is_true(value: tree.Value) -> bool:
    """YAML may have it in quotes, as it may any other value."""
    return value.value.strip() == "true" if isinstance(value, tree.Untyped) else value[0] is True


def _parameters(
    source: Source, node: tree.Definition, kinds: Mapping[str, Kind], problems: list[Diagnostic]
) -> tuple[types.Member, ...]:
    members = []
    seen: dict[str, Place] = {}
    for name, written, is_list in node.parameters:
        place = Place(source, name.start, name.end)
        if not ID.fullmatch(name.text):
            problems.append(invalid_id("a parameter's name", name.text, place))
        if name.text in seen:
            message = f"there are two parameters called `{name.text}`"
            first = Related("the first", seen[name.text])
            problems.append(error("duplicate-parameter", message, place, related=[first]))
        seen[name.text] = place
        type = named_type(source, written, kinds, problems)
        members.append(types.Member(name.text, types.ListOf(type) if is_list else type))
    return tuple(members)


def named_type(
    source: Source, written: tree.Word, kinds: Mapping[str, Kind], problems: list[Diagnostic]
) -> types.Type:
    """The type of a parameter, input, output or fact; `ANY` if it is in error."""
    if written.text in _PARAMETER_TYPES or written.text in kinds:
        return _PARAMETER_TYPES.get(written.text) or types.reference(written.text)
    match = closest(written.text, [*_PARAMETER_TYPES, *kinds])
    hint = "write `int`, `bool`, `dice`, `span` or a kind of entry"
    problems.append(
        error(
            "unknown-type",
            f"`{written.text}` is not a type of parameter",
            Place(source, written.start, written.end),
            f"did you mean `{match}`?" if match else hint,
            replacement=match,
        )
    )
    return types.ANY
