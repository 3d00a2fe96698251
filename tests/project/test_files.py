import os
from pathlib import Path

import pytest

from rulewright.project import parallel
from rulewright.project.files import write_atomically


def test_a_rewritten_file_keeps_its_link_and_permissions(tmp_path: Path) -> None:
    file, link = tmp_path / "a.rules", tmp_path / "link.rules"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    write_atomically(link, "né")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"n\xc3\xa9", 0o640)
    assert link.is_symlink()


def test_a_failed_write_leaves_no_trace(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def full(_: int) -> None:
        raise OSError(28, "No space left on device")

    file = tmp_path / "a.rules"
    file.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"a\.rules"):
        write_atomically(file, "new")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")


def test_a_failed_write_names_the_file_that_was_asked_for(tmp_path: Path) -> None:
    (tmp_path / "file").touch()
    with pytest.raises(NotADirectoryError, match=r"a\.rules"):
        write_atomically(tmp_path / "file" / "a.rules", "new")


def test_a_worker_that_fails_hands_back_what_it_finished(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(parallel, "_spare_cores", lambda: 1)
    with parallel.shared_work([3, 2, 0, 6], lambda n: 6 // n, worth_it=True) as work:
        assert list(work.results()) == [(3, 2), (2, 3)]
        assert list(work.untaken()) == [6]
