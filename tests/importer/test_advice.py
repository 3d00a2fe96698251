"""Doing what a hint of `import` says gives the right entries."""


def test_a_bar_in_a_markdown_cell_is_escaped_and_not_quoted(imported):
    table = "| Name | Text |\n|--|--|\n| Wet | a | b |\n"
    refused = imported(table, name="a.md", kind="condition")
    assert refused.status == 1 and r"`\|`" in refused.stderr and "quotes" not in refused.stderr
    mended = imported(table.replace("a | b", r"a \| b"), name="a.md", kind="condition")
    assert mended.status == 0 and 'text: "a | b"' in mended.stdout
