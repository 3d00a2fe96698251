"""What to say about an exception that a command did not handle."""

from ..diagnostics import Diagnostic, error
from ..project.files import reason
from ..runtime.errors import InputError, RuleError, TooLargeError


def explain(problem: Exception) -> Diagnostic:
    if isinstance(problem, InputError):
        return error("invalid-input", problem.message, None, problem.hint)
    if isinstance(problem, TooLargeError):
        return error("question-too-large", problem.message, None, problem.hint)
    if isinstance(problem, RuleError):
        return error("rules-give-no-answer", problem.message, None, problem.hint)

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
