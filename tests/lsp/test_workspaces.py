"""Unusual workspaces and editors: a pack alone, a faulty manifest, no `shutdown`."""

import json
import os
import subprocess
import sys

import pytest
import pytest_asyncio
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from rulewright.project.packs import discovery
from support import write_pack
from support.editor import Editor

pytestmark = pytest.mark.asyncio(loop_scope="session")


def write_packs(folder):
    write_pack(folder / "base", "trait keen {}", requires="infinity-drive", name="base")
    write_pack(folder / "house", 'trait a { text: "[[Keen]]" }', requires="../base", name="house")
    return folder


async def renamed_files(editor, name):
    position = editor.type(name, "trait ke‸en {}")
    params = lsp.RenameParams(editor.document(name), position, "sharp")
    edit = await editor.client.text_document_rename_async(params)
    return sorted(uri.split("/")[-2] for uri in edit.changes)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def alone(tmp_path_factory):
    """As Neovim outside git: the workspace is the pack, and no files are watched."""
    folder = write_packs(tmp_path_factory.mktemp("packs").resolve())
    editor = await Editor.start(folder / "base", watches=False)
    yield editor
    await editor.stop()


async def test_a_rename_reaches_the_packs_beside_the_workspace(alone):
    assert await renamed_files(alone, "main.rules") == ["base", "house"]


async def test_a_manifest_that_is_mended_on_disk_loses_its_error(alone):
    await alone.check("main.rules", "trait keen {}")
    manifest, uri = alone.folder / "pack.yaml", alone.uri("pack.yaml")
    sound = manifest.read_text("utf-8")
    manifest.write_text(sound + "titel: Base\n", "utf-8")
    await alone.published(lambda params: params.uri == uri and params.diagnostics)
    manifest.write_text(sound, "utf-8")
    await alone.published(lambda params: params.uri == uri)
    assert alone.problems("pack.yaml") == []


@pytest.mark.parametrize(("only", "count"), [(None, 1), (["quickfix"], 1), (["source.fixAll"], 0)])
async def test_code_actions_are_only_of_the_kinds_asked_for(alone, only, count):
    (problem,) = await alone.check("main.rules", 'trait keen { txet: "Sharp." }')
    context = lsp.CodeActionContext([problem], only)
    params = lsp.CodeActionParams(alone.document("main.rules"), problem.range, context)
    assert len(await alone.client.text_document_code_action_async(params)) == count


async def test_a_workspace_whose_path_holds_a_number_sign(tmp_path):
    folder = tmp_path.resolve() / "game #2"
    write_pack(folder / "a" / "base", "trait keen {}", requires="infinity-drive", name="base")
    write_pack(folder / "house", 'trait a { text: "[[Keen]]" }', requires="../a/base", name="house")
    editor = await Editor.start(folder)
    try:
        assert await renamed_files(editor, "a/base/main.rules") == ["base", "house"]
    finally:
        await editor.stop()


@pytest.mark.parametrize(
    ("base", "house", "started_in", "searched"),
    [
        ("base", "campaigns/house", "base", "."),
        ("libs/base", "house", ".", "."),
        ("house/vendor/base", "house", "house/vendor/base", "house"),
        ("libs/base", "house", "libs/base", "libs"),
    ],
)
@pytest.mark.parametrize("told_by", ["cwd", "PWD"])
async def test_a_rename_outside_git_says_how_far_it_reached(
    tmp_path, base, house, started_in, searched, told_by
):
    top = tmp_path.resolve()
    write_pack(top / base, "trait keen {}", requires="infinity-drive", name="base")
    path = "./" + os.path.relpath(top / base, top / house).replace(os.sep, "/")
    write_pack(top / house, 'trait a { text: "[[Keen]]" }', requires=path, name="house")
    places = {"cwd": top / base, "PWD": top / base, told_by: top / started_in}
    env = os.environ | {"PWD": str(places["PWD"])}
    editor = await Editor.start(top / base, cwd=places["cwd"], env=env)
    try:
        renamed = await renamed_files(editor, "main.rules")
    finally:
        await editor.stop()
    assert renamed == (["base"] if searched == "libs" else ["base", "house"])
    (said,) = editor.client.messages
    assert said.message == f"Renamed only in packs under {top / searched}"


async def test_a_home_folder_is_never_searched_whole(tmp_path, monkeypatch):
    home = write_packs(tmp_path.resolve())
    write_pack(home / "documents" / "far")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    found = discovery.search([home, home.parent])
    assert home / "documents" / "far" not in found.packs
    assert {home / "base", home / "house"} <= {*found.packs} & {*found.folders}


async def test_a_search_that_is_cut_short_has_the_nearest_packs_and_says_so(tmp_path, monkeypatch):
    top = write_packs(tmp_path.resolve())
    write_pack(top / "a" / "b" / "c" / "d" / "far")
    monkeypatch.setattr(discovery, "_MOST_FOLDERS", 4)
    assert discovery.search([top]) == ([top / "base", top / "house"], [top], [top])


async def test_an_installed_pack_inside_the_workspace_is_not_renamed(tmp_path):
    top = tmp_path.resolve()
    write_pack(top / "site-packages/base", "trait keen {}", requires="infinity-drive", name="base")
    write_pack(top / "house", requires="../site-packages/base", name="house")
    editor = await Editor.start(top)
    try:
        position = editor.type("house/main.rules", 'trait a { text: "[[Ke‸en]]" }')
        params = lsp.RenameParams(editor.document("house/main.rules"), position, "sharp")
        with pytest.raises(JsonRpcException, match="not in this workspace"):
            await editor.client.text_document_rename_async(params)
    finally:
        await editor.stop()


def served(*sent):
    """The process of a server that got these messages between `initialize` and `exit`."""
    first = {"id": 0, "method": "initialize", "params": {"capabilities": {}}}
    messages = [first, *sent, {"method": "exit"}]
    bodies = (json.dumps({"jsonrpc": "2.0", **message}) for message in messages)
    stream = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    command = [sys.executable, "-m", "rulewright", "lsp"]
    return subprocess.run(command, input=stream, capture_output=True, timeout=120, check=False)


@pytest.mark.parametrize(("requests", "status"), [(["shutdown"], 0), ([], 1)])
async def test_exit_without_shutdown_is_a_failure(requests, status):
    assert served(*({"id": 1, "method": method} for method in requests)).returncode == status


async def test_a_rename_is_refused_while_a_pack_that_may_need_it_has_a_faulty_manifest(tmp_path):
    manifest = write_packs(tmp_path.resolve()) / "house" / "pack.yaml"
    manifest.write_text(manifest.read_text("utf-8") + "titel: House\n", "utf-8")
    editor = await Editor.start(tmp_path.resolve())
    try:
        with pytest.raises(JsonRpcException, match=r"house/pack\.yaml.*`titel`"):
            await renamed_files(editor, "base/main.rules")
        (manifest.parent / "main.rules").write_text("trait a {}", "utf-8")
        assert await renamed_files(editor, "base/main.rules") == ["base"]
    finally:
        await editor.stop()


async def test_a_rename_reaches_a_pack_whose_unsaved_manifest_requires_it(tmp_path):
    manifest = write_packs(tmp_path.resolve()) / "house" / "pack.yaml"
    unsaved = manifest.read_text("utf-8")
    write_pack(manifest.parent, 'trait a { text: "[[Keen]]" }', requires="infinity-drive")
    editor = await Editor.start(tmp_path.resolve())
    try:
        editor.type("house/pack.yaml", unsaved)
        assert await renamed_files(editor, "base/main.rules") == ["base", "house"]
    finally:
        await editor.stop()


async def test_a_refused_rename_leaves_no_traceback_in_the_editors_log():
    document = {"uri": "untitled:a", "languageId": "rulewright", "version": 1, "text": "a b {}"}
    cursor = {"textDocument": {"uri": "untitled:a"}, "position": {"line": 0, "character": 2}}
    ended = served(
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 1, "method": "textDocument/prepareRename", "params": cursor},
        {"id": 2, "method": "textDocument/rename", "params": cursor | {"newName": "c"}},
    )
    assert ended.stdout.count(b"this file must be in a pack") == 2
    assert ended.stderr == b""
