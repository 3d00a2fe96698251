"""A hypothesis strategy for syntactically valid .rules text in untidy layouts."""

from hypothesis import strategies as st

_NAMES = ("x", "burst", "test", "on", "to", "count", "roll", "remove", "check", "with", "größe")
_WORDS = ("Close", "Two  Handed", "Vicious 2", "Burning 1 + 2CD", "Yǎndǎ", "Non-Hackable", "a::B")
_SCALARS = ("3", "-6", "+3", "0.50", "true", "1 + 5CD", "2d6-1", "3..5", "..-7", "6..")
_STRINGS = ('"a # b"', r'"\" \u00e9 {"', '""', '"""one"""', '"""\n\t a\n\n\t   # b"\n  """')
_KEYS = (*_NAMES, "a.b", "Close   Combat", "1..2", "-3", '"a, b"')
_LITERALS = ("1", "0.5", "5CD", "1..3", "..-1", "false", '"s"', "a_rather_long_name_of_a_value")
_OPERATORS = ("+", "-", "*", "/", " and ", " or ", " otherwise ")


class _Writer:
    def __init__(self, random):
        self.random = random
        self.comments = []

    def pick(self, *options):
        chosen = self.random.choice(options)
        return chosen() if callable(chosen) else chosen

    def some(self, part, least=0, most=4):
        return [part() for _ in range(self.random.randint(least, most))]

    def space(self):
        return self.pick("", " ", " ", "\t", "   ")

    def comment(self):
        self.comments.append(f'# note {len(self.comments)} {{ " ;')
        return f"{self.space()}{self.comments[-1]}\n"

    def gap(self):
        """Where a line may break."""
        return self.pick("", " ", " ", " ", " ", "\n", "\n\n\n", self.comment) + self.space()

    def end(self):
        return self.pick(";", "\n", "\n", " ;\n", self.comment) + self.gap()

    def braces(self, member, most=4):
        members = self.some(lambda: member() + self.end(), most=most)
        return "{" + self.gap() + "".join(members) + self.pick("", "", member) + "}"

    def listed(self, item, least=0):
        items = self.some(lambda: self.gap() + item() + self.gap(), least)
        return ",".join(items) + (self.pick("", ",") if items else "") + self.gap()

    def item(self, depth):
        if depth <= 0 or self.random.random() < 0.7:
            return self.pick(*_WORDS, *_SCALARS, *_STRINGS, '"CLAW-1" 2')
        return self.pick(
            lambda: f"[{self.listed(lambda: self.item(depth - 1))}]",
            lambda: f"Salvo{self.space()}({self.listed(lambda: self.item(depth - 1))})",
            lambda: self.braces(lambda: self.field(depth - 1), most=5),
        )

    def field(self, depth=2):
        start = self.pick(*_KEYS) + self.space() + self.pick(":", ":", " +=", " -=") + " "
        if self.random.random() < 0.2:
            return f"{start}={self.space()}{self.expression(depth)}"
        more = self.some(lambda: f"{self.space()},{self.gap()}{self.item(depth)}", most=3)
        return start + self.item(depth) + "".join(more)

    def operand(self, depth):
        if depth <= 0 or self.random.random() < 0.6:
            return self.pick(*_LITERALS, "x", "attack.to", "p::q")

        def inner():
            return self.expression(depth - 1)

        return self.pick(
            lambda: f"({self.gap()}{inner()}{self.gap()})",
            lambda: f"(x{self.gap()} and {self.gap()}not {self.operand(depth - 1)})",
            lambda: f"-{self.space()}{self.operand(depth - 1)}",
            lambda: f"f{self.space()}({self.listed(lambda: self.pick('', 'to :') + inner())})",
            lambda: f"table[{inner()}].name",
            lambda: f"[{self.listed(inner)}]",
            lambda: f"[{inner()} {self.gap()}for q in list {self.gap()}if x]",
            lambda: "f(" + self.braces(lambda: f"a{self.space()}: {inner()}", most=2) + ")",
        )

    def expression(self, depth):
        more = self.some(lambda: f" {self.pick(*_OPERATORS)} {self.operand(depth)}", most=2)
        chain = self.operand(depth) + "".join(more)
        return self.pick(chain, chain, f"{chain} rounded  up", f"if x>1 then 2 else {chain}")

    def statement(self, depth):
        def block():
            return self.braces(lambda: self.statement(depth - 1), most=2)

        simple = (
            lambda: f"a.{self.pick(*_NAMES)}{self.pick('=', ' += ', '-=')}{self.expression(1)}",
            lambda: f"let  {self.pick(*_NAMES)}={self.expression(1)}",
            lambda: f"cap a.b at {self.expression(1)}",
            lambda: f"deal {self.expression(1)} to target for 1 round",
            "cancel",
        )
        compound = (
            lambda: f"if {self.operand(1)} {block()}else if x{block()} else{block()}",
            lambda: f"for q in list {self.gap()}{block()}",
        )
        return self.pick(*simple, *(compound if depth > 0 else ()))

    def member(self):
        def effect():
            heading = self.pick("", " as  target named x", lambda: f" when {self.expression(1)} ")
            return f"on  event{heading}{self.braces(lambda: self.statement(2))}"

        return self.pick(self.field, self.field, self.field, effect, "remove  effect x")

    def declaration(self):
        parameters = self.pick("", "( x :int,y: [ quality ], )")
        heading = self.pick(
            lambda: f'quality  q{parameters}{self.gap()}"Name"{self.pick("", " extends a::b")}',
            "patch weapon  Combi Rifle",
        )
        return self.pick(
            lambda: f"{heading}{self.gap()}{self.braces(self.member)}",
            lambda: f'test "t"{self.braces(self.field)}',
            "remove  weapon  x",
        )

    def program(self):
        return self.gap() + "".join(self.some(lambda: self.declaration() + self.end(), 1, 3))


def program(random):
    return _Writer(random).program()


programs = st.randoms(use_true_random=True).map(program)
