"""One table in every format, and saved in every way, gives the same rules."""

import datetime
import io
import json
import re
import unicodedata
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

RULES = """\
weapon hull_cutter_heavy "Hull Cutter, Heavy" {
  range: Close
  damage: 2+5CD
  burst: 1
  size: Two Handed
  qualities: Armour Piercing 2, Blast (Close)
}

weapon pic_a_glace "Pic à Glace" {
  range: Reach
  damage: 1+3CD
  size: One Handed
  qualities: Subtle 1
}
"""
GRID = [
    ["Name", "Range", "Damage", "Burst", "Size", "Qualities"],
    ["Hull Cutter, Heavy", "Close", "2+5CD", 1, "Two Handed", "Armour Piercing 2, Blast (Close)"],
    ["Pic à Glace", "Reach", "1+3CD", None, "One Handed", "Subtle 1"],
]
RECORDS = [dict(zip(GRID[0], row, strict=True)) for row in GRID[1:]]


def joined(separator, quote='"'):
    cells = (("" if cell is None else str(cell) for cell in row) for row in GRID)
    return "".join(
        separator.join(f"{quote}{cell}{quote}" if "," in cell else cell for cell in row) + "\n"
        for row in cells
    )


def workbook(*sheets, edit=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


CSV = joined(",")
HEADER, FIRST, SECOND = CSV.splitlines(keepends=True)
PIPES = joined(" | ", "").splitlines()
FILES = {
    "plain.csv": CSV,
    "mark.csv": CSV.encode("utf-8-sig"),
    "wide.txt": joined("\t", "").encode("utf-16"),
    "western.csv": joined(";", "").replace("\n", "\r\n").encode("cp1252"),
    "scrambled.csv": CSV.replace("à", "à".encode().decode("cp1252")),
    "decomposed.csv": unicodedata.normalize("NFD", CSV).replace(" G", "\xa0G"),
    "old-mac.csv": CSV.replace("\n", "\r"),
    "declared.csv": "sep=;\n" + joined(";"),
    "titled.csv": f"Arms of the outer docks,,\n\n{HEADER.upper()}{FIRST},,,,,\n{HEADER}{SECOND}",
    "spaced.csv": joined(", "),
    "totals.csv": f"{CSV}Total,,,1,,\n",
    "fenced.csv": f"```csv\n{CSV}```\n",
    "points.csv": CSV.replace(",1,", ",1.0,"),
    "table.md": f"# Arms\n\n| {PIPES[0]} |\n|--|:-:|--|--|--|--|\n| {PIPES[1]} |\n| {PIPES[2]} |\n",
    "homebrewery.md": """---
title: Arms
tags: [guns]
---

| Name | Damage || Range | Burst | Size | Qualities |
| ^ | Bonus | Dice | ^ | ^ | ^ | ^ |
|:--|--|--|--|--|--|:-50%-:|
| **Hull Cutter, Heavy** | 2 | 5 | C | 1 | 2H | [Piercing 2](#p), *Blast* (C) |
| {{red Pic à Glace}} | 1 | 3 | R | ─ | 1H | Subtle 1 |
""",
    "two-headers.csv": """Name,Damage,,Range,Burst,Size,Qualities
,Bonus,Dice,,,,
"Hull Cutter, Heavy",2,5,C,1,2H,"Piercing 2, Blast (C)"
Pic à Glace,1,3,R,,1H,Subtle 1
""",
    "wiki.txt": """== Arms ==
{| class="wikitable sortable"
! rowspan="2" | Name !! colspan=2 | Damage !! rowspan=2 | Range
! rowspan=2 | Burst !! rowspan=2 | Size !! rowspan=2 | Qualities
|-
! Bonus !! Dice
|- style="color: red"
| [[Cutters|Hull Cutter, Heavy]]<ref>Page 3.</ref> || 2 || align="center" | 5 || C || 1 || 2H
| [[Piercing]] 2<br />''Blast'' (C)
|-
| Pic &agrave; Glace || 1 || 3 || R || || 1H || Subtle 1
|}
""",
    "sections.csv": f"""{HEADER}{FIRST}Blades,Size,Damage,Range,Qualities
Pic à Glace,1H,1+3CD,R,Subtle 1
""",
    "list.json": json.dumps(RECORDS, indent="\t"),
    "wrapped.json": json.dumps({"version": 3, "weapons": RECORDS}),
    "keyed.json": json.dumps({r["Name"]: dict(list(r.items())[1:]) for r in RECORDS}),
    "rows.json": json.dumps(GRID),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "list.yaml": """
- name: Hull Cutter, Heavy
  range: C
  damage: {flat: 2, count: 5}
  burst: 1
  size: 2H
  qualities: [{name: Piercing, rating: 2}, Blast (C)]
- {name: Pic à Glace, range: R, damageBonus: 1, damageDice: 3, size: 1H, qualities: [Subtle1]}
""",
    "pasted.txt": """
OUTER DOCKS

• Hull Cutter, Heavy (Shoot): Range C; 2+[CD]5 physical, Burst 1, 2H, Armour Pier-
cing 2, Blast
  (Close)
• Pic à Glace (Melee): 1+3§ damage, 1H, Subtle 1.
""",
    "book.xlsx": workbook(("Notes", [["Price", "Shop"], [3, "Dock"]]), ("Arms", [[], *GRID])),
    "two-sheets.xlsx": workbook(("Guns", GRID[:2]), ("Blades", GRID[::2])),
    "misnamed.csv": workbook(("Arms", GRID)),
}


@pytest.mark.parametrize("name", FILES)
def test_the_same_table(imported, name):
    result = imported(FILES[name], name=name)
    assert (result.status, result.stdout) == (0, RULES), result.stderr


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("titled.csv", "row 1: left out `Arms of the outer docks`"),
        ("totals.csv", "row 4: left out `Total`"),
        ("western.csv", "Windows-1252"),
        ("book.xlsx", "left out `Notes`"),
        ("wrapped.json", "left out `version`"),
        ("pasted.txt", "line 2: left out `OUTER DOCKS`"),
    ],
)
def test_what_is_left_out_or_assumed_is_said(imported, name, said):
    assert said in imported(FILES[name], name=name).stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.csv", "", "empty"),
        ("header.csv", HEADER, "no rows"),
        ("nameless.csv", "Range,Damage\nC,1+2CD\n", "no column gives the entries' names"),
        ("comma.csv", HEADER + FIRST.replace('"', "", 2), "row 2: there are more cells"),
        ("quote.csv", HEADER + '"' + SECOND, "row 2: this quote is never closed"),
        ("cyrillic.csv", (HEADER + "Ружьё,C,1+2CD,,,\n").encode("cp1251"), "--encoding"),
        ("cut.json", FILES["list.json"][:-9], "cut.json:"),
        ("cut.xlsx", FILES["book.xlsx"][:999], "damaged"),
        ("page.csv", "<!DOCTYPE html><p>Sign in", "HTML"),
        ("sum.xlsx", workbook(("Arms", [GRID[0], ["Gun", "C", "1+2CD", "=1+1"]])), "formula"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 14 else "",
)
def test_a_faulty_file_names_its_cause(imported, name, content, cause):
    result = imported(content, name=name)
    assert (result.status, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_named_encoding(imported):
    result = imported((HEADER + "Ружьё,C,1+2CD,,,\n").encode("cp1251"), "--encoding", "cp1251")
    assert '"Ружьё"' in result.stdout


def test_sheets_can_be_chosen(imported):
    result = imported(FILES["two-sheets.xlsx"], "--sheet", "blades", name="a.xlsx")
    assert result.stdout == RULES.partition("\n\n")[2]


def test_merged_cells_fill_their_rows_and_hidden_rows_are_pointed_out(imported):
    def edit(book):
        book.active.merge_cells("B2:B3")
        book.active.row_dimensions[3].hidden = True

    rows = [["Name", "Range", "Damage"], ["A", "Long", "2CD"], ["B", None, "3CD"]]
    result = imported(workbook(("Arms", rows), edit=edit), name="a.xlsx")
    assert result.stdout.count("range: Long") == 2
    assert "row 3: imported though it is hidden" in result.stderr


def test_a_range_that_became_a_date(imported, tmp_path):
    from support import write_pack

    schema = 'type: object\nproperties: {roll: {$ref: "rulewright:span"}}'
    pack = write_pack(tmp_path / "omens", {"schemas/omen.schema.yaml": schema})

    def edit(book):
        book.active["B3"].number_format = "mmm-yy"

    dates = [datetime.date(2024, 5, 3), datetime.date(1940, 6, 1), "7-Aug", "9–12", "13+"]
    rows = [["Omen", "Roll"], *zip("abcde", dates, strict=True)]
    result = imported(workbook(("Omens", rows), edit=edit), name="a.xlsx", kind="omen", pack=pack)
    spans = [line.split()[1] for line in result.stdout.splitlines() if "roll:" in line]
    assert spans == ["3..5", "6..40", "7..8", "9..12", "13.."]
    assert result.stderr.count("turned a range into the date") == 3


def test_a_formula_saved_as_0_by_a_program_that_cannot_calculate(imported):
    saved, changed = workbook(("Arms", [GRID[0], ["Gun", "C", "1+2CD", "=1+1"]])), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"</f><v ?/?>(</v>)?", b"</f><v>0</v>", old.read(name)))
        assert b"<v>0</v>" in new.read("xl/worksheets/sheet1.xml")
    result = imported(changed.getvalue(), name="a.xlsx")
    assert result.status == 1 and "`=1+1` was never calculated" in result.stderr


def test_a_cells_format_can_quote_a_percent_sign_and_strike_out_words(imported):
    def edit(book):
        book.active["D2"].number_format = '0"%"'
        book.active["F2"] = CellRichText(TextBlock(InlineFont(strike=True), "Shock, "), "Stun")

    result = imported(workbook(("Arms", GRID[:2]), edit=edit), name="a.xlsx")
    assert "burst: 1\n" in result.stdout
    assert "imported `Shock`, though it is struck out" in result.stderr


def test_a_caret_repeats_the_cell_above_and_a_default_makes_a_table_whole(imported):
    text = "| Name | Damage |\n|-|-|\n| Awl | 2CD |\n| Peg | ^ |\n\n# Bows\n\n"
    text += "| Name | Damage | Range |\n|-|-|-|\n| Yew | 4CD | L |\n"
    result = imported(text, name="a.md", mapping="defaults: {range: Reach}")
    assert re.findall(r"damage: (.*)", result.stdout) == ["2CD", "2CD", "4CD"]


def test_a_pdfs_hyphen_is_kept(imported):
    result = imported("Prod: Melee, 1+2§. A self\x02made stick.\n", name="a.txt")
    assert "A self-made stick." in result.stdout


@pytest.mark.parametrize(
    ("second_header", "field"),
    [("Burst", "burst: 3"), ("Burts", "burst: 3"), ("Weight", "")],
)
def test_a_later_header_decides_what_its_own_rows_hold(imported, second_header, field):
    table = "Name,Range,Damage,Size,Burst\nZip,C,3CD,1H,2\n"
    table += f"Name,Range,Damage,Size,{second_header}\nZap,L,4CD,2H,3\n"
    result = imported(table)
    assert re.findall(r"burst: \d", result.stdout) == ["burst: 2", *filter(None, [field])]
    assert ("left out the column `Weight`" in result.stderr) == (not field)


def test_a_section_above_one_with_more_columns_is_read(imported):
    table = "Name,Range,Damage\nZip,C,3CD\n\nName,Range,Damage,Burst\nZap,L,4CD,3\n"
    assert re.findall(r"weapon (\w+)", imported(table).stdout) == ["zip", "zap"]
