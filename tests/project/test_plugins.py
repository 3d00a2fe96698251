import sys
from itertools import count
from pathlib import Path

import pytest

from support import Result, installed_plugins, manifest, run, write_files
from support.toy import PLUGIN_HEAD, TOY_SYSTEM, toy_pack

GOOD = f"""{PLUGIN_HEAD}
import click
print("a greeting that must not reach stdout")

@hook
def rulewright_lints():
    return Lint("tidy", lambda ruleset: [warning("untidy", "tidy up", ruleset.pack.place)])

@hook
def rulewright_targets():
    yield Target("cards", "Cards", lambda build: [("all.csv", "name")])

@hook
def rulewright_commands():
    return [click.Command("deal", callback=lambda: print("dealt"), help="Deal a card.")]
"""


def hooked(name: str, body: str) -> str:
    return f"{PLUGIN_HEAD}import click\n@hook\ndef rulewright_{name}():\n    {body}\n"


def function(arguments: str) -> str:
    source = hooked("functions", f"return [Function({arguments})]")
    return f"{source}from rulewright.runtime.types import INT\ndef twice(n): return 2 * n\n"


def with_plugins(folder: Path, bad: str, *arguments: str, rules: str = "") -> Result:
    files = toy_pack(more="plugins: [good, bad]") | {"main.rules": rules}
    with installed_plugins(folder / "site", {"toy": TOY_SYSTEM, "good": GOOD, "bad": bad}):
        return run(*arguments, cwd=write_files(folder / "pack", files), fresh=True)


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("def broken(:", "plugin-failed"),
        ("import sys; sys.exit(3)", "plugin-failed"),
        ("", "plugin-api"),
        (hooked("kinds", "raise OSError('no')"), "plugin-failed"),
        (hooked("lints", "yield 1 / 0"), "plugin-failed"),
        (hooked("lint", "return []"), "invalid-plugin"),
        (hooked("lints", "return 'tidy'"), "invalid-plugin"),
        (hooked("kinds", "from pathlib import Path; return [Path('gone')]"), "invalid-plugin"),
        (hooked("lints", "return []").replace("()", "(ruleset)"), "invalid-plugin"),
        (hooked("lints", "return []").replace("@hook", ""), "invalid-plugin"),
        (hooked("lints", "return [Lint('x', lambda ruleset: 1 / 0)]"), "plugin-failed"),
        (hooked("lints", "return [Lint('x', lambda ruleset: ['text'])]"), "plugin-failed"),
        (hooked("lint", "return []").replace("@hook", ""), "invalid-plugin"),
        (function("'twice', '', (INT,), INT, lambda n: n"), "invalid-plugin"),
        (function("'twice', '', (int,), int, twice"), "invalid-plugin"),
        (function("'twice', '', (INT, INT), INT, twice"), "invalid-plugin"),
        (function("'two times', '', (INT,), INT, twice"), "invalid-plugin"),
        (function("'max', '', (INT,), INT, twice"), "plugin-clash"),
        (hooked("commands", "return [click.Command('check')]"), "plugin-clash"),
        (hooked("systems", "return [System('x', 'X', [], 'nowhere', {})]"), "invalid-plugin"),
    ],
    ids=count(),
)
def test_a_bad_plugin_is_named_and_costs_no_other(tmp_path: Path, source: str, code: str) -> None:
    result = with_plugins(tmp_path, source, "check", "--json")
    messages = {each["code"]: each["message"] for each in result.json["diagnostics"]}
    assert (result.status, messages.keys()) == (1, {code, "untidy"})
    assert "`bad`" in messages[code] and "good" not in messages[code]


def test_what_a_lost_plugin_might_have_brought_is_no_second_error(tmp_path: Path) -> None:
    result = with_plugins(tmp_path, "1 / 0", "check", "--json", rules="drone scout {}")
    assert [each["code"] for each in result.json["diagnostics"]] == ["plugin-failed"]


@pytest.mark.parametrize(
    "render",
    [
        "1 / 0",
        "[('../../../escaped', '')]",
        "[('/escaped', '')]",
        "[('a', ''), ('A', '')]",
        "[('a', ''), ('a/b', '')]",
        "[('.rulewright-files', '')]",
        "[('a', None)]",
    ],
)
def test_a_bad_target_is_named_and_nothing_is_written(tmp_path: Path, render: str) -> None:
    source = hooked("targets", f"return [Target('sheets', '', lambda build: {render})]")
    result = with_plugins(tmp_path, source, "build", "--target", "cards", "--target", "sheets")
    assert result.status == 1
    assert "the plugin `bad` failed in its target `sheets`" in result.stderr
    assert not (tmp_path / "pack" / "generated").exists()


def test_failing_charts_are_named_and_can_be_turned_off(tmp_path: Path) -> None:
    source = hooked("charts", "return [OddsTables(lambda rulebook: 1 / 0)]")
    build = ("build", "--target", "markdown")
    assert "the plugin `bad` failed in its charts" in with_plugins(tmp_path, source, *build).stderr
    assert with_plugins(tmp_path, source, *build, "--no-charts").status == 0


def test_a_target_cannot_take_a_built_in_name(tmp_path: Path) -> None:
    source = hooked("targets", "return [Target('python', '', lambda build: [])]")
    assert "`python`, which is built in" in with_plugins(tmp_path, source, "build").stderr


def test_a_failing_procedure_is_blamed_on_its_system(tmp_path: Path) -> None:
    result = with_plugins(tmp_path, PLUGIN_HEAD, "roll", ".", "throw", "target=13")
    assert result.status == 1
    assert "the plugin `toy` failed as it ran: ZeroDivisionError: unlucky" in result.stderr


def test_commands(tmp_path: Path) -> None:
    source = hooked("commands", "return [click.Command('cut', callback=lambda: 1 / 0)]")
    assert with_plugins(tmp_path, source, "--plugin", "good", "deal").stdout == "dealt\n"
    assert with_plugins(tmp_path, source, "deal").stdout == "dealt\n"
    assert "Deal a card." in with_plugins(tmp_path, source, "--plugin", "good", "-h").stdout
    assert "the plugin `bad` failed" in with_plugins(tmp_path, source, "cut").stderr


def test_a_plugin_that_nothing_names_is_not_imported(tmp_path: Path) -> None:
    pack = write_files(tmp_path / "pack", toy_pack())
    with installed_plugins(tmp_path / "site", {"toy": TOY_SYSTEM, "good": GOOD}):
        assert "no problems" in run("check", pack, fresh=True).stderr
        assert run("deal", cwd=tmp_path, fresh=True).status == 2
        assert "plugin_good" not in sys.modules
        assert "untidy" in run("check", pack, "--plugin", "good").stderr


def test_a_required_pack_is_found_by_its_entry_point(tmp_path: Path) -> None:
    write_files(tmp_path / "site" / "data", toy_pack("gear") | {"a.rules": "gadget rope {}"})
    source = hooked("packs", "import pathlib; return [pathlib.Path(__file__).with_name('data')]")
    files = {"pack.yaml": manifest(requires="gear"), "a.rules": "gadget hook { needs: Rope }"}
    with installed_plugins(tmp_path / "site", {"toy": TOY_SYSTEM, "gear": source}):
        for pack in ("gear", write_files(tmp_path / "pack", files)):
            assert "no problems" in run("check", pack, fresh=True).stderr


def test_two_distributions_with_one_entry_point_are_both_named(tmp_path: Path) -> None:
    with installed_plugins(tmp_path / "site", {"good": GOOD, "rival": PLUGIN_HEAD}):
        points = {
            "plugin_rival-1.0.dist-info/entry_points.txt": "[rulewright]\ngood = plugin_rival"
        }
        write_files(tmp_path / "site", points)
        assert "`plugin-good` and `plugin-rival` each install" in run("plugins").stderr


def test_the_list_of_plugins_goes_on_past_a_broken_one(tmp_path: Path) -> None:
    result = with_plugins(tmp_path, "1 / 0", "plugins")
    assert "bad  plugin-bad 1.0\n  cannot be loaded" in result.stdout
    assert "good  plugin-good 1.0\n  lints     tidy\n  targets   cards\n" in result.stdout
    assert "procedures  throw" in result.stdout
    assert "the plugin `bad` failed" in result.stderr
