"""Fuzz the effect checker: `python tests/fuzz/fuzz_effects.py -max_total_time=180`.

It needs `pip install atheris`. The fuzzer's bytes steer a writer of effects that parse, made of the
words that an event offers. The checker must report an error or give Python that compiles.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rulewright.code"]):
    from rulewright.code.check.calls import BUILT_IN
    from rulewright.code.compile import compile_effect, compile_formula
    from rulewright.code.python import link

from rulewright.diagnostics import has_errors
from rulewright.names.finder import Finder
from rulewright.runtime import types
from rulewright.source import Source
from rulewright.syntax.parser import parse

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import compile_ok

KINDS = {"infinity-beta": "weapon", "infinity-n2": "weapon", "infinity-drive": "skill"}
LITERALS = (
    *("0", "1", "2", "999999999999999999", "0.5", "true", "2d6", "1CD", "101CD", "1..3", "..2"),
    *('"\\"\\n{x}"', "[]", "n", "d", "s", "b", "one", "many", "v", "class", "self", "bearer"),
)
OPERATORS = ("+", "-", "*", "/", "==", "!=", "<", "and", "or", "has", "in", "otherwise")
MEMBERS = ("flat", "count", "total", "min", "keys", "values", "id", "name", "tags", "rules", "x")


class Game:
    def __init__(self, pack: str, kind: str) -> None:
        parameters = f"n: int, d: dice, s: span, b: bool, one: {kind}, many: [{kind}]"
        rules = f"{kind} fuzzed({parameters}) {{ abstract: true }}"
        compilation = compile_ok(rules, requires=pack).compilation
        self.scope = compilation.scope
        self.vocabulary = compilation.resolvers["homebrew"].vocabulary
        [self.owner] = self.scope.find((kind,), "fuzzed")
        self.kind = self.vocabulary.kinds[kind]
        ids = [each.key.id for each in self.scope.entries()]
        self.words = (*ids[:: len(ids) // 40 + 1], *self.kind.fields, *self.vocabulary.kinds)
        self.members = (*MEMBERS, *self.kind.fields)


class Writer:
    def __init__(self, data: bytes) -> None:
        self.bytes = iter(data)
        self.game = self.pick(*GAMES)
        self.event = self.pick(*self.game.vocabulary.system.events)

    def pick(self, *options):
        chosen = options[next(self.bytes, 0) % len(options)]
        return chosen() if callable(chosen) else chosen

    def fact(self) -> str:
        return self.pick(*(fact.path for fact in self.event.facts), *self.event.roles)

    def call(self, depth: int) -> str:
        requests = (request.name for request in self.event.requests)
        name = self.pick(*BUILT_IN, "roll", *requests, lambda: self.pick(*self.game.words))
        labels = [f"{p.name}: " for request in self.event.requests for p in request.parameters]
        arguments = (
            self.pick("", "", lambda: self.pick("x: ", *labels)) + self.value(depth)
            for _ in range(self.pick(1, 2, 0, 3))
        )
        return f"{name}({', '.join(arguments)})"

    def value(self, depth: int = 4) -> str:
        def inner() -> str:
            return self.value(depth - 1)

        leaves = (lambda: self.pick(*LITERALS), self.fact, lambda: self.pick(*self.game.words))
        branches = (
            lambda: f"({inner()} {self.pick(*OPERATORS)} {inner()})",
            lambda: f"({self.pick('-', 'not')} {inner()})",
            lambda: f"({inner()} rounded up)",
            lambda: f"(if {inner()} then {inner()} else {inner()})",
            lambda: f"({inner()}).{self.pick(*self.game.members)}",
            lambda: f"({inner()})[{inner()}]",
            lambda: f"[{inner()}, {inner()}]",
            lambda: f"[{inner()} for v in {inner()} if {inner()}]",
            lambda: f"({{ {self.pick(*self.game.members)}: {inner()} }})",
            lambda: self.call(depth - 1),
        )
        return self.pick(*leaves, *(branches if depth else ()))

    def command(self) -> str:
        verbs = {"note": (), "grant": ("to",), "suppress": ("from",)}
        verbs |= {verb.name: tuple(verb.clauses) for verb in self.event.verbs}
        verb = self.pick(*verbs)
        words = [verb, self.pick(self.value, "")]
        for clause in verbs[verb]:
            if self.pick(False, True):
                words += [clause, self.value(), self.pick("", "round", "turns")]
        return " ".join(words)

    def block(self, depth: int = 3) -> str:
        simple = (
            lambda: f"{self.fact()} {self.pick('+=', '-=', '=')} {self.value()}",
            lambda: f"scale {self.fact()} by {self.value()}",
            lambda: f"cap {self.fact()} at {self.value()}",
            lambda: f"let {self.pick('v', 'class', 'n')} = {self.value()}",
            self.command,
        )
        nested = (
            lambda: f"if {self.value()} {self.block(depth - 1)} else {self.block(depth - 1)}",
            lambda: f"repeat {self.value()} {self.block(depth - 1)}",
            lambda: f"for v in {self.value()} {self.block(depth - 1)}",
        )
        statements = [self.pick(*simple, *nested[: 3 * depth]) for _ in range(self.pick(1, 2, 0))]
        return f"{{ {'; '.join(statements)} }}"


def check(data: bytes) -> None:
    writer = Writer(data)
    game = writer.game
    member = writer.pick(
        lambda: f"on {writer.event.name} {writer.block()}",
        lambda: f"on {writer.event.name} when {writer.value()} {writer.block()}",
        lambda: f"field: = {writer.value()}",
    )
    document = parse(Source("fuzz.rules", f"a b {{ {member} }}"))
    finder = Finder(game.scope, document.source)
    try:
        assert not document.diagnostics, document.diagnostics[0].message
        body = document.declarations[0].body
        if body.effects:
            effect = compile_effect(game.vocabulary, finder, game.owner, body, body.effects[0])
            lines = effect and effect.code.lines
        else:
            node = body.fields[0].value
            formula = compile_formula(game.vocabulary, finder, game.kind, node, types.ANY)
            lines = formula and [f"return {formula.code}"]
        if not has_errors(finder.diagnostics):
            python = link("\n    ".join(["def effect():", *lines]), lambda key: "ENTRY")
            compile(python, "effect", "exec")
    except Exception as fault:
        fault.add_note(member)
        raise


GAMES = [Game(pack, kind) for pack, kind in KINDS.items()]

if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=80", "-len_control=0", "-timeout=5"], check)
    atheris.Fuzz()
