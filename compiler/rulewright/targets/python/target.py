"""The Python package as a target of `build`."""

from collections.abc import Iterable, Sequence

from ...model.targets import Target
from ...model.wording import with_translated_names
from . import render_package


def _project_file(packages: Sequence[str]) -> Iterable[tuple[str, str]]:
    from .package import project_file

    return [("pyproject.toml", project_file(packages))] if packages else []


TARGET = Target(
    name="python",
    description="A typed Python package, for bots and apps",
    render=lambda build: render_package(
        with_translated_names(build.ruleset, build.language)
    ).items(),
    folder=lambda ruleset: ruleset.pack.identifier,
    shared=_project_file,
)
