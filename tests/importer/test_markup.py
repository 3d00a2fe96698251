"""Markup that must neither hide a row nor become part of a value."""

import re

import pytest

HEADER = "| Name | Range | Damage | Qualities |\n|-|-|-|-|\n"
AWL = """\
weapon bone_awl "Bone Awl" {
  range: Close
  damage: 2CD
  qualities: Stun, Vicious 1
}
"""
ROW = "| Bone Awl | C | 2CD | Stun, Vicious 1 |\n"
OLD = "| Peg | C | 9CD | Stun |\n"


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "page",
    [
        quoted("[!note] Tools\n" + HEADER + ROW),
        HEADER + "| [[Bone Awl]][^1] | C | 2CD | [[Rules#Stun\\|Stun]], _Vicious 1_ |\n",
        HEADER + "| Bone | C | 2CD | Stun, |\n| Awl ^| ^| ^| Vicious 1 ^|\n",
        f"{HEADER}<!--\n{OLD}-->\n{ROW.strip()} <!-- check this -->\n",
        f"Name | Range | Damage | Qualities\n-|-|-|-\n<!-- {OLD.strip()} -->\n{ROW[2:-3]}\n",
        "{|\n!Name!!Range!!Damage!!Qualities\n<!--\n|-\n|Peg||C||9CD||Stun\n-->\n"
        "|-\n|Bone Awl||C||2CD||Stun, Vicious 1\n|}\n",
    ],
    ids=["callout", "wiki links", "joined rows", "comments", "no edges", "wiki comment"],
)
def test_only_what_the_page_shows_is_read(imported, page):
    result = imported(page, name="page.md")
    assert result.stdout == AWL
    assert "warning" not in result.stderr
    assert ("left out the comment on line" in result.stderr) == ("Peg" in page)


def test_a_footnotes_number_does_not_join_a_figure(imported):
    table = "Name,Range,Damage,Burst,Text\nAwl,C,2CD,<p>2<sup>1</sup></p>,\n"
    result = imported(table + "Net,C,1CD,1,<p>Covers 4 m<sup>2</sup> or 5.</p>\n")
    assert "in `burst`, `2¹` is not a number" in result.stderr
    assert re.findall(r"text: (.*)", result.stdout) == ['"Covers 4 m² or 5."']


def test_a_struck_out_name_is_pointed_out(imported):
    said = imported("Name,Range,Damage\n<s>Peg</s>,C,2CD\n").stderr
    assert "row 2: imported all of `Name`, though part of it is struck out" in said
