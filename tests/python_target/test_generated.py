"""The generated package, on a pack made to be awkward."""

import ast
import copy
import dataclasses
import pickle
import subprocess
import sys
from fractions import Fraction
from importlib import import_module

import pytest

from duel_game import compile_rules, sound
from rulewright.runtime import InputError
from rulewright.targets.python import package as python_package
from rulewright.targets.python import render_package
from support import REPOSITORY, write_files

HOSTILE = r"""\"\"\" ''' \\ {{x}} \u001b \u2028 \n); import os; raise SystemExit #"""
AWKWARD = f'''
die coin {{ faces: 0, 1; effect_on: 2 }}
trait keen(x: int) {{ text: "Adds {{x}}."; formerly: sharp; on struck {{ blow.hurt += x }} }}
trait keener extends keen {{ needs: Keen, Zeal }}
trait class "{HOSTILE}" {{ text: "{HOSTILE}"; on struck {{ note "{HOSTILE}" }} }}
trait random {{ found_on: Sword; tags: "{HOSTILE}" }}
trait type_checking {{ on struck {{ }} }}
trait gift(gains: [trait], when: span) {{
  text: "{{gains}} {{when}}"
  on ready when foe.guard in when {{ grant gains }}
}}
trait zeal {{
  needs: Keener
  cost: 2
  on ready when (blow.blade == sword and blow.blade.traits has keen
      or blow.blade.grip == two_hands and foe.guard > 100) {{
    grant [keen(cost), gift([keen(1)], 1..2)] to opponent
    blow.dice += (blow.blade.size.length otherwise 1) * 1COIN
  }}
  on struck {{
    let unused = 1
    let extra = roll(2d6)
    repeat 2 {{ for t in bearer.rules {{ if t.tags has "odd" {{ blow.hurt += 1 }} }} }}
    if dare(extra.total) {{ mark keen(extra.effects) to foe for 1 turn }}
    scale blow.hurt by 3 / 2 rounded up
    blow.hurt += triangle(max(m.power otherwise 0 for m in sword.moves)) + sword.luck[1]
    blow.hurt += sum(n for n in sword.skill.values) + ((sword.weight otherwise 0) * 2 rounded down)
  }}
}}
blade sword "Épée 剣" {{
  dice: 1d6+1; traits: Keen 2, Class; weight: 1.10; grip: One Hand; class: "a"; price: Stick
  size: {{ length: 3 }}; skill: {{ Keen: 1; Zeal: 2 }}; luck: {{ 1..3: 1; 4..6: 2 }}
  moves: {{ label: "Lunge"; power: 2; says: "[[Keen 1]] at {{weight}}" }}, {{ label: "Feint" }}
  text: "{"A long line of prose, with ‘quotes’ in it. " * 8}"
  source: {{ book: "Book"; section: "Blades" }}
}}
blade stick {{ dice: 2COIN; price: 0 }}
'''
KINDS = {
    "schemas/effect.schema.json": '{"x-plural": "types", "description": "' + HOSTILE + '",'
    '"properties": {"id": {"type": "string"}, "str": {"type": "string", "default": "\\""}}}',
    "more.rules": 'effect none { id: "x" }',
}


@pytest.fixture(scope="module")
def project():
    return sound(compile_rules(AWKWARD, KINDS))


@pytest.fixture(scope="module")
def rules(project):
    return import_module(project.rulebook.package)


def test_entries_are_frozen_and_hold_what_was_written(rules):
    sword = rules.blades.SWORD
    assert (sword.name, str(sword.dice), str(sword.weight)) == ("Épée 剣", "1d6+1", "1.10")
    assert (sword.class_, sword.size.width, sword.luck.at(5)) == ("a", 1, 2)
    assert (sword.moves[0].says, sword.source) == ("Keen 1 at 1.10", "Book, Blades")
    assert sword.text == "A long line of prose, with ‘quotes’ in it. " * 8
    assert sword.skill[rules.traits.ZEAL] == 2
    assert rules.blades.get("épée 剣") is sword
    with pytest.raises(dataclasses.FrozenInstanceError):
        sword.name = "Other"


def test_the_code_that_is_imported_from_memory_is_the_code_that_is_written(project):
    def meaning(source):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = "a docstring"
        return ast.dump(tree)

    package = python_package.Package(project.ruleset)
    assert package.render_for_import("blades.py") != package.render("blades.py")
    for file in package.files:
        assert meaning(package.render_for_import(file)) == meaning(package.render(file))


def test_references_may_form_circles(rules):
    assert rules.traits.RANDOM.found_on.traits[0] == rules.traits.KEEN(2)
    assert rules.traits.KEENER.needs[1].needs == (rules.traits.KEENER,)
    assert isinstance(rules.blades.SWORD.price, rules.blades.Blade)


def test_hostile_text_stays_text(rules):
    expected = "\"\"\" ''' \\ {{x}} \x1b \u2028 \n); import os; raise SystemExit #"
    assert (rules.traits.CLASS.name, rules.traits.RANDOM.tags) == (expected, (expected,))
    assert rules.types_.NONE.id_ == "x"


def test_a_former_id_works_with_a_warning(rules):
    with pytest.warns(DeprecationWarning, match="KEEN"):
        assert rules.traits.SHARP is rules.traits.KEEN
    with pytest.warns(DeprecationWarning, match="keen") as caught:
        assert rules.traits.get("sharp") is rules.traits.KEEN
    assert caught[0].filename == __file__


def test_an_unknown_name_is_a_key_error_with_a_hint(rules):
    with pytest.raises(KeyError, match="did you mean `Stick`"):
        rules.blades.get("Stik")


def test_procedures_take_entries_names_and_nested_records(rules):
    foe = rules.procedures.StrikeFoe(guard=2)
    result = rules.procedures.strike(blade=rules.blades.SWORD, foe=foe).roll(dice={"d6": [3]})
    assert (result.hurt, result.foe.marks) == (3 + 1 + 2 - 2, ())
    hurt = rules.procedures.strike(blade="Stick", foe={"guard": 1}).odds().hurt
    assert (hurt[0], hurt[7], hurt.mean()) == (Fraction(1, 2), 0, 0)
    with pytest.raises(InputError, match="must be at least 0"):
        rules.procedures.strike(blade="Stick", foe={"guard": -1}).odds()


def test_a_replaced_entry_is_not_mistaken_for_the_original(rules):
    stick = rules.blades.STICK
    sharpened = dataclasses.replace(stick, traits=(rules.traits.KEEN(5),))
    means = [rules.procedures.strike(blade=each).odds().hurt.mean() for each in (stick, sharpened)]
    assert means == [1, 6]


def test_a_copied_or_pickled_entry_is_the_same_entry(rules):
    things = (rules.blades.SWORD, rules.traits.KEEN(2), rules.blades.SWORD.dice)
    assert copy.deepcopy(things) == pickle.loads(pickle.dumps(things)) == things


def test_an_entry_of_another_package_is_refused(rules):
    other = import_module(sound(compile_rules(AWKWARD, KINDS)).rulebook.package)
    with pytest.raises(InputError, match="comes from the package"):
        rules.procedures.strike(blade=other.blades.STICK).odds()


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(python_package, "_SHARD_SIZE", 3)


def test_a_sharded_kind_behaves_like_any_other(small_shards, rules):
    sharded = import_module(sound(compile_rules(AWKWARD, KINDS)).rulebook.package)
    assert sharded.traits.ZEAL.needs[0].name == "Keener"
    assert [each.id for each in sharded.traits.ALL] == [each.id for each in rules.traits.ALL]
    assert sharded.traits.get("gift") is sharded.traits.GIFT
    assert not hasattr(sharded.traits, "MISSING")


def test_it_passes_mypy_and_ruff_whole_or_sharded(project, tmp_path, request):
    write_files(
        tmp_path / "whole", {n: t.encode() for n, t in render_package(project.ruleset).items()}
    )
    request.getfixturevalue("small_shards")
    write_files(
        tmp_path / "sharded", {n: t.encode() for n, t in render_package(project.ruleset).items()}
    )
    engine = (REPOSITORY / "tests/duel_game/engine.py").read_bytes()
    write_files(tmp_path / "duel_game", {"__init__.py": "", "engine.py": engine})
    for tool in (
        ["mypy", "--strict", "--cache-dir", str(tmp_path / "cache")],
        ["ruff", "check", "--isolated", "--line-length", "100", "--select", "B,E,F,UP,W"],
    ):
        command = [sys.executable, "-m", *tool, "whole", "sharded"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stdout + run.stderr
