"""Versions and their ranges. `packaging` is slow to import, and seldom needed after an edit."""

from ..cache.store import Cache


def is_version(text: str) -> bool:
    from packaging.version import Version

    try:
        Version(text)
    except ValueError:
        return False
    return True


def usual_range(written: str) -> str:
    """A range in its usual spelling. Raises `ValueError` if it is not one."""
    from packaging.specifiers import SpecifierSet

    return str(SpecifierSet("" if written == "*" else written))


def is_in_range(version: str, versions: str, cache: Cache) -> bool:
    name = ("in range", version, versions)
    answer: bool | None = cache.load(name)
    if answer is None:
        from packaging.specifiers import SpecifierSet

        answer = SpecifierSet(versions, prereleases=True).contains(version)
        cache.save(name, answer)
    return answer
