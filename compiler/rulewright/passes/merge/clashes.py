"""Finding patches that disagree, when neither patch's pack requires the other's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ...diagnostics import Diagnostic, Related, error
from ...model.values import Ref
from ...names.scope import Scope
from ...runtime.values import FrozenMap
from ...source import Place
from ..resolve.bodies import ResolvedBody


class _Edit(NamedTuple):
    patch: ResolvedBody
    path: tuple[Any, ...]
    operator: str
    value: Any
    place: Place

    @property
    def pack(self) -> str:
        return self.patch.by.pack


def are_unrelated(one: ResolvedBody, other: ResolvedBody, scopes: Mapping[str, Scope]) -> bool:
    """Whether two patches have no order: their packs are one, or neither requires the other."""
    left, right = one.by.pack, other.by.pack
    related = left != right and (scopes[left].sees(right) or scopes[right].sees(left))
    return one is not other and not related


def matches(item: Any, unwanted: Any) -> bool:
    """A reference without arguments matches any rating."""
    if isinstance(item, Ref) and isinstance(unwanted, Ref) and not unwanted.args:
        return item.key == unwanted.key
    return bool(item == unwanted)


def find_clashes(
    patches: Sequence[ResolvedBody], scopes: Mapping[str, Scope]
) -> Iterator[Diagnostic]:
    """`patches` are those of one entry, in the order in which they apply."""
    by_field: dict[Any, list[_Edit]] = {}
    for patch in patches:
        for edit in _edits(patch):
            by_field.setdefault(edit.path[0], []).append(edit)
    for edits in by_field.values():
        for first, second in combinations(edits, 2):
            if (
                are_unrelated(first.patch, second.patch, scopes)
                and _disagree(first, second)
                and not any(_settles(edit, first, second, scopes) for edit in edits)
            ):
                yield _clash(first, second)
                break


def _edits(patch: ResolvedBody) -> Iterator[_Edit]:
    source = patch.by.source
    for path, operator, value, line, _ in patch.settings:
        place = Place(source, line.key.start, line.value.end)
        for item in (value,) if operator == ":" else value:
            yield _Edit(patch, path, operator, item, place)
    replaced = {label.text: (effect.text, label) for effect, label in patch.effects if label}
    dropped = {label.text: ("", label) for label in patch.by.declaration.body.dropped}
    for name, (text, label) in (dropped | replaced).items():
        place = Place(source, label.start, label.end)
        yield _Edit(patch, (f"effect {name}",), ":", text.split(), place)


def _disagree(one: _Edit, other: _Edit) -> bool:
    outer, inner = sorted((one, other), key=lambda edit: len(edit.path))
    if inner.path[: len(outer.path)] != outer.path:
        return False
    below = inner.path[len(outer.path) :]
    if outer.operator == inner.operator == ":":
        value = outer.value
        for key in below:
            value = value.get(key) if isinstance(value, FrozenMap) else None
        return bool(value != inner.value)
    if below:
        return outer.operator == ":" or outer.value == below[0]
    return ":" in (one.operator, other.operator) or (
        one.operator != other.operator and _same_item(one, other)
    )


def _same_item(one: _Edit, other: _Edit) -> bool:
    return matches(one.value, other.value) or matches(other.value, one.value)


def _settles(edit: _Edit, first: _Edit, second: _Edit, scopes: Mapping[str, Scope]) -> bool:
    rivals = (first.pack, second.pack)
    if edit.pack in rivals or not all(map(scopes[edit.pack].sees, rivals)):
        return False
    inner = max(first.path, second.path, key=len)
    if edit.operator == ":":
        return inner[: len(edit.path)] == edit.path
    if ":" in (first.operator, second.operator):
        return (*edit.path, edit.value) == inner
    return edit.path == inner and (_same_item(edit, first) or _same_item(edit, second))


def _clash(first: _Edit, second: _Edit) -> Diagnostic:
    _, kind, id = first.patch.by.entry
    what = f"`{first.path[0]}` of {kind} `{id}`"
    if first.pack == second.pack:
        message, hint = f"two patches disagree about {what}", "make them one patch"
    else:
        message = f"{first.pack} and {second.pack} disagree about {what}"
        hint = f"settle it in a pack that requires both, with `patch {kind} {id} {{ … }}`"
    related = [Related(f"{first.pack} says this", first.place)]
    return error("patch-clash", message, second.place, hint, related)
