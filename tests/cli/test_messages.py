"""What commands say beside their results."""

import os
import shutil

import pytest

from support import REPOSITORY, bundled, manifest, run, write_pack

QUESTION = ("skill_test", "tn=10")


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_the_packs_warnings_take_one_line_even_from_the_cache(tmp_path, command):
    write_pack(tmp_path / "house", 'quality a "Stun" {}\nquality b "Shock" {}')
    for _ in range(2):
        said = run(command, "house", *QUESTION, cwd=tmp_path).stderr
        assert said == "homebrew has 2 warnings; see `rulewright check house`.\n"


def test_an_abstract_entry_is_shown_with_its_formulas(tmp_path):
    pack = write_pack(tmp_path, "weapon gun { abstract: true; range: Long; burst: = 1 + 1 }")
    shown = run("show", pack, "gun").stdout
    assert "`weapon NAME extends gun`" in shown and "= 1 + 1" in shown
    assert run("show", "infinity-beta", "player_character").status == 0


def test_an_error_while_a_rule_runs_names_its_line(tmp_path):
    rules = """\
        quality odd(x: int) {
          text: "Divides by {x}."
          on attack_declared {
            attack.difficulty += x / 2 rounded down
            attack.difficulty += 1 / x rounded down
          }
        }
        patch weapon combi_rifle { qualities += Odd 0 }
    """
    write_pack(tmp_path, rules)
    for command in ("roll", "odds"):
        said = run(command, ".", "attack", "weapon=combi_rifle", "tn=9", "stress=8", cwd=tmp_path)
        assert "divides by zero" in said.stderr and "--> main.rules:5:26" in said.stderr


SHARES = """\
define procedure share {
  input n: int
  output each: int
  play {
    let half = n / 2 rounded down
    let part = 6 / n rounded down
    report each = part + half
  }
}
define procedure feast {
  input n: int
  output each: int
  play {
    let got = share(n: n)
    report each = got.each / (n + 1) rounded down
  }
}
define procedure luck {
  input n: int
  output each: int
  play {
    let dice = roll(2d6)
    report each = sum(k / (dice.total * n) rounded down for k in [1, 2])
  }
}
"""


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize(("procedure", "line"), [("share", 6), ("feast", 6), ("luck", 23)])
def test_a_procedure_that_divides_by_zero_names_the_division(tmp_path, command, procedure, line):
    write_pack(tmp_path, SHARES)
    said = run(command, ".", procedure, "n=0", cwd=tmp_path).stderr
    assert "divides by zero" in said and f"--> main.rules:{line}:" in said
    assert said.count("-->") == 1


@pytest.mark.parametrize(
    "fault", ['procedure: "atack"', 'compares: "wepon"', 'given: { cover: "Fog" }']
)
def test_check_finds_a_faulty_ranking(tmp_path, fault):
    pack = write_pack(tmp_path, f"patch ranking weapons {{ {fault} }}")
    (problem,) = run("check", pack, "--json").json["diagnostics"]
    assert (problem["code"], problem["line"]) == ("invalid-ranking", 1)


def test_check_finds_a_faulty_ranking_in_a_copy_of_a_bundled_pack(tmp_path):
    pack = shutil.copytree(REPOSITORY / "rules" / "infinity-drive", tmp_path / "copy")
    name = bundled("infinity-drive").ruleset.of_kind("ranking")[0].id
    (pack / "mine.rules").write_text(f'patch ranking {name} {{ procedure: "atack" }}')
    (problem,) = run("check", pack, "--json").json["diagnostics"]
    assert problem["code"] == "invalid-ranking"


@pytest.mark.parametrize(("version", "said"), [("1.0", "still"), ("0.9", "down"), ("1.0.1", "")])
def test_diff_points_out_changes_under_a_version_that_is_not_higher(tmp_path, version, said):
    old = write_pack(tmp_path / "old")
    files = {"main.rules": "quality keen {}", "pack.yaml": manifest().replace("1.0.0", version)}
    warning = run("diff", old, write_pack(tmp_path / "new", files)).stderr
    assert said in warning and bool(warning) == bool(said)
    assert run("diff", old, old).stderr == ""


def test_a_new_pack_on_another_drive_requires_by_the_full_path(tmp_path, monkeypatch):
    def refuse(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    base = write_pack(tmp_path / "base", name="base").resolve()
    with monkeypatch.context() as windows:
        windows.setattr(os.path, "relpath", refuse)
        assert run("new", "pack", tmp_path / "house", "--requires", base).status == 0
    assert base.as_posix() in (tmp_path / "house" / "pack.yaml").read_text("utf-8")
    assert run("check", tmp_path / "house").status == 0


def test_an_error_in_a_declared_procedure_names_it(tmp_path):
    rules = "\ndefine procedure share {\n input n: int\n output each: int\n"
    write_pack(tmp_path, rules + " play { report each = min(k for k in [n] if k > 0) }\n}")
    assert "--> main.rules:2:" in run("roll", ".", "share", "n=0", cwd=tmp_path).stderr
