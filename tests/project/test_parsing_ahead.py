"""Workers parse the required packs at a first load, and change nothing but the time."""

import os
import signal
import time
from pathlib import Path

import pytest

from rulewright.project import parallel
from rulewright.project.cache import pickling
from rulewright.project.cache.store import Cache
from rulewright.project.loading import Loader, Project
from rulewright.project.packs import reading
from support import codes, manifest, write_files

FILES = 6
NOTES = "# Only a pack of some size is worth a worker.\n" * 300


@pytest.fixture
def pack(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """It requires `base`, in which file N holds a gadget that costs N."""
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    base = {f"{n}.rules": f"{NOTES}gadget g{n} {{ cost: {n} }}\n" for n in range(FILES)}
    base["pack.yaml"] = manifest("base", requires="")
    base["schemas/gadget.schema.yaml"] = "type: object\nproperties: {cost: {type: integer}}\n"
    write_files(tmp_path / "base", base)
    own = {"pack.yaml": manifest(requires="../base"), "a.rules": "gadget own extends g4 { }"}
    return write_files(tmp_path / "pack", own)


@pytest.fixture
def workers(monkeypatch: pytest.MonkeyPatch) -> list[int]:
    """The workers that start. Each runs to its end at once, so it takes every file that it can."""
    started, fork = [], os.fork

    def fork_and_wait() -> int:
        if worker := fork():
            started.append(worker)
            os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
        return worker

    monkeypatch.setattr(parallel, "_spare_cores", lambda: 1)
    monkeypatch.setattr(os, "fork", fork_and_wait)
    return started


@pytest.fixture
def parsed_here(monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """The names of the rules files that this process parses."""
    names, read = [], reading.read_document

    def read_and_note(name: str, *rest):
        names.append(Path(name).name)
        return read(name, *rest)

    monkeypatch.setattr(reading, "read_document", read_and_note)
    return names


def load(pack: Path, *, again: bool = False) -> Project:
    return Loader(cache=Cache()).load(pack, again=again)


def costs(project: Project) -> dict[str, object]:
    return {entry.id: entry.fields["cost"] for entry in project.ruleset.of_kind("gadget")}


COSTS = {"own": 4} | {f"g{n}": n for n in range(FILES)}


def test_a_worker_parses_the_required_pack_once(pack, workers, parsed_here):
    assert costs(load(pack)) == costs(load(pack)) == COSTS
    assert (parsed_here, len(workers)) == (["a.rules"], 1)


def test_a_worker_serves_a_load_without_a_cache_too(pack, workers, parsed_here):
    assert costs(Loader().load(pack, again=False)) == COSTS
    assert (parsed_here, len(workers)) == (["a.rules"], 1)


def test_an_error_that_a_worker_finds_keeps_its_place(pack, workers):
    write_files(pack.with_name("base"), {"2.rules": f"{NOTES}gadget g2 {{ cost 2 }}"})
    project = load(pack)
    assert workers
    assert codes(project) == ["syntax"]
    assert "base/2.rules:301:" in str(project.diagnostics[0].place)


def test_the_files_of_a_worker_that_fails_are_parsed_all_the_same(pack, workers, monkeypatch):
    this_process, dumps = os.getpid(), pickling.dumps
    monkeypatch.setattr(
        pickling, "dumps", lambda *args: dumps(*args) if os.getpid() == this_process else 1 / 0
    )
    assert costs(load(pack)) == COSTS
    assert workers


def test_one_core_is_enough(pack, monkeypatch):
    monkeypatch.setattr(parallel, "_spare_cores", lambda: 0)
    assert costs(load(pack)) == COSTS


def test_an_edit_to_a_file_that_a_worker_parsed_is_seen(pack, workers):
    assert costs(load(pack)) == COSTS
    write_files(pack.with_name("base"), {"4.rules": "gadget g4 { cost: 9 }"})
    assert costs(load(pack)) == COSTS | {"own": 9, "g4": 9}


def test_a_loader_that_is_used_again_never_forks(pack, workers):
    assert costs(load(pack, again=True)) == COSTS
    assert not workers


def test_a_pack_that_was_checked_is_not_parsed_again_when_it_is_required(
    pack, workers, parsed_here
):
    assert load(pack.with_name("base")).ok
    parsed_here.clear()
    assert costs(load(pack)) == COSTS
    assert (parsed_here, workers) == (["a.rules"], [])


def test_the_cache_gets_the_tests_of_a_file_that_a_worker_parsed(pack, workers, parsed_here):
    rules = """define procedure flip { output n: int; play { report n = 1 } }
    test "It gives one" { run: flip; expect: { n: 1 } }
    """
    base = write_files(pack.with_name("base"), {"flip.rules": rules})
    assert load(pack).ok
    assert [test.name for test in load(base).ruleset.tests] == ["It gives one"]
    assert parsed_here == ["a.rules"]


def test_an_interrupted_load_stops_its_worker(pack, monkeypatch):
    def interrupt(*_: object) -> None:
        raise KeyboardInterrupt

    endings, wait = [], os.waitpid
    monkeypatch.setattr(parallel, "_spare_cores", lambda: 1)
    monkeypatch.setattr(reading, "without_tests", lambda _: time.sleep(5))  # Holds the worker.
    monkeypatch.setattr(os, "waitpid", lambda *args: endings.append(wait(*args)[1]))
    with pytest.raises(KeyboardInterrupt):
        Loader().load(pack, progress=interrupt, again=False)
    assert list(map(os.waitstatus_to_exitcode, endings)) == [-signal.SIGKILL]
