"""Random procedures, each written twice: in the language, and as a plain Python model.

The model shares no code with the compiler or the runtime. Its odds come from trying every throw.
`python tests/homebrew/random_procedures.py 2000` compares that many.
"""

import operator
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))

from rulewright.runtime import unoptimised
from support import compile_ok, odds, roll

# Each face is (worth, Effects). The last die has equal faces that differ only in their Effect.
DICE = {
    "d2": [(1, 0), (2, 0)],
    "d3": [(1, 0), (2, 0), (3, 0)],
    "d4": [(1, 0), (2, 0), (3, 0), (4, 0)],
    "fx": [(1, 0), (1, 1), (2, 1)],
}
MOST_THROWS = 1500
FILES = {
    "pack.yaml": 'format: 1\nname: homebrew\nversion: "1.0.0"\n',
    "schemas/charm.schema.yaml": "type: object",
}
SHARED = """
die fx { faces: 1, 1, 2; effect_on: 2, 3 }
define event counted { role player; reads count.bonus: int; changes count.value: int }
define procedure pair {
  input bonus: int
  output low: int
  output high: int = 0
  play {
    let both = roll(2d2)
    report low = lowest(both, 1).total
    if bonus > 1 { report high = highest(both, 1).total + bonus }
  }
}
"""
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class Code(NamedTuple):
    text: str
    run: Any
    """Takes the variables and a `Game`."""


class Again(Exception):
    pass


class TooManyThrows(Exception):
    pass


class Game:
    """One way through the model. It follows `chosen`, and then takes each die's first face."""

    def __init__(self, chosen):
        self.chosen, self.thrown, self.outputs, self.borne = chosen, [], {}, False

    def throw(self, die):
        index = self.chosen[len(self.thrown)] if len(self.thrown) < len(self.chosen) else 0
        self.thrown.append((die, index))
        return (die, *DICE[die][index])


def measure(name, dice, flat):
    worths = [worth for _, worth, _ in dice]
    return {
        "total": sum(worths) + flat,
        "effects": sum(effect for *_, effect in dice),
        "count": len(dice),
        "largest_set": max(Counter(worths).values(), default=0),
    }[name]


def select(name, dice, size):
    sign = -1 if name == "highest" else 1
    order = sorted(range(len(dice)), key=lambda index: (sign * dice[index][1], index))
    return [die for index, die in enumerate(dice) if index in order[: max(size, 0)]]


def by_faces(name, rolled, faces, limit, game):
    dice, flat = rolled
    if name in ("showing", "without"):
        return [die for die in dice if (die[1] in faces) == (name == "showing")], 0
    if name == "reroll":
        return [game.throw(die[0]) if die[1] in faces else die for die in dice], flat
    result = []
    for die in dice:
        result.append(die)
        for _ in range(limit):
            if result[-1][1] not in faces:
                break
            result.append(game.throw(die[0]))
    return result, flat


class Generator:
    def __init__(self, seed):
        self.random = Random(seed)
        self.names = {"number": ["level"], "roll": []}
        self.count = 0
        self.effect = self.in_scope(lambda: self.number(3))

    def in_scope(self, make):
        outer = {sort: list(names) for sort, names in self.names.items()}
        made = make()
        self.names = outer
        return made

    def new_name(self, sort):
        self.count += 1
        self.names[sort].append(f"v{self.count}")
        return f"v{self.count}"

    def variable(self, sort):
        name = self.random.choice(self.names[sort][-3:])
        return Code(name, lambda v, g: v[name])

    def throw(self):
        pick = self.random
        pools = [(pick.randint(1, 2), pick.choice([*DICE])) for _ in range(pick.randint(1, 2))]
        flat = pick.choice([0, 0, 1])
        written = [f"{count}{die}" for count, die in pools]
        written[0] += f" + {flat}" * flat
        text = written[0] if len(pools) == 1 else f"[{', '.join(written)}]"
        return Code(
            f"roll({text})", lambda v, g: ([g.throw(d) for n, d in pools for _ in range(n)], flat)
        )

    def roll(self, depth):
        pick, way = self.random, self.random.randrange(10 if depth > 0 else 3)
        if way < 3:
            return (
                self.variable("roll")
                if self.names["roll"] and pick.random() < 0.85
                else self.throw()
            )
        inner = self.roll(depth - 1)
        if way < 5:
            name, size = pick.choice(["highest", "lowest"]), self.number(0)
            return Code(
                f"{name}({inner.text}, {size.text})",
                lambda v, g: (select(name, inner.run(v, g)[0], size.run(v, g)), 0),
            )
        if way < 9:
            name, limit = (
                pick.choice(["showing", "without", "reroll", "explode"]),
                pick.randint(0, 2),
            )
            text, faces = pick.choice(
                [("1", {1}), ("2", {2}), ("2..", {2, 3, 4}), ("[1, 3..4]", {1, 3, 4})]
            )
            text += f", limit: {limit}" * (name == "explode")
            return Code(
                f"{name}({inner.text}, {text})",
                lambda v, g: by_faces(name, inner.run(v, g), faces, limit, g),
            )
        other = self.roll(depth - 1)
        return Code(
            f"({inner.text} + {other.text})",
            lambda v, g: tuple(map(operator.add, inner.run(v, g), other.run(v, g))),
        )

    def number(self, depth):
        pick, way = self.random, self.random.randrange(13 if depth > 0 else 2)
        if way == 0:
            value = pick.randint(1, 3)
            return Code(str(value), lambda v, g: value)
        if way == 1:
            return self.variable("number")
        if way < 7:
            name, rolled = (
                pick.choice(["total"] * 3 + ["effects", "count", "largest_set"]),
                self.roll(depth - 1),
            )
            return Code(f"{rolled.text}.{name}", lambda v, g: measure(name, *rolled.run(v, g)))
        if way == 7 and hasattr(self, "effect"):
            join = pick.choice([sum, max, min])
            name, term = self.in_scope(lambda: (self.new_name("number"), self.number(depth - 1)))
            return Code(
                f"{join.__name__}({term.text} for {name} in [1, 2, 3])",
                lambda v, g: join(term.run(v | {name: n}, g) for n in (1, 2, 3)),
            )
        if way == 10 and hasattr(self, "effect"):
            name, test = self.in_scope(lambda: (self.new_name("number"), self.test(depth - 1)))
            return Code(
                f"(first({name} for {name} in [1, 2, 3] if {test.text}) otherwise 0)",
                lambda v, g: next((n for n in (1, 2, 3) if test.run(v | {name: n}, g)), 0),
            )
        if way == 9:
            parts = [self.number(depth - 1) for _ in range(3)]
            text = f"max({', '.join(part.text for part in parts)})"
            return Code(text, lambda v, g: max(part.run(v, g) for part in parts))
        if way == 8:
            test, yes, no = self.test(depth - 1), self.number(depth - 1), self.number(depth - 1)
            return Code(
                f"(if {test.text} then {yes.text} else {no.text})",
                lambda v, g: (yes if test.run(v, g) else no).run(v, g),
            )
        return self.binary(ARITHMETIC, depth - 1)

    def binary(self, operators, depth):
        sign, left, right = self.random.choice([*operators]), self.number(depth), self.number(depth)
        return Code(
            f"({left.text} {sign} {right.text})",
            lambda v, g: operators[sign](left.run(v, g), right.run(v, g)),
        )

    def test(self, depth):
        one, way = self.binary(COMPARISONS, depth), self.random.choice(["", "", "and", "or"])
        if not way:
            return one
        other, join = self.binary(COMPARISONS, depth), all if way == "and" else any
        return Code(
            f"({one.text} {way} {other.text})", lambda v, g: join(c.run(v, g) for c in (one, other))
        )

    def let(self, sort, value):
        name = self.new_name(sort)
        return Code(f"let {name} = {value.text}", lambda v, g: v.update({name: value.run(v, g)}))

    def call(self):
        bonus, name = self.number(1), self.new_name("number")

        def run(v, g):
            given, worths = bonus.run(v, g), [g.throw("d2")[1] for _ in range(2)]
            v[name] = min(worths) * 10 + (max(worths) + given if given > 1 else 0)

        return Code(
            f"let r{name} = pair(bonus: {bonus.text})\n"
            f"let {name} = r{name}.low * 10 + r{name}.high",
            run,
        )

    def fire(self):
        bonus, value, name = self.number(0), self.number(1), self.new_name("number")

        def run(v, g):
            level, base = bonus.run(v, g), value.run(v, g)
            v[name] = base + (self.effect.run({"level": level}, g) if g.borne else 0)

        facts = f"count.bonus: {bonus.text}; count.value: {value.text}"
        return Code(f"fire counted {{ {facts} }}\nlet {name} = count.value", run)

    def statement(self, depth):
        way = self.random.randrange(10 if depth else 8)
        if way < 4:
            return self.let("roll", self.roll(1) if way else self.throw())
        if way < 6:
            return self.let("number", self.number(2))
        if way < 8:
            return self.call() if way == 6 else self.fire()
        if way == 8:
            test = self.test(1)
            return Code(
                f"if {test.text} {{ bear CHARM as player }}",
                lambda v, g: test.run(v, g) and setattr(g, "borne", True),
            )
        body = self.in_scope(lambda: sequence([self.statement(depth - 1)]))
        return Code(
            f"repeat 2 {{\n{body.text}\n}}", lambda v, g: [body.run(dict(v), g) for _ in range(2)]
        )

    def report(self, output):
        value = self.number(3)
        return Code(
            f"report {output} = {value.text}",
            lambda v, g: g.outputs.update({output: value.run(v, g)}),
        )

    def again(self):
        """The level only falls, so that trying every throw comes to an end."""
        test = self.test(1)

        def run(v, g):
            if v["level"] > 1 and test.run(v, g):
                raise Again

        return Code(f"if level > 1 and {test.text} {{ again {{ level: level - 1 }} }}", run)

    def block(self, depth, outputs):
        pick = self.random
        lines = [self.statement(1) for _ in range(pick.randint(0, 2))]
        if len(outputs) == 2 and pick.random() < 0.35:
            lines.append(self.again())
        if depth and pick.random() < 0.4:
            test = self.test(1)
            yes, no = (self.in_scope(lambda: self.block(depth - 1, outputs[:1])) for _ in "ab")
            text = f"if {test.text} {{\n{yes.text}\n}} else {{\n{no.text}\n}}"
            lines.append(Code(text, lambda v, g: (yes if test.run(v, g) else no).run(dict(v), g)))
            outputs = outputs[1:]
        return sequence([*lines, *map(self.report, outputs)])

    def play(self):
        start = [self.let("roll", self.throw())]
        if self.random.random() < 0.3:
            start.append(Code("bear CHARM as player", lambda v, g: setattr(g, "borne", True)))
        return sequence([*start, self.block(1, ["a", "b"])])


def sequence(lines):
    return Code(
        "\n".join(line.text for line in lines), lambda v, g: [line.run(v, g) for line in lines]
    )


def every_game(play):
    """The model, played once for each way that its dice can fall."""
    chosen = []
    for _ in range(MOST_THROWS):
        game, level = Game(chosen), 2
        while True:
            try:
                play.run({"level": level}, game)
                break
            except Again:
                level, game.borne = level - 1, False
        yield game
        thrown = list(game.thrown)
        while thrown and thrown[-1][1] == len(DICE[thrown[-1][0]]) - 1:
            thrown.pop()
        if not thrown:
            return
        chosen = [*(index for _, index in thrown[:-1]), thrown[-1][1] + 1]
    raise TooManyThrows


def source_of(seed, generator, play):
    effect = generator.effect.text.replace("level", "count.bonus")
    return f"""
charm c{seed} {{ on counted {{ count.value += {effect} }} }}
define procedure p{seed} {{
input level: 0..2 = 2\noutput a: int\noutput b: int
play {{\n{play.text.replace("CHARM", f"c{seed}")}\n}}\n}}"""


def compare(seeds):
    """Check each procedure that is small enough to try in full, and say how many that was."""
    cases = {}
    for seed in seeds:
        generator = Generator(seed)
        play = generator.play()
        try:
            cases[seed] = source_of(seed, generator, play), list(every_game(play))
        except TooManyThrows:
            continue
    project = compile_ok(FILES | {"main.rules": SHARED + "".join(s for s, _ in cases.values())})
    for seed, (source, games) in cases.items():
        try:
            _compare_one(project, f"p{seed}", games)
        except Exception as error:
            error.add_note(source)
            raise
    return len(cases)


def _compare_one(project, name, games):
    expected = {"a": defaultdict(Fraction), "b": defaultdict(Fraction)}
    for game in games:
        chance = Fraction(1)
        for die, _ in game.thrown:
            chance /= len(DICE[die])
        for output, value in game.outputs.items():
            expected[output][value] += chance
    assert {k: dict(v) for k, v in odds(project, name, {}).items()} == expected
    with unoptimised():
        assert {k: dict(v) for k, v in odds(project, name, {}).items()} == expected
    for game in games[:: len(games) // 10 + 1]:
        script = {die: [index + 1 for d, index in game.thrown if d == die] for die in DICE}
        assert roll(project, name, {}, script).outputs == game.outputs


if __name__ == "__main__":
    wanted, done, start = int(sys.argv[1]), 0, 0
    while done < wanted:
        done, start = done + compare(range(start, start + 100)), start + 100
    print(f"{done} random procedures have the odds and the rolls of their models")
