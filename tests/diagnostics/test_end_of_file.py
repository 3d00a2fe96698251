"""A problem at the very end of a file is shown on the last line that the file has."""

import pytest

from rulewright.diagnostics import Related, error
from rulewright.project.report import render, to_json
from rulewright.source import Place, Source


@pytest.mark.parametrize("ending", ["", "\n", "\n\n"])
def test_it_is_shown_after_the_last_character(ending):
    source = Source("a.yaml", f"a: 1\nb: [x{ending}")
    end = Place(source, len(source.text), len(source.text) + 1)
    problem = error("yaml-syntax", "unclosed", end, related=[Related("here", end)])
    assert render(problem).count(" --> a.yaml:2:6\n2 | b: [x\n  |      ") == 2
    assert (to_json(problem)["line"], to_json(problem)["column"]) == (2, 6)
