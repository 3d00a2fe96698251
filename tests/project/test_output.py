import errno
import os
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path

import pytest

from rulewright.plugin import Target
from rulewright.project.output import writing
from rulewright.project.output.building import RenderedTarget
from rulewright.project.output.file_list import FILE_LIST, checksum
from rulewright.project.output.publishing import Published, compare, publish
from rulewright.project.plugins.contributions import PluginItem
from support import write_files

PAGES = PluginItem(
    "test", Target("pages", "", lambda build: [], shared=lambda packs: [("index", " ".join(packs))])
)
OLD = {"same": "same", "a": "old", "deep/b": "old", "stale/c": "old"}
NEW = {"same": "same", "a": "new", "deep/b": "new", "fresh/d": "new"}
MINE = {"notes": "mine", "deep/sketch": "mine", ".git/HEAD": "mine"}


def rendered(files: dict[str, str], pack: str = "pack") -> list[RenderedTarget]:
    return [RenderedTarget(PAGES, pack, {name: text.encode() for name, text in files.items()})]


def held(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != FILE_LIST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def codes(published: Published) -> list[str]:
    return [each.code for each in published.diagnostics]


def built(root: Path) -> Path:
    assert codes(publish(root, rendered(OLD))) == []
    return write_files(root / "pages" / "pack", MINE)


def in_child(action: Callable[[], object]) -> int:
    if child := os.fork():
        return child
    try:
        action()
        os._exit(0)
    finally:
        os._exit(1)


def test_stale_files_go_and_the_users_stay(tmp_path: Path) -> None:
    folder = built(tmp_path)
    (folder / "empty").mkdir()
    (folder / "link").symlink_to("nowhere")
    before = (folder / "same").stat()
    assert codes(publish(tmp_path, rendered(NEW))) == []
    assert held(folder) == NEW | MINE
    assert (folder / "empty").is_dir() and (folder / "link").is_symlink()
    assert not (folder / "stale").exists()
    assert (folder / "same").stat().st_mtime_ns == before.st_mtime_ns
    assert [path.name for path in tmp_path.iterdir()] == ["pages"]


def test_bytecode_goes_with_the_module_that_it_was_compiled_from(tmp_path: Path) -> None:
    publish(tmp_path, rendered({"same.py": "same", "a.py": "secret", "deep/b.py": "secret"}))
    kept = {f"__pycache__/{name}.cpython-311.pyc": name for name in ("same", "mine")}
    stale = {"__pycache__/a.cpython-311.pyc": "", "deep/__pycache__/b.cpython-312.opt-1.pyc": ""}
    folder = write_files(tmp_path / "pages" / "pack", kept | stale)
    new = {"same.py": "same", "a.py": "new"}
    publish(tmp_path, rendered(new))
    assert held(folder) == new | kept


@pytest.mark.parametrize("name", ["fresh/d", "fresh", "fresh/d/inside"])
def test_a_users_file_in_the_way_stops_everything(tmp_path: Path, name: str) -> None:
    write_files(built(tmp_path), {name: "mine"})
    before = held(tmp_path)
    both = rendered(NEW, "another") + rendered(NEW)
    assert codes(publish(tmp_path, both)) == ["output-in-the-way"]
    assert held(tmp_path) == before


@pytest.mark.parametrize("link", ["pages", "pages/pack", "pages/pack/deep", "pages/pack/a"])
def test_nothing_is_written_through_a_link(tmp_path: Path, link: str) -> None:
    outside = write_files(tmp_path / "outside", {"b": "mine"})
    (tmp_path / "out" / link).parent.mkdir(parents=True)
    (tmp_path / "out" / link).symlink_to(outside / "b" if link.endswith("/a") else outside)
    assert set(codes(publish(tmp_path / "out", rendered(NEW)))) == {"output-in-the-way"}
    assert held(outside) == {"b": "mine"}


def test_a_file_list_cannot_reach_outside_its_folder(tmp_path: Path) -> None:
    outside = write_files(tmp_path / "outside", {"b": "mine"})
    names = ["../../outside/b", str(outside / "b"), "link/b"]
    file_list = "".join(f"{checksum(b'mine')} {name}\n" for name in names)
    write_files(tmp_path / "out" / "pages", {FILE_LIST: file_list})
    (tmp_path / "out" / "pages" / "link").symlink_to(outside)
    assert codes(publish(tmp_path / "out", rendered(NEW))) == []
    assert held(outside) == {"b": "mine"}


def test_an_edited_file_is_restored_but_never_deleted(tmp_path: Path) -> None:
    folder = write_files(built(tmp_path), {"a": "edited", "stale/c": "edited"})
    assert codes(publish(tmp_path, rendered(NEW))) == ["output-edited"] * 2
    assert held(folder) == NEW | MINE | {"stale/c": "edited"}


def test_a_file_and_a_folder_can_change_places(tmp_path: Path) -> None:
    for files in ({"a": "1"}, {"a/b": "2"}, {"a": "3"}):
        assert codes(publish(tmp_path, rendered(files))) == []
        assert held(tmp_path / "pages" / "pack") == files


def test_shared_files_know_every_pack_in_the_folder(tmp_path: Path) -> None:
    publish(tmp_path, rendered(OLD, "one"))
    write_files(tmp_path / "pages", {"mine/notes": ""})
    publish(tmp_path, rendered(OLD, "two"))
    assert (tmp_path / "pages" / "index").read_text() == "one two"


def test_comparing_changes_nothing(tmp_path: Path) -> None:
    folder = built(tmp_path)
    assert codes(compare(tmp_path, rendered(OLD))) == []
    (problem,) = compare(tmp_path, rendered(NEW)).diagnostics
    assert problem.message.endswith("is out of date: a, deep/b, fresh/d, stale/c")
    assert held(folder) == OLD | MINE


def test_a_file_saved_during_the_build_is_kept(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    folder, exchange = built(tmp_path), writing.exchange
    monkeypatch.setattr(
        writing, "exchange", lambda *both: write_files(folder, {"late": "mine"}) and exchange(*both)
    )
    publish(tmp_path, rendered(NEW))
    assert held(folder) == NEW | MINE | {"late": "mine"}


@pytest.mark.parametrize("can_exchange", [True, False])
@pytest.mark.parametrize("fate", ["killed", "disk full"])
def test_a_build_cut_short_at_any_step_leaves_old_or_new(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, fate: str, can_exchange: bool
) -> None:
    if not can_exchange:
        monkeypatch.setattr(writing, "exchange", lambda *both: False)
    steps = ("open", "os.mkdir", "os.link", "os.rename", "os.remove", "os.rmdir", "os.chmod")

    def build_until(root: Path, last: int) -> None:
        taken = count(1)

        def interrupt(event: str, _: object) -> None:
            if event in steps and next(taken) == last:
                if fate == "killed":
                    os._exit(2)
                raise OSError(errno.ENOSPC, "No space left on device")

        sys.addaudithook(interrupt)
        publish(root, rendered(NEW))
        os._exit(2 if next(taken) > last else 0)

    seen = []
    for last in count(1):
        root = tmp_path / str(last)
        folder = built(root)
        _, status = os.waitpid(in_child(lambda: build_until(root, last)), 0)  # noqa: B023
        assert os.waitstatus_to_exitcode(status) in (0, 2)
        # Without an exchange there is one moment, between two renames, with no folder at all.
        if folder.exists() or can_exchange or fate != "killed":
            seen.append([OLD | MINE, NEW | MINE].index(held(folder)))
        assert codes(publish(root, rendered(NEW))) == []
        assert held(root) == {"pages/index": "pack"} | {
            f"pages/pack/{name}": text for name, text in (NEW | MINE).items()
        }
        if not status:
            break
    assert seen.count(0) > 10 and seen.count(1) > 2


def test_racing_builds_never_show_a_mixture(tmp_path: Path) -> None:
    folder = built(tmp_path)

    def build_often(files: dict[str, str]) -> None:
        for _ in range(20):
            assert codes(publish(tmp_path, rendered(files))) == []
            with writing.writing_to(tmp_path):
                assert held(folder) in (OLD | MINE, NEW | MINE)

    children = [in_child(lambda: build_often(OLD)), in_child(lambda: build_often(NEW))]
    assert [os.waitpid(child, 0)[1] for child in children] == [0, 0]


@pytest.fixture
def as_on_windows(monkeypatch: pytest.MonkeyPatch) -> None:
    """A read-only file cannot be deleted."""
    unlink = os.unlink

    def refusing(path: str, *, dir_fd: int | None = None) -> None:
        if not os.lstat(path, dir_fd=dir_fd).st_mode & 0o200:
            raise PermissionError(errno.EACCES, "Access is denied", path)
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", refusing)


@pytest.mark.usefixtures("as_on_windows")
def test_a_read_only_file_stops_no_build_and_stays_read_only(tmp_path: Path) -> None:
    folder = built(tmp_path)
    (folder / ".git" / "HEAD").chmod(0o444)
    for files in (NEW, OLD):
        assert codes(publish(tmp_path, rendered(files))) == []
    assert held(folder) == OLD | MINE
    assert not (folder / ".git" / "HEAD").stat().st_mode & 0o200
    assert not (tmp_path / writing.STAGING).exists()


@pytest.mark.usefixtures("as_on_windows")
def test_a_staging_folder_that_cannot_be_deleted_is_named(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (write_files(tmp_path / writing.STAGING, {"stuck": ""}) / "stuck").chmod(0o444)
    monkeypatch.setattr(Path, "chmod", lambda path, mode: None)
    (problem,) = publish(tmp_path, rendered(OLD)).diagnostics
    assert writing.STAGING in problem.message
