"""Every example in the README and the manual does what its page says."""

import pytest

from support import REPOSITORY
from support.manual import Reader, examples

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
WITH_EXAMPLES = [
    page
    for page in PAGES
    if any(
        each.language in ("rules", "console", "python")
        for each in examples(page.read_text("utf-8"))
    )
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda p: p.relative_to(REPOSITORY).as_posix())
def test_page(page, tmp_path):
    Reader(tmp_path).follow(page)


@pytest.mark.parametrize(
    "example",
    [
        "```rules\nweapon pike { colour: red }\n```",
        "```rules fragment\nweapon {\n```",
        "```rules requires=infinity-drive\n"
        'test "t" { run: characteristic_test; given: { characteristic: 7 }; dice: { d6: 6, 6 }\n'
        "expect: { success: true } }\n```",
        "```rules fille=a.rules\n```",
        "```console\n$ rulewright --version\nrulewright 0\n```",
        "```console\n$ rulewright check nowhere\n…\n```",
        "```console\n$ echo one # fails\n```",
        "```console\n$ echo one; echo two\no…\n```",
        "```python\nassert 1 == 2\n```",
    ],
)
def test_a_wrong_example_is_caught(example, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(example, "utf-8")
    with pytest.raises(AssertionError):
        Reader(tmp_path).follow(page)
