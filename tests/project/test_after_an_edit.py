"""What a command reuses after an edit, what it leaves unimported, and that it stays right."""

import ast
import pydoc
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from rulewright import plugin
from rulewright.code.check.context import Vocabulary
from rulewright.passes.merge.formulas import Evaluator
from rulewright.project.cache.store import Cache
from rulewright.project.loading import Loader, Project
from rulewright.project.packs.versions import is_in_range
from rulewright.syntax import tree
from support import REPOSITORY, manifest, run, write_files

SALVAGE = REPOSITORY / "plugins" / "derelict-salvage"
NEVER_NEEDED = {
    "babel", "jsonschema", "lark", "packaging", "rich", "ruamel.yaml", "rulewright.model.layout",
    "rulewright.model.targets", "rulewright_2d20.encounter", "rulewright_2d20.scene",
}  # fmt: skip
GADGET = """\
type: object
properties:
  cost: {type: integer, default: 1}
  label: {type: string}
  parts: {type: object, additionalProperties: {type: integer}}
  names: {type: array, items: {type: string}}
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def salvage(tmp_path: Path) -> Path:
    return shutil.copytree(SALVAGE, tmp_path / "pack")


@pytest.fixture
def pack(tmp_path: Path) -> Path:
    """It requires `base`, which declares the kind `gadget` and has a test."""
    base = {
        "pack.yaml": manifest("base", requires=""),
        "schemas/gadget.schema.yaml": GADGET,
        "main.rules": """
            define procedure flip { output n: int; play { report n = 1 } }
            test "It gives one" { run: flip; expect: { n: 1 } }
            """,
    }
    write_files(tmp_path / "base", base)
    return write_files(tmp_path / "pack", {"pack.yaml": manifest(requires="../base")})


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def load(pack: Path, *, again: bool = False) -> Project:
    """As a new process would."""
    return Loader(cache=Cache()).load(pack, again=again)


def imported_by(*words: str) -> set[str]:
    script = """if True:
        import sys
        from rulewright.cli.group import rulewright
        assert not rulewright(sys.argv[1:], standalone_mode=False)
        print(*sys.modules)
        """
    output = subprocess.check_output([sys.executable, "-c", script, *words], text=True)
    return set(output.splitlines()[-1].split())


def test_an_edit_imports_only_what_it_needs(salvage: Path) -> None:
    check = ("check", str(salvage))
    assert {"babel", "jsonschema", "packaging"} <= imported_by(*check)
    not_for_check = {*NEVER_NEEDED, "jinja2", "rulewright_2d20.engine.procedures"}
    edit(salvage / "weapons.rules", "damage: 1+3CD", "damage: 2+3CD")
    assert not imported_by(*check) & {*not_for_check, "rulewright.syntax.scanner"}
    edit(salvage / "weapons.rules", "attack.harms += 1", "attack.harms += 2")
    assert not imported_by(*check) & not_for_check
    odds = ("odds", str(salvage), "attack", "weapon=Bone Saw", "tn=12")
    assert imported_by(*odds) & NEVER_NEEDED == set()


def test_an_edited_test_block_is_checked_against_the_saved_procedure(salvage: Path) -> None:
    assert load(salvage).ok
    rules = 'test "New" { run: skill_test; given: { tm: 9; d20s: Rifle }; expect: { success: 1 } }'
    with mock.patch.object(Vocabulary, "procedures", {}):
        found = load(write_files(salvage, {"new.rules": rules})).diagnostics
    assert [each.code for each in found] == ["unknown-field", "wrong-type", "wrong-type"]
    assert found[0].message == "`skill_test` has no input called `tm`"


def test_the_plugin_api_lists_the_names_that_it_imports_late() -> None:
    assert set(plugin.__all__) <= set(dir(plugin))
    assert "class Target(" in pydoc.plain(pydoc.render_doc(plugin))


def test_a_cached_catalogue_follows_its_text_its_source_and_the_working_folder(
    salvage: Path,
) -> None:
    def checked(cwd: Path = salvage) -> str:
        result = run("check", str(salvage), cwd=cwd, fresh=True)
        assert result == run("check", str(salvage), "--no-cache", cwd=cwd, fresh=True)
        return result.stderr

    assert "no problems" in checked()
    edit(salvage / "house_rules.rules", "Salvage crews", "Crews")
    assert "stale-translation" in checked()
    assert "--> pack/translations/es.po" in checked(salvage.parent)
    edit(salvage / "translations" / "es.po", "msgid", "msgix")
    assert "invalid-catalogue" in checked()


def test_a_range_s_answer_is_kept_for_that_version_and_range_alone() -> None:
    asked = [("1.0", ">=1"), ("1.0", ">=2"), ("2.0", ">=2"), ("2.0a1", "")]
    for _ in range(2):
        assert [is_in_range(*each, Cache()) for each in asked] == [True, False, True, True]


def test_only_a_loader_that_is_used_again_keeps_a_required_pack_s_tests(pack: Path) -> None:
    for again in (False, True, False, True):
        (document,) = load(pack, again=again).ruleset.packs[0].documents
        assert any(isinstance(node, tree.Test) for node in document.declarations) == again
    loader = Loader(cache=Cache())
    assert loader.load(pack, again=False).ok
    assert len(loader.load(pack.with_name("base"), again=False).ruleset.tests) == 1


def test_a_syntax_error_in_a_required_pack_s_test_is_still_reported(pack: Path) -> None:
    assert load(pack).ok
    edit(pack.with_name("base") / "main.rules", "run: flip", "run flip")
    assert [each.code for each in load(pack).diagnostics] == ["syntax"]


def test_a_schema_from_the_cache_still_knows_its_places(pack: Path) -> None:
    def place(project: Project) -> str:
        return str(project.ruleset.kinds["gadget"].file.place(("properties", "label"), key=True))

    assert place(load(pack)) == place(load(pack)) == place(Loader().load(pack))
    assert place(load(pack)).endswith(":4:3")


@pytest.mark.parametrize(
    ("old", "new", "is_run_again"),
    [
        ("# A note.", "# Another note.", False),
        ("cost: 2", "cost: 3", True),
        ('"Rope"', '"Cord"', True),
        ("a: 1; b: 2", "b: 2; a: 1", True),
    ],
)
def test_formulas_run_again_only_if_what_they_read_has_changed(
    pack: Path, old: str, new: str, is_run_again: bool
) -> None:
    files = {
        "rope.rules": '# A note.\ngadget rope "Rope" { cost: 2; parts: { a: 1; b: 2 } }',
        "net.rules": "gadget net { cost: = rope.cost; label: = rope.name\n"
        "names: = rope.parts.keys }",
    }
    assert load(write_files(pack, files)).ok
    edit(pack / "rope.rules", old, new)
    with mock.patch.object(Evaluator, "_run", autospec=True, side_effect=Evaluator._run) as ran:
        cached = load(pack).ruleset.of_kind("gadget")
    assert ran.called == is_run_again
    clean = Loader().load(pack).ruleset.of_kind("gadget")
    assert [each.fields for each in cached] == [each.fields for each in clean]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("hook.rules", "gadget hook { cost: = 1 + 2 }"),
        ("more.rules", "gadget line { }"),
        ("more.rules", "patch gadget rope { cost: 4 }"),
        ("more.rules", 'patch gadget rope { cost: "dear" }'),
        ("rope.rules", "gadget rope { abstract: true }"),
        ("rope.rules", "gadget cord { cost: 5; formerly: rope }"),
        ("rope.rules", "gadget cord { }"),
    ],
)
def test_a_formula_follows_an_edit_to_a_required_pack(pack: Path, file: str, text: str) -> None:
    def outcome(project: Project) -> object:
        entries = project.ruleset.of_kind("gadget")
        return [each.code for each in project.diagnostics], [each.fields for each in entries]

    base = pack.with_name("base")
    # Each has a file of its own, since a formula in an edited file always runs again.
    files = {"rope.rules": "gadget rope { }", "hook.rules": "gadget hook { cost: = 1 + 1 }"}
    write_files(base, files)
    formulas = "cost: = rope.cost + hook.cost; names: = [each.name for each in entries(gadget)]"
    before = load(write_files(pack, {"net.rules": f"gadget net {{ {formulas} }}"}))
    assert before.ok
    write_files(base, {file: text})
    assert outcome(load(pack)) == outcome(Loader().load(pack)) != outcome(before)


@pytest.mark.parametrize("system", ["2d20", "n2", "drive"])
def test_a_bundled_plugin_imports_nothing_that_the_cache_does_not_watch(system: str) -> None:
    """Unlike other plugins, it is not searched for imports."""
    imported = set()
    for path in (REPOSITORY / "plugins" / system / f"rulewright_{system}").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert packages - sys.stdlib_module_names <= {"click", "rulewright", f"rulewright_{system}"}
