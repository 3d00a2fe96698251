"""The play target, `serve --play`, and where Pyodide comes from."""

import io
import json
import subprocess
import sys
import tarfile
from hashlib import sha256
from threading import Thread
from urllib.request import urlopen

import pytest

from play.apps import app_of, hosting
from reference.sites import broken_links
from rulewright.model.play_layout import PlayLayout
from rulewright.model.targets import TargetError
from rulewright.project.cache.store import Cache
from rulewright.project.output.building import Options, prepare
from rulewright.project.pyodide import Pyodide, Release
from rulewright.targets.play.reference import LinkedReference
from rulewright.tools.serve.live_site import LiveSite
from rulewright.tools.serve.server import Server
from support import (
    LOADER,
    bundled,
    compile_ok,
    installed_plugins,
    manifest,
    run,
    write_files,
    write_pack,
)

FILES = {"pyodide.mjs": b"a script", "pyodide.asm.wasm": b"a program"}
HASHES = {name: sha256(content).hexdigest() for name, content in FILES.items()}
FOUND = {f"pyodide-1.0/{name}": content for name, content in FILES.items()}
DICE = "define procedure flip {{ output won: bool\nplay {{ report won = roll(1d6).total > {} }} }}"


def stand_in():
    return FOUND


def data_of(files, name):
    (content,) = (content for path, content in files.items() if path.endswith(f"/{name}"))
    return json.loads(content)


def archive_of(files, compression="bz2"):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"pyodide/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A release on a local host, on a computer without npm."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    with hosting() as host:
        host.files["/core.tar.bz2"] = archive_of(FILES | {"console.html": b"not needed"})
        yield host, Release("1.0", f"{host.url}/core.tar.bz2", HASHES)


def failure_of(pyodide):
    with pytest.raises(TargetError) as failure:
        pyodide()
    (problem,) = failure.value.diagnostics
    assert "--pyodide" in problem.hint
    return problem.message


def test_the_release_is_fetched_once_and_again_if_the_cache_is_damaged(release, tmp_path):
    host, pinned = release
    for _ in range(2):
        assert Pyodide(release=pinned)().items() >= FOUND.items()
    assert len(host.asked) == 1
    (tmp_path / "cache" / "pyodide-1.0" / "pyodide.mjs").write_text("changed")
    assert Pyodide(release=pinned)().items() >= FOUND.items()
    assert len(host.asked) == 2


@pytest.mark.parametrize(
    ("served", "words"),
    [
        (None, "Not Found"),
        (b"<html>Please sign in</html>", "the archive is damaged"),
        (archive_of(FILES)[:60], "the archive is damaged"),
        (archive_of(FILES | {"pyodide.mjs": b"another"}), "`pyodide.mjs` is damaged or from"),
        (archive_of({"pyodide.mjs": FILES["pyodide.mjs"]}), "`pyodide.asm.wasm` is missing"),
    ],
    ids=["absent", "a page", "cut short", "changed", "incomplete"],
)
def test_a_bad_download_is_refused_and_not_kept(release, tmp_path, served, words):
    host, pinned = release
    host.files["/core.tar.bz2"] = served
    message = failure_of(Pyodide(release=pinned))
    assert "from npm (it is not installed)" in message and words in message
    assert not (tmp_path / "cache").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(("packed", "downloads"), [(FILES, 0), ({"pyodide.mjs": b"another"}, 1)])
def test_npm_is_asked_first_and_is_not_trusted(release, tmp_path, packed, downloads):
    host, pinned = release
    npm = '#!/bin/sh\n[ "$1 $2" = "pack pyodide@1.0" ] && /bin/cp "$0.tgz" pyodide-1.0.tgz\n'
    write_files(tmp_path, {"npm": npm, "npm.tgz": archive_of(packed, "gz")})
    (tmp_path / "npm").chmod(0o755)
    assert Pyodide(release=pinned)().items() >= FOUND.items()
    assert len(host.asked) == downloads


def test_a_named_folder_is_checked_and_nothing_is_fetched(release, tmp_path):
    host, pinned = release
    folder = write_files(tmp_path / "download" / "pyodide", FILES)
    for named in (folder, folder.parent):
        assert Pyodide(named, release=pinned)().items() >= FOUND.items()
    (folder / "pyodide.mjs").write_text("another")
    assert "another version" in failure_of(Pyodide(folder, release=pinned))
    assert host.asked == []


def test_the_app_is_built_only_on_request(tmp_path):
    pack = write_pack(tmp_path / "pack", DICE.format(3), requires="")
    assert run("build", pack, "-o", tmp_path / "out").status == 0
    assert not (tmp_path / "out" / "play").exists()
    pages = (tmp_path / "out" / "html").rglob("*.html")
    assert not any("../index.html" in page.read_text() for page in pages)
    assert run("build", pack, "--pyodide", pack).status == 2


@pytest.mark.parametrize("pack", ["infinity-2018", "infinity-n2", "infinity-drive"])
def test_every_input_is_on_its_form_once_and_every_link_leads_somewhere(pack):
    files = app_of(bundled(pack), pyodide=stand_in)
    game = data_of(files, "game.json")
    for procedure in game["procedures"]:
        placed = [name for part in procedure["parts"] for name in part["usual"] + part["more"]]
        assert sorted(placed) == sorted(each["name"] for each in procedure["inputs"])
    pages = {
        n.removeprefix("reference/"): f.decode() for n, f in files.items() if "reference/" in n
    }
    entries = (entry for kind in game["kinds"].values() for entry in kind["entries"])
    pages["entries.html"] = "".join(f'<a href="{entry["href"]}">' for entry in entries)
    assert [each for each in broken_links(pages) if "../index.html" not in each] == []


def test_the_layouts_name_only_inputs_and_outputs_that_exist():
    for pack in ("infinity-beta", "infinity-n2", "infinity-drive"):
        procedures = bundled(pack).ruleset.system.procedures
        for layout in bundled(pack).contributions("layouts"):
            for name, form in layout.play.forms.items():
                named = {n for names in (*form.usual.values(), *form.more.values()) for n in names}
                assert named <= {each.name for each in procedures[name].inputs}, name
                assert {*form.outputs} <= {each.name for each in procedures[name].outputs}, name


def test_a_declared_procedures_inputs_keep_their_whole_names():
    rules = """define procedure strike {
      input damage: int; input damage_bonus: int; input bonus: int; output dealt: int
      play { report dealt = damage + damage_bonus + bonus }
    }"""
    game = data_of(app_of(compile_ok(rules, requires=""), pyodide=stand_in), "game.json")
    labels = [each["label"] for each in game["procedures"][0]["inputs"]]
    assert labels == ["Damage", "Damage bonus", "Bonus"]


@pytest.mark.parametrize("module", ["afar", "pluggy"])
def test_a_title_is_not_taken_for_an_import(module):
    title = f'title: "Tales\\nfrom {module} import duty"'
    project = compile_ok({"pack.yaml": manifest("tales", "", more=title)})
    files = data_of(app_of(project, pyodide=stand_in), "python.json")["files"]
    assert {name.partition("/")[0] for name in files} == {"rulewright", "tales"}


def test_the_bundle_holds_a_plugins_function_and_needs_nothing_else(tmp_path):
    plugin = (
        "from rulewright.plugin import Function, hook\nfrom rulewright.runtime.types import INT\n"
        "from plugin_sums import double\nRULEWRIGHT_API = 1\n@hook\ndef rulewright_functions():\n"
        "    return [Function('double', 'Twice.', (INT,), INT, double)]"
    )
    sources = {"twice": plugin, "sums": "def double(n):\n    return 2 * n"}
    rules = {
        "pack.yaml": 'format: 1\nname: game\nversion: "1.0.0"\nplugins: [twice]',
        "main.rules": DICE.format("double(2)"),
    }
    with installed_plugins(tmp_path / "plugins", sources):
        project = type(LOADER)().load(write_files(tmp_path / "pack", rules))
        bundle = data_of(app_of(project, pyodide=stand_in), "python.json")
    script = (
        "from rulewright.runtime.interface import Interface\n"
        "print(Interface('game').answer({'do': 'odds', 'procedure': 'flip'})['outputs'])"
    )
    folder = write_files(tmp_path / "bundle", bundle["files"])
    printed = subprocess.check_output([sys.executable, "-S", "-E", "-c", script], cwd=folder)
    assert b"'value': True, 'text': 'true', 'chance': '1/3'" in printed


def test_a_build_is_the_same_each_time_and_changes_its_folder_with_the_rules():
    first, again, other = (
        app_of(compile_ok(DICE.format(n), requires=""), pyodide=stand_in) for n in (3, 3, 4)
    )
    assert first == again
    assert not {name for name in first if name.startswith("app-")} & other.keys()
    assert first["service-worker.js"] != other["service-worker.js"]


def test_serve_follows_an_edit(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    pack = write_pack(tmp_path, DICE.format(3), requires="")
    site = LiveSite(str(pack), LOADER, Options(pyodide=stand_in), Cache(enabled=False), "play")
    site.rebuild()
    before = site.snapshot.version
    (pack / "main.rules").write_text(DICE.format(3).replace("flip", "toss"))
    site.rebuild()
    assert site.snapshot.version != before
    assert data_of(site.snapshot.files, "game.json")["procedures"][0]["name"] == "toss"
    with Server("127.0.0.1", 0, lambda: site.snapshot) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        with urlopen(f"{server.url}pyodide-1.0/pyodide.mjs") as response:
            kind = response.headers.get_content_type()
        server.shutdown()
    assert kind == "text/javascript"
    result = run("serve", pack, "--play", "--pyodide", pack, "--port", "0")
    assert result.status == 1 and "missing-pyodide" in result.stderr


def test_a_picker_shows_a_figure_of_0_but_not_one_that_is_false():
    schema = "properties: {girth: {type: integer}, shiny: {type: boolean}}"
    rules = "charm coin { girth: 0; shiny: false }\ncharm ring { girth: 1; shiny: true }"
    project = compile_ok({"schemas/charm.schema.yaml": schema, "main.rules": rules})
    reference = LinkedReference(prepare(project, Options(charts=False)), PlayLayout())
    figures = [each.get("figures") for each in reference.kinds()["charm"]["entries"]]
    assert figures == ["Girth 0", "Girth 1 · Shiny Yes"]
