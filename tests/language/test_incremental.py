"""Compiling again with a memo gives what compiling afresh gives."""

from hypothesis import given, settings
from hypothesis import strategies as st

from duel_game import new_loader, pack
from rulewright.targets.python import render_package
from support import write_files

VERSIONS = {
    "traits.rules": [
        'trait keen(x: int) { text: "{x}"; cost: 1; on struck { blow.hurt += x * cost } }',
        'trait keen(x: int) { text: "{x}"; cost: 5; formerly: sharp }\ntrait dull { cost: 2 }',
        "trait keen { cost: 2 }",
        "trait keen(x: int { }",
        "",
    ],
    "parent.rules": [
        "blade forged { abstract: true; dice: = (keen.cost otherwise 0) * 1d6 }",
        "blade forged { dice: = count(entries(trait)) * 1d6; traits: Keen 1 }",
        "blade forged { dice: 1d6; traits: Sharp 2 }",
    ],
    "child.rules": [
        "blade sword extends forged { traits += Keen 2 }",
        "blade sword extends forged { printed: { dice: 1d6 } }",
        "blade forged { dice: 3d6 }",
    ],
    "patch.rules": [
        "",
        "patch trait keen { cost: 3; on ready { foe.guard -= cost } }",
        "remove trait keen",
        'check "Cheap" { kind: blade; require: = all((t.cost otherwise 0) < 3 for t in traits) }',
    ],
}
EDITS = st.sampled_from([(name, text) for name, texts in VERSIONS.items() for text in texts])


def outcome(project):
    said = [(d.code, d.message, str(d.place), d.hint) for d in project.diagnostics]
    return said, render_package(project.ruleset) if project.ok else None


@settings(derandomize=True, max_examples=12, deadline=None)
@given(edits=st.lists(EDITS, min_size=4, max_size=8))
def test_any_sequence_of_edits(tmp_path_factory, edits):
    files = {f"top/{name}": texts[0] for name, texts in VERSIONS.items()}
    folder = write_files(tmp_path_factory.mktemp("edits"), pack("top") | files) / "top"
    loader = new_loader()
    loader.load(folder)
    for name, text in edits:
        write_files(folder, {name: text})
        assert outcome(loader.load(folder)) == outcome(new_loader().load(folder))
