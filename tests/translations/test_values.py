"""Titles and values that a page words by itself, and that a catalogue must reach as well."""

from reference.sites import Page, render, words_in
from support import LOADER, manifest, write_pack
from translations.catalogues import po, small_pack, translate

CHOICE = "{enum: [light, extra_heavy]}"


def relic_pack(folder, properties, rules, *messages):
    files = {
        "pack.yaml": manifest("kit", ""),
        "schemas/relic.schema.yaml": f"{{type: object, properties: {properties}}}",
        "main.rules": rules,
        "translations/es.po": po(*messages),
    }
    return write_pack(folder, files)


def test_a_field_whose_title_has_no_letters_is_not_listed(tmp_path):
    properties = '{number: {type: integer, title: "#"}, weight: {type: integer}}'
    catalogue = translate(relic_pack(tmp_path, properties, "relic idol { number: 1; weight: 2 }"))
    assert [m.id for m in catalogue if (m.context or "").startswith("field/")] == ["Weight"]


def test_a_quoted_choice_is_in_words_however_it_is_quoted(tmp_path):
    folder = relic_pack(
        tmp_path,
        f"{{frame: {CHOICE}, fits: {{type: array, items: {CHOICE}}}}}",
        """relic idol {
          frame: extra_heavy; fits: light, extra_heavy; text: "({frame}; {idol.frame}; {fits})"
        }""",
        ("field/relic/frame/value", "Extra heavy", "Muy pesado"),
        ("field/relic/fits/value", "Extra heavy", "Muy pesado"),
        ("field/relic/fits/value", "Light", "Ligero"),
    )
    for code, words in (
        ("en", "(extra heavy; extra heavy; light, extra heavy)"),
        ("es", "(muy pesado; muy pesado; ligero, muy pesado)"),
    ):
        assert words in words_in(render(LOADER.load(folder), language=code)["relics.html"], "idol")


def test_the_words_of_a_band_stay_text(tmp_path):
    bands = """{
      type: object, x-bands: touching,
      propertyNames: {$ref: "rulewright:span"}, additionalProperties: {type: integer}
    }"""
    folder = relic_pack(
        tmp_path,
        f"{{ranges: {bands}}}",
        "relic idol { ranges: { ..8: 3; 8..16: 0 } }",
        ("", "{number} or less", "<u>{number}</u>"),
    )
    for format, name in (("html", "relics.html"), ("markdown", "relics.md")):
        assert (
            "<u>8</u>" in Page(name, render(LOADER.load(folder), format, language="es")[name]).words
        )


def test_an_address_in_the_label_of_a_folded_part_makes_no_element(tmp_path):
    """Markdown is not read inside `<summary>`, so there a link's angle brackets would be a tag."""
    rules = """
        define event dusk { role holder }
        gadget lamp { on dusk { note "It glows." } }
        """
    catalogue = po(("", "How it is automated", "Véase https://a.invalid/reglas"))
    files = render(
        LOADER.load(small_pack(tmp_path, rules, es=catalogue)), "markdown", language="es"
    )
    assert "https://a.invalid/reglas" in Page("gadgets.md", files["gadgets.md"]).words


def test_a_patch_that_makes_an_entry_secret_says_so_in_the_language(tmp_path):
    small_pack(tmp_path / "kit", more="language: es")
    rules = "patch gadget lamp { gm_only: true }"
    files = {"pack.yaml": manifest("extra", "../kit"), "main.rules": rules}
    page = render(LOADER.load(write_pack(tmp_path / "extra", files)))["gadgets.html"]
    assert "Solo para el DJ nada → Sí" in words_in(page, "lamp")
