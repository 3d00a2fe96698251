"""A pack that is written in another language, and one that is built with `--language`."""

import re
import shutil
import subprocess
import sys

import pytest

from reference.books import book_of, bookmarks_of, texts_of
from reference.sites import (
    broken_links,
    entry_in,
    pages_of,
    render,
    salvage,
    search_index,
    words_in,
)
from rulewright.project.cache.store import Cache
from rulewright.project.output.building import Options, prepare
from rulewright.project.translations.locales import usual_plural_forms
from rulewright.targets.python.target import TARGET
from rulewright.tools.serve.live_site import LiveSite
from support import LOADER, REPOSITORY, run, write_files
from translations.catalogues import HEADER, build, po, small_pack, translate

SALVAGE = REPOSITORY / "plugins" / "derelict-salvage"
SPANISH = """
    gadget oso { weight: 1.5; text: "Pesa {weight} toneladas." }
    gadget nu "Ñu" {}
    gadget nutria {}
    gadget aguila "Águila" {}
    gadget buho "Búho" {}
    """
LAMP = ("kit/gadget/lamp/name", "Lamp", "Lámpara")
IN_ORDER = ["Águila", "Búho", "Nutria", "Ñu", "Oso"]


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    return small_pack(tmp_path_factory.mktemp("es") / "kit", SPANISH, "language: es")


class TestAPackWrittenInSpanish:
    def test_its_site_has_spanish_labels_numbers_and_order(self, spanish):
        said, files = build(spanish)
        page = files["html/gadgets.html"]
        assert '<html lang="es"' in page and ">Inicio<" in page and ">Home<" not in page
        assert "Pesa 1,5 toneladas." in words_in(page, "oso")
        assert re.findall(r'<article [^>]*id="(\w+)"', page) == [
            "aguila", "buho", "nutria", "nu", "oso",
        ]  # fmt: skip
        assert "Pesa 1,5" in files["markdown/gadgets.md"]
        assert "model-translated" in said and " texts " not in said

    def test_its_book_is_in_spanish(self, spanish):
        book = book_of(LOADER.load(spanish))
        assert book.trailer["/Root"]["/Lang"] == "es"
        assert [title for title, _ in bookmarks_of(book) if title in IN_ORDER] == IN_ORDER
        text = " ".join(texts_of(book).values())
        assert "Contenido" in text and "Pesa 1,5 toneladas." in text

    def test_it_can_be_translated_into_english(self, tmp_path):
        english = po(("kit/gadget/oso/name", "Oso", "Bear"))
        folder = small_pack(tmp_path / "kit", SPANISH, "language: es", en=english)
        assert "Home" not in translate(folder, code="en")
        page = build(folder, "--language=en", "--target=html")[1]["html/gadgets.html"]
        assert '<html lang="en"' in page and ">Home<" in page and "Bear" in words_in(page, "oso")
        assert re.search(r'lang="es"[^>]*>\s*<p>Pesa', page)

    def test_its_own_catalogue_lists_only_labels(self, tmp_path):
        catalogue = translate(small_pack(tmp_path, SPANISH, "language: es"))
        assert "Home" in catalogue
        assert [m.id for m in catalogue if "/" in (m.context or "")] == []


@pytest.mark.parametrize(("written", "code"), [("no", "no"), ("pt_br", "pt-BR"), ("Spanish", None)])
def test_the_manifests_language_is_a_code(written, code, tmp_path):
    project = LOADER.load(small_pack(tmp_path, more=f"language: {written}"))
    assert (project.ruleset.pack.language if project.ok else None) == code


def test_a_language_without_labels_shows_the_english_ones_and_says_so(tmp_path):
    said, files = build(small_pack(tmp_path / "kit", more="language: it"), "--target=html")
    assert '<html lang="it"' in files["html/index.html"] and "kit in it: 0 of " in said


def test_plurals_follow_the_languages_rule(tmp_path):
    polish = HEADER + (
        '\nmsgid "{count} entry"\nmsgid_plural "{count} entries"\n'
        'msgstr[0] "{count} wpis"\nmsgstr[1] "{count} wpisy"\nmsgstr[2] "{count} wpisów"\n'
    )
    project = LOADER.load(small_pack(tmp_path, pl=polish.encode()))

    def words(code, *counts):
        language = prepare(project, Options(language=code)).language
        return [language.plural("{count} entry", "{count} entries", n).split()[1] for n in counts]

    assert words("pl", 1, 2, 5, 12, 22, 101, 1002, 1012) == [
        "wpis", "wpisy", "wpisów", "wpisów", "wpisy", "wpisów", "wpisy", "wpisów",
    ]  # fmt: skip
    assert [usual_plural_forms(code) for code in ("es", "fr")] == [
        "nplurals=2; plural=(n != 1);",
        "nplurals=2; plural=(n > 1);",
    ]
    assert words("fr", 0, 1, 2) == ["entrée", "entrée", "entrées"]
    assert words("es", 0, 1, 2) == ["entradas", "entrada", "entradas"]


@pytest.fixture(scope="module")
def editions():
    return [render(salvage(), own=True, charts=True, language=code) for code in ("en", "es")]


class TestSalvageInSpanish:
    def test_all_of_its_own_entries_are_translated(self, tmp_path):
        folder = tmp_path / "salvage"
        shutil.copytree(SALVAGE, folder)
        own = [
            m
            for m in translate(folder, "--own")
            if (m.context or "").startswith("derelict-salvage/")
        ]
        assert len(own) > 50 and [m.context for m in own if m.fuzzy or not m.string] == []

    def test_files_anchors_and_homebrew_marks_stay_the_same(self, editions):
        def marks(page):
            kept = ("id", "href", "data-id", "class")
            return sorted(
                (t, *(a.get(k) or "" for k in kept)) for t, a in page.elements if "id" in a
            )

        english, spanish = map(pages_of, editions)
        assert editions[0].keys() == editions[1].keys() and [*broken_links(editions[1])] == []
        for name in english.keys() - {"whole-book.html"}:
            assert marks(english[name]) == marks(spanish[name]), name
        for site, words in zip(editions, ("Changed by", "Modificado por"), strict=True):
            assert words in words_in(site["weapons.html"], "knife")
            assert sum(words in record[-1] for record in search_index(site)) == 2

    def test_the_odds_are_the_same(self, editions):
        def figures(site):
            words = re.sub("<[^>]*>", " ", entry_in(site["weapons.html"], "coolant_needle"))
            return re.findall(r"\d+(?:[.,]\d+)?", words)

        english, spanish = map(figures, editions)
        assert len(english) > 20 and any("." in each for each in english)
        assert spanish == [each.replace(".", ",") for each in english]

    def test_python_gains_aliases_and_nothing_else(self):
        english, spanish = (
            dict(TARGET.render(prepare(salvage(), Options(language=code)))) for code in ("en", "es")
        )
        assert english.keys() == spanish.keys()
        lines = [{*"\n".join(each.values()).splitlines()} for each in (english, spanish)]
        assert any("Cañón de chatarra" in line for line in lines[1])
        assert [line for line in lines[0] ^ lines[1] if "aliases=" not in line] == []

    def test_a_translated_name_is_an_input(self):
        def odds(weapon):
            return run("odds", SALVAGE, "attack", f"weapon={weapon}", "tn=12", "--json").json

        assert odds("cañón de chatarra") == odds("Scrap Cannon") != odds("Bone Saw")
        slip = run("odds", SALVAGE, "attack", "weapon=canon de chatara", "tn=12")
        assert "did you mean `Cañón de chatarra`?" in slip.stderr
        assert "Scrap Cannon" in run("show", SALVAGE, "Cañón de chatarra").stdout


class TestNamesAsPeopleTypeThem:
    RULES = """
        gadget oil "Großes Öl" {}
        gadget heart(x: int) "Cœur d’acier" {}
        gadget bow {}
        gadget north "Peña" {}
        gadget south "Pena" {}
        gadget east "Côte" {}
        gadget west "Côté" {}
        define procedure pick {
          input tool: gadget
          output same: gadget
          play { report same = tool }
        }
        """

    @pytest.fixture(scope="class")
    @classmethod
    def folder(cls, tmp_path_factory):
        polish = po(("kit/gadget/bow/name", "Bow", "Łuk świet\xadlny"))
        return small_pack(tmp_path_factory.mktemp("typed") / "kit", cls.RULES, pl=polish)

    @pytest.mark.parametrize(
        ("typed", "name"),
        [
            ("grosses ol", "Großes Öl"),
            ("Grosses Oel", "Großes Öl"),
            ("coeur d'acier 2", "Cœur d’acier"),
            ("luk swietlny", "Bow"),
            ("pena", "Pena"),
            ("peña", "Peña"),
        ],
    )
    def test_a_name_needs_no_accents(self, folder, typed, name):
        assert name in run("roll", folder, "pick", f"tool={typed}").stdout
        assert run("show", folder, typed).stdout.startswith(name)

    def test_one_that_then_fits_two_entries_is_refused(self, folder):
        assert "did you mean `Côt" in run("roll", folder, "pick", "tool=cote").stderr
        assert "more than one entry" in run("show", folder, "cote").stderr

    def test_python_finds_it_too(self, folder):
        assert LOADER.load(folder).rulebook.get("gadget", "grosses oel").id == "oil"


@pytest.mark.parametrize(
    ("language", "plural", "heading"),
    [("de", "", "Anzug"), ("de", "x-plural-title: Anzüge", "Anzüge"), ("en-GB", "", "Anzugs")],
)
def test_only_english_makes_a_plural_by_adding_an_s(language, plural, heading, tmp_path):
    folder = small_pack(tmp_path, more=f"language: {language}")
    write_files(folder, {"schemas/anzug.schema.yaml": f"type: object\n{plural}"})
    assert LOADER.load(folder).ruleset.kinds["anzug"].plural_title == heading


def test_a_rule_that_reads_a_name_gives_the_same_odds(tmp_path):
    rules = """
        gadget lamp {}
        define procedure search {
          input tool: gadget
          output found: bool
          play { report found = roll(1d4).total == 1 or tool.name == "Lamp" }
        }
        """
    folder = small_pack(tmp_path / "kit", rules, es=po(LAMP))
    result = run("odds", folder, "search", "tool=Lámpara", "--json")
    assert result.json["outputs"]["found"] == {"true": "1"}


def test_a_translated_name_never_takes_another_entrys_name(tmp_path):
    folder = small_pack(tmp_path, es=po((*LAMP[:2], "Hook")))
    assert "metres" in run("show", folder, "Hook").stdout


def test_a_chapters_anchors_stay_the_same(tmp_path):
    source = "## In the dark\nBring light.\n\n## Falling\nDo not."
    text = ("kit/chapter/intro/text", source, "## A oscuras\nLleva luz.\n\n## Caídas\nNo caigas.")
    folder = small_pack(
        tmp_path, f"chapter intro {{ text: {source!r} }}".replace("'", '"'), es=po(text)
    )
    english, spanish = (render(LOADER.load(folder), language=code) for code in ("en", "es"))
    headings = [
        re.findall(r'<h2 id="([^"]+)', each["chapter-intro.html"]) for each in (english, spanish)
    ]
    assert "A oscuras" in spanish["chapter-intro.html"]
    assert len(headings[0]) == 2 and headings[0] == headings[1]


def test_the_cache_follows_the_language_and_the_catalogue(tmp_path):
    folder = small_pack(tmp_path / "kit")

    def page(*options):
        out = tmp_path / "out"
        assert run("build", folder, "-o", out, "--target=html", *options, fresh=True).status == 0
        return (out / "html/kit/gadgets.html").read_text("utf-8")

    def found(name):
        return run("show", folder, name, fresh=True).status == 0

    english = page()
    assert "Lamp" in page("--language=es") and not found("Farol")
    for name in ("Lámpara", "Farol"):
        write_files(folder, {"translations/es.po": po((*LAMP[:2], name))})
        assert name in page("--language=es") and found(name)
    assert page() == english


def test_serve_shows_the_translation_and_follows_its_edits(tmp_path):
    folder = small_pack(tmp_path, es=po(LAMP))
    site = LiveSite(str(folder), LOADER, Options(language="es"), Cache(enabled=False))

    def page_after(catalogue):
        write_files(folder, {"translations/es.po": catalogue})
        site.rebuild()
        return site.snapshot.files["gadgets.html"].decode()

    assert "Lámpara" in page_after(po(LAMP))
    assert "Lámpara" in page_after(b'msgid "') and "invalid-catalogue" in site.snapshot.errors
    assert "Farol" in page_after(po((*LAMP[:2], "Farol")))


def test_the_players_edition_keeps_a_secret_in_translation_too(tmp_path):
    rules = 'gadget bomb { gm_only: true }\ngadget lamp { text: "It hides a [[Bomb]]." }'
    catalogue = po(
        ("kit/gadget/bomb/name", "Bomb", "Petardo"),
        ("kit/gadget/lamp/text", "It hides a [[Bomb]].", "Esconde un [[Bomb|petardo]]."),
    )
    _, files = build(
        small_pack(tmp_path / "kit", rules, es=catalogue), "--players", "--language=es"
    )
    assert "Esconde un" in files["html/gadgets.html"]
    assert [name for name, text in files.items() if "petardo" in text.lower()] == []


def test_a_pack_without_a_translation_loads_nothing_for_one(tmp_path):
    script = """if True:
        import sys
        from rulewright.cli.group import rulewright
        for command in ("check", "build"):
            rulewright([command, "--no-cache"], standalone_mode=False)
        print(*sys.modules)
        """
    folder = small_pack(tmp_path)
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True).split()
    assert (folder / "generated/html/kit/gadgets.html").exists()
    costly = ("babel", "translations.po_file", "translations.template", "passes.translations")
    assert [name for name in loaded if name.endswith(costly)] == []
