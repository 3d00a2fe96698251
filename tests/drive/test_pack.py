"""The pack's data, and what `check` makes of the book's tables as they are printed."""

import shutil

import pytest

from support import LOADER, REPOSITORY, bundled, codes, compile_pack, run


@pytest.fixture
def as_printed(tmp_path):
    """Compiles a copy of the pack with the book's own text put back."""
    folder = shutil.copytree(REPOSITORY / "rules" / "infinity-drive", tmp_path / "drive")

    def compile_with(file, ours, printed):
        text = (folder / file).read_text("utf-8")
        assert ours in text
        (folder / file).write_text(text.replace(ours, printed, 1), "utf-8")
        return LOADER.load(folder)

    return compile_with


def test_the_pack_is_clean_and_its_test_blocks_pass():
    result = run("test", "infinity-drive")
    assert (result.status, result.stderr) == (0, "")
    assert "ok   Treva's career" in result.stdout


def test_the_books_counts():
    rules = bundled("infinity-drive").rulebook
    counts = {"characteristic": 7, "skill": 35 + 2, "career": 12, "skill_table": 28, "grade": 6}
    assert {kind: len(rules.all(kind)) for kind in counts} == counts
    assert sum(skill.free for skill in rules.all("skill")) == 10


def test_every_skill_can_be_rolled_in_some_career():
    rules = bundled("infinity-drive").rulebook
    tables = {
        table
        for path in rules.all("career_path")
        for career in path.careers.values()
        for table in (*career.tables, *path.later_tables)
    }
    assert tables == set(rules.all("skill_table"))
    assert set(rules.all("skill")) <= {each for table in tables for each in table.results.values()}


@pytest.mark.parametrize(
    ("id", "name", "uses"),
    [("unarmed_combat", "Unarmed Combat", 5), ("engineering", "Engineering", 2)],
)
def test_skills_that_the_book_rolls_but_never_lists(as_printed, id, name, uses):
    project = as_printed("skills.rules", f"skill {id} {{", "skill unlisted {")
    assert [d.severity for d in project.diagnostics if name in d.message] == ["error"] * uses


@pytest.mark.parametrize(
    ("row", "meant", "printed"),
    [
        ("6: First Aid\n    7", "Medical", "Medicine"),
        ("8: Local\n    9", "Electronics", "Electrical"),
        ("3: Bribery\n    4", "Communications", "Communication"),
    ],
)
def test_skills_that_the_book_misnames(as_printed, row, meant, printed):
    project = as_printed("citizen_tables.rules", f"{row}: {meant}", f"{row}: {printed}")
    [found] = project.diagnostics
    assert found.severity == "error"
    assert printed in found.message


def test_the_books_overlapping_grades(as_printed):
    [found] = as_printed("numbers.rules", "0..2: Success", "0..3: Success").diagnostics
    assert "overlap" in found.code
    assert "3" in found.message


@pytest.mark.parametrize(
    ("adjustments", "broken"),
    [
        ("Muscle: 4; Grace: -4", "at most 3"),
        ("Muscle: 3; Grace: 3; Sanity: 1; Chutzpah: -7", "at most 6"),
        ("Muscle: 2; Grace: -1", "add up to 0"),
    ],
)
def test_the_limits_on_a_humanoid_species(adjustments, broken):
    species = f"species odd {{ adjustments: {{ {adjustments} }} }}"
    [found] = compile_pack(species, requires="infinity-drive").diagnostics
    assert broken in found.message
    stranger = species + "\npatch species odd { humanoid: false }"
    assert codes(compile_pack(stranger, requires="infinity-drive")) == []
