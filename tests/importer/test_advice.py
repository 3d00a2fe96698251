"""Doing what a hint of `import` says gives the right entries."""


def test_a_bar_in_a_markdown_cell_is_escaped_and_not_quoted(imported):
    table = "| Name | Text |\n|--|--|\n| Wet | a | b |\n"
    refused = imported(table, name="a.md", kind="condition")
    assert refused.status == 1 and r"`\|`" in refused.stderr and "quotes" not in refused.stderr
    mended = imported(table.replace("a | b", r"a \| b"), name="a.md", kind="condition")
    assert mended.status == 0 and 'text: "a | b"' in mended.stdout


TROOP = "Name,Type,MOV,CC,BS,PH,WIP,W,Cost,{}\nScout,LI,4-4,9,9,9,9,1,5,{}\n"
MIXED = '"Infiltration, Hacking Device"'


def test_a_mixed_list_is_pointed_to_profile(imported):
    def troops(header, cell, mapping=None):
        table = TROOP.format(header, cell)
        return imported(table, kind="troop", pack="infinity-n2", mapping=mapping)

    assert "did you mean `skills`?" in troops("Spec", "Infiltration").stderr
    assert "did you mean `profile`" in troops("Spec", MIXED).stderr
    assert "it belongs in `equipment`" in troops("Skills", MIXED).stderr
    for header in ("Spec", "Skills"):
        result = troops(header, MIXED, f"columns: {{{header}: profile}}")
        assert result.status == 0
        assert "skills: Infiltration\n  equipment: Hacking Device\n" in result.stdout
