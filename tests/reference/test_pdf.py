"""The typeset book, read back from the PDF."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from reference.books import book_of, bookmarks_of, texts_of
from reference.hostile import hostile_pack
from rulewright.model.targets import TargetError
from rulewright.project.output.building import Options, prepare
from rulewright.targets.reference import PDF
from support import bundled, compile_ok, run, write_files, write_pack
from support.plugins import installed_plugins
from support.toy import PLUGIN_HEAD


@pytest.fixture(scope="module")
def drive():
    book = book_of(bundled("infinity-drive"))
    return texts_of(book), list(bookmarks_of(book))


def test_every_entry_has_a_bookmark_on_the_page_that_shows_it(drive):
    pages, bookmarks = drive
    entries = bundled("infinity-drive").ruleset.entries.values()
    assert {e.name for e in entries if e.kind != "ranking"} <= {title for title, _ in bookmarks}
    assert [title for title, page in bookmarks if title not in pages[page]] == []


def test_the_contents_index_and_references_give_the_right_pages(drive):
    pages, bookmarks = drive
    page_of = dict(bookmarks)
    assert re.search(rf"Careers[ .]+{page_of['Careers']}\b", pages[2])
    index = " ".join(text for number, text in pages.items() if number >= page_of["Index"])
    assert re.search(rf"Gunnery Skill, {page_of['Gunnery']}\b", index)
    cited = re.findall(r"(\w+) \(p\. (\d+)\)", " ".join(pages.values()))
    names = [title for title, _ in bookmarks]
    # A word that ends only one name, and is all of it, can only cite that entry.
    sure = [(w, n) for w, n in cited if [each for each in names if each.endswith(w)] == [w]]
    assert len(sure) > 4
    assert [(word, number) for word, number in sure if page_of[word] != int(number)] == []


def test_a_page_inside_a_part_has_a_running_head(drive):
    pages, bookmarks = drive
    assert "creation · " in pages[dict(bookmarks)["Creation"] + 1].lower()


def test_a_packs_text_stays_text_and_homebrew_is_marked():
    files = hostile_pack()
    files["main.rules"] += r"""
        chapter typst { text: "#panic() $x$ @label <tag> #read(\"/etc/hostname\") // end" }
        patch spend penetration { cost: 2 }
        """
    files["main.rules"] += f'chapter far {{ text: "[a](https://a.invalid/{"z" * 9000})" }}'
    text = " ".join(texts_of(book_of(compile_ok(files), own=True)).values())
    assert "#panic() $x$ @label <tag> #read(" in text
    assert "<script>alert(3)" in text.replace(" ", "")
    assert "Cost 1 → 2" in text


def test_a_table_too_wide_for_its_column_becomes_lines():
    rows = [("Damage", *["Soak"] * 6), ["---"] * 7, ("Quantronic", *["Interference"] * 6)]
    text = "\\n".join(f"| {' | '.join(row)} |" for row in rows)
    project = compile_ok(f'chapter wide {{ text: "{text}" }}', requires="infinity-drive")
    assert "Quantronic · Soak Interference ·" in texts_of(book_of(project, own=True))[3]


def test_a_weapons_modes_stay_on_one_line_outside_a_table():
    project = compile_ok(
        """weapon twin extends multi_rifle {}
        troop gunner extends dock_guard { weapons: twin }""",
        requires="infinity-n2",
    )
    text = "".join(texts_of(book_of(project, own=True, charts=False)).values())
    assert "Burst3/2/2/1/2·" in text.replace(" ", "")


def test_a_templates_folder_changes_the_book_and_its_mistakes_are_reported(tmp_path):
    project = compile_ok("trait brave {}", requires="infinity-drive")

    def built_with(custom):
        folder = write_files(tmp_path, {"pdf/custom.typ": custom.encode("utf-16")})
        warnings = []
        build = prepare(project, Options(own=True, templates=[folder]))
        _, content = next(iter(PDF.render(build._replace(warn=warnings.append))))
        return PdfReader(BytesIO(content)), [each.message for each in warnings]

    book, warnings = built_with('#let font = "New Computer Modern"')
    fonts = book.pages[0]["/Resources"]["/Font"].values()
    assert all("NewCM" in font.get_object()["/BaseFont"] for font in fonts)
    assert warnings == []
    assert "no such font" in built_with('#let font = "No Such Font"')[1][0]
    with pytest.raises(TargetError) as raised:
        built_with("\n#let accent = crimson\n")
    (problem,) = raised.value.diagnostics
    assert "crimson" in problem.message
    assert str(problem.place).endswith("custom.typ:2:1")


def test_a_plugin_that_already_has_a_pdf_target_keeps_it(tmp_path):
    plugin = f"""{PLUGIN_HEAD}
@hook
def rulewright_targets():
    return [Target("pdf", "Theirs", lambda build: [("theirs.txt", "x")])]
"""
    with installed_plugins(tmp_path / "site", {"printer": plugin}):
        arguments = ("infinity-drive", "--plugin", "printer", "--target", "pdf", "-o", tmp_path)
        assert run("build", *arguments, fresh=True).status == 0
    assert (tmp_path / "pdf/infinity-drive/theirs.txt").exists()


def test_the_command_writes_the_same_book_each_time_on_either_paper(tmp_path):
    pack = write_pack(tmp_path / "pack", "trait brave {}", requires="infinity-drive")
    command = ("build", pack, "--own", "--target", "pdf", "-o", tmp_path / "out")
    for paper, width in (((), 595), (("--paper", "Letter"), 612)):
        assert run(*command, *paper).status == 0
        page = PdfReader(tmp_path / "out/pdf/homebrew/book.pdf").pages[0]
        assert round(page.mediabox.width) == width
    assert run(*command, "--paper", "letter", "--check", "--no-cache").status == 0
    assert "add --target pdf" in run("build", pack, "--paper", "a4").stderr
