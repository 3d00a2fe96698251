"""What to say about an exception that a command did not handle."""

from ..diagnostics import Diagnostic, Related, error
from ..project.files import reason
from ..runtime.errors import InputError, RuleError, TooLargeError
from .game import places_of


def explain(problem: Exception) -> Diagnostic:
    if isinstance(problem, RuleError):
        return _located(_rule_error(problem), problem)

    from ..project.plugins.installed import PluginError, PluginHost, failure

    if isinstance(problem, PluginError):
        return problem.diagnostic
    if plugin := PluginHost().plugin_in_traceback(problem):
        return failure(plugin, "as it ran", problem)
    if isinstance(problem, OSError):
        subject = f"cannot use `{problem.filename}`" if problem.filename else "cannot go on"
        return error("file-error", f"{subject}: {reason(problem)}", None)
    message = f"Rulewright failed: {type(problem).__name__}: {problem}".removesuffix(": ")
    hint = "this is not your fault; please report it, with the output under RULEWRIGHT_DEBUG=1"
    return error("internal-error", message, None, hint)


def _rule_error(problem: RuleError) -> Diagnostic:
    if isinstance(problem, InputError):
        return error("invalid-input", problem.message, None, problem.hint)
    if isinstance(problem, TooLargeError):
        return error("question-too-large", problem.message, None, problem.hint)
    return error("rules-give-no-answer", problem.message, None, problem.hint)


def _located(diagnostic: Diagnostic, problem: RuleError) -> Diagnostic:
    places = places_of(problem)
    related = tuple(Related("or here", place) for place in places[1:])
    return diagnostic._replace(place=places[0], related=related) if places else diagnostic
