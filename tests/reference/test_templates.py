import pytest

from reference.sites import render
from rulewright.model.targets import TargetError
from support import bundled, write_files


def with_templates(folder, files, format="html"):
    return render(bundled("infinity-drive"), format, templates=[write_files(folder, files)])


def test_templates_and_assets_are_replaced_and_added(tmp_path):
    site = with_templates(
        tmp_path,
        {
            "entry-grade.html.j2": (
                '{% extends "built-in/entry.html.j2" %}'
                "{% block footer %}Ours: {{ entry.name }} {{ '<b>' }}{% endblock %}"
            ),
            "assets/custom.css": "body { color: red }",
            "assets/fonts/ours.woff2": b"font",
            "assets/.DS_Store": b"junk",
        },
    )
    assert "Ours: Good Success &lt;b&gt;" in site["grades.html"]
    assert "Ours" not in site["skills.html"]
    assert site["assets/custom.css"] == "body { color: red }"
    assert site["assets/fonts/ours.woff2"] == "font"
    assert "assets/.DS_Store" not in site


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_template_saved_on_windows_reads_the_same(tmp_path, encoding):
    template = "É {{ entry.name }}\r\n".encode(encoding)
    site = with_templates(tmp_path, {"entry.md.j2": template}, "markdown")
    assert "\n\nÉ Success\n\n" in site["grades.md"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ entry.colour }}", "colour"),
        ("{{ 1 // 0 }}", "by zero"),
        ('{% include "absent.j2" %}', "no template called `absent.j2`"),
        ('{% extends "entry.md.j2" %}', "built-in/"),
        ("{{ entry.__class__.__init__ }}", "unsafe"),
    ],
)
def test_a_broken_template_is_a_located_error(tmp_path, line, reason):
    with pytest.raises(TargetError) as raised:
        with_templates(tmp_path, {"entry.md.j2": f"\n{line}\n"}, "markdown")
    (problem,) = raised.value.diagnostics
    assert reason in problem.message
    assert str(problem.place).endswith("entry.md.j2:2:1")
