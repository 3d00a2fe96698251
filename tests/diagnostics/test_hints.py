"""Doing what a snapshot's hint says mends its problem, and causes no other error."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import manifest, write_pack
from support.snapshots import Section, Snapshot, read_snapshot, replay

SNAPSHOTS = {
    path.stem: read_snapshot(path) for path in sorted(Path(__file__).parent.glob("*.snap"))
}
_ONE_MEND = re.compile(
    r"--> (?P<file>\S+):(?P<line>\d+):(?P<column>\d+)\n.*\n *\| *(?P<marks>\^+)\n"
    r"(?:.*(?:-->|\|).*\n)*"
    r" *= hint: (?:did you mean|write|such as) `(?P<mend>[^`…]+)`"
)
_COMMAND = re.compile(r"= hint: .*`rulewright ([^`]+)`")
# For a hint that is not simply a replacement of the marked text: old and new text, in turn.
# They are replaced once in each of the snapshot's files, and in its command.
EDITS = {
    "already-exists": ("pack house-rules", "pack other-rules"),
    "bad-profile": ("76G5877", "76F5877", "76105877", "76A5877"),
    "beside-players": ("--target python", "--target python -o players"),
    "cannot-add": ("damage += 1d6", "damage += 1CD"),
    "check-failed": ("speed: 3", 'speed: 3; ruling: "Meant."'),
    "conditional-text": (" is 5", " == 5"),
    "dice-arithmetic": ("roll(1d6 - 1d6).total", "roll(1d6).total - roll(1d6).total"),
    "duplicate-field": ("damage: 1+4CD", ""),
    "duplicate-kind": ("x-plural: drones", "x-plural: swarms"),
    "duplicate-pack": ("../old-house", "../house"),
    "effect-never-fires": ("on roll_prepared", "on hack_prepared", "roll.", "hack."),
    "hidden-parameter": ("+= sting", "+= self.sting"),
    "ignored-operator": ("kind +=", "kind:"),
    "effect-type": ("/ 2", "/ 2 rounded up"),
    "empty-test": ("expect: {  }", "expect: { success: true }"),
    "encoding": (r"\xc9p\xe9", r"\xc3\x89p\xc3\xa9"),
    "extends-cycle": ("cold extends hot", "cold"),
    "field-redefined": ("burst:", "bursts:"),
    "grant-cycle": ("on attack_declared { grant hot }", ""),
    "import-duplicate": ("Pike,R,1+5CD", "Long Pike,R,1+5CD"),
    "import-guess": ("weapon --pack", "weapon --mapping m.yaml --pack"),
    "import-row": ("Pike, Long", '"Pike, Long"'),
    "import-value": ("Stung", "Stun", "weapon --pack", "weapon --mapping m.yaml --pack"),
    "invalid-catalogue": ('"caseras"', r"\"caseras\""),
    "invalid-input": ("skill_chek", "skill_check characteristic=7"),
    "invalid-plugin": ("rulewright_target", "rulewright_targets"),
    "invalid-ranking": ("harmz", "harms"),
    "may-be-absent": ("= class", "= (class otherwise 0)"),
    "misplaced-request": (" when roll(1d6).total > 3 {", " {\n let die = roll(1d6)"),
    "missing-core": ("system: 2d20", 'requires: {infinity-core: ">=1.0"}'),
    "missing-field": ("range: Close", "range: Close; damage: 3CD"),
    "missing-library": ('sys.modules["typst"] = None', "", "--target", "--own --target"),
    "missing-pack": ("bata", "beta", "../house-rules", "house-rules"),
    "misworded-verb": ("against", "to"),
    "mixed-systems": ("system: n2", "system: drive"),
    "name-in-use": ("let bonus = 2", "let extra = 2"),
    "name-taken": ("procedure attack", "procedure blast"),
    "nested-text": ("{healing.text}", "[[chapter:healing]]"),
    "no-such-target": ("markdwn", "markdown"),
    "not-a-list": ("range += Long", "range: Long"),
    "not-reported": ("true }", "true } else { report heads = false }"),
    "output-in-the-way": ("--target python", "--target python -o other"),
    "over-availability": ("Diver: 3", "Diver: 2"),
    "pack-cycle": ("requires:\n  homebrew: {path: ../homebrew}", "system: drive"),
    "parameters-differ": ("(heat: dice)", ""),
    "past-limit": (
        "burst: 12345678901234567890",
        'range: Reach; damage: 1CD; source: "12345678901234567890"',
    ),
    "plain-braces": ("numbrs", "numbers", "{numbers.extra_d20_limit}", "a few", "{limit}", "low"),
    "plugin-api": ("RULEWRIGHT_API = 2", "RULEWRIGHT_API = 1"),
    "plugin-clash": ("[cards, sheets]", "[cards]"),
    "printed-differs": ("printed:", 'ruling: "The rules hold."; printed:'),
    "procedure-cycle": ("let next = ping()", "again {}"),
    "question-too-large": ("=99", "=9"),
    "read-only": ("roll.effects +=", "attack.damage +="),
    "removed-but-used": ("remove quality searing", "remove quality searing\nremove weapon dart"),
    "reported-twice": ("true }\n    report heads = false", "true } else { report heads = false }"),
    "reused-id": ("weapon machete", "patch weapon machete"),
    "rules-give-no-answer": (
        "declared { attack.difficulty = 2",
        "declared when false { attack.difficulty = 2",
    ),
    "rounded-factor": ("(roll.effects / 2 rounded up)", "roll.effects / 2 rounded up"),
    "same-profile": ("drone wasp", "drone wasp extends hornet"),
    "secret-in-use": ("{ qualities", "{ gm_only: true; qualities"),
    "secret-link": ("gm_only: true", "gm_only: false"),
    "secret-named": ("gm_only: true", "gm_only: false"),
    "shared-name": ('"Vicious"', '"Cruel"'),
    "stale-output": (" --check", ""),
    "syntax": (
        "range Reach",
        "range: Reach; damage: 1CD",
        "“Sharp.”",
        '"Sharp."',
        "Reach\n\n",
        "Reach; damage: 2CD\n}\n",
    ),
    "template": ("colour", "name"),
    "test-stopped": ("d20: 20", "d20: 20, 20"),
    "translation-placeholder": ("Suma 2", "Suma {x}"),
    "unknown-die": ("4DC", "4CD"),
    "unknown-label": ("effect burn", "effect scorch"),
    "unused-input": ("target_has=heavy_cover", 'cover="Heavy Cover"'),
    "version-clash": (">=2", ">=1"),
    "wrong-pack": ("house-rules:", "table-rules:"),
    "yaml-duplicate-key": ('version: "1.1.0"', ""),
    "yaml-rules": ("text: It burns.", "fields: {text: It burns.}"),
    "yaml-syntax": (">=1.0", '">=1.0"'),
}
# Files that a hint asks to be written, or written anew.
FILES = {
    "duplicate-entry": {"more.rules": "quality scorching {}"},
    "import-guess": {"m.yaml": "format: 1\nvalues: {damage: {1+4: 1+4CD}}"},
    "import-value": {"m.yaml": "format: 1\nnumbers: {damage: CD}"},
    "missing-pack": {"house-rules/pack.yaml": manifest("house-rules")},
    "never-fired": {
        "more.rules": "define procedure rest {\n output done: bool = false\n"
        " play { fire rested {} }\n}"
    },
    "patch-clash": {"main.rules": "patch weapon machete { damage: 1+5CD }"},
    "version-not-raised": {"pack.yaml": manifest().replace("1.0.0", "1.0.1")},
}
# Files that a hint asks to be renamed, or to be copied in place of a link.
MOVED = {
    "ignored-file": {"main.rules.txt": "main.rules"},
    "link-leaves-pack": {"../notes.rules": "notes.rules"},
}
# Plugins that a hint asks to be installed.
PLUGINS = {"missing-plugin": {"npc-sheets": "RULEWRIGHT_API = 1"}}
REPLACEMENTS = {code for code, each in SNAPSHOTS.items() if _ONE_MEND.search(each.output)}
CHANGES = {*REPLACEMENTS, *EDITS, *FILES, *MOVED, *PLUGINS}
COMMANDS = {code for code, each in SNAPSHOTS.items() if _COMMAND.search(each.output)}
TRACEBACKS = {code for code, each in SNAPSHOTS.items() if "RULEWRIGHT_DEBUG=1" in each.output}
OWN_TESTS = {"cannot-build-app", "cannot-listen", "output-edited"}
# These ask for something from outside: a font, a download, a later release.
NOT_FOLLOWED = {"missing-letters", "missing-pyodide", "newer-format"}


def followed(code: str, section: Section) -> Section:
    text = section.text
    if edits := EDITS.get(code):
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            text = text.replace(old, new, 1)
        return section._replace(text=text)
    hint = _ONE_MEND.search(SNAPSHOTS[code].output)
    if hint is None or hint["file"] != section.name:
        return section
    lines, at, start = text.split("\n"), int(hint["line"]) - 1, int(hint["column"]) - 1
    lines[at] = lines[at][:start] + hint["mend"] + lines[at][start + len(hint["marks"]) :]
    return section._replace(text="\n".join(lines))


def with_command(snapshot: Snapshot, command: str) -> Snapshot:
    files = [section for section in snapshot.sections if section.name != "command"]
    return snapshot._replace(sections=[*files, Section("command", None, command)])


def replay_again(snapshot: Snapshot, scratch: Path) -> str:
    """Run its command on the files that an earlier command has left."""
    kept = [section for section in snapshot.sections if section.name in ("pack.yaml", "command")]
    return replay(snapshot._replace(sections=kept), scratch)


def assert_mended(code: str, said: str) -> None:
    # A mistake on the command line is reported as `Error:`, with no code.
    assert f"[{code}]" not in said and not re.search(r"error\[|Error:", said), said


def test_every_hint_is_followed() -> None:
    hinted = {code for code, each in SNAPSHOTS.items() if "= hint:" in each.output}
    assert hinted - CHANGES - COMMANDS - TRACEBACKS - OWN_TESTS == NOT_FOLLOWED


@pytest.mark.parametrize("code", sorted(CHANGES))
def test_the_hint_works(code: str, tmp_path: Path) -> None:
    snapshot = SNAPSHOTS[code]
    sections = [followed(code, section) for section in snapshot.sections]
    sections += [Section(name, None, text) for name, text in FILES.get(code, {}).items()]
    sections += [Section(name, "plugin", text) for name, text in PLUGINS.get(code, {}).items()]
    if moved := MOVED.get(code):
        kept = (section for section in sections if section.name not in moved.values())
        sections = [each._replace(name=moved.get(each.name, each.name)) for each in kept]
    assert sections != snapshot.sections
    assert_mended(code, replay(snapshot._replace(sections=sections), tmp_path))


@pytest.mark.parametrize("code", sorted(COMMANDS))
def test_the_command_in_the_hint_works(code: str, tmp_path: Path) -> None:
    snapshot = SNAPSHOTS[code]
    (command,) = _COMMAND.findall(snapshot.output)
    assert "error" not in replay(with_command(snapshot, command), tmp_path).lower()
    assert_mended(code, replay_again(snapshot, tmp_path))


@pytest.mark.parametrize("code", sorted(TRACEBACKS))
def test_the_traceback_that_the_hint_promises(
    code: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("RULEWRIGHT_DEBUG", "1")
    assert "Traceback (most recent call last)" in replay(SNAPSHOTS[code], tmp_path)


def test_a_function_in_a_module_of_its_own_can_run_in_a_browser(tmp_path: Path) -> None:
    """The app is built as far as it can be without Pyodide, which comes after this check."""
    snapshot = with_command(SNAPSHOTS["cannot-build-app"], "build --target play --pyodide .")
    assert "[cannot-build-app]" in replay(snapshot, tmp_path / "before")
    function = "def double(number):\n    return 2 * number"
    sections = [
        each._replace(text=each.text.replace(function, "from plugin_doubling import double"))
        for each in snapshot.sections
    ]
    sections.append(Section("doubling", "plugin", function))
    said = replay(snapshot._replace(sections=sections), tmp_path / "after")
    assert re.findall(r"error\[(.*?)\]", said) == ["missing-pyodide"]


def test_serve_listens_on_this_computer_without_host_and_port(tmp_path: Path) -> None:
    write_pack(tmp_path, requires="infinity-drive")
    command = [sys.executable, "-m", "rulewright", "serve", "--own"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert "http://127.0.0.1:" in server.stdout.readline()
        finally:
            server.terminate()


def test_an_edited_file_is_pointed_out_only_once(tmp_path: Path) -> None:
    snapshot = SNAPSHOTS["output-edited"]
    assert "[output-edited]" in replay(snapshot, tmp_path)
    (tmp_path / "homebrew" / "main.rules").write_text("trait speedy {}", "utf-8")
    assert_mended("output-edited", replay_again(snapshot, tmp_path))
