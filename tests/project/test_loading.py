import os
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import pytest

from rulewright.project.loading import Loader, Project
from rulewright.project.packs.manifest import name_problem
from support import codes, installed_plugins, manifest, write_files
from support.toy import TOY_SYSTEM, toy_pack


@pytest.fixture
def loader(tmp_path: Path) -> Iterator[Loader]:
    with installed_plugins(tmp_path / "site", {"toy": TOY_SYSTEM}):
        yield Loader()


def ids(project: Project) -> list[str]:
    return [entry.id for entry in project.ruleset.entries.values()]


def test_which_files_belong_to_a_pack(loader: Loader, tmp_path: Path) -> None:
    files = {
        "a.rules": "gadget top {}",
        "deep/er/b.rules": "gadget deep {}",
        ".hidden/c.rules": "gadget hidden {}",
        "._a.rules": b"\0\5\26\7",
        "inner/pack.yaml": manifest("inner"),
        "inner/d.rules": "gadget inner {}",
    }
    pack = write_files(tmp_path / "pack", toy_pack() | files)
    (pack / "again.rules").symlink_to("a.rules")
    (pack / "deep" / "loop").symlink_to("..")
    project = loader.load(pack)
    assert (codes(project), ids(project)) == ([], ["deep", "top"])


@pytest.mark.parametrize("link", ["a.rules", "more", "schemas/ship.schema.yaml", "pack.yaml"])
def test_a_link_out_of_the_pack_is_refused_unread(
    loader: Loader, tmp_path: Path, link: str
) -> None:
    outside = write_files(tmp_path / "outside", {"private.rules": "SECRET {{"})
    pack = write_files(tmp_path / "pack", toy_pack())
    (pack / link).unlink(missing_ok=True)
    (pack / link).symlink_to(outside if link == "more" else outside / "private.rules")
    assert codes(loader.load(pack)) == ["link-leaves-pack"]


def test_a_pipe_is_not_waited_for(loader: Loader, tmp_path: Path) -> None:
    pack = write_files(tmp_path / "pack", toy_pack())
    os.mkfifo(pack / "a.rules")
    assert codes(loader.load(pack)) == ["unreadable-file"]


def test_a_huge_file_is_refused_without_being_read(loader: Loader, tmp_path: Path) -> None:
    pack = write_files(tmp_path / "pack", toy_pack() | {"a.rules": ""})
    os.truncate(pack / "a.rules", 100 * 2**30)
    assert codes(loader.load(pack)) == ["past-limit"]


def test_overlays_stand_in_for_files_and_the_rest_is_reused(loader: Loader, tmp_path: Path) -> None:
    files = {"a.rules": "gadget a {}", "b.rules": "gadget b {}"}
    pack = write_files(tmp_path / "pack", toy_pack() | files)
    saved = loader.load(pack)
    overlays = {pack / "b.rules": "gadget c {}", pack / "new.rules": "gadget d {}"}
    edited = loader.load(pack, overlays | {tmp_path / "elsewhere.rules": "gadget e {}"})
    assert ids(edited) == ["a", "c", "d"]
    assert edited.ruleset.pack.documents[0] is saved.ruleset.pack.documents[0]
    assert ids(loader.load(pack)) == ["a", "b"]


def test_syntax_errors_are_reported_beside_a_missing_pack(loader: Loader, tmp_path: Path) -> None:
    files = {"pack.yaml": manifest(requires="nowhere"), "a.rules": "gadget {"}
    assert codes(loader.load(write_files(tmp_path / "p", files))) == ["syntax", "missing-pack"]


def test_the_order_of_requires_never_matters(loader: Loader, tmp_path: Path) -> None:
    """`arms` names `base` without a path, and finds the one that `ships` brings."""
    write_files(tmp_path / "base", toy_pack("base"))
    write_files(tmp_path / "arms", {"pack.yaml": manifest("arms", "base")})
    write_files(tmp_path / "ships", {"pack.yaml": manifest("ships", "../base")})
    for order in permutations(["../arms", "../ships", "base"]):
        root = write_files(tmp_path / "root", {"pack.yaml": manifest("root", " ".join(order))})
        project = loader.load(root)
        assert codes(project) == []
        assert [pack.name for pack in project.ruleset.packs] == ["base", "arms", "ships", "root"]


@pytest.mark.parametrize(
    ("version", "wanted", "fits"),
    [
        ("1.10", ">=1.9", True),
        ("1.9.0", ">=1.10", False),
        ("2.0.0-beta.1", ">=1", True),
        ("3", "*", True),
    ],
)
def test_version_ranges(
    loader: Loader, tmp_path: Path, version: str, wanted: str, fits: bool
) -> None:
    base = f"format: 1\nname: base\nversion: {version}\nsystem: toy"
    root = (
        f'format: 1\nname: top\nversion: 1\nrequires: {{base: {{path: base, version: "{wanted}"}}}}'
    )
    write_files(tmp_path / "p", {"pack.yaml": root, "base/pack.yaml": base})
    assert codes(loader.load(tmp_path / "p")) == ([] if fits else ["version-clash"])


@pytest.mark.parametrize(
    "line",
    [
        "requires: [infinity-beta]",
        "requires: {a: {path: 3}}",
        "requires: {a: {version: [1]}}",
        'requires: {a: {path: "\\0"}}',
        'requires: {"": ""}',
        "requires: {homebrew: }",
        "plugins: cards",
        "plugins: ['']",
        "title: [a]",
        "library: maybe",
    ],
)
def test_a_bad_manifest_gets_a_located_error(loader: Loader, tmp_path: Path, line: str) -> None:
    project = loader.load(write_files(tmp_path / "p", toy_pack(more=line)))
    assert not project.ok
    assert [str(each.place).split(":")[-2] for each in project.diagnostics] == ["5"]


@pytest.mark.parametrize(
    "name", ["class", "con", "random", "lark", "rulewright-x", "../up", "a_b", "9a"]
)
def test_names_that_would_break_a_package_or_a_folder_are_refused(name: str) -> None:
    assert name_problem(name) is not None
    assert name_problem("house-rules-2") is None
