import re

import pytest
from hypothesis import given, settings

from rulewright.source import Source
from rulewright.syntax.formatter import format_source, meaning
from rulewright.syntax.parser import parse
from support import REPOSITORY, manifest, run, write_files
from support.programs import programs

UNTIDY = '''

#The top.
quality   searing( x:int )"Searing"{text:"""
Hot.
  Very.
""";on damage_rolled when(x>1){attack.damage+=-x*roll . effects # why
if x>2{note "a"}else{scale attack.damage by 1/2 rounded  up}}}
remove weapon a

remove weapon b
weapon torch{ # first


\tdamage : 1 + 3CD;qualities:Searing  1,
   Blast ( Close ),


  # above
  bands:{1:a;2:b;3:c;4..:d}
  soak:{
  head:1
  torso:2}
  # last

}
weapon empty {

}
# The end.'''
TIDY = '''#The top.
quality searing(x: int) "Searing" {
  text: """
    Hot.
      Very.
    """
  on damage_rolled when (x > 1) {
    attack.damage += -x * roll.effects   # why
    if x > 2 {
      note "a"
    } else {
      scale attack.damage by 1/2 rounded up
    }
  }
}

remove weapon a

remove weapon b

weapon torch {   # first
  damage: 1+3CD
  qualities: Searing 1, Blast (Close)

  # above
  bands: {
    1: a
    2: b
    3: c
    4..: d
  }
  soak: { head: 1; torso: 2 }
  # last
}

weapon empty {}

# The end.
'''


def formatted(text):
    return format_source(Source("a.rules", text))


def test_the_layout():
    assert formatted(UNTIDY) == TIDY


def test_long_values_are_wrapped():
    names = [f"Quality Number {n}" for n in range(10, 20)]
    assert formatted(f"a b {{ c: {','.join(names)}; d: [{','.join(names)}] }}").split("\n") == [
        "a b {",
        f"  c: {', '.join(names[:5])},",
        f"    {', '.join(names[5:])}",
        "  d: [",
        *(f"    {name}," for name in names),
        "  ]",
        "}",
        "",
    ]


@pytest.mark.parametrize("text", ["", "# Only this.\n", "a b {\n  c: d,\n}\n", "a b { c 1 }"])
def test_what_stays_as_it_is(text):
    assert formatted(text) == text


@given(programs)
@settings(derandomize=True, max_examples=100, deadline=None, database=None)
def test_meaning_and_comments_are_kept_and_a_second_pass_changes_nothing(text):
    before = parse(Source("a.rules", text))
    once = formatted(text)
    after = parse(Source("a.rules", once))
    assert before.diagnostics == after.diagnostics == ()
    assert meaning(after.declarations) == meaning(before.declarations)
    assert re.findall("# note.*", once) == re.findall("# note.*", text)
    assert formatted(once) == once


def test_the_ruleset_is_the_same_after_a_bundled_pack_is_disarranged_and_formatted(tmp_path):
    for path in (REPOSITORY / "rules").rglob("*.*"):
        text = path.read_text("utf-8")
        if path.suffix == ".rules":
            text = re.sub(r"(?m)^  (\w+): ", r"\t\1  :", text)
        write_files(tmp_path, {str(path.relative_to(REPOSITORY)): text})
    pack = tmp_path / "rules" / "infinity-beta"
    before = run("export", pack, "--format", "json")
    assert run("fmt", pack.parent).stdout
    after = run("export", pack, "--format", "json")
    assert (before.status, after.stdout) == (0, before.stdout)


@pytest.fixture
def pack(tmp_path):
    files = {"a.rules": UNTIDY.encode("utf-16"), "b/b.rules": TIDY, "c.rules.yaml": "a:   1"}
    return write_files(tmp_path, {"pack.yaml": manifest(), **files})


def test_check_lists_files_and_writes_nothing(pack):
    result = run("fmt", "--check", cwd=pack)
    assert (result.status, result.stdout) == (1, "a.rules\n")
    assert (pack / "a.rules").read_bytes() == UNTIDY.encode("utf-16")


def test_fmt_writes_only_what_changes(pack):
    untouched = (pack / "b/b.rules").stat().st_ino
    assert run("fmt", pack).status == 0
    assert (pack / "a.rules").read_bytes() == TIDY.encode()
    assert (pack / "b/b.rules").stat().st_ino == untouched
    assert run("fmt", "--check", pack).status == 0


@pytest.mark.parametrize("content", [b"a   b { c 1 }\r\n", b'a   b { c: "\xe9" }'])
def test_a_file_with_an_error_is_left_alone_and_the_others_are_formatted(pack, content):
    write_files(pack, {"0.rules": content})
    result = run("fmt", cwd=pack)
    assert (result.status, "0.rules:1:" in result.stderr) == (1, True)
    assert (pack / "0.rules").read_bytes() == content
    assert (pack / "a.rules").read_text() == TIDY


def test_a_failed_write_leaves_the_old_file(pack, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    before = sorted(pack.iterdir())
    result = run("fmt", cwd=pack)
    assert (result.status, "no space left" in result.stderr) == (1, True)
    assert (pack / "a.rules").read_bytes() == UNTIDY.encode("utf-16")
    assert sorted(pack.iterdir()) == before


def test_standard_input_goes_to_standard_output():
    assert run("fmt", "-", stdin=UNTIDY).stdout == TIDY


@pytest.mark.parametrize("path", ["nowhere", "pack.yaml"])
def test_other_paths_are_wrong_usage(pack, path):
    assert run("fmt", path, cwd=pack).status == 2
