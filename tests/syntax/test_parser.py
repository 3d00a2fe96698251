import pickle
import random
from decimal import Decimal

import lark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.runtime import limits
from rulewright.source import Source
from rulewright.syntax import effect_tree as code
from rulewright.syntax import grammar_tables, lalr, tree
from rulewright.syntax.formatter import meaning
from rulewright.syntax.parser import ValueSyntaxError, parse, parse_value
from support import REPOSITORY
from support.programs import program, programs

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def declaration(text):
    document = parse(Source("a.rules", text))
    assert document.diagnostics == ()
    [only] = document.declarations
    return only


def statements(text):
    return declaration(f"quality q {{ on e {{ {text} }} }}").body.effects[0].body


def bracketed(node):
    """An expression with its grouping made plain."""
    match node:
        case code.Binary(operator, left, right):
            return f"({bracketed(left)} {operator} {bracketed(right)})"
        case code.Unary(operator, operand):
            return f"({operator} {bracketed(operand)})"
        case code.Conditional(condition, yes, no):
            return f"({bracketed(condition)} ? {bracketed(yes)} : {bracketed(no)})"
        case code.Attribute(of, name):
            return f"{bracketed(of)}.{name.text}"
        case code.Name(_, text):
            return text
    return ",".join(map(str, node[:-2]))


def test_the_saved_tables_were_made_from_this_grammar():
    is_current = lalr.TABLES.read_text("utf-8") == grammar_tables.tables_text()
    assert is_current, "run grammar_tables.py as a module"


def test_the_tables_give_the_trees_and_the_errors_of_lark_s_own_parser(monkeypatch):
    parser = grammar_tables.lark_parser()

    def run_with_lark(start, tokens):
        state = parser.parse_interactive(start=start).parser_state
        try:
            return [state.feed_token(each, each.type == lalr.LAST_TOKEN) for each in tokens][-1]
        except lark.UnexpectedToken as refusal:
            raise lalr.RefusedError(refusal.expected) from None

    dice = random.Random(1)
    texts = [program(random.Random(seed)) for seed in range(30)]
    texts += [path.read_text("utf-8") for path in sorted(REPOSITORY.glob("rules/*/*.rules"))[::5]]
    texts += ["".join(each for each in text if dice.random() > 0.01) for text in texts]
    sources = [Source("a.rules", text) for text in texts]
    with_tables = list(map(parse, sources))
    monkeypatch.setattr(lalr, "run", run_with_lark)
    assert list(map(parse, sources)) == with_tables


@pytest.mark.parametrize(
    ("text", "node", "parts"),
    [
        ("-6", tree.Integer, (-6,)),
        ("+3", tree.Integer, (3,)),
        ("0.10", tree.Number, (Decimal("0.10"),)),
        ("false", tree.Boolean, (False,)),
        ("1+5CD", tree.DiceLiteral, (1, 5, "CD")),
        ("1 + 5CD", tree.DiceLiteral, (1, 5, "CD")),
        ("2d6 - 1", tree.DiceLiteral, (-1, 2, "d6")),
        ("..-7", tree.SpanLiteral, (None, -7)),
        ("6..", tree.SpanLiteral, (6, None)),
        (r'"a \"b\"\n\u00e9 # \ud83c\udfb2"', tree.Text, ('a "b"\né # 🎲',)),
        ('"""\n    one\\n\n\n      "two"\n    """', tree.Text, ('one\\n\n\n  "two"',)),
        ('"""say "hi""""', tree.Text, ('say "hi"',)),
    ],
)
def test_literals(text, node, parts):
    value = parse_value(text)
    assert (type(value), tuple(value)) == (node, (*parts, 0, len(text)))


@pytest.mark.parametrize(
    ("text", "pack", "name", "arguments", "whole"),
    [
        ("Armour  Piercing 2", None, "Armour Piercing", ["2"], "Armour Piercing 2"),
        ("Mimetism -3", None, "Mimetism", ["-3"], "Mimetism -3"),
        ("Burning 1 + 2CD", None, "Burning", ["1 + 2CD"], "Burning 1 + 2CD"),
        ("Mk 12 Rifle", None, "Mk 12 Rifle", [], "Mk 12 Rifle"),
        ("Salvo ( Vicious 1,B, )", None, "Salvo", ["Vicious 1", "B"], "Salvo (Vicious 1, B)"),
        ("my-pack::Vicious 2", "my-pack", "Vicious", ["2"], "Vicious 2"),
        ('a::"CLAW-1" (2)', "a", "CLAW-1", ["2"], "CLAW-1"),
        ('"2H" 1..2', None, "2H", ["1..2"], "2H"),
        *((n, None, n, [], n) for n in ("Hunter’s Non-Lethal", "बन्दूक", "火炎放射器", "true grit")),
    ],
)
def test_references(text, pack, name, arguments, whole):
    phrase = parse_value(text)
    assert (phrase.pack, phrase.name, phrase.whole) == (pack, name, whole)
    assert [text[each.start : each.end] for each in phrase.arguments] == arguments
    assert text[phrase.name_start : phrase.name_end].strip('"').split() == name.split()


def test_a_value_can_stand_at_an_offset():
    assert parse_value("a, B 2", 10).items[1] == tree.Phrase(
        None, "B", (tree.Integer(2, 15, 16),), "B 2", 13, 14, 13, 16
    )


@pytest.mark.parametrize("text", ["", "a; b", "[a", "1+", '"\0"', "a }", "= 1 +", "a::b::c"])
def test_a_bad_value_raises(text):
    with pytest.raises(ValueSyntaxError):
        parse_value(text)


def test_a_heading_with_every_part():
    text = 'quality a(x: int, of: [quality]) "A, B" extends p::Big One\n{ }'
    node = declaration(text)
    assert (node.kind.text, node.id.text, node.name.value) == ("quality", "a", "A, B")
    assert [(p.name.text, p.type.text, p.is_list) for p in node.parameters] == [
        ("x", "int", False),
        ("of", "quality", True),
    ]
    assert (node.parent.pack, node.parent.name, node.end) == ("p", "Big One", len(text))


@pytest.mark.parametrize(
    "word", ["test", "on", "check", "remove", "to", "roll", "if", "extends", "patchwork", "online"]
)
def test_keywords_are_reserved_only_where_they_open_something(word):
    node = declaration(
        f"weaponry {word} {{ {word}: {word}; {word} += 1; on e {{ a.{word} = f({word}: 1) }} }}"
    )
    assert (node.kind.text, node.id.text) == ("weaponry", word)
    assert [field.key.text for field in node.body.fields] == [word, word]
    [assignment] = node.body.effects[0].body
    assert assignment.target.name.text == assignment.value.named[0][0].text == word


def test_a_badly_formed_id_is_left_to_the_compiler():
    assert declaration("weapon Bad-Id {}").id.text == "Bad-Id"


def test_keys_and_lists_over_several_lines():
    fields = declaration(
        'a b {\n x.y: p,  # c\n  q,\n 1..2: [r,\n s]\n -3: t; "u, v" -= w\n Close  Combat:\n  2\n}'
    ).body.fields
    assert [field.key[0] for field in fields] == ["x.y", 1, -3, "u, v", "Close Combat"]
    assert [[item.name for item in field.value.items] for field in fields[:2]] == [
        ["p", "q"],
        ["r", "s"],
    ]
    assert (fields[3].operator, fields[4].value.value) == ("-=", 2)


@given(
    st.lists(
        st.sampled_from(["A", "b c", "A 1", "A -1..2", "1+5CD", "0.5", "-3", "true", "É 2d6 + 1"]),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([",", ", ", "  ,  "]),
)
@seeded
def test_the_quick_way_of_reading_a_field_agrees_with_the_full_one(items, comma):
    # A tab after the colon keeps a field from being read as one token.
    quick, full = (declaration(f"a b {{\n  c:{gap}{comma.join(items)}\n}}") for gap in " \t")
    assert repr(quick) == repr(full)


@pytest.mark.parametrize(
    ("text", "grouping"),
    [
        ("a or b and not c == d", "(a or (b and (not (c == d))))"),
        ("a - b - c * -d", "((a - b) - (c * (- d)))"),
        ("1 + x / 2 rounded up otherwise 0", "((rounded up (1 + (x / 2))) otherwise 0)"),
        ("a.b has c == d", "((a.b has c) == d)"),
        ("x -1 in -3..3", "((x - 1) in -3,3)"),
        ("1 + 5CD", "(1 + 0,5,CD)"),
        ("(a +\n b) * to", "((a + b) * to)"),
        ("if a then b else if c then d else e", "(a ? b : (c ? d : e))"),
    ],
)
def test_precedence(text, grouping):
    assert bracketed(parse_value(f"= {text}").expression) == grouping


def test_a_span_takes_in_the_parentheses_of_its_operands():
    assert parse_value("= (a + b) * (c)").expression[-2:] == (2, 15)


def test_an_entry_named_with_its_kind_takes_arguments():
    assert parse_value("= p::quality.shock(2)").expression.function == ("p", "quality.shock", 2, 18)


def test_statements():
    let, scale, branch, command, bare = statements(
        "let to = 1; scale a.b by 1/2 rounded up\n"
        "if a { x } else if b { y } else { repeat 2 { for q in r { z } } }\n"
        "apply stunned(1) to target for 1 round with { a: 1 }; cancel for 2 turns"
    )
    assert let.name.text == "to"
    assert (scale.operator, bracketed(scale.value)) == ("scale", "(rounded up (1 / 2))")
    assert branch.otherwise[0].otherwise[0].body[0].name.text == "q"
    assert [(c.preposition.text, c.unit and c.unit.text) for c in command.clauses] == [
        ("to", None),
        ("for", "round"),
        ("with", None),
    ]
    assert (bare.subject, len(bare.clauses)) == (None, 1)


def test_an_effects_text_does_not_depend_on_its_layout():
    tidy = "on e as target when a > 1 {\n  a.b += 1   # why\n}"
    untidy = "q a {\n\ton  e as target when a>1\n\t{ a.b+=1 # why\n\t}\n}"
    assert declaration(untidy).body.effects[0].text == tidy


DEEP = 20_000


@pytest.mark.parametrize(
    "member",
    [
        pytest.param(f"a: {'[' * DEEP}", id="lists"),
        pytest.param("a: { " * DEEP, id="records"),
        pytest.param(f"a: = {'(' * DEEP}", id="parentheses"),
        pytest.param(f"a: = {'1 + ' * 2000}1", id="sum"),
        pytest.param(f"a: = {'not ' * 2000}a", id="negations"),
        pytest.param(f"a: = a{'.b' * 2000}", id="attributes"),
        pytest.param(f"on e {{ {'if a { b } else ' * 1500}{{ b }} }}", id="branches"),
        pytest.param(f"a: {'9' * 19}", id="integer"),
        pytest.param(f"a: B {'9' * 5000}", id="argument"),
        pytest.param(f"a: 0.{'9' * 18}", id="decimal"),
        pytest.param(f"a: {'9' * 19}CD", id="dice"),
        pytest.param(f"{'9' * 19}..: a", id="key"),
        pytest.param(f"a: {'1,' * (limits.LIST_ITEMS + 1)}", id="items"),
    ],
)
def test_limits(member):
    [problem] = parse(Source("a.rules", f"a b {{ {member} }}")).diagnostics
    assert problem.code == "past-limit"
    assert problem.place.start > 0


def test_what_is_just_within_the_limits_is_read():
    assert parse_value("9" * 18).value == 10**18 - 1
    assert parse_value("[" * limits.NESTING + "]" * limits.NESTING).end == 2 * limits.NESTING


@pytest.mark.parametrize("character", ["\0", "\ud800"], ids=["NUL", "surrogate"])
def test_what_is_not_text_is_refused(character):
    [problem] = parse(Source("a.rules", f'a b {{ c: "{character}" }}')).diagnostics
    assert (problem.code, problem.place.start) == ("encoding", 10)


def test_trees_can_pass_between_processes():
    node = declaration("a b { c: D 1, 2CD; on e { f.g += 1 } }")
    assert meaning(pickle.loads(pickle.dumps(node))) == meaning(node)


@given(programs, st.data())
@settings(seeded, max_examples=150)
def test_damaged_text_never_raises_and_is_never_passed_over(text, data):
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text('{}[]()"\n:;,=#\\ a1.“', max_size=2))
    text = text[:start] + damage + text[start + data.draw(st.integers(0, 3)) :]
    document = parse(Source("a.rules", text))
    broken = any(isinstance(each, tree.Broken) for each in document.declarations)
    assert broken == bool(document.diagnostics)
    assert all(0 <= d.place.start <= d.place.end <= len(text) for d in document.diagnostics)
