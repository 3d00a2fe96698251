"""Renaming an entry everywhere, or not at all.

An id and a name that spell the same words change together. Where they differ, only the one under
the cursor changes. Aliases stay as they are.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...bundled import data_folder
from ...model.values import Key
from ...names.headers import ID, default_name
from ...names.scope import Declared
from ...project.folders import contents, real
from ...project.loading import Project
from ...project.packs.discovery import Search, is_installed
from ...runtime.spelling import alphabetical, fold
from ...source import Place, Source
from ...syntax import tree
from ...syntax.decoding import clean
from ...syntax.recovery import id_for
from .cursor_place import cursor_at
from .navigation import entry_at, home_of, may_mention, uses
from .session import File, Session, file_of
from .suggestions import as_reference


class Refusal(Exception):
    """Why the rename cannot be made safely."""


class Edit(NamedTuple):
    place: Place
    text: str


class RenameSubject(NamedTuple):
    entry: Declared
    place: Place
    """The name under the cursor."""
    home: Path


class _Names(NamedTuple):
    id: str
    name: str


def subject_at(session: Session, file: File, offset: int) -> RenameSubject:
    mention = entry_at(file, offset)
    if file.compilation is None:
        raise Refusal("to rename, this file must be in a pack whose `pack.yaml` has no errors")
    if mention is None:
        raise Refusal("only entries can be renamed; put the cursor on an id or a reference")
    entry = file.compilation.index.declared[mention.key]
    home = home_of(file.compilation, mention.key)
    is_ours = any(map(home.is_relative_to, session.folders)) and not is_installed(home)
    if not is_ours and (
        home.is_relative_to(real(data_folder() / "rules")) or not file.path.is_relative_to(home)
    ):
        raise Refusal(
            f"{entry.name} belongs to {entry.key.pack}, which is not in this workspace; "
            "to show it under another name, patch its `name`"
        )
    place = _spelt(mention.place, entry.name, entry) or _spelt(mention.place, entry.key.id, entry)
    if place is None:
        raise Refusal(f"this is another name for {entry.name}; rename that, or edit its aliases")
    return RenameSubject(entry, place, home)


def rename(session: Session, file: File, offset: int, wanted: str) -> list[Edit]:
    subject = subject_at(session, file, offset)
    entry = subject.entry
    new = _new_names(subject, " ".join(clean(wanted).split()))
    folders = list(session.packs_using(subject.home))
    for folder in folders:
        _require_readable(session.project(folder), entry)
    _require_sound_manifests(session, folders, entry)
    edits = [*_definition(entry, new)]
    for document, place in uses(session, file, entry.key):
        edits += _reference(document, place, entry, new)
    changes = [edit for edit in dict.fromkeys(edits) if edit.text != edit.place.text]
    _require_harmless(session, folders, changes, entry.key, new.id)
    return changes


def reach(search: Search) -> str:
    """What to tell the user after a rename, since a pack anywhere may require the one changed."""
    folders = (
        f"part of {each} (too large)" if each in search.cut_short else str(each)
        for each in search.folders
    )
    return f"Renamed only in packs under {', '.join(folders)}"


def _new_names(subject: RenameSubject, wanted: str) -> _Names:
    old = _Names(subject.entry.key.id, subject.entry.name)
    if not wanted:
        raise Refusal("a name cannot be empty")
    id = id_for(alphabetical(wanted)[0])
    if fold(old.id) == fold(old.name):
        new = _Names(id, default_name(id) if wanted == id else wanted)
    elif fold(subject.place.text) == fold(old.id):
        new = old._replace(id=id)
    else:
        return old._replace(name=wanted)
    if not ID.fullmatch(new.id):
        raise Refusal(f"`{wanted}` gives no id: an id starts with a letter from a to z")
    return new


def _spelt(place: Place, name: str, entry: Declared) -> Place | None:
    """The name within a mention, which may also hold a qualifier, quotes or arguments."""
    words = (
        re.escape(json.dumps(word, ensure_ascii=False)[1:-1]) for word in re.split(r"[\s_]+", name)
    )
    # A die's name follows its count directly.
    lead = r"(?<![^\W\d])" if entry.key.kind == "die" else r"(?<!\w)"
    pattern = rf"{lead}{'[ _]+'.join(words)}(?![\w-]*+::|\w| [^\W\d])"
    found = re.compile(pattern, re.IGNORECASE).search(place.source.text[: place.end], place.start)
    return Place(place.source, *found.span()) if found else None


def _definition(entry: Declared, new: _Names) -> Iterator[Edit]:
    node = entry.definition
    assert node is not None
    if place := _spelt(entry.place, entry.key.id, entry):
        yield Edit(place, new.id)
    quoted = json.dumps(new.name, ensure_ascii=False)
    fields = [value for key, _, value in node.body.fields if key[0] == "name"]
    written = [*([node.name] if node.name else []), *fields]
    if new.name != entry.name:
        yield from (Edit(Place(entry.source, each.start, each.end), quoted) for each in written)
    if not written and new.name != default_name(new.id):
        if entry.source.path.endswith(".yaml"):
            raise Refusal(f"give `{entry.key.id}` a `name` first")
        end = (
            entry.source.text.index(")", node.parameters[-1].type.end) + 1
            if node.parameters
            else node.id.end
        )
        yield Edit(Place(entry.source, end, end), f" {quoted}")


def _reference(
    document: tree.Document, mention: Place, entry: Declared, new: _Names
) -> Iterator[Edit]:
    by_name = _spelt(mention, entry.name, entry)
    by_id = _spelt(mention, entry.key.id, entry)
    if by_id and (by_id.text == entry.key.id or not by_name):
        if new.id != entry.key.id:
            yield Edit(by_id, new.id)
    elif by_name and new.name != entry.name:
        yield _by_name(document, by_name, new)


def _by_name(document: tree.Document, place: Place, new: _Names) -> Edit:
    """The new name, in a form that can stand where the old one stood."""
    written = as_reference(new.name)
    is_plain = written == new.name
    if document.source.path.endswith(".yaml"):
        return Edit(place, new.name if is_plain else new.id)
    cursor = cursor_at(document, place.start)
    if cursor.string == '"':
        return Edit(place, json.dumps(new.name, ensure_ascii=False)[1:-1])
    if cursor.string:
        is_alone = place.source.text.startswith(("]]", "|"), place.end)
        fits = is_plain or (is_alone and not re.search(r'[][|"\\:]', new.name))
        return Edit(place, new.name if fits else new.id)
    is_dotted = (
        "." in place.source.text[place.start - 1] + place.source.text[place.end : place.end + 1]
    )
    if cursor.in_code or (is_dotted and not is_plain):
        return Edit(place, new.id)
    return Edit(place, written)


def _require_readable(project: Project, entry: Declared) -> None:
    """References inside a declaration with a syntax error cannot be found."""
    if project.compilation is None:
        raise Refusal(f"fix this first: {project.diagnostics[0].message}")
    for pack in project.ruleset.packs:
        for source, declarations, _ in pack.documents:
            for node in declarations:
                is_broken = isinstance(node, tree.Broken)
                if is_broken and _holds_name(source.text[node.start : node.end], entry):
                    where = Place(source, node.start)
                    raise Refusal(f"fix the syntax error in the declaration at {where} first")


def _require_sound_manifests(session: Session, users: list[Path], entry: Declared) -> None:
    """A fault in a manifest can hide that a pack requires one of the `users`."""
    names = [session.project(folder).ruleset.pack.name for folder in users]
    for folder in session.all_packs():
        if folder in users or (graph := session.graph(folder)).system is not None:
            continue
        if any(_holds_name(session.shown(path), entry) for path in contents(folder).rules):
            for fault in graph.diagnostics:
                if fault.place and any(name in fault.place.source.text for name in names):
                    raise Refusal(f"fix {fault.place} first: {fault.message}")


def _holds_name(text: str, entry: Declared) -> bool:
    folded = fold(text)
    return fold(entry.key.id) in folded or fold(entry.name) in folded


def _require_harmless(
    session: Session, folders: list[Path], edits: list[Edit], key: Key, new_id: str
) -> None:
    """Compiles the result, so that a clash or a missed reference refuses the whole rename."""
    sources: dict[Source, list[Edit]] = {}
    for edit in edits:
        sources.setdefault(edit.place.source, []).append(edit)
    texts = {file_of(source): _applied(source.text, own) for source, own in sources.items()}
    for folder in folders:
        project = session.project(folder)
        mentions = _mention_counts(project, key)
        trial = session.trial(folder, texts)
        session.changed()  # The trial has moved the loader on from what the session holds.
        before, after = project.diagnostics, trial.diagnostics
        added = Counter(each.code for each in after) - Counter(each.code for each in before)
        known = {each.message for each in before}
        if problems := [each.message for each in after if each.code in added]:
            raise Refusal(f"after that rename, {min(problems, key=known.__contains__)}")
        _require_same_meanings(mentions, trial, key._replace(id=new_id))


def _require_same_meanings(was: Counter[str], after: Project, new: Key) -> None:
    """A `let`, parameter, fact or field of the new name would silently take the entry's place."""
    now = _mention_counts(after, new)
    for path in sorted(was.keys() | now.keys()):
        if was[path] != now[path]:
            raise Refusal(f"`{new.id}` already means something else in {Path(path).name}")


def _mention_counts(project: Project, key: Key) -> Counter[str]:
    """How often each file names the entry."""
    compilation = project.compilation
    if compilation is None:
        return Counter()
    documents = (document for pack in project.ruleset.packs for document in pack.documents)
    return Counter(
        document.source.path
        for document in may_mention(compilation, key, documents)
        for _, mentioned in compilation.mentions(document)
        if mentioned == key
    )


def _applied(text: str, edits: list[Edit]) -> str:
    parts, done = [], 0
    for place, new in sorted(edits, key=lambda edit: edit.place[1:]):
        parts += [text[done : place.start], new]
        done = place.end
    return "".join([*parts, text[done:]])
