"""Fields that would be one attribute in generated Python, as `class` and `class_` would."""

from collections.abc import Iterable, Iterator

from ...diagnostics import Diagnostic, warning
from ...runtime.spelling import attribute_name
from ...source import Place


def python_name_clash(name: str, others: Iterable[str], place: Place) -> Iterator[Diagnostic]:
    """Only a warning, since a pack that is only read, and never rolled, works with both."""
    attribute = attribute_name(name)
    for other in others:
        if other != name and attribute_name(other) == attribute:
            message = (
                f"`{other}` and `{name}` are both `{attribute}` in Python, "
                "so rules cannot tell them apart"
            )
            hint = "rename one; nothing can be rolled while an entry has both"
            yield warning("invalid-schema", message, place, hint)
