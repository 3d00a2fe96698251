"""The typed Python package."""

from ...model.ruleset import Ruleset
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
