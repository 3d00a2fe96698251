"""Each procedure as a form: its parts, the order of its inputs, and their labels."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...model.language import Label, Language
from ...model.play_layout import Form, PlayLayout
from ...model.targets import Build
from ...runtime import types
from ...runtime.interface.replies import json_procedure
from ...runtime.procedures import Procedure
from ...runtime.results import MAIN_OUTPUTS
from ..reference.content.procedures import slot_words

_USUAL_INPUTS = 6
_HELP = "shared/help"
_GENERAL_PART = Label("Inputs")


class _Part(NamedTuple):
    title: str
    usual: list[str]
    more: list[str]

    def short_name(self, name: str) -> str:
        """`target_has` is `has` in the part that starts with `target`.

        The general part is not about its first input, so there `damage_bonus` is not `bonus`.
        """
        if self.title == _GENERAL_PART:
            return name
        first = next(iter(self.usual or self.more), "")
        group, dot, _ = first.partition(".")
        return name.removeprefix(f"{group}." if dot else f"{first}_")


def layout_of(build: Build) -> PlayLayout:
    """Every plugin's layout as one, with a form and links for the procedures that they lack."""
    layouts = [each.play for each in build.layouts]
    procedures, declared = build.ruleset.system.procedures, build.translated.procedures
    forms = {n: form for each in layouts for n, form in each.forms.items() if n in procedures}
    links: dict[str, dict[str, str]] = {}
    for each in layouts:
        for kind, more in each.links.items():
            links.setdefault(kind, {}).update(more)
    for name, procedure in procedures.items():
        if name not in forms:
            forms[name] = _plain_form(declared[name].name if name in declared else None, procedure)
            for kind, input in _first_inputs_by_kind(procedure, forms[name]).items():
                links.setdefault(kind, {})[forms[name].title] = f"?procedure={name}&{input}="
    labels = {name: label for each in layouts for name, label in each.labels.items()}
    return PlayLayout(forms, labels, links, [s for each in layouts for s in each.screens])


def form_data(build: Build, layout: PlayLayout) -> Iterator[dict[str, Any]]:
    """What the JSON interface says of each procedure, and how to show it."""
    words = build.language.text
    for name, form in layout.forms.items():
        procedure = build.ruleset.system.procedures[name]
        data, parts = json_procedure(procedure), _parts(procedure, form)
        labels = {} if name in build.ruleset.procedures else layout.labels
        short = {n: part.short_name(n) for part in parts for n in (*part.usual, *part.more)}
        for each in data["inputs"]:
            each["label"] = words(_label(labels, each["name"], short[each["name"]]))
        for each in data["outputs"]:
            group, _, bare = each["name"].rpartition(".")
            each["label"] = words(_label(labels, each["name"], bare))
            each["group"] = words(_label(labels, group, group))
        for each in (data, *data["inputs"], *data["outputs"]):
            each["description"] = words(each["description"], _HELP)
        if name in build.ruleset.procedures and build.language.messages:
            _put_in_pack_words(build, name, data)
        outputs = [output.name for output in procedure.outputs]
        yield data | {
            "title": words(form.title),
            "parts": [part._asdict() | {"title": words(part.title)} for part in parts],
            "main": [n for n in form.outputs if n in outputs] or outputs[:MAIN_OUTPUTS],
        }


def screen_data(build: Build, layout: PlayLayout) -> Any:
    def translated(data: object, key: object = None) -> object:
        if isinstance(data, Mapping):
            return {key: translated(value, key) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [translated(item) for item in data]
        if isinstance(data, Label) or (isinstance(data, str) and key == "title"):
            return build.language.text(data)
        is_help = isinstance(data, str) and key == "description"
        return build.language.text(str(data), _HELP) if is_help else data

    return translated(
        [{"name": s.folder.name, "title": s.title, "data": s.data} for s in layout.screens]
    )


def choice_words(language: Language, data: object) -> list[tuple[str, str]]:
    """The translation of each fixed word that an input or output in the data may have."""

    def choices(part: object) -> Iterator[str]:
        if isinstance(part, Mapping):
            yield from part["words"] if part.get("is") == "choice" else choices([*part.values()])
        elif isinstance(part, list | tuple):
            for item in part:
                yield from choices(item)

    written = {word: word.replace("_", " ") for word in sorted({*choices(data)})}
    shown = {word: language.text(words, "choice") for word, words in written.items()}
    return [(word, words) for word, words in shown.items() if words != written[word]]


def _put_in_pack_words(build: Build, name: str, data: dict[str, Any]) -> None:
    """A declared procedure is translated by its pack's catalogue, as in the reference."""
    declared = build.translated.procedures[name]
    data["description"] = build.translated.summary(declared)
    slots = (*declared.inputs, *declared.outputs)
    for each, slot in zip((*data["inputs"], *data["outputs"]), slots, strict=True):
        each["description"] = slot.description
        words = slot_words(build.language, f"procedure/{name}", each["name"])
        each["label"] = words[:1].upper() + words[1:]


def _plain_form(title: str | None, procedure: Procedure) -> Form:
    """A part for each group of dotted inputs. It shows the required ones, and then the first."""
    groups: dict[str, list[str]] = {}
    required = {each.name for each in procedure.inputs if each.required}
    for each in procedure.inputs:
        groups.setdefault(each.name.rpartition(".")[0], []).append(each.name)
    usual: dict[str, Sequence[str]] = {}
    for group, names in sorted(groups.items(), key=lambda item: bool(item[0])):
        optional = [name for name in names if name not in required]
        room = max(0, _USUAL_INPUTS - (len(names) - len(optional)))
        # One input alone is not worth folding away.
        folded = optional[room:] if len(optional) > room + 1 else []
        usual[_words(group) or _GENERAL_PART] = [name for name in names if name not in folded]
    return Form(title or _words(procedure.name), usual)


def _parts(procedure: Procedure, form: Form) -> list[_Part]:
    left = {each.name: each for each in procedure.inputs}

    def take(names: Sequence[str]) -> list[str]:
        return [left.pop(name).name for name in names if name in left]

    parts = [_Part(title, take(names), []) for title, names in form.usual.items()]
    parts = parts or [_Part(_GENERAL_PART, [], [])]
    for part in parts:
        part.more.extend(take(form.more.get(part.title, ())))
    for name, each in left.items():
        part = next((part for part in parts if part.short_name(name) != name), parts[0])
        (part.usual if each.required else part.more).append(name)
    return [part for part in parts if part.usual or part.more]


def _first_inputs_by_kind(procedure: Procedure, form: Form) -> dict[str, str]:
    usual = {name for names in form.usual.values() for name in names}
    found: dict[str, str] = {}
    for each in procedure.inputs:
        type = types.present(each.type)
        for kind in type.kinds if each.name in usual and isinstance(type, types.Reference) else ():
            found.setdefault(kind, each.name)
    return found


def _label(labels: Mapping[str, str], name: str, short_name: str) -> str:
    return labels.get(name) or labels.get(short_name) or _words(short_name)


def _words(name: str) -> str:
    words = name.replace("_", " ").replace(".", " ")
    return words[:1].upper() + words[1:]
