"""The interface itself: a request in, and an answer or an error out."""

import json
import warnings
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from threading import RLock
from typing import Any

from ..errors import InputError, InputWarning, RenamedWarning, RuleError, TooLargeError
from ..inputs import read_inputs
from ..procedures import Procedure, procedure_called
from ..results import json_entry
from ..rulebook import DECLARED, Rulebook
from ..work import watched_by
from .replay import Replay
from .replies import json_odds, json_procedure, json_roll, json_supplied
from .requests import DICE, QUESTION, Json, Progress, RequestError, checked, chosen, is_too_deep

_ERROR_KINDS = ((RequestError, "request"), (InputError, "input"), (TooLargeError, "too_large"))
_TOO_DEEP = "the request is nested too deeply"
_ONE_AT_A_TIME = RLock()
"""Python collects warnings for the whole process, so threads would get each other's."""


def _ignore(progress: Json) -> None:
    pass


class Interface:
    """Answers requests about one generated package. It keeps nothing between them."""

    def __init__(self, package: str, *, engine: str | None = None) -> None:
        """Naming the `engine` module saves importing the package's typed `procedures`."""
        self._rules: Rulebook = import_module(package).RULES
        self._engine = engine or f"{package}.procedures"

    def answer(self, request: Mapping[str, Any], progress: Progress = _ignore) -> Json:
        """A bad request or a refused question gives `{"error": …}`, and raises nothing."""
        requests: dict[str, Callable[[Json], Json]] = {
            "describe": self._describe,
            "odds": self._odds,
            "roll": self._roll,
            "scene": partial(self._scene, progress=progress),
        }
        with _ONE_AT_A_TIME, warnings.catch_warnings(record=True) as issued:
            warnings.simplefilter("always", InputWarning)
            warnings.simplefilter("always", RenamedWarning)
            try:
                if not isinstance(request, Mapping):
                    raise RequestError("a request is a JSON object", 'such as {"do": "describe"}')
                if is_too_deep(request):
                    raise RequestError(_TOO_DEEP)
                respond, rest = chosen(request, "do", requests)
                with watched_by(lambda states: progress({"states": states})):
                    answer = respond(rest)
            except RuleError as error:
                return _failure(error)
        found = dict.fromkeys(_message_and_hint(each.message) for each in issued)
        return {**answer, "warnings": [{"message": m, "hint": hint} for m, hint in found]}

    def answer_json(self, request: str | bytes, progress: Progress = _ignore) -> str:
        """`answer`, from JSON text to JSON text."""
        try:
            text = request.removeprefix("\ufeff") if isinstance(request, str) else request
            parsed = json.loads(text)
        except ValueError as error:
            return json.dumps(_failure(RequestError(f"the request is not JSON: {error}")))
        except RecursionError:
            return json.dumps(_failure(RequestError(_TOO_DEEP)))
        return json.dumps(self.answer(parsed, progress))

    @cached_property
    def _procedures(self) -> Mapping[str, Procedure]:
        if find_spec(f"{self._rules.package}.{DECLARED}"):
            return self._rules.declared_procedures()
        procedures: Mapping[str, Procedure] = import_module(self._engine).PROCEDURES
        return procedures

    def _procedure(self, request: Json) -> Procedure:
        return procedure_called(request["procedure"], self._procedures, self._rules.pack)

    def _describe(self, request: Json) -> Json:
        checked(request, {})
        procedures = list(map(json_procedure, self._procedures.values()))
        return {"pack": self._rules.pack, "version": self._rules.version, "procedures": procedures}

    def _odds(self, request: Json) -> Json:
        request = checked(request, {**QUESTION, "given": dict})
        procedure, inputs, rules = self._procedure(request), request.get("inputs", {}), self._rules
        if request.get("given"):
            from ..joint_outputs import odds_given

            odds = odds_given(procedure, rules, inputs, request["given"])
        else:
            odds = procedure.odds(rules, inputs)
        read = read_inputs(procedure.name, procedure.inputs, inputs, rules)
        supplied = procedure.supplied(rules, read) if procedure.supplied else {}
        return {**json_odds(procedure, odds), "supplied": json_supplied(supplied, inputs)}

    def _roll(self, request: Json) -> Json:
        request = checked(request, {**QUESTION, **DICE})
        procedure, inputs, dice = (
            self._procedure(request),
            request.get("inputs", {}),
            Replay(request),
        )
        return dice.play(lambda: json_roll(procedure, procedure.roll(self._rules, inputs, dice)))

    def _scene(self, request: Json, progress: Progress) -> Json:
        """A system that keeps scenes gives its packages a module `scene` with an `answer`."""
        module = f"{self._rules.package}.scene"
        answer = find_spec(module) and getattr(import_module(module), "answer", None)
        if not answer:
            raise RequestError(f"`{self._rules.pack}` keeps no scenes")
        reply: Json = answer(request, self._procedures, progress)
        return reply


def _failure(error: RuleError) -> Json:
    kind = next((name for type, name in _ERROR_KINDS if isinstance(error, type)), "rule")
    rule = error.rule and json_entry(error.rule)
    return {"error": {"kind": kind, "message": error.message, "hint": error.hint, "rule": rule}}


def _message_and_hint(warning: Warning | str) -> tuple[str, str | None]:
    if isinstance(warning, InputWarning):
        return warning.message, warning.hint
    return str(warning), None
