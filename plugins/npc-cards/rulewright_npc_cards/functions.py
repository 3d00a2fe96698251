"""Functions for effects. Generated packages import this module, so it imports no compiler."""

from collections import Counter
from collections.abc import Sequence


def largest_set(faces: Sequence[int]) -> int:
    """The most dice that show one number above 0."""
    return max(Counter(face for face in faces if face > 0).values(), default=0)
