"""The 2d20 packs' prose is written for players."""

import re

import pytest

from support import bundled


@pytest.mark.parametrize("edition", ["infinity-beta", "infinity-2018"])
def test_prose_names_no_program_input_and_ends_its_sentences(edition):
    written = [
        (entry.id, name, prose.written.strip())
        for entry in bundled(edition).ruleset.entries.values()
        for name in ("text", "at_table", "ruling")
        if (prose := entry.prose(name))
    ]
    assert len(written) > 200
    assert [(id, name) for id, name, text in written if "`" in text] == []
    assert [(id, name) for id, name, text in written if not re.search(r"[.|}]$", text)] == []
