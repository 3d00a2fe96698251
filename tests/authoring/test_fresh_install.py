"""Wheels as users get them: installed in a new environment, and used outside the checkout.

The environment is made once. Installing Rulewright's dependencies in it needs a package index.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from support import REPOSITORY, manifest, write_files

pytestmark = pytest.mark.xdist_group("fresh-install")

EXAMPLE = REPOSITORY / "plugins" / "npc-cards"

CAMPAIGN = """
    quality echoing {
      text: "Every die in the largest set of like numbers adds 1 damage."
      on damage_rolled { attack.damage += largest_set(roll.faces) }
    }

    weapon bell_clapper extends tuning_hammer { qualities: Echoing }

    npc bram { job: Cook; wants: "To impress [[Odile Marsh]]."; carries: Bell Clapper }

    test "Two dice alike add 2" {
      run: attack
      given: { weapon: Bell Clapper; tn: 12; stress: 10 }
      dice: { d20: 4, 18, 10; CD: 2, 2, 1 }
      expect: { damage: 8 }
    }
"""

BOT = """
import sys
from infinity_beta import procedures, weapons
import campaign.npcs, campaign.procedures

rifle = weapons.COMBI_RIFLE
assert (rifle.name, str(rifle.damage), rifle.burst) == ("Combi Rifle", "1+5CD", 2)
assert [str(q) for q in rifle.qualities] == ["Expert 1"]
attack = procedures.attack(weapon=rifle, tn=13, armour=1, stress=8)
assert attack.roll(seed=7).damage == attack.roll(seed=7).damage
assert sum(attack.odds().harms.values()) == 1

[clapper] = campaign.npcs.BRAM.carries
swing = campaign.procedures.attack(weapon=clapper, tn=12, stress=10)
assert swing.roll(dice={"d20": [4, 18, 10], "CD": [2, 2, 1]}).damage == 8

assert not {"lark", "jsonschema", "jinja2", "pluggy"} & sys.modules.keys()
print(weapons.__file__)
"""


def call(*command, cwd):
    """What a command prints, on stdout and on stderr. It must succeed."""
    unwanted = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    clean = {name: value for name, value in os.environ.items() if name not in unwanted}
    done = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.root = folder / "venv"
        venv.create(self.root, symlinks=os.name != "nt")
        self.scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(self.root)}))

    def wheel_of(self, project: Path) -> Path:
        done = call(
            sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", self.folder / "wheels",
            cwd=project,
        )  # fmt: skip
        return project / (done.stdout + done.stderr).split()[-1]

    def install(self, *what: Path) -> None:
        python = self.scripts / "python"
        if shutil.which("uv"):  # The same result as pip's, many times sooner.
            call("uv", "pip", "install", "--python", python, *what, cwd=self.folder)
        else:
            call(sys.executable, "-m", "pip", "--python", python, "install", *what, cwd=self.folder)

    def run(self, program: str, *arguments: str):
        return call(self.scripts / program, *arguments, cwd=self.folder)


@pytest.fixture(scope="session")
def fresh(tmp_path_factory):
    """Rulewright and the example plugin, with a pack that builds on the plugin's."""
    environment = Environment(tmp_path_factory.mktemp("fresh"))
    environment.install(environment.wheel_of(REPOSITORY), environment.wheel_of(EXAMPLE))
    files = {"pack.yaml": manifest("campaign", "dockside"), "main.rules": CAMPAIGN}
    write_files(environment.folder / "campaign", files)
    return environment


@pytest.fixture(scope="session")
def generated(fresh):
    fresh.run("rulewright", "build", "infinity-beta")
    fresh.run("rulewright", "build", "campaign", "--target", "python", "--target", "npc-cards")
    return fresh.folder / "generated"


def test_the_wheel_installs_only_rulewrights_own_names(fresh):
    [wheel] = (fresh.folder / "wheels").glob("rulewright-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert all(name.startswith("rulewright") for name in names)
    assert not any("npc_cards" in name for name in names)


def test_the_wheel_holds_the_other_bundled_packs(fresh):
    fresh.run("rulewright", "check", "--strict", "infinity-2018", "infinity-n2", "infinity-drive")


def test_a_bundled_pack_builds(generated):
    assert "Infinity" in (generated / "html" / "infinity-beta" / "index.html").read_text("utf-8")
    assert list((generated / "markdown" / "infinity-beta").glob("*.md"))


def test_the_plugin_is_listed_with_all_that_it_brings(fresh):
    listed = fresh.run("rulewright", "plugins").stdout
    for name in ("npc-cards", "dockside", "npc", "largest_set", "similar-npc-names"):
        assert name in listed


def test_the_plugins_pack_and_function(fresh):
    assert "1 passed" in fresh.run("rulewright", "test", "campaign").stdout


def test_the_plugins_lint(fresh):
    report = json.loads(fresh.run("rulewright", "check", "campaign", "--json").stdout)
    [found] = report["diagnostics"]
    assert (found["code"], Path(found["file"]).name) == ("similar-npc-names", "main.rules")


def test_the_plugins_kind_and_target(generated):
    cards = (generated / "npc-cards" / "campaign" / "cards.csv").read_text("utf-8").splitlines()
    assert [card.partition(",")[0] for card in cards] == ["Name", "Bram", "Brannock", "Odile Marsh"]
    assert cards[1] == "Bram,Cook,To impress Odile Marsh.,,Bell Clapper,"


def test_generated_python_installs_and_runs_without_the_compiler(fresh, generated):
    fresh.install(generated / "python")
    assert Path(fresh.run("python", "-c", BOT).stdout.strip()).is_relative_to(fresh.root)


def test_a_new_plugin_installs_as_it_is(fresh):
    fresh.run("rulewright", "new", "plugin", "sky-pirates")
    fresh.install(fresh.folder / "sky-pirates")
    assert "1 passed" in fresh.run("rulewright", "test", "sky-pirates").stdout
    fresh.run("rulewright", "build", "sky-pirates", "--target", "sky-pirates-index", "-o", "out")
    index = fresh.folder / "out" / "sky-pirates-index" / "sky-pirates" / "index.txt"
    assert index.read_text("utf-8") == "quality: Keen\nweapon: Hull Cutter\n"


def test_the_example_plugins_own_tests_pass():
    call(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", cwd=EXAMPLE)
