"""What a pack's catalogue must list, and how much of that a language has."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...model.language import Label, Language, MessageKey, key_of
from ...model.targets import Build
from ...targets.play.messages import form_messages
from ...targets.reference.labels import Marked, has_words, labels_in
from ...targets.reference.messages import layout_labels, shown_messages
from ...terminal_text import counted
from ..cache.fingerprints import files_below
from ..loading import Project
from .catalogues import COMPILER, home_of
from .languages import Translation

TARGETS = COMPILER / "targets"
"""All of Rulewright's own labels are marked in this folder."""
_CODE = (".py", ".j2", ".js", ".mjs", ".typ")


class Wanted(NamedTuple):
    key: MessageKey
    plural: str = ""
    is_label: bool = False


def wanted_messages(
    project: Project, build: Build, code: str, with_app: bool = True
) -> list[Wanted]:
    """Everything that the build shows and that was not written in this language."""
    language = Language(code)
    written_in = {pack.name: pack.language for pack in build.ruleset.packs}
    forms = form_messages(build) if with_app else []
    helps = [each for each in forms if "/" in each.context and not build.own]
    texts = [
        Wanted(each.key)
        for each in (*shown_messages(build), *helps)
        if not language.is_like(written_in.get(each.pack, "en"))
    ]
    if language.is_like("en"):
        return texts
    folders = [
        TARGETS,
        *map(home_of, project.plugins),
        *build.templates,
    ]
    headings = (("", text) for layout in build.layouts for text in layout_labels(layout))
    labels = labels_of(
        folders, [*headings, *(each.key for each in forms if "/" not in each.context)]
    )
    return [*texts, *labels]


def labels_of(places: Iterable[Path], unmarked: Iterable[MessageKey] = ()) -> list[Wanted]:
    """The labels that are marked in these files and folders, and these that need no mark."""
    labels = {
        key_of(source): Wanted(key_of(source), plural, True)
        for place in places
        for source, plural in _marked_in(place)
    }
    for key in unmarked:
        if has_words(key[1]) and not isinstance(key[1], Label):
            labels.setdefault(key, Wanted(key, "", True))
    return list(labels.values())


def coverage(wanted: Iterable[Wanted], translation: Translation) -> str:
    """How much falls back to its source, as sentences. Empty if nothing needed translating."""
    groups: dict[str, list[MessageKey]] = {"text": [], "label": []}
    for each in wanted:
        groups["label" if each.is_label else "text"].append(each.key)
    known = translation.language.messages
    done = [
        f"{sum(key in known for key in keys):,} of {counted(len(keys), noun)}"
        for noun, keys in groups.items()
        if keys
    ]
    missing = [key for keys in groups.values() for key in keys if key not in known]
    fuzzy = sum(key in translation.fuzzy for key in missing)
    said = [f"{' and '.join(done)} translated."] * bool(done)
    if missing:
        said.append(
            f"The source is shown for {len(missing) - fuzzy:,} untranslated and {fuzzy:,} fuzzy."
        )
    if translation.is_model_translated:
        said.append("Some of the translation is model-translated.")
    return " ".join(said)


def _marked_in(place: Path) -> Iterator[Marked]:
    for file in [place] if place.is_file() else map(Path, files_below(place)):
        if file.suffix in _CODE:
            with suppress(OSError):
                yield from labels_in(file.read_text("utf-8", "replace"))
