"""What a highlighter must find in a file, according to the parser."""

from collections.abc import Iterator

from rulewright.source import Source
from rulewright.syntax import effect_tree, tree
from rulewright.syntax.parser import parse

from .packs import REPOSITORY

_AWKWARD = '''# A "comment" { 🎲
quality on_test(x: int, gains: [quality]) "Épée # 🎲" extends other {
  on: true; test += Vicious 2, "a \\" b"   # on x {
  table: { 1..2: Head; Close Combat: 0.5 }
  text: """
    on x { "quoted" [[Link]] {x} # no comment
    """
  cost: = (x +
    1) / 2 rounded up
  on damage_rolled as target when x > 1 { if x in 1..3 { attack.to += 1 } else { cancel } }
  after: 1+5CD
}
patch weapon a { remove effect b }
remove weapon b
define event met { text: "A {name}"; role hero, foe; changes a.b: 0..6 "How many" }
define procedure play "Play }" {
  text: "Prose"
  input input: [quality] = Vicious 2 "Its input"
  output done: bool = false
  play {
    fire met { a.b: 1 }
    if a.b > 1 { again { input: [] } }
    report done = roll(2d6).total > 7
  }
}
test "t" { run: attack }
'''


def samples() -> list[str]:
    """An awkward text, and every file of the bundled packs."""
    paths = sorted((REPOSITORY / "rules").rglob("*.rules"))
    return [_AWKWARD, *(path.read_text("utf-8") for path in paths)]


def landmarks(text: str) -> list[tuple[int, str]]:
    """Offsets, each with what starts there: kind, id, key, string, number, keyword or event."""
    document = parse(Source("sample.rules", text))
    assert document.diagnostics == ()
    return list(_landmarks(document.declarations))


def _landmarks(node: object) -> Iterator[tuple[int, str]]:
    match node:
        case tree.Definition(kind, id):
            yield from ((kind.start, "kind"), (id.start, "id"))
        case tree.Field(key, _, value):
            yield key.start, "key"
            yield from _landmarks(value)
            return
        case tree.Text():
            yield from ((node.start, "string"), (node.end - 1, "string"))
        case tree.Integer() | tree.Number() | tree.DiceLiteral():
            yield node.end - 1, "number"
        case tree.Effect(event):
            yield from ((node.start, "keyword"), (event.start, "event"))
        case tree.Patch() | tree.Removal() | tree.Test() | tree.Check():
            yield node.start, "keyword"
        case tree.EventDefinition() | tree.ProcedureDefinition() | tree.Play():
            yield node.start, "keyword"
        case effect_tree.Fire() | effect_tree.Report():
            yield node.start, "keyword"
        case effect_tree.If() | effect_tree.Let() | effect_tree.Command():
            yield node.start, "keyword"
    if isinstance(node, tuple):
        for part in node:
            yield from _landmarks(part)
