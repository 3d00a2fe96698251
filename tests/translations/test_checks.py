"""What `check` finds in a translation, and that a translation is only ever text."""

import ast

import pytest

from reference.books import book_of, texts_of
from reference.hostile import NAME, PROSE
from reference.sites import pages_of, render
from rulewright.passes.resolve.prose import MARKUP
from rulewright.targets.reference.labels import has_words
from support import LOADER, run
from translations.catalogues import RULES, build, po, small_pack
from translations.pseudo import CODE, fill

LAMP = ("kit/gadget/lamp/text", "It weighs {weight}, and hangs from a [[Hook 2]].")
HOOK = ("kit/gadget/hook/name", "Hook", "Gancho")
ADDED = ("", "Added by {pack}")


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ((*LAMP, "Pesa poco, y cuelga de un [[Hook 2]]."), "leaves out `{weight}`"),
        ((*LAMP, "{name} pesa {weight}."), "adds `{name}`"),
        ((*LAMP, "Pesa {peso}."), "error[unknown-placeholder]"),
        ((*LAMP, "Pesa {weight}, y cuelga de un [[Garfio]]."), "error[unknown-reference]"),
        ((*LAMP, "Pesa {weight}, y cuelga de un [[Hook 3]]."), "its source to `Hook 2`"),
        ((*LAMP, "Pesa {weight}, y cuelga de un [[Gancho 3]]."), "its source to `Hook 2`"),
        ((*LAMP, "Pesa {weight}, y cuelga de un [[Gancho 2]."), "does not link to `Hook 2`"),
        ((*LAMP, "Pesa {weight}, y cuelga de algo."), "does not link to `Hook 2`"),
        ((*LAMP, "Pesa {weight}: [[Hook 2]], [más](nada.html)."), "links to `nada.html`"),
        ((*ADDED, "Añadido por {paquete}"), "leaves out `{pack}` and adds `{paquete}`"),
        ((*ADDED, "Añadido por {pack.__class__}"), "leaves out `{pack}`"),
        (("kit/gadget/lamp/name", "Lamp", "Gancho"), "also names"),
    ],
)
def test_a_mistake_is_reported_on_its_line(message, said, tmp_path):
    content = po(HOOK, message)
    result = run("check", cwd=small_pack(tmp_path, es=content))
    assert said in result.stderr
    assert f"translations/es.po:{len(content.splitlines())}:" in result.stderr


@pytest.mark.parametrize("link", ["Hook 2", "Gancho 2", "Hook 2|gancho doble", "gadget:hook"])
def test_a_link_may_use_either_name_or_words_of_its_own(link, tmp_path):
    folder = small_pack(tmp_path, es=po(HOOK, (*LAMP, f"De un [[{link}]] cuelgan {{weight}}.")))
    assert "no problems" in run("check", folder).output


def test_a_translation_may_link_to_a_web_page_of_its_own(tmp_path):
    text = "Pesa {weight}: [[Hook 2]](dos), [más](https://example.org/es)."
    assert "no problems" in run("check", small_pack(tmp_path, es=po(HOOK, (*LAMP, text)))).output


def test_a_no_break_space_may_stand_before_a_rating_and_stays_in_the_words(tmp_path):
    french = "Elle pèse {weight}\xa0: voir [[Gancho\xa02]] et [[Hook\u202f2|crochet\xa0double]]."
    folder = small_pack(tmp_path / "kit", fr=po(HOOK, (*LAMP, french)))
    page = build(folder, "--language=fr", "--target=markdown")[1]["markdown/gadgets.md"]
    assert "1,5\xa0: voir [Gancho 2]" in page and "[crochet\xa0double]" in page


@pytest.mark.parametrize(
    ("translation", "is_reported"),
    [
        ("Con 1 golpe, 2,5 de daño a 100 metros.", True),
        ("Con 1 golpe, 2,5 de daño a 1.000 metros.", False),
        ("A 1000 metros, 2,5 de daño.", False),
        ("Dos y medio de daño a 1\xa0000 metros.", False),
    ],
)
def test_a_figure_that_is_swapped_for_another_is_reported(translation, is_reported, tmp_path):
    source = "One blow deals 2.5 damage at 1,000 metres."
    rules = f'gadget lamp {{ text: "{source}" }}'
    said = run("check", small_pack(tmp_path, rules, es=po((LAMP[0], source, translation)))).output
    assert ("and `100`, but its source has `1,000`" if is_reported else "no problems") in said


def test_a_plural_with_an_empty_form_is_reported(tmp_path):
    plural = b'msgid "{count} entry"\nmsgid_plural "{count} entries"\nmsgstr[0] "una"\nmsgstr[1] ""'
    assert "plural forms is empty" in run("check", small_pack(tmp_path, es=plural)).stderr


def test_a_mistake_in_a_fuzzy_translation_is_no_error(tmp_path):
    folder = small_pack(tmp_path, es=po((*LAMP, "Pesa {peso}.", "#, fuzzy")))
    assert "no problems" in run("check", folder).output


def test_a_build_refuses_a_mistake_and_a_language_that_has_no_catalogue(tmp_path):
    folder = small_pack(tmp_path, es=po((*LAMP, "Pesa poco.")))
    for code, said in (("es", "translation-placeholder"), ("it", "missing-translation")):
        result = run("build", "--language", code, cwd=folder)
        assert result.status == 1 and f"error[{said}]" in result.stderr
    assert not (folder / "generated").exists()


CODES = ' %s %(a)d {0} {a.b!r} #panic() $x$ \\ """ \x1b[2J \u202e'


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """Every name, text, title and label has markup and format codes added to it."""

    def worded(entry, text):
        if entry.context.endswith("/text"):
            return f"{text}\n\n{MARKUP.sub('', PROSE)} %s #panic() $x$ \x1b[2J"
        return f"{text} {NAME} </script><!-- {CODES}" if has_words(text) else text

    chapter = 'chapter intro { summary: "Short."; text: "Bring a [[Lamp]]." }'
    folder = small_pack(tmp_path_factory.mktemp("hostile") / "kit", RULES + chapter)
    assert run("translate", folder, "--language", CODE).status == 0
    path = folder / "translations" / f"{CODE}.po"
    fill(path, lambda e: tuple(worded(e, text) for text in (e.source, e.plural) if text))
    return folder


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_translation_cannot_put_markup_on_a_page(hostile, format):
    files = render(LOADER.load(hostile), format, language=CODE)
    plain = pages_of(render(LOADER.load(hostile), format))
    for name, page in pages_of(files).items():
        tags, usual = ([tag for tag, _ in each.elements] for each in (page, plain[name]))
        for tag in ("script", "img", "iframe", "u"):
            assert tags.count(tag) == usual.count(tag), (name, tag)
        assert [key for _, each in page.elements for key in each if key.startswith("on")] == []
        assert [a for a in page.addresses() if a.lower().startswith(("javascript", "//"))] == []
        assert "<script>alert(1)</script>" in page.words and "%(a)d {0} {a.b!r}" in page.words
    assert [name for name, text in files.items() if "\x1b" in text or "\u202e" in text] == []


def test_a_translation_stays_text_in_the_book(hostile):
    text = "".join(texts_of(book_of(LOADER.load(hostile), language=CODE)).values())
    assert "{0}{a.b!r}#panic()$x$" in text.replace(" ", "")


def test_a_translation_stays_text_in_python_and_the_terminal(hostile):
    said, files = build(hostile, "--language", CODE, "--target=python")
    constants = [
        n.value for n in ast.walk(ast.parse(files["python/gadgets.py"])) if type(n) is ast.Constant
    ]
    assert any(str(each).startswith(f"Lamp {NAME}") for each in constants)
    assert "\x1b" not in said + run("show", hostile, "Lamp").output + run("check", hostile).output
