import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

from rulewright.cli.commands.odds import percentage
from rulewright.cli.options import read_value
from rulewright.project.plugins.command_names import COMMANDS
from support import Result, installed_plugins, manifest, run, write_files
from support.toy import PLUGIN_HEAD, TOY_SYSTEM, toy_pack

Toy = Callable[..., Result]
RULEWRIGHT = [sys.executable, "-m", "rulewright"]


@pytest.fixture
def toy(tmp_path: Path) -> Iterator[Toy]:
    """Runs commands in `tmp_path`, where the pack `top` requires `base`."""
    rules = """
        gadget rope "Long Rope" { cost: 2; aliases: Cord; formerly: line }
        gadget ladder extends rope { tags: tall }
    """
    write_files(tmp_path / "base", toy_pack("base", "library: true") | {"a.rules": rules})
    write_files(tmp_path / "top", {"pack.yaml": manifest("top", "../base")})
    with installed_plugins(tmp_path / "site", {"toy": TOY_SYSTEM}):
        yield partial(run, cwd=tmp_path, fresh=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name: str) -> None:
    result = run(name, "--help")
    assert result.status == 0 and "--plugin NAME" in result.stdout


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("chek", 2, "did you mean `check`?"),
        ("check nowhere", 1, "no pack called `nowhere`"),
        ("check site", 1, "has no `pack.yaml`"),
        ("test", 1, "did you mean `base`?"),
        ("check base/a.rules", 1, "give its pack's folder, `base`"),
        ("roll top throw target", 2, "is not KEY=VALUE"),
        ("roll top throw target=1 target=2", 2, "given twice"),
        ("roll top throw target=1 --dice d6=x", 2, "--dice takes"),
        ("roll top throw target=1 --dice d6=1 --seed 1", 2, "not both"),
        ("roll top throw target=1 --dice d6=1,2", 1, "left over"),
        ("odds top throw", 1, "needs the input `target`"),
        ("odds top throw targt=1", 1, "did you mean `target`?"),
        ("show top ledder", 1, "did you mean `Ladder`?"),
        ("show top gadgt:rope", 1, "did you mean `gadget`?"),
        ("build top --templates nowhere", 2, "does not exist"),
    ],
)
def test_mistakes(toy: Toy, words: str, status: int, said: str) -> None:
    result = toy(*words.split())
    assert (result.status, result.stdout) == (status, "")
    assert said in result.stderr


def test_check_as_json_and_strictly(toy: Toy, tmp_path: Path) -> None:
    write_files(tmp_path / "top", {"a.rules": "# é\ngadget rope {}"})
    result = toy("check", "top", "--json")
    (found,) = result.json["diagnostics"]
    assert (result.status, result.stderr, found["severity"]) == (0, "", "warning")
    assert (found["file"], found["line"], found["column"]) == ("top/a.rules", 2, 8)
    assert found["related"][0]["file"] == "base/a.rules"
    assert toy("check", "top", "--strict").status == 1


def test_a_problem_in_a_shared_base_is_reported_once(toy: Toy, tmp_path: Path) -> None:
    write_files(tmp_path / "base", {"b.rules": "gadget hook { needs: chain }"})
    assert len(toy("check", "top", "base", "--json").json["diagnostics"]) == 1


def test_odds(toy: Toy) -> None:
    assert toy("odds", "top", "throw", "target=5", "--json").json == {
        "outputs": {"hit": {"false": "2/3", "true": "1/3"}}
    }
    assert toy("odds", "top", "throw", "target=1", "--json").json["outputs"]["hit"] == {"true": "1"}
    assert f"  true   33.33%  {'█' * 10}\n" in toy("odds", "top", "throw", "target=5").stdout


def test_odds_of_numbers_have_a_mean_and_running_totals() -> None:
    """Two d20 against 10, with no difficulty: each success is a point of Momentum."""
    table = run("odds", "infinity-beta", "skill_test", "tn=10", "difficulty=0").stdout
    rows = [line.split()[:3] for line in table.partition("momentum")[2].splitlines()[2:6]]
    assert rows == [
        ["0", "25.00%", "100.00%"],
        ["1", "50.00%", "75.00%"],
        ["2", "25.00%", "25.00%"],
        ["mean", "1.00"],
    ]


def test_rounding_never_claims_certainty() -> None:
    tiny = Fraction(1, 10**6)
    shown = [percentage(chance) for chance in (tiny, 1 - tiny, Fraction(1, 32), Fraction(1))]
    assert shown == ["<0.01%", ">99.99%", "3.13%", "100.00%"]


def test_a_roll_shows_the_seed_that_repeats_it(toy: Toy) -> None:
    first = toy("roll", "top", "throw", "target=4").stdout
    assert toy("roll", "top", "throw", "target=4", "--seed", first.split()[-1]).stdout == first


def test_a_scripted_roll_as_json(toy: Toy) -> None:
    assert toy("roll", "top", "throw", "target=4", "--dice", "D6=4", "--json").json == {
        "outputs": {"hit": True},
        "trace": [{"section": "", "text": "Test roll, 1d6: 4", "rule": None}],
        "seed": None,
    }


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('"Pistol, Light"', "Pistol, Light"),
        ('["AP", 360, 0.10]', ["AP", "360", "0.10"]),
        ("[AP, Explosive]", "[AP, Explosive]"),
        ('"2H" (1)', '"2H" (1)'),
        ("null", None),
    ],
)
def test_values_on_the_command_line(typed: str, read: object) -> None:
    assert read_value(typed) == read


def test_a_failing_test_block(toy: Toy, tmp_path: Path) -> None:
    rules = """\
        test "Low" { run: throw; given: {target: 4}; dice: {d6: 3}; expect: {hit: true} }
        test "High" { run: throw; given: {target: 4}; dice: {d6: 4}; expect: {hit: true} }
    """
    write_files(tmp_path / "top", {"a.rules": rules})
    result = toy("test", "top")
    assert result.status == 1 and "top/a.rules:1:" in result.stderr
    assert result.stdout == "FAIL Low\nok   High\n\n2 tests: 1 passed, 1 failed.\n"


def test_show_tells_each_values_history(toy: Toy, tmp_path: Path) -> None:
    write_files(tmp_path / "top", {"fix/a.rules": "\npatch gadget rope { cost: 5 }"})
    lines = [" ".join(line.split()) for line in toy("show", "top", "ladder").stdout.splitlines()]
    assert lines[3:] == [
        "cost 5",
        "= 2 defined on rope by base, a.rules:2",
        "= 5 patched on rope by top, fix/a.rules:2",
        "tags tall defined by base, a.rules:3",
    ]


@pytest.mark.parametrize("name", ["ROPE", "long rope", "gadget:cord", "base::rope", "line"])
def test_show_finds_an_entry_by_any_of_its_names(toy: Toy, name: str) -> None:
    assert toy("show", "top", *name.split()).stdout.startswith("Long Rope  gadget:rope\n")


def test_show_takes_a_rating_only_where_the_entry_does(toy: Toy, tmp_path: Path) -> None:
    write_files(tmp_path / "top", {"a.rules": 'gadget winch(x: int) { text: "Lifts {x}." }'})
    assert toy("show", "top", "Winch 2").stdout.startswith("Winch (X)")
    assert "no entry called `rope 2`" in toy("show", "top", "rope 2").stderr


def test_show_prefers_the_entry_that_holds_a_shared_id(toy: Toy, tmp_path: Path) -> None:
    write_files(tmp_path / "top", {"a.rules": 'gadget rope "Wire" {}'})
    assert toy("show", "top", "rope").stdout.startswith("Wire")
    assert toy("show", "top", "base::rope").stdout.startswith("Long Rope  gadget:base::rope")


def test_a_packs_text_cannot_steer_the_terminal(toy: Toy, tmp_path: Path) -> None:
    text = r'"[red]\u001b]0;title\u0007 \u009b2J \u202e"'
    write_files(tmp_path / "top", {"a.rules": f"gadget x {{ tags: {text} }}"})
    shown = toy("show", "top", "x").output
    write_files(tmp_path / "top", {"\x1b]0.rules": "gadget y { cost: \x1b]0;x\x07 }"})
    shown += toy("check", "top").output + toy("check", "top", "--json").output
    assert r"[red]\x1b]0;title\x07" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


def test_a_mark_stands_under_its_span_past_tabs_and_wide_letters(toy: Toy, tmp_path: Path) -> None:
    write_files(tmp_path / "top", {"a.rules": b'\tgadget x "\xe7\xb8\x84" { needs: chain }'})
    marks = toy("check", "top").stderr.splitlines()[3]
    assert marks == "  | " + " " * len('    gadget x "XX" { needs: ') + "^^^^^"


def test_build_with_no_pack_skips_libraries(toy: Toy, tmp_path: Path) -> None:
    (tmp_path / "rules").mkdir()
    for name in ("base", "top"):
        (tmp_path / name).rename(tmp_path / "rules" / name)
    assert toy("build").status == 0
    built = sorted(p.relative_to(tmp_path).as_posix() for p in tmp_path.glob("generated/*/*/"))
    assert built == ["generated/html/top", "generated/markdown/top", "generated/python/top"]


def test_build_check_misses_markdown_but_not_html(toy: Toy, tmp_path: Path) -> None:
    assert toy("build", "top", "--target", "python").status == 0
    assert "markdown/top` is missing" in toy("build", "top", "--check").stderr
    assert toy("build", "top", "--target", "markdown").status == 0
    assert toy("build", "top", "--check").status == 0
    assert toy("build", "top", "--check", "--target", "html").status == 1
    write_files(tmp_path / "generated", {"python/top/gadgets.py": "# mine"})
    assert "is out of date: gadgets.py" in toy("build", "top", "--check").stderr


def test_the_default_output_may_not_be_a_link_to_elsewhere(toy: Toy, tmp_path: Path) -> None:
    (tmp_path / "top" / "generated").symlink_to(tmp_path / "site")
    assert toy("build", cwd=tmp_path / "top").status == 2
    assert not (tmp_path / "site" / "python").exists()


def test_a_closed_stdout_is_no_fault() -> None:
    done = subprocess.run(
        [*RULEWRIGHT, "--version"], stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1)
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_closed_pipe_ends_quietly() -> None:
    for words in (["--help"], ["procedures", "infinity-drive"]):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([*RULEWRIGHT, *words], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        assert done.returncode and done.stderr == b""


def test_ctrl_c_ends_quietly(tmp_path: Path) -> None:
    slow = f"{PLUGIN_HEAD}import os, time\nos.write(1, b'!')\ntime.sleep(30)"
    with installed_plugins(tmp_path, {"slow": slow}):
        process = subprocess.Popen(
            [*RULEWRIGHT, "check", "infinity-drive", "--plugin", "slow"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    assert process.stdout and process.stdout.read(1) == b"!"
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", 130)
