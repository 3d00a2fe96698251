import os
import unicodedata

import pytest
from lsprotocol import types as lsp

from support import installed_plugins, manifest, write_files
from support.editor import Editor

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEW = "house/unsaved.rules"
TYPO = 'weapon a extends pike {\n  text: "🎲 é\u2028\x0c"; qualities: Vicous 1\n}\n'


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\n\n\n"])
@pytest.mark.parametrize("name", ["house/pack.yaml", "house/unsaved.rules.yaml"])
async def test_an_error_at_the_end_of_a_file_is_on_its_last_line(editor, name, ending):
    (problem,) = await editor.check(name, f"format: 1\ntitle: [x{ending}")
    assert problem.range == lsp.Range(lsp.Position(1, 9), lsp.Position(1, 9))


async def fixes(editor, name, range):
    params = lsp.CodeActionParams(editor.document(name), range, lsp.CodeActionContext([]))
    actions = await editor.client.text_document_code_action_async(params)
    return [editor.edited(name, action.edit.changes[editor.uri(name)]) for action in actions]


@pytest.mark.parametrize(
    "text",
    [
        TYPO,
        TYPO.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", TYPO).replace("; ", ";\u200b\xa0"),
    ],
    ids=["plain", "CRLF", "decomposed"],
)
async def test_a_mistake_in_an_unsaved_buffer_is_marked_and_can_be_fixed(editor, text):
    [problem] = await editor.check(NEW, text)
    assert (problem.code, editor.at(NEW, problem.range)) == ("unknown-reference", "Vicous")
    assert "did you mean `Vicious`?" in problem.message
    [fixed] = await fixes(editor, NEW, problem.range)
    assert fixed == text.replace("Vicous", "Vicious")
    assert await editor.check(NEW, fixed) == []


async def test_a_syntax_error_can_be_fixed_and_does_not_hide_other_mistakes(editor):
    broken, typo = await editor.check(NEW, f"quality q {{ text: “🎲” }}\n{TYPO}")
    assert (broken.code, typo.code) == ("syntax", "unknown-reference")
    assert await fixes(editor, NEW, broken.range) == [f'quality q {{ text: "🎲" }}\n{TYPO}']


async def test_an_edit_shows_in_other_files_and_packs_until_it_is_dropped(editor):
    assert await editor.check(NEW, "") == []
    await editor.check("base/arms.rules", editor.text("base/arms.rules").replace("Ripping", "R"))
    [problem] = editor.problems("house/house.rules")
    assert editor.at("house/house.rules", problem.range) == "Ripping"
    editor.close("base/arms.rules")
    await editor.check(NEW, " ")
    assert editor.problems("house/house.rules") == []


async def test_a_duplicate_points_at_both_places(editor):
    [problem] = await editor.check(NEW, 'quality keen { text: "Again." }')
    [first] = problem.related_information
    assert editor.name(first.location.uri) == "house/house.rules"
    assert editor.at("house/house.rules", first.location.range) == "keen"


async def test_a_change_on_disk_is_noticed(editor):
    assert lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES in editor.registered
    assert len(await editor.check(NEW, "weapon a extends pike { qualities: Late }")) == 1
    late = editor.folder / "house" / "late.rules"
    late.write_text('quality late { text: "Late." }')
    event = lsp.FileEvent(late.as_uri(), lsp.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    await editor.published(lambda params: params.uri == editor.uri(NEW))
    late.unlink()
    assert editor.problems(NEW) == []


async def test_manifests_and_yaml_rules_are_checked(editor):
    yaml = "house/more.rules.yaml"
    assert await editor.check(yaml, "weapon: [")
    text = editor.text("house/pack.yaml").replace("../base", "../lost")
    [problem] = await editor.check("house/pack.yaml", text)
    assert "lost" in editor.at("house/pack.yaml", problem.range)


@pytest.mark.parametrize("name", ["loose.rules", "untitled:Untitled-1"])
async def test_outside_a_pack_only_the_syntax_is_checked(editor, name):
    [problem] = await editor.check(name, "gadget a { b: C }\ngadget d { e 1 }")
    assert (problem.code, editor.at(name, problem.range)) == ("syntax", "e")


async def test_formatting(editor):
    async def formatted(text):
        editor.type(NEW, text)
        params = lsp.DocumentFormattingParams(editor.document(NEW), lsp.FormattingOptions(8, False))
        return editor.edited(NEW, await editor.client.text_document_formatting_async(params))

    assert await formatted("a  b{c:1}#🎲") == "a b {\n  c: 1\n}   #🎲\n"
    assert await formatted("a  b{c 1}") == "a  b{c 1}"


async def test_utf8_positions_and_a_plugin_that_prints(tmp_path):
    folder = write_files(tmp_path.resolve() / "pack", {"pack.yaml": manifest()})
    noisy = (
        'import os\nprint("noise")\nos.write(1, b"Content-Length: 9\\r\\n")\nRULEWRIGHT_API = 1\n'
    )
    with installed_plugins(tmp_path / "site", {"noisy": noisy}):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        editor = await Editor.start(folder, "--plugin", "noisy", encoding="utf-8", env=env)
        [problem] = await editor.check("a.rules", 'quality q { text: "🎲é [[Vicous]]" }')
        await editor.stop()
    assert editor.at("a.rules", problem.range) == "Vicous"
