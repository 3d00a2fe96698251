import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEW, BASE, HOUSE = "house/unsaved.rules", "base/arms.rules", "house/house.rules"


def cursor_on(editor, name, words):
    return editor.type(name, editor.text(name).replace(words, f"{words[0]}‸{words[1:]}", 1))


async def hover(editor, text):
    params = lsp.HoverParams(editor.document(NEW), editor.type(NEW, text))
    return await editor.client.text_document_hover_async(params)


async def renamed(editor, name, position, new):
    params = lsp.RenameParams(editor.document(name), position, new)
    edit = await editor.client.text_document_rename_async(params)
    changes = {editor.name(uri): edits for uri, edits in edit.changes.items()}
    return {name: editor.edited(name, edits) for name, edits in changes.items()}


MENTIONS = [
    'weapon a extends pike { text: "🎲"; qualities: Ren‸ding 2 }',
    'quality a { text: "🎲 [[Ren‸ding]]" }',
    "quality a { on attack_declared { grant ren‸ding(1) } }",
    "patch quality ren‸ding { tags: a }",
    "weapon half {\n  burst 2\n  qualities: Keen, Ren‸ding 2",
]


@pytest.mark.parametrize("text", MENTIONS)
async def test_hover_shows_the_rules_text(editor, text):
    shown = (await hover(editor, text)).contents.value
    assert shown.startswith("**Rending X**: quality of base\n\nEach Effect adds X damage.")
    assert "<img" not in shown


@pytest.mark.parametrize(
    ("text", "word", "shown"),
    [
        ("weapon a extends pi‸ke { }", "pike", "- damage: 1+3CD"),
        ("weapon a { bu‸rst: 2 }", "burst", "a whole number"),
        ("quality a { on damage_ro‸lled { } }", "damage_rolled", "an event"),
        ("quality a { on damage_rolled { attack.dam‸age += 1 } }", "damage", "can be changed"),
    ],
)
async def test_hover_explains_fields_events_and_facts(editor, text, word, shown):
    found = await hover(editor, text)
    assert editor.at(NEW, found.range) == word
    assert shown in found.contents.value


async def test_there_is_no_hover_in_a_comment(editor):
    assert await hover(editor, "# Ren‸ding") is None


@pytest.mark.parametrize(
    ("text", "folder", "id"),
    [
        *((text, "base/", "rending") for text in MENTIONS),
        ("weapon a { qualities: Armour Pier‸cing 1 }", "rules/infinity-", "armour_piercing"),
    ],
)
async def test_definitions_are_found_in_required_packs(editor, text, folder, id):
    params = lsp.DefinitionParams(editor.document(NEW), editor.type(NEW, text))
    found = await editor.client.text_document_definition_async(params)
    assert folder in editor.name(found.uri)
    assert editor.at(editor.name(found.uri), found.range) == id


async def test_references_are_found_in_packs_that_are_not_open(editor):
    position = cursor_on(editor, BASE, "rending")
    params = lsp.ReferenceParams(lsp.ReferenceContext(True), editor.document(BASE), position)
    found = await editor.client.text_document_references_async(params)
    places = [(editor.name(each.uri), each.range.start.line) for each in found]
    assert places == [(BASE, 0), *[(BASE, 8)] * 3, *((HOUSE, line) for line in (1, 2, 5, 5, 6))]
    assert editor.at(BASE, found[3].range) == "Rending"


@pytest.mark.parametrize("new", ["deep_cut", "Deep Cut"])
async def test_a_rename_reaches_values_effects_links_and_other_packs(editor, new):
    expected = {
        name: editor.text(name)
        .replace("rending", "deep_cut")
        .replace("Rending", "Deep Cut")
        .replace("`[[Deep Cut]]`", "`[[Rending]]`")
        for name in (BASE, HOUSE)
    }
    assert await renamed(editor, HOUSE, cursor_on(editor, HOUSE, "Rending 2"), new) == expected


async def test_an_id_and_a_different_name_are_renamed_apart(editor):
    base, house = editor.text(BASE), editor.text(HOUSE)
    assert await renamed(editor, BASE, cursor_on(editor, BASE, "pike"), "sarissa") == {
        BASE: base.replace("pike", "sarissa"),
        HOUSE: house.replace("pike", "sarissa"),
    }
    assert await renamed(editor, BASE, cursor_on(editor, BASE, "Pike, Long"), 'The "Pole"') == {
        BASE: base.replace("Pike, Long", r"The \"Pole\""),
        HOUSE: house.replace("Pike, Long", r"The \"Pole\""),
    }


async def test_a_name_with_punctuation_is_declared_and_quoted(editor):
    text = 'quality o‸dd(x: int) { text: "[[Odd]] [[Odd 1]]" }\n'
    text += "patch weapon pike { qualities += Odd 1 }"
    assert (await renamed(editor, NEW, editor.type(NEW, text), "Odd, Très"))[NEW] == (
        'quality odd_tres(x: int) "Odd, Très" { text: "[[Odd, Très]] [[odd_tres 1]]" }\n'
        'patch weapon pike { qualities += "Odd, Très" 1 }'
    )


async def test_quoted_values_follow_a_rename_and_are_filled_in_on_hover(editor):
    text = "weapon cl‸ub extends pike { burst: 2 }\n"
    text += 'rule r { text: "[[pike|{club.burst}]]{if club.burst > 1} shots{end}" }'
    changed = await renamed(editor, NEW, editor.type(NEW, text), "mace")
    assert changed[NEW] == text.replace("‸", "").replace("club", "mace")
    shown = await hover(editor, text.replace("‸", "").replace("rule r", "rule ‸r"))
    assert "2 shots" in shown.contents.value


async def test_a_rename_reaches_yaml(editor):
    yaml = "house/more.rules.yaml"
    editor.type(yaml, "entries:\n- {kind: weapon, id: a, extends: pike, add: {qualities: [Keen]}}")
    changed = await renamed(editor, HOUSE, cursor_on(editor, HOUSE, "keen"), "sharp")
    assert changed[yaml] == editor.text(yaml).replace("Keen", "Sharp")


CAPTURING = """quality d‸ull { text: "Dull." }
quality giving(gain: quality) { text: "{gain}"; on attack_declared { %s } }"""


@pytest.mark.parametrize(
    ("text", "new", "reason"),
    [
        ('quality b‸lunt { text: "Dull." }', "keen", "defined twice"),
        ('quality b‸lunt { text: "Dull." }', "360", "gives no id"),
        ("weapon a { qualities: Vici‸ous 1 }", "nasty", "not in this workspace"),
        ("weapon a { qualities: Ripp‸ing 1 }", "torn", "another name"),
        ("weapon a { bu‸rst: 1 }", "rate", "only entries"),
        ("weapon a { qualities: Ke‸en }\nweapon b { qualities Keen }", "sharp", "syntax error"),
        (CAPTURING % "let other = keen; grant dull; grant other", "other", "something else"),
        (CAPTURING % "for other in [keen] { grant dull; grant other }", "other", "something else"),
        (CAPTURING % "grant dull", "gain", "something else"),
    ],
)
async def test_an_unsafe_rename_is_refused(editor, text, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        await renamed(editor, NEW, editor.type(NEW, text), new)


async def test_preparing_a_rename_selects_just_the_name(editor):
    position = cursor_on(editor, HOUSE, "Rending 2")
    params = lsp.PrepareRenameParams(editor.document(HOUSE), position)
    assert (
        editor.at(HOUSE, await editor.client.text_document_prepare_rename_async(params))
        == "Rending"
    )


async def test_the_outline_includes_what_is_half_typed(editor):
    editor.type(
        NEW, 'test "🎲" { }\npatch quality keen { tags: a; on soak { } }\nweapon half { bur'
    )
    params = lsp.DocumentSymbolParams(editor.document(NEW))
    found = await editor.client.text_document_document_symbol_async(params)
    assert [(each.name, each.detail, editor.at(NEW, each.selection_range)) for each in found] == [
        ("🎲", "test", '"🎲"'),
        ("keen", "patch quality", "keen"),
        ("half", "weapon", "half"),
    ]
    assert [child.name for child in found[1].children] == ["tags", "on soak"]


async def test_symbols_are_found_across_the_workspace(editor):
    [found] = await editor.client.workspace_symbol_async(lsp.WorkspaceSymbolParams("PIKE, l"))
    assert (found.name, editor.name(found.location.uri)) == ("Pike, Long", BASE)


@pytest.mark.parametrize(
    ("use", "name"),
    [("quality q { on m‸et { } }", "met"), ('test "t" { run: go‸; refused: true }', "go")],
)
async def test_a_declared_event_or_procedure_leads_to_its_definition(editor, use, name):
    text = "define event met { role hero }\ndefine procedure go { play { fire met } }\n"
    params = lsp.DefinitionParams(editor.document(NEW), editor.type(NEW, text + use))
    found = await editor.client.text_document_definition_async(params)
    assert editor.at(NEW, found.range) == name
    assert found.range.start.line < 2
