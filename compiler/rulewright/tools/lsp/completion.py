"""What could be written at the cursor in headings, fields, values and prose."""

import re
from collections.abc import Iterator
from itertools import chain

from lsprotocol.types import CompletionItemKind as Icon

from ...names.scope import Scope
from ...passes.pipeline import Compilation
from ...runtime import types
from . import suggestions
from .cursor_place import CursorPlace, Level, cursor_at
from .definition_completion import DEFINITION, in_definition
from .effect_completion import in_code
from .owners import SCALARS, Owner, owner_of
from .session import File
from .suggestions import NOTHING, Completions, Suggestion, alternatives, entries, keywords, values

_DECLARATIONS = ("patch", "remove", "test", "check", "define")
_LOOK_AHEAD = 4000
_LINK = re.compile(r"\[\[(?>([a-z_0-9]++):(?!:))?+([^\][|\n]*+)\Z")
_PLACEHOLDER = re.compile(r"(?<!\{)\{(\w*+)\Z")
_QUOTE = re.compile(r"(?<!\{)\{(?:\+|(?:else )?if )?(?:(\w++):)?(\w++)\.(\w*+)\Z")
_QUALIFIED = re.compile(r"([\w-]++)::")


def offer_at(file: File, offset: int) -> Completions:
    cursor = cursor_at(file.document, offset)
    compilation = file.compilation
    if file.is_yaml or cursor.in_comment:
        return NOTHING
    if compilation is None:
        typed = cursor.levels[0].text.lstrip()
        return Completions(typed, keywords(*_DECLARATIONS)) if _is_first_word(cursor) else NOTHING
    if cursor.in_heading:
        return _in_heading(compilation, cursor)
    if DEFINITION.match(cursor.levels[0].text):
        in_prose = _in_prose(compilation, Owner(None, types.Record("", ())), cursor.string or "")
        return in_prose or in_definition(compilation, cursor)
    owner = owner_of(compilation, cursor, file.text[offset : offset + _LOOK_AHEAD])
    if owner is None:
        return NOTHING
    if cursor.in_code:
        return NOTHING if cursor.string else in_code(compilation, owner, cursor)
    in_prose = _in_prose(compilation, owner, cursor.string or "")
    return in_prose or _in_fields(compilation, owner, cursor)


def _is_first_word(cursor: CursorPlace) -> bool:
    [first, *inner] = cursor.levels
    return not (inner or cursor.string) and re.fullmatch(r"\s*+\w*+", first.text) is not None


def _kinds(compilation: Compilation) -> Iterator[Suggestion]:
    for kind in compilation.ruleset.kinds.values():
        yield Suggestion(kind.name, Icon.Class, "a kind of entry", kind.description)


def _in_heading(compilation: Compilation, cursor: CursorPlace) -> Completions:
    text = cursor.levels[-1].text.lstrip() + (cursor.string or "")
    word = re.split(r"\W", text)[-1]
    if _is_first_word(cursor):
        return Completions(word, chain(_kinds(compilation), keywords(*_DECLARATIONS)))
    if len(cursor.levels) > 1:
        wants_type = cursor.levels[-1].bracket == "[" or re.search(r":\s*+\w*+\Z", text)
        offered = chain(keywords(*SCALARS), _kinds(compilation))
        return Completions(word, offered) if wants_type else NOTHING
    if re.fullmatch(r"define\s++\w*+", text):
        return Completions(word, keywords("event", "procedure"))
    if re.fullmatch(r"(?:patch|remove)\s++\w*+", text):
        return Completions(word, _kinds(compilation))
    target = re.fullmatch(r"(?:patch|remove)\s++(\w++)\s++(.*)", text)
    if target := target or re.fullmatch(r"(\w++)\s.*\bextends\s++(.*)", text):
        scope, typed = _qualified(compilation.scope, target[2])
        return Completions(typed, entries(scope, (target[1],), by_id=True, abstract=True))
    if not cursor.string and re.fullmatch(r"(?!test |check |define )\w++\s++\S.*\s\w*+", text):
        return Completions(word, keywords("extends"))
    return NOTHING


def _qualified(scope: Scope, typed: str) -> tuple[Scope, str]:
    qualifier = _QUALIFIED.match(typed)
    if qualifier is None:
        return scope, typed
    return scope.qualifier(qualifier[1]) or scope, typed[qualifier.end() :]


def _in_prose(compilation: Compilation, owner: Owner, string: str) -> Completions | None:
    scope = compilation.scope
    if quote := _QUOTE.search(string):
        quoted = scope.find((quote[1],) if quote[1] else (), quote[2])
        kinds = [compilation.ruleset.kinds[each.key.kind] for each in quoted]
        return Completions(
            quote[3], (suggestions.member(m) for k in kinds for m in k.fields.values())
        )
    if link := _LINK.search(string):
        scope, typed = _qualified(scope, link[2])
        found = entries(scope, (link[1],) if link[1] else ())
        return Completions(typed, (_as_link(scope, each, has_kind=bool(link[1])) for each in found))
    if (placeholder := _PLACEHOLDER.search(string)) and owner.kind:
        members = (*owner.parameters, *owner.kind.fields.values())
        return Completions(placeholder[1], map(suggestions.member, members))
    return None


def _as_link(scope: Scope, found: Suggestion, *, has_kind: bool) -> Suggestion:
    if found.entry and not has_kind and len(scope.find((), found.label)) > 1:
        return found._replace(insert=f"{found.entry.kind}:{found.label}")
    return found._replace(insert=found.label)


def _in_fields(compilation: Compilation, owner: Owner, cursor: CursorPlace) -> Completions:
    scope = compilation.scope
    *outer, last = cursor.levels[1:]
    type: types.Type = owner.fields
    for level, inner in zip(outer, cursor.levels[2:], strict=True):
        type = _within(type, level.field[1]) if level.field else type
        type = _arguments(scope, type, _last_item(level)) if inner.bracket == "(" else type
    if last.bracket != "{" or last.field:
        scope, typed = _qualified(scope, _last_item(last) + (cursor.string or ""))
        found = values(scope, _within(type, last.field[1]) if last.field else type)
        if last.text.endswith(":") and not last.text.endswith("::") and not typed:
            found = (each._replace(insert=f" {each.insert or each.label}") for each in found)
        return Completions(typed, found)
    typed = last.text.lstrip() + (cursor.string or "")
    if label := re.fullmatch(r"remove\s++effect\s++(\w*+)", typed):
        return Completions(label[1], _labels(compilation, cursor.levels[0].text))
    path, _, typed = typed.rpartition(".")
    offered = _keys(scope, _within(type, path) if path else type)
    if owner.is_entry and not outer and not path:
        offered = chain(offered, keywords("on", "remove effect"))
    return Completions(typed, offered)


def _last_item(level: Level) -> str:
    value = level.text[level.field.end() :] if level.field else level.text
    return re.sub(r'(?>(?>"(?>[^"\\]|\\.)*+"|[^",])*+,)*+\s*+', "", value, count=1)


def _within(type: types.Type, dotted_key: str) -> types.Type:
    for key in dotted_key.split("."):
        found = []
        for option in alternatives(type):
            if isinstance(option, types.MapOf):
                found.append(option.value)
            elif isinstance(option, types.Record) and (member := option.member(key)):
                found.append(member.type)
        type = types.OneOf(tuple(found))
    return type


def _arguments(scope: Scope, type: types.Type, name: str) -> types.Type:
    references = [each for each in alternatives(type) if isinstance(each, types.Reference)]
    scope, name = _qualified(scope, name.strip())
    found = [entry for each in references for entry in scope.find(each.kinds, name.strip('"'))]
    return types.OneOf(tuple(parameter.type for entry in found for parameter in entry.parameters))


def _keys(scope: Scope, type: types.Type) -> Iterator[Suggestion]:
    for option in alternatives(type):
        if isinstance(option, types.Record):
            yield from (suggestions.member(member, ": ") for member in option.members)
        elif isinstance(option, types.MapOf):
            yield from (
                each._replace(insert=f"{each.insert}: ") for each in values(scope, option.key)
            )


def _labels(compilation: Compilation, heading: str) -> Iterator[Suggestion]:
    """Those of the entry that is patched or extended."""
    target = re.match(r"\s*+patch\s++(\w++)\s++(.*)", heading)
    if target := target or re.match(r"\s*+(\w++)\s.*\bextends\s++(.*)", heading):
        scope, name = _qualified(compilation.scope, target[2].strip())
        for declared in scope.find((target[1],), name.strip('"')):
            for effect in declared.definition.body.effects if declared.definition else ():
                label = effect.label or effect.event
                yield Suggestion(label.text, Icon.Event, f"on {effect.event.text}")
