"""Each example marks, between ‹ and ›, what the error must point at."""

import pytest

from rulewright.source import Source
from rulewright.syntax import tree
from rulewright.syntax.parser import parse

# The example, words of its message or hint, and what the offered mend makes of the example.
IN_FIELDS = [
    ("‹range› Close", "`:` is missing", "range: Close"),
    ("range‹ =› Close", "takes `:`", "range: Close"),
    ("‹range:›\nburst: 2", "has no value", None),
    ("‹t:›\n  a: 1", "a record stands between", None),
    ("burst: 2 ‹range›: Close", "starts before", "burst: 2 ; range: Close"),
    ("burst: 2‹,› range: Close", "cannot separate fields", "burst: 2; range: Close"),
    ("qualities: A\n‹Vicious 1›", "end the line above with a comma", None),
    ("qualities: A,‹,› B", "item is missing", "qualities: A, B"),
    ("qualities: [‹A›\n  B]", "comma is missing", "qualities: [A,\n  B]"),
    ("qualities: ‹[›A, B\nburst: 2", "never closed", None),
    ("qualities: Salvo (A‹]›", "cannot close", "qualities: Salvo (A)"),
    ("qualities: A‹)›", "closes nothing", "qualities: A"),
    ("qualities: [A‹;› B]", "use a comma", "qualities: [A, B]"),
    ("qualities:\n  ‹-› A", "no bullets", None),
    ("qualities ‹+› A", "`+=`", "qualities += A"),
    ("base: ‹360 Visor›", "starts with a digit", 'base: "360 Visor"'),
    ("base: ‹A/B›", "needs quotes", 'base: "A/B"'),
    ("text: ‹Ouch, that. Note: it hurts.›", "needs quotes", 'text: "Ouch, that. Note: it hurts."'),
    ('text: ‹"Hello›', "no closing quote", None),
    ('text: "Hello‹”›', "curly", 'text: "Hello"'),
    ("text: ‹“Hello”›", "curly", 'text: "Hello"'),
    ("text: ‹'Hello'›", "single quotes", 'text: "Hello"'),
    ('text: "A ‹"›big" gun"', "quote ends the text", None),
    (r'text: "a‹\q›"', "not an escape", r'text: "a\\q"'),
    (r'text: ‹"\ud800"›', "not a character", None),
    ('text: ‹"""›\n  abc', "no closing", None),
    ("text: ‹|›\n  abc", '`"""`', None),
    ("damage: ‹1+5§›", "`1+5CD`", None),
    ("damage: ‹1d10!›", "explode(roll(1d10), 10,", None),
    ("damage: ‹1d10!8›", "explode(roll(1d10), 8,", None),
    ("damage: ‹1d10!>=8›", "explode(roll(1d10), 8..,", None),
    ("band: ‹1-3›", "two dots", "band: 1..3"),
    ("t: { ‹1-2›: Head }", "two dots", "t: { 1..2: Head }"),
    ("t: { ‹6+›: Head }", "two dots", "t: { 6..: Head }"),
    ("t: { ‹..›: 2 }", "a span needs a number", "t: { 0..: 2 }"),
    ("t: { ‹A/B›: 2 }", "needs quotes", 't: { "A/B": 2 }'),
    ("t: ‹{› a: 1\nburst: 2", "never closed", None),
    ("modifier: ‹−3›", "minus", "modifier: -3"),
    ("weight: ‹.5›", "digit before", "weight: 0.5"),
    ("cost: ‹a + 2›", "formula", "cost: = a + 2"),
    ("burst: 2 ‹//› note", "comments start with `#`", "burst: 2 # note"),
    ("burst: 2‹\x07›", "U+0007", "burst: 2"),
    ("‹if› a { b }", "only in an effect", None),
    ("‹remove› qualities", "list -= item", None),
    ("‹<<<<<<<› HEAD", "merge", None),
    ("x: = 1 ‹+›", "value is missing", None),
    ("x: = if a then ‹1›", "`else` is missing", None),
    ("on ‹a›\nburst: 2", "`{` is missing", None),
    ("on ‹damage rolled› { }", "one word", "on damage_rolled { }"),
    ("on a ‹if› b { }", "`when`", "on a when b { }"),
    ("on a when b ‹as› c { }", "the order is", None),
    ("on a when b ‹=› 1 { }", "`==`", "on a when b == 1 { }"),
    ("on a ‹{›\n  b.c += 1\nburst: 2", "never closed", None),
    ("on a {\n  if b ‹{›\n    c.d += 1\n}", "never closed", None),
]
IN_EFFECTS = [
    ("if a {\n‹}\nelse› { c }", "on the line of the `}`", "if a {\n} else { c }"),
    ("if a { b } ‹elif› c { d }", "else if", "if a { b } else if c { d }"),
    ("if a ‹&&› b { c }", "`and`", "if a and b { c }"),
    ("if ‹!›a { c }", "`not`", "if not a { c }"),
    ("if a ‹not› in b { c }", "before the whole test", None),
    ("if 1 < a ‹<› 3 { c }", "chained", None),
    ("if a ‹then› b", "`{` should stand here", None),
    ("a.b ‹*=› 2", "scale", None),
    ("a.b‹++›", "+= 1", "a.b += 1"),
    ("a.b‹:› 2", "not `:`", None),
    ("a.‹b›", "must change", None),
    ("a.b += 1\n  ‹+› 2", "`( )`", None),
    ("a.b += 7 ‹%› 2", "no operator", None),
    ("a.b += 2‹(›c)", "to multiply", None),
    ("var x ‹=› 2", "`let", None),
    ("cap a.b ‹to› 6", "`at`", None),
    ("scale a.b by 1/2 ‹rounded›", "`up` or `down`", None),
    ("grant ‹Vicious 2›", "parentheses", "grant vicious(2)"),
    ("grant ‹Armour Piercing›", "one word", "grant armour_piercing"),
    ("for ‹x› { a }", "`in`", None),
]
IN_FILES = [
    ("‹weapon› {\n}", "id is missing", None),
    ('weapon ‹"Big Gun"› {}', "id is missing", 'weapon big_gun "Big Gun" {}'),
    ("weapon ‹Big Gun› {}", "one word", 'weapon big_gun "Big Gun" {}'),
    ("weapon ‹a›\n  burst: 2\n}", "`{` is missing", "weapon a {\n  burst: 2\n}"),
    ("weapon a‹:›\n  burst: 2", "heading has no", None),
    ("weapon a ‹{›\n  burst: 2", "never closed", None),
    ("weapon a {\n}\n‹}›", "closes nothing", None),
    ("weapon a {\n  burst: 2 }\n  ‹range›: Close\n}", "outside any entry", None),
    ("weapon a ‹“A”› {}", "curly", 'weapon a "A" {}'),
    ("weapon a ‹extend› b {}", "`extends`", "weapon a extends b {}"),
    ('weapon a extends b ‹"A"› {}', "the order is", None),
    ("weapon a extends b‹,› c {}", "only one", None),
    ("quality a(‹x›) {}", "needs a type", None),
    ("patch ‹machete› {}", "a kind and an id", None),
    ("remove weapon a ‹{›}", "no braces", None),
    ("test ‹it works› {}", "in quotes", 'test "it works" {}'),
    ('test "a" {\n  ‹on› b { c }\n}', "effect cannot stand here", None),
    ("‹These are my house rules.›", "comment with `#`", None),
]


def inside(heading, text):
    return text and f"{heading} {{\n  " + text.replace("\n", "\n  ") + "\n}"


def within(heading, examples):
    return [(inside(heading, text), said, inside(heading, to)) for text, said, to in examples]


EXAMPLES = IN_FILES + within("weapon a", IN_FIELDS + within("on e", IN_EFFECTS))
SOUND = '\n\nweapon z {\n  text: """\n    Fine.\n    """\n}\n'


def unmarked(example):
    return example.replace("‹", "").replace("›", "")


@pytest.mark.parametrize(("example", "said", "mended"), EXAMPLES)
def test_one_mistake_gives_one_message_and_spares_the_next_entry(example, said, mended):
    text = unmarked(example)
    document = parse(Source("a.rules", text + SOUND))
    [problem] = document.diagnostics
    _, start, end = problem.place
    assert f"{text[:start]}‹{text[start:end]}›{text[end:]}" == example
    assert said in f"{problem.message} {problem.hint}"
    assert [type(each) for each in document.declarations] == [tree.Broken, tree.Definition]
    if mended:
        assert text[:start] + problem.replacement + text[end:] == mended
        assert parse(Source("a.rules", mended)).diagnostics == ()


def test_every_broken_declaration_is_reported_in_one_run():
    examples = [unmarked(example) for example, _, _ in EXAMPLES]
    document = parse(Source("a.rules", SOUND.join(examples)))
    assert len(document.diagnostics) == len(examples)
    assert sum(isinstance(each, tree.Definition) for each in document.declarations) == (
        len(examples) - 1
    )


def test_broken_declarations_next_to_each_other():
    text = "weapon a {\n  burst 2\n}\nweapon {\n}\nweapon c { x: }\nweapon d {\nweapon e {}"
    document = parse(Source("a.rules", text))
    assert [d.place.source.position(d.place.start)[0] for d in document.diagnostics] == [2, 4, 6, 7]
    assert isinstance(document.declarations[-1], tree.Definition)


@pytest.mark.parametrize(
    "text",
    [
        'weapon big_gun "Big Gun" { burst 2 }',
        "weapon Big Gun {}",
        'weapon "Big Gun" {}',
        "weapon big_gun “Big Gun” {}",
        'weapon big_gun "Big Gun" { }\n  burst: 2\n}',
    ],
)
def test_a_broken_entry_still_says_what_it_defines(text):
    [broken] = parse(Source("a.rules", text)).declarations
    assert (broken.kind.text, broken.id.text, broken.name) == ("weapon", "big_gun", "Big Gun")


def test_a_file_of_nothing_but_mistakes_is_given_up_on():
    problems = parse(Source("a.rules", "a b { c }\n" * 2000)).diagnostics
    assert (len(problems), problems[-1].code) == (1001, "past-limit")
