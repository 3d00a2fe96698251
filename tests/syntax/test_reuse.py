"""Parsing with an earlier version of a file at hand gives what parsing it afresh gives."""

import random

from rulewright.source import Source
from rulewright.syntax import parser
from support import REPOSITORY

INSERTED = ("", "1", " ", "\n", "  ", "}", "{", '"', '"""', "# note\n", "x", "\n\nweapon w {}\n")


def test_after_an_edit_anywhere():
    chance = random.Random(1)
    paths = [*(REPOSITORY / "plugins").rglob("*.rules"), *(REPOSITORY / "rules").rglob("*.rules")]
    small = sorted(path for path in paths if path.stat().st_size < 6000)
    for path in chance.sample(small, 30):
        text = path.read_text("utf-8")
        earlier = parser.parse(Source(path.name, text))
        for _ in range(4):
            start = chance.randrange(len(text))
            end = start + chance.choice((0, 0, 1, 200))
            source = Source(path.name, text[:start] + chance.choice(INSERTED) + text[end:])
            assert repr(parser.parse(source, earlier)) == repr(parser.parse(source))


def test_unchanged_declarations_do_not_reach_the_grammar(monkeypatch):
    text = "quality keen {\n  on soak { soak.armour -= 1 }\n}\n"
    earlier = parser.parse(Source("a.rules", text))
    source = Source("a.rules", f"weapon axe {{ burst: 1 }}\n{text}")
    expected = parser.parse(source)
    monkeypatch.delattr(parser, "_by_grammar")
    assert parser.parse(source, earlier) == expected
