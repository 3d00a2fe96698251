"""Reading and writing `.po` files, as people and their tools save them."""

import codecs
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.project.translations.po_file import PoEntry, PoFile
from rulewright.project.translations.po_format import read_po, write_po
from support import run
from translations.catalogues import HEADER, build, po, small_pack, translate

NAME = "kit/gadget/lamp/name"
CLEAN = po((NAME, "Lamp", "Lámpara"), ("kit/gadget/hook/name", "Hook", "Gancho\xa0!")).decode()
SAVED = {
    "a byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "both": codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "separate accents": CLEAN.replace("á", "a\u0301").encode(),
    "no blank lines": CLEAN.replace("\n\n", "\n").rstrip().encode(),
    "indented": CLEAN.replace("msg", "  msg").replace(' "', '\t"').encode(),
    "octal escapes": CLEAN.replace("á", r"\303\241").replace("\xa0", r"\302\240").encode(),
    "hexadecimal escapes": CLEAN.replace("Lám", r"\x4c\x61\xCC\x81m").encode(),
    "wrapped": CLEAN.replace('"Lámpara"', '""\n"Lám"\n"para"').encode(),
}
# The layout of Poedit's and Weblate's files: their headers, flags and earlier sources.
EDITED = r"""# Kit in Spanish.
#
msgid ""
msgstr ""
"Project-Id-Version: kit\n"
"POT-Creation-Date: \n"
"PO-Revision-Date: 2025-03-01 10:12+0000\n"
"Last-Translator: \n"
"Language-Team: Spanish <https://translate.invalid/projects/kit/"
"rules/es/>\n"
"Language: es\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=n != 1;\n"
"X-Generator: Poedit 3.4.2\n"

# Not "linterna".
#: main.rules:3
#, max-length:20
msgctxt "kit/gadget/lamp/name"
msgid "Lamp"
msgstr "Lámpara"

#, fuzzy
#| msgctxt "kit/gadget/claw/name"
#| msgid "Claw"
msgctxt "kit/gadget/hook/name"
msgid "Hook"
msgstr "Garra"

msgid "{count} entry"
msgid_plural "{count} entries"
msgstr[0] "{count} cosa"
msgstr[1] "{count} cosas"

# Cut from the game.
#, fuzzy
#~| msgid "Cord"
#~ msgctxt "kit/gadget/rope/name"
#~ msgid "Rope"
#~ msgstr ""
#~ "Cuer"
#~ "da"
"""
BROKEN = {
    "no closing quote": ('msgid "Lamp"\nmsgstr "Lámpara\n', "5:1", "no closing quotation"),
    "a quote inside": ('msgid "Lamp"\nmsgstr "La "luz""\n', "5:12", "the line goes on"),
    "curly quotes": ('msgid "Lamp"\nmsgstr “Lámpara”\n', "5:1", "straight double quotes"),
    "a lone backslash": ('msgid "Lamp"\nmsgstr "a\\ b"\n', "5:10", "has no meaning"),
    "escapes in Latin-1": ('msgid "Lamp"\nmsgstr "L\\341mpara"\n', "5:10", "not text in UTF-8"),
    "an escaped NUL": ('msgid "Lamp"\nmsgstr "a\\0"\n', "5:10", "not text in UTF-8"),
    "cut short": ('msgid "Lamp"\n', "4:1", "has no `msgstr`"),
    "no source": ('msgstr "Lámpara"\n', "4:1", "is expected"),
    "a bare line": ('msgid "Lamp"\nmsgstr "Lám"\npara\n', "6:1", "neither a comment"),
    "a conflict": ('<<<<<<< HEAD\nmsgid "a"\nmsgstr "b"\n', "4:1", "a merge has left"),
    "twice": ('msgid "a"\nmsgstr "b"\n\nmsgid "a"\nmsgstr "c"\n', "7:1", "here twice"),
    "an empty source": ('msgctxt "a"\nmsgid ""\nmsgstr "b"\n', "5:1", "is empty"),
    "half obsolete": ('msgid "Lamp"\n#~ msgstr "Lámpara"\n', "5:1", "`#~`"),
}


def entries_of(content):
    file = read_po("es.po", content)
    assert isinstance(file, PoFile), file
    return file.entries


@pytest.mark.parametrize("how", SAVED)
def test_a_catalogue_reads_the_same_however_it_was_saved(how):
    assert [(*each.key, *each.forms) for each in entries_of(SAVED[how])] == [
        (NAME, "Lamp", "Lámpara"),
        ("kit/gadget/hook/name", "Hook", "Gancho\xa0!"),
    ]


def test_a_catalogue_from_windows_gives_the_same_build_and_the_same_update(tmp_path):
    clean = small_pack(tmp_path / "clean", es=CLEAN.encode())
    windows = small_pack(tmp_path / "windows", es=SAVED["both"])
    pages = [build(each, "--language=es", "--target=markdown")[1] for each in (clean, windows)]
    assert "Lámpara" in pages[0]["markdown/gadgets.md"]
    assert pages[0]["markdown/gadgets.md"] == pages[1]["markdown/gadgets.md"]
    translate(clean), translate(windows)
    assert len({(each / "translations/es.po").read_bytes() for each in (clean, windows)}) == 1


def test_what_a_translators_tool_adds_is_kept(tmp_path):
    folder = small_pack(tmp_path, "gadget lamp {}\ngadget hook {}", es=EDITED.encode())
    (folder / "translations/es.mo").write_bytes(b"\xde\x12\x04\x95")  # Poedit writes one.
    assert "no problems" in run("check", folder).output
    catalogue, text = translate(folder), (folder / "translations/es.po").read_text("utf-8")
    lamp, hook = catalogue.get("Lamp", NAME), catalogue.get("Hook", "kit/gadget/hook/name")
    assert (lamp.user_comments, lamp.flags) == (['Not "linterna".'], {"max-length:20"})
    assert (hook.string, hook.fuzzy) == ("Garra", True)
    assert catalogue.get("{count} entry").string == ("{count} cosa", "{count} cosas")
    assert [(m.string, m.user_comments) for m in catalogue.obsolete.values()] == [
        ("Cuerda", ["Cut from the game."])
    ]
    assert "X-Generator: Poedit 3.4.2" in text and '#| msgid "Claw"' in text


def test_a_file_that_another_tool_laid_out_is_not_written_again(tmp_path):
    folder = small_pack(tmp_path, es=CLEAN.encode())
    translate(folder)
    wrapped = (folder / "translations/es.po").read_bytes().replace(b'msgid "', b'msgid ""\n"')
    content = codecs.BOM_UTF8 + wrapped.replace(b"\n", b"\r\n")
    (folder / "translations/es.po").write_bytes(content)
    assert "is up to date" in run("translate", folder, "--language=es").stderr
    assert (folder / "translations/es.po").read_bytes() == content


@pytest.mark.skipif(not shutil.which("msgmerge"), reason="needs GNU gettext")
def test_gettext_accepts_a_catalogue_and_its_merge_is_read(tmp_path):
    old = small_pack(tmp_path / "old", es=EDITED.encode())
    new = small_pack(tmp_path / "new", 'gadget lamp "Lamps" {}')
    translate(old), translate(new)
    ours, template = (each / "translations/es.po" for each in (old, new))
    subprocess.run(["msgfmt", "--check", "-o", tmp_path / "es.mo", ours], check=True)
    merge = ["msgmerge", "--quiet", "--previous", ours, template]
    merged = {e.key: e for e in entries_of(subprocess.check_output(merge))}
    lamp = merged[NAME, "Lamps"]
    assert (lamp.forms, lamp.previous, lamp.is_usable) == (("Lámpara",), "Lamp", False)
    assert merged["kit/gadget/hook/name", "Hook"].is_obsolete


@pytest.mark.skipif(not shutil.which("msgcat"), reason="needs GNU gettext")
def test_a_catalogue_that_gettext_wrote_with_escapes_reads_the_same():
    content = EDITED.replace("Claw", "Épée").replace("Cuer", "Ñ 日本語 😀 " * 9).encode()
    plain, escaped = (
        subprocess.check_output(["msgcat", option, "-"], input=content)
        for option in ("--no-escape", "--escape")
    )
    assert escaped.isascii() and entries_of(escaped) == entries_of(plain)


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_catalogue_gets_a_located_error_and_is_never_overwritten(fault, tmp_path):
    text, place, words = BROKEN[fault]
    content = f"{HEADER}\n{text}".encode()
    folder = small_pack(tmp_path, es=content)
    for command in (["check"], ["translate", "--language=es"], ["build", "--language=es"]):
        result = run(*command, cwd=folder)
        assert result.status == 1
        assert f"translations/es.po:{place}\n" in result.stderr and words in result.stderr
    assert (folder / "translations/es.po").read_bytes() == content
    assert not (folder / "generated").exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.replace("UTF-8", "ISO-8859-1").encode("latin-1"), "not UTF-8"),
        (CLEAN.replace("\\n", "\\nPlural-Forms: nplurals=2; plural=n/0;\\n").encode(), "plurals"),
        (CLEAN.replace("\\n", "\\nPlural-Forms: nplurals=2; plural=n;\\n").encode(), "plurals"),
    ],
)
def test_another_encoding_or_a_bad_rule_for_plurals_is_named(content, words, tmp_path):
    result = run("translate", small_pack(tmp_path, es=content), "--language=es")
    assert result.status == 1 and words in result.stderr and "es.po:" in result.stderr
    assert (tmp_path / "translations/es.po").read_bytes() == content


def test_a_broken_catalogue_does_not_stop_a_build_in_another_language(tmp_path):
    _, files = build(small_pack(tmp_path / "kit", es=b'msgid "a'), "--target=markdown")
    assert "Lamp" in files["markdown/gadgets.md"]


def test_a_catalogue_that_is_a_link_out_of_the_pack_is_not_written_through(tmp_path):
    folder, outside = small_pack(tmp_path / "kit"), tmp_path / "elsewhere"
    outside.mkdir()
    (folder / "translations").symlink_to(outside)
    assert run("translate", folder, "--language=es").status == 1
    assert [*outside.iterdir()] == []


def test_every_escape_of_gettext_is_read():
    (entry,) = entries_of(rb'msgid "a"' + b"\n" + rb'msgstr "\\f\f\v\a\b\t\r\n\""')
    assert entry.forms == ('\\f\f\v\a\b\t\r\n"',)
    (entry,) = entries_of(rb'msgid "a"' + b"\n" + rb'msgstr "\\101\1011\42\134n\12"')
    assert entry.forms == ('\\101A1"\\n\n',)


TEXTS = st.text(' ab"\\\n\t\r\f#~|%{}é\xa0\u2028-', min_size=1, max_size=120)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(TEXTS, TEXTS, TEXTS, st.booleans())
def test_any_text_is_read_back_as_it_was_written(source, translation, previous, is_obsolete):
    entry = PoEntry("a/b", source, forms=(translation,), is_obsolete=is_obsolete)
    entry = entry._replace(comments=("One.", "", "Two.", "", "One."))
    entry = entry if is_obsolete else entry._replace(previous=previous)
    assert entries_of(write_po(PoFile(PoEntry("", ""), [entry])).encode()) == [entry]
