"""How a plugin arranges its procedures in the play app. Absent names are skipped."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..runtime.values import FrozenMap


class Form(NamedTuple):
    """The form for one procedure. Inputs that are not `usual` are folded away."""

    title: str
    usual: Mapping[str, Sequence[str]] = FrozenMap()
    """Its parts: a heading, and the inputs that are always shown."""
    outputs: Sequence[str] = ()
    """Those that are always shown; by default the first four."""
    more: Mapping[str, Sequence[str]] = FrozenMap()
    """Inputs to fold away under a heading. The others go by their names, or else under the first.

    A part that starts with `target` or `target.wounds` gets `target_has` and `target.skills`.
    """


class Screen(NamedTuple):
    """A further tab of the app. Its script uses the app's modules, which are not a stable API."""

    title: str
    folder: Path
    """It holds `screen.js` and `screen.css`, and its name is the screen's in an address."""
    data: Mapping[str, object] = FrozenMap()
    """Handed to the script as JSON, with each `Label` translated."""


class PlayLayout(NamedTuple):
    forms: Mapping[str, Form] = FrozenMap()
    """By procedure, in the order of the menu."""
    labels: Mapping[str, str] = FrozenMap()
    """For inputs and outputs, by whole name or by the name without its part's prefix."""
    links: Mapping[str, Mapping[str, str]] = FrozenMap()
    """For a kind, its entries' links into the app: words, and an address that the id completes."""
    screens: Sequence[Screen] = ()
