"""Fuzz decoding, parsing and formatting: `python tests/fuzz/fuzz_parser.py -max_total_time=180`.

It needs `pip install atheris`. Add what it finds to tests/syntax/test_regressions.py.
"""

import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rulewright.syntax"]):
    from rulewright.source import Source
    from rulewright.syntax import (
        errors,  # noqa: F401
        tree,
    )
    from rulewright.syntax.decoding import decode
    from rulewright.syntax.formatter import format_document
    from rulewright.syntax.parser import ValueSyntaxError, parse, parse_value

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import REPOSITORY
from support.programs import program


def check(data: bytes) -> None:
    source, problems = decode("fuzz.rules", data)
    if problems:
        return
    try:
        parse_value(source.text.partition(":")[2].partition("\n")[0], 1)
    except ValueSyntaxError as refusal:
        assert refusal.message
    document = parse(source)
    is_broken = any(isinstance(node, tree.Broken) for node in document.declarations)
    assert is_broken == bool(document.diagnostics)
    for problem in document.diagnostics:
        assert problem.place and 0 <= problem.place.start <= problem.place.end <= len(source.text)
    if not is_broken:
        formatted = format_document(document)  # It raises if the meaning would change.
        assert format_document(parse(Source("again.rules", formatted))) == formatted


def seed(corpus: Path) -> None:
    texts = [program(random.Random(number)) for number in range(200)]
    for path in (REPOSITORY / "rules").rglob("*.rules"):
        texts += re.split(r"(?<=\n\}\n)", path.read_text("utf-8"))[:4]
    for number, text in enumerate(texts):
        if len(text) < 400:
            (corpus / str(number)).write_text(text, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        seed(Path(corpus))
        atheris.Setup([*sys.argv, "-max_len=400", "-timeout=5", corpus], check)
        atheris.Fuzz()
