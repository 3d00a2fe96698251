"""The typed Python package."""

from collections.abc import Iterable, Sequence

from ...model.ruleset import Ruleset
from ...model.targets import Target
from ...model.wording import with_translated_names
from ...runtime.rulebook import Rulebook
from ..importing import compile_module, import_from_memory


def render_package(ruleset: Ruleset) -> dict[str, str]:
    """Each file of the package, by name."""
    from .package import Package

    package = Package(ruleset)
    return {name: package.render(name) for name in package.files}


def load_rulebook(ruleset: Ruleset) -> Rulebook:
    """Import the package from memory. A module is rendered only when it is imported."""
    from .package import Package

    package = Package(ruleset)
    module = import_from_memory(
        package.files, lambda file: compile_module(file, package.render_for_import(file))
    )
    rulebook: Rulebook = module.RULES
    return rulebook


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
