"""What each release stored or offered still works. Never edit the samples to make these pass."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from release.freeze import surface
from release.samples import run_python, unpacked
from support import REPOSITORY, run, write_files

HERE = Path(__file__).parent
PACK = HERE / "pack"


@pytest.fixture(scope="module", params=["1.0.0", "1.1.0"])
def release(request, tmp_path_factory):
    return unpacked(request.param, tmp_path_factory.mktemp("release"))


def test_no_public_name_has_gone(release):
    frozen = set((release / "surface.txt").read_text("utf-8").splitlines())
    assert frozen
    assert sorted(frozen - set(surface())) == []


def test_a_pack_of_format_1_checks_and_passes_its_tests():
    assert run("check", "--strict", PACK).status == 0
    assert run("test", PACK).status == 0


def test_the_json_export_keeps_its_shape(release):
    then = json.loads((release / "export.json").read_text("utf-8"))
    now = run("export", PACK).json
    Draft202012Validator(
        json.loads((REPOSITORY / "schemas/export.schema.json").read_bytes())
    ).validate(then)
    current = {(entry["kind"], entry["id"]): entry for entry in now["entries"]}
    own = [entry for entry in then["entries"] if entry["pack"] == "first-release"]
    assert len(own) == 6
    for entry in own:
        later = current[entry["kind"], entry["id"]]
        assert entry.pop("fields").items() <= later["fields"].items()
        assert entry.items() <= later.items()


@pytest.mark.parametrize("name", ["export.rules", "export.rules.yaml"])
def test_a_stored_export_compiles_and_plays(release, tmp_path, name):
    files = {
        "pack.yaml": 'format: 1\nname: stored\nversion: "1.0.0"\nsystem: 2d20\n',
        "schemas/drone.schema.yaml": (PACK / "schemas/drone.schema.yaml").read_bytes(),
        name: (release / name).read_bytes(),
    }
    result = run("test", write_files(tmp_path, files))
    assert (result.status, "1 passed" in result.output) == (0, True), result.output


GENERATED = """
from fractions import Fraction
from first_release import drones, procedures, weapons
from infinity_drive.procedures import skill_check
from infinity_n2.procedures import exchange

assert (drones.WASP.reach, drones.WASP.faults.at(4)) == (6, "Spins")
shot = procedures.attack(weapon=drones.WASP.armed_with, tn=12, reloads=1, armour=3, stress=10)
assert shot.roll(dice={"d20": [4, 18, 19, 10], "CD": [6, 2, 1]}).damage == 5
assert shot.odds().hit[False] == Fraction(8, 20) ** 3
assert str(weapons.get("Heavy Driver").damage) == "2+3CD"
check = skill_check(characteristic=7, rank=2, difficulty="Normal")
assert check.odds().success[True] == Fraction(7, 12)
shooter = {"action": "shoot", "attribute": 12, "burst": 1, "damage": 13}
odds = exchange(active=shooter, reactive={"action": "none", "arm": 1, "wounds": 1}).odds()
assert odds.reactive.state["unconscious"] == Fraction(1, 20) + Fraction(11, 20) * Fraction(12, 20)
"""


def test_generated_packages_run_on_todays_runtime_and_engines(release):
    run_python(release, GENERATED)


def test_a_saved_scene_opens_whole(release, tmp_path):
    assert run("build", "infinity-beta", "--target", "python", "-o", tmp_path).status == 0
    program = f"""
import sys
sys.path.insert(0, {str(tmp_path / "python")!r})
from first_release.scene import Scene as Then
from infinity_beta.scene import Scene as Now

for keeper, name in ((Then, "first_release"), (Now, "infinity_beta")):
    scene = keeper.from_json(open(name + ".scene.json").read())
    [burning] = scene["Outrider"].conditions
    assert (str(burning.condition), burning.rounds) == ("Burning 3", 2)
    assert (scene.turn, scene["Rifleman"].momentum) == ("Rifleman", 2)
    assert scene["First car"].members == 3
    scene.end_turn()
"""
    run_python(release, program)


PLUGINS = """
import duel_game.plugin as duel
import rulewright_npc_cards.plugin as cards
from rulewright.testing import compile_pack

assert "site" in cards.__file__
dockside = compile_pack("dockside", plugins={"npc-cards": cards, "dockside": cards})
dockside.assert_tests_pass()
assert any(name.endswith(".csv") for name in dockside.build("npc-cards"))
odds = compile_pack("./duel", plugins={"duel": duel}).odds("strike", {"blade": "b"})
assert odds["hurt"].mean() == 3.5 + 3
"""
DUEL = {
    "duel/pack.yaml": 'format: 1\nname: duel-rules\nversion: "1.0.0"\nsystem: duel\n',
    "duel/main.rules": "blade b { dice: 1d6; on struck { blow.hurt += triangle(2) } }",
}


def test_plugins_of_api_1_still_load_and_contribute(release):
    write_files(release, DUEL)
    run_python(release, PLUGINS)
