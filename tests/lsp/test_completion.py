import pytest
from lsprotocol import types as lsp

from support.editor import CURSOR

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEW = "house/unsaved.rules"
EFFECT = "quality q(x: int, d: dice) {\n  on damage_dealt {\n    "
PLAY = """define event met { role hero; changes pool.dice: int }
define procedure p {
  input skill: 0..6
  output won: bool
  play {
    """


async def complete(editor, text):
    position = editor.type(NEW, text if CURSOR in text else text + CURSOR)
    params = lsp.CompletionParams(editor.document(NEW), position)
    found = await editor.client.text_document_completion_async(params)
    return found.items


# All but a few are half typed: their braces are never closed.
@pytest.mark.parametrize(
    ("text", "offered", "not_offered"),
    [
        ("wea", {"weapon", "quality", "patch"}, {"damage"}),
        ("weapon a { }\n‸\nweapon b { }", {"weapon"}, {"damage"}),
        ("patch ", {"weapon"}, {"test"}),
        ("patch weapon ", {"pike", "machete"}, {"keen"}),
        ("weapon a extends base::", {"pike"}, {"glaive"}),
        ("weapon a ", {"extends"}, {"weapon"}),
        ("quality a(x: ", {"int", "quality"}, {"extends"}),
        ("weapon a {\n  ‸\n}", {"damage", "text", "on"}, {"weapon"}),
        ('weapon a { text: "🎲 {"; dam', {"damage"}, {"Close"}),
        ("weapon a { source: { ", {"book"}, {"damage", "on"}),
        ("weapon a { source.", {"section"}, {"damage"}),
        ("weapon a { range: ", {"Close"}, {"Vicious"}),
        ("weapon a { abstract: ", {"true"}, {"Close"}),
        (
            "patch weapon pike {\n  qualities += Keen,  # c\n    Armour P",
            {"Armour Piercing"},
            {"Close"},
        ),
        ("quality s(of: [size]) { }\nweapon a { qualities: S (", {"Two Handed"}, {"Vicious"}),
        ("patch quality rending { remove effect ", {"rend"}, {"damage"}),
        ('weapon a { text: "🎲 [[Ren', {"Rending"}, {"damage"}),
        ('weapon a { text: """\n  [[condition:', {"Staggered"}, {"Rending"}),
        ('quality a(x: int) { text: "{', {"x"}, {"Rending"}),
        ("quality q { on ", {"damage_rolled", "soak"}, {"text"}),
        ("quality q { on damage_dealt as ", {"attacker", "target"}, {"soak"}),
        ("quality q { on damage_dealt when attack.", {"dealt"}, {"attack.dealt"}),
        ("quality q { on attack_declared when attack.", {"reloads"}, {"dealt"}),
        (EFFECT, {"apply", "if", "attack.harms"}, {"roll.effects"}),
        (EFFECT + "let n = 1\n    attack.harms += ", {"n", "x", "roll.effects", "max"}, {"apply"}),
        (EFFECT + "if d.", {"flat", "count"}, {"x"}),
        (EFFECT + "if weapon.pike.", {"burst"}, {"x"}),
        (EFFECT + "if target has condition.", {"staggered"}, {"keen"}),
        (EFFECT + "apply ", {"staggered"}, {"pike"}),
        (EFFECT + "apply staggered ", {"to", "for"}, {"staggered"}),
        (EFFECT + "apply staggered for 1 ", {"round"}, {"staggered"}),
        ("weapon a { burst: = self.", {"damage"}, {"attack.damage"}),
        ("define ", {"event", "procedure"}, {"extends"}),
        ("define event e {\n  ", {"role", "reads", "text"}, {"input"}),
        ("define procedure p {\n  input x: ", {"int", "weapon"}, {"play"}),
        (PLAY, {"fire", "report", "again"}, {"grant"}),
        (PLAY + "fire ", {"met"}, {"soak"}),
        (PLAY + "fire met { ", {"pool.dice"}, {"report"}),
        (PLAY + "fire met { pool.dice: 1 }; let n = pool.", {"dice"}, {"skill"}),
        (PLAY + "bear keen as ", {"hero"}, {"attacker"}),
        (PLAY + "report ", {"won"}, {"skill"}),
        (PLAY + "again { ", {"skill"}, {"won"}),
        (PLAY + "let r = ", {"skill", "attack", "highest", "roll"}, {"self"}),
        (PLAY + "let r = attack(tn: 1, ", {"weapon"}, {"skill_test"}),
        (PLAY + "let r = attack(tn: 1)\n    if r.", {"hit"}, {"tn"}),
        (PLAY + "let r = roll(2d6)\n    if r.", {"total", "largest_set"}, {"hit"}),
        (PLAY + "report won = true } }\nquality q { on ", {"met", "soak"}, {"text"}),
        ('test "t" { run: ', {"attack"}, {"Close"}),
        ('test "t" { given: { ‸ }\n run: attack }', {"tn", "weapon"}, {"hit"}),
        ('test "t" { run: attack; given: { weapon: ', {"Pike, Long"}, {"Keen"}),
        ('test "t" { run: attack; expect: { ', {"hit"}, {"tn"}),
        ('check "c" { kind: weapon; require: = ', {"burst", "entries"}, {"roll"}),
    ],
)
async def test_what_is_offered(editor, text, offered, not_offered):
    items = await complete(editor, text)
    labels = {item.label for item in items}
    assert (offered - labels, not_offered & labels) == (set(), set())


@pytest.mark.parametrize(
    "text", ["weapon a { # range: ", 'weapon a { text: "Plain ', "gadget a { "]
)
async def test_nothing_is_offered_in_comments_prose_and_unknown_kinds(editor, text):
    assert list(await complete(editor, text)) == []


@pytest.mark.parametrize(
    ("text", "label", "result"),
    [
        (
            'weapon a { text: "🎲"; qualities: Keen, Armour P',
            "Armour Piercing",
            "Keen, Armour Piercing",
        ),
        ("weapon a { range:", "Close", "range: Close"),
        ("weapon a { ra", "range", "{ range: "),
        ('test "t" { run: attack; given: { weapon: Pi', "Pike, Long", ': "Pike, Long"'),
        ('test "t" { run: attack; given: { weapon: "Pi‸"', "Pike, Long", ': "Pike, Long"'),
        ('quality pike "Pike, Long" { text: "[[Pike', "Pike, Long", "[[weapon:Pike, Long"),
    ],
)
async def test_what_a_suggestion_writes(editor, text, label, result):
    item = next(item for item in await complete(editor, text) if item.label == label)
    assert editor.edited(NEW, [item.text_edit]).endswith(result)


async def test_a_long_list_is_narrowed_by_what_was_typed(editor):
    many = "".join(f"weapon w{number} extends pike {{ }}\n" for number in range(400))
    items = await complete(editor, f"{many}patch weapon w39")
    assert {item.label for item in items} == {"w39", *(f"w39{digit}" for digit in range(10))}
