"""Checking a request, which may hold anything that JSON can."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from .. import limits
from ..errors import InputError
from ..spelling import did_you_mean, listing

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]
Progress: TypeAlias = Callable[[Json], None]
"""Is told now and then how far a long request has come. It may raise, to cancel."""
Keys: TypeAlias = Mapping[str, type | tuple[type, ...]]
"""The keys that a request may have, with their types. One that ends in `!` is required."""

QUESTION: Keys = {"procedure!": str, "inputs": dict}
DICE: Keys = {"seed": int, "real_dice": bool, "answers": list}

_TYPE_NAMES = {
    int: "a whole number",
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "an object",
}


class RequestError(InputError):
    """The request itself is malformed, whatever the rules say."""


def is_too_deep(value: object, depth: int = 0) -> bool:
    """Whether lists and objects are nested past the limit. Reading those could fill the stack."""
    if not isinstance(value, Mapping | list | tuple):
        return False
    items = value.values() if isinstance(value, Mapping) else value
    return depth >= limits.NESTING or any(is_too_deep(item, depth + 1) for item in items)


def checked(request: Mapping[str, Any], keys: Keys) -> Json:
    """The request without its nulls, which count as left out."""
    wanted = {key.removesuffix("!"): types for key, types in keys.items()}
    for key, value in request.items():
        if key not in wanted:
            known = f"it takes {listing(wanted, 'and')}" if wanted else None
            hint = did_you_mean(str(key), wanted) or known
            raise RequestError(f"this request has no key called `{key}`", hint)
        types = allowed if isinstance(allowed := wanted[key], tuple) else (allowed,)
        if value is not None and type(value) not in types:
            raise RequestError(f"`{key}` must be {' or '.join(_TYPE_NAMES[t] for t in types)}")
    for key in keys:
        if key.endswith("!") and request.get(key[:-1]) is None:
            raise RequestError(f"this request needs `{key[:-1]}`")
    return {key: value for key, value in request.items() if value is not None}


def chosen(request: Mapping[str, Any], key: str, options: Mapping[str, T]) -> tuple[T, Json]:
    """The option that a key names, and the rest of the request."""
    rest = dict(request)
    name = rest.pop(key, None)
    if not isinstance(name, str) or name not in options:
        hint = did_you_mean(name, options) if isinstance(name, str) else None
        raise RequestError(f"`{key}` must be {listing(options)}", hint)
    return options[name], rest
