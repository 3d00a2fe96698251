"""What release 1.1.0 added still works. Never edit the samples to make these pass."""

import json

import pytest
from jsonschema import Draft202012Validator

from release.freeze import SECOND
from release.samples import run_python, unpacked
from support import REPOSITORY, run, write_files


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return unpacked("1.1.0", tmp_path_factory.mktemp("release"))


@pytest.mark.parametrize("pack", ["expansion", "game"])
def test_its_packs_check_and_pass_their_tests(pack):
    assert run("check", "--strict", SECOND / pack).status == 0
    assert "1 passed, 0 failed" in run("test", SECOND / pack).output


def test_its_catalogue_translates_and_its_secret_stays_hidden(tmp_path):
    options = ("--language", "es", "--players", "--own", "--no-charts", "--target", "markdown")
    assert run("build", SECOND / "expansion", *options, "-o", tmp_path).status == 0
    pages = "".join(path.read_text("utf-8") for path in tmp_path.rglob("*.md"))
    assert ("Clavadora" in pages, "Hidden Nailer" in pages) == (True, False)


def test_its_mapping_file_imports_nested_records():
    options = ("--kind", "weapon", "--pack", "infinity-beta")
    mapping = ("--mapping", SECOND / "table.mapping.yaml")
    rules = run("import", SECOND / "table.json", *options, *mapping).stdout
    lines = {line.strip() for line in rules.splitlines()}
    assert {"damage: 3CD", "qualities: Armour Piercing 2", 'tags: "Shiny"'} <= lines
    assert "Helmet" not in rules


def test_the_json_export_of_a_declared_game_keeps_its_shape(release):
    schema = json.loads((REPOSITORY / "schemas/export.schema.json").read_bytes())
    Draft202012Validator(schema).validate(json.loads((release / "game.json").read_bytes()))


@pytest.mark.parametrize("name", ["game.rules", "game.rules.yaml"])
def test_a_stored_export_of_a_declared_game_plays(release, tmp_path, name):
    files = {
        "pack.yaml": 'format: 1\nname: stored\nversion: "1.0.0"\n',
        "schemas/charm.schema.yaml": (SECOND / "game/schemas/charm.schema.yaml").read_bytes(),
        name: (release / name).read_bytes(),
    }
    assert "1 passed, 0 failed" in run("test", write_files(tmp_path, files)).output


GENERATED = """
from fractions import Fraction
from second_game.procedures import best_of_two, every_reading
from second_release import weapons
from second_release.procedures import haggle

assert (weapons.HEAVY_NAILER.price, str(weapons.HEAVY_NAILER.damage)) == (5, "1+2CD")
assert haggle(goods="Nailer", tn=10).odds().paid[2] == Fraction(1, 4)
assert best_of_two(charms="Lucky", tries=2).odds().score[7] == Fraction(11, 36) * Fraction(37, 36)
read = every_reading().odds()
assert read.least[6] == Fraction(1, 36)
assert read.sixes.mean() + read.others.mean() == 3
assert (read.pairs[2], read.rerolled[1]) == (Fraction(1, 6), Fraction(1, 36))
assert (read.exploded[12], read.summed.mean(), read.shown[0]) == (Fraction(1, 36), 14, 1)
"""


def test_its_generated_packages_run_on_todays_runtime(release):
    run_python(release, GENERATED)


INTERFACE = """
import json
from rulewright.runtime.interface import Interface

WORDING = {"text", "texts", "description", "message", "hint", "trace", "save"}


def holds(now, then):
    if isinstance(then, dict):
        return all(k in now and (k in WORDING or holds(now[k], v)) for k, v in then.items())
    if isinstance(then, list):
        return len(now) >= len(then) and all(any(holds(n, t) for n in now) for t in then)
    return now == then


for package, request, then in json.load(open("interface.json")):
    assert holds(Interface(package).answer(request), then), request
"""


def test_the_json_interface_keeps_every_key_and_opens_its_saves(release):
    run_python(release, INTERFACE)
