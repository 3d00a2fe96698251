import codecs
import unicodedata

import pytest

from rulewright.runtime import limits
from rulewright.source import Source
from rulewright.syntax.decoding import decode
from rulewright.syntax.formatter import meaning
from rulewright.syntax.parser import parse

CLEAN = '''weapon epee "Épée 🗡" {
  qualities: Armour Piercing 2
  text: """
    Très fine.
    Vraiment.
    """
  on damage_rolled {
    attack.damage += 1
  }
}
'''
SAVED = {
    "mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "two marks": codecs.BOM_UTF8 * 2 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace("  ", "\t").encode(),
    "trailing space": CLEAN.replace("\n", " \t\n").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "non-breaking": CLEAN.replace(" ", "\xa0").encode(),
    "zero width": CLEAN.replace("Armour", "Ar\u200bmour").encode(),
    "Ctrl-Z": CLEAN.encode() + b"\x1a",
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "utf-16-be with mark": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_means_the_same_however_it_was_saved(way):
    source, problems = decode("a.rules", SAVED[way])
    document = parse(source)
    assert problems == document.diagnostics == ()
    assert meaning(document.declarations) == meaning(parse(Source("a", CLEAN)).declarations)


@pytest.mark.parametrize(
    ("data", "place", "cause"),
    [
        ('# a\r\n# b\r\nweapon e "Épée" {}'.encode("cp1252"), "3:11", "`É` in Windows-1252"),
        ("a b {}".encode("utf-16") + b"x", "1:7", "UTF-16"),
        (b"weapon a {}\n# more of the same\n\0", "3:1", "NUL"),
        (b"PK\x03\x04\x14\0", "1:1", "word processor"),
        (rb"{\rtf1\ansi weapon", "1:1", "rich text"),
    ],
)
def test_a_wrong_encoding_is_named_and_located(data, place, cause):
    _, [problem] = decode("a.rules", data)
    assert (problem.code, str(problem.place)) == ("encoding", f"a.rules:{place}")
    assert cause in problem.message


def test_the_size_limit():
    assert decode("a.rules", b" " * limits.SOURCE_BYTES)[1] == ()
    _, [problem] = decode("a.rules", b" " * (limits.SOURCE_BYTES + 1))
    assert problem.code == "past-limit"
