"""The play app: a static site that runs a pack's generated Python in the browser."""

from collections.abc import Iterable

from ...model.targets import Build, Target


def _render(build: Build) -> Iterable[tuple[str, str | bytes]]:
    from .files import files

    return files(build)


PLAY = Target("play", "An app that rolls, gives odds and runs a fight", _render, by_default=False)
