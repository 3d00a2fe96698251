"""`rulewright translate`: what it lists, and that it never loses a translator's work."""

import re

from support import LOADER, manifest, run, write_files, write_pack
from translations.catalogues import RULES, build, po, small_pack, translate

LAMP = ("kit/gadget/lamp/name", "Lamp", "Lámpara")
HOOK = ("kit/gadget/hook/text", "It reaches {x} metres.", "Llega a {x} metros.", "# Or «alcanza».")


def listed(catalogue):
    return {(m.context, m.id) for m in catalogue if "/" in (m.context or "")}


def edit(folder, old, new):
    rules = folder / "main.rules"
    assert old in rules.read_text()
    rules.write_text(rules.read_text().replace(old, new))


def expansion(folder, rules):
    files = {"pack.yaml": manifest("extra", "../kit"), "main.rules": rules}
    return write_pack(folder / "extra", files)


def test_every_name_text_chapter_and_title_is_listed_with_its_place(tmp_path):
    small_pack(tmp_path / "kit", RULES + 'chapter intro { text: "## Dark\\nBring light." }')
    catalogue = translate(expansion(tmp_path, "gadget torch extends lamp {}"))
    assert listed(catalogue) == {
        ("extra/title", "Extra"),
        ("extra/gadget/torch/name", "Torch"),
        ("kit/title", "Kit"),
        ("kit/chapter/intro/name", "Intro"),
        ("kit/chapter/intro/text", "## Dark\nBring light."),
        ("kit/gadget/hook/name", "Hook"),
        ("kit/gadget/hook/text", "It reaches {x} metres."),
        ("kit/gadget/lamp/name", "Lamp"),
        ("kit/gadget/lamp/text", "It weighs {weight}, and hangs from a [[Hook 2]]."),
        ("kind/gadget/title", "Gadget"),
        ("kind/gadget/plural", "Gadgets"),
        ("kind/chapter/title", "Chapter"),
        ("kind/chapter/plural", "Chapters"),
        ("field/gadget/weight", "Weight"),
    }


def test_own_lists_the_packs_material_and_the_names_that_it_shows(tmp_path):
    small_pack(tmp_path / "kit", RULES + "gadget rope {}\ngadget bell {}")
    rules = 'gadget torch { text: "Tie it on with [[Rope]]." }\npatch gadget lamp { weight: 2 }'
    found = listed(translate(expansion(tmp_path, rules), "--own"))
    assert {context for context, _ in found if context.startswith("kit/gadget/")} == {
        "kit/gadget/rope/name",
        "kit/gadget/lamp/name",
    }


def test_work_is_kept_and_a_second_run_changes_nothing(tmp_path):
    folder = small_pack(tmp_path, es=po(LAMP, HOOK, ("", "Home", "Portada")))
    catalogue = translate(folder)
    hook = catalogue.get(HOOK[1], HOOK[0])
    assert (hook.string, hook.user_comments, hook.fuzzy) == (HOOK[2], ["Or «alcanza»."], False)
    assert catalogue.get("Home").string == "Portada"
    assert "is up to date" in run("translate", folder, "--language=es").stderr


def test_a_changed_source_is_fuzzy_and_is_not_shown(tmp_path):
    folder = small_pack(tmp_path / "kit", es=po(LAMP, HOOK))
    edit(folder, "{x} metres", "{x} yards")
    assert "warning[stale-translation]" in run("check", folder).stderr
    hook = translate(folder).get("It reaches {x} yards.", HOOK[0])
    assert (hook.string, hook.fuzzy) == (HOOK[2], True)
    assert '#| msgid "It reaches {x} metres."' in (folder / "translations/es.po").read_text("utf-8")
    said, files = build(folder, "--language=es", "--target=markdown")
    assert "yards" in files["markdown/gadgets.md"] and "metros" not in files["markdown/gadgets.md"]
    # The pack's title, two names, two texts, the kind's two titles and the field's.
    assert "kit in es: 1 of 8 texts and " in said
    done, labels = map(int, re.findall(r"(\d+) of (\d+) labels", said)[0])
    assert f"The source is shown for {6 + labels - done} untranslated and 1 fuzzy." in said


def test_a_removed_entrys_translation_waits_at_the_end_and_comes_back(tmp_path):
    folder = small_pack(tmp_path, "gadget hook {}", es=po(LAMP))
    assert [m.string for m in translate(folder).obsolete.values()] == ["Lámpara"]
    edit(folder, "gadget hook {}", "gadget lamp {}")
    catalogue = translate(folder)
    lamp = catalogue.get("Lamp", LAMP[0])
    assert (lamp.string, lamp.fuzzy, len(catalogue.obsolete)) == ("Lámpara", False, 0)


def test_a_translation_follows_an_entry_whose_id_changes(tmp_path):
    lamp = translate(small_pack(tmp_path, 'gadget light "Lamp" {}', es=po(LAMP)))
    assert lamp.get("Lamp", "kit/gadget/light/name").string == "Lámpara"


def test_a_required_packs_translation_is_used_and_may_be_overruled(tmp_path):
    small_pack(tmp_path / "kit", es=po(LAMP, HOOK))
    folder = expansion(tmp_path, "patch gadget lamp { weight: 2 }")
    lamp = translate(folder).get("Lamp", LAMP[0])
    assert not lamp.string and "Lámpara" in lamp.auto_comments[0]
    write_files(folder, {"translations/es.po": po((*LAMP[:2], "Farol"))})
    page = build(folder, "--language=es", "--target=markdown")[1]["markdown/gadgets.md"]
    assert "Farol" in page and "Llega a" in page and "Lámpara" not in page


def test_a_house_rules_new_text_does_not_show_the_old_texts_translation(tmp_path):
    small_pack(tmp_path / "kit", es=po(LAMP, HOOK))
    folder = expansion(tmp_path, 'patch gadget hook { text: "It reaches twice {x} metres." }')
    assert "no problems" in run("check", folder).output
    page = build(folder, "--language=es", "--target=markdown")[1]["markdown/gadgets.md"]
    assert "twice" in page and "Llega a" not in page


def test_a_region_falls_back_to_its_language(tmp_path):
    folder = small_pack(tmp_path / "kit", es=po(LAMP, HOOK), es_MX=po((*LAMP[:2], "Foco")))
    page = build(folder, "--language=es-mx", "--target=html")[1]["html/gadgets.html"]
    assert '<html lang="es-MX"' in page and "Foco" in page and "Llega a" in page
    assert "1.5" in page and "1,5" not in page


def test_an_installed_pack_and_a_bad_code_are_refused(tmp_path):
    assert "is installed" in run("translate", "infinity-drive", "--language=es").stderr
    assert "such as es" in run("translate", small_pack(tmp_path), "--language=../es").stderr
    assert not (tmp_path / "translations").exists()


def test_a_label_in_the_users_own_template_is_listed_and_translated(tmp_path):
    template = '{{ _("Made for {who}", who="<Ana>") }}'
    templates = write_files(tmp_path / "mine", {"home.html.j2": template})
    folder = small_pack(tmp_path / "kit")
    assert "Made for {who}" in translate(folder, "--templates", templates)
    write_files(folder, {"translations/es.po": po(("", "Made for {who}", "Hecho para {who}"))})
    _, files = build(folder, "--language=es", "--target=html", "--templates", templates)
    assert files["html/index.html"].startswith("Hecho para &lt;Ana&gt;")


def test_a_pack_is_in_the_language_of_the_pack_that_it_requires(tmp_path):
    small_pack(tmp_path / "kit", more="language: de")
    assert LOADER.load(expansion(tmp_path, "")).ruleset.pack.language == "de"
