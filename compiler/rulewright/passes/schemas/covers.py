"""The annotation `x-covers`, which says what numbers a table must have rows for."""

import re

from ...runtime.inputs import read_range
from ...runtime.values import Span


def covered_span(written: object) -> Span | None:
    """The range that `x-covers` gives."""
    # Release 1.0 accepted the digits of any script here.
    return read_range(re.sub(r"\d", lambda digit: str(int(digit[0])), str(written)))
