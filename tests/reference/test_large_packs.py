"""Splitting kinds over pages, and remembering pages from one build to the next."""

import re

import pytest

from reference.sites import Memory, broken_links, render
from support import compile_ok

SCHEMA = """
    type: object
    properties:
      weight: {type: integer}
      parts: {type: array, items: {$ref: "rulewright:reference", x-kind: gadget}}
      core: {$ref: "rulewright:reference", x-kind: gadget}
      needs: {$ref: "rulewright:reference", x-kind: skill}
    """
GADGETS = "\n".join(f"gadget g{n} {{ weight: {n}; needs: Drive }}" for n in range(400))
CHAIN = """
    gadget a { parts: b }
    gadget b { text: "See [[gadget:c]]." }
    gadget c "Cog" { text: "Turns {weight} times."; weight: 1 }
    chapter intro { text: "Take a [[gadget:b]]." }
    chapter far { text: "{d.core.core.core.core.weight} kg" }
    gadget d { core: e }
    gadget e { core: f }
    gadget f { core: g }
    gadget g { core: h }
    gadget h { weight: 50 }
    """


def project_of(rules):
    files = {"schemas/gadget.schema.yaml": SCHEMA, "main.rules": rules}
    return compile_ok(files, requires="infinity-drive")


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_large_kind_is_split_and_one_edit_renders_few_pages(format):
    memory = Memory()
    site = render(project_of(GADGETS), format, remember=memory)
    parts = [text for name, text in site.items() if name.startswith("gadgets--")]
    assert len(parts) > 2
    assert [n for text in parts for n in re.findall(r' id="g(\d+)"', text)] == [
        *map(str, range(400))
    ]
    assert "376 more" in site["skills.html" if format == "html" else "skills.md"]
    assert list(broken_links(site)) == []

    memory.made = 0
    edited = project_of(GADGETS.replace("weight: 200;", "weight: 7;"))
    assert render(edited, format, remember=memory).keys() == site.keys()
    assert memory.made == (
        3 if format == "html" else 1
    )  # Its page, its cards and its part of the book.


EDITS = {
    "a name three links away": ('"Cog"', '"Wheel"'),
    "a figure in a preview": ("weight: 1", "weight: 2"),
    "a value quoted from five links away": ("weight: 50", "weight: 51"),
    "a new user": ("parts: b", "parts: b; needs: Drive"),
    "a new kind's first entry": ("gadget a", "trait brave {}\ngadget a"),
    "a chapter's name": ("chapter intro", 'chapter intro "Start"'),
    "a patch": ("gadget a", 'patch grade success { text: "Fine." }\ngadget a'),
    "a patch that changes the odds": ("gadget a", "patch core numbers { target: 5 }\ngadget a"),
    "a taken id": ("gadget a", "grade success { succeeds: true }\ngadget a"),
}


@pytest.fixture(scope="module")
def first_build():
    memory = Memory()
    return memory, render(project_of(CHAIN), remember=memory, charts=True)


@pytest.mark.parametrize("edit", EDITS)
def test_a_remembered_build_equals_a_clean_one(first_build, edit):
    memory, before = first_build
    edited = project_of(CHAIN.replace(*EDITS[edit]))
    clean = render(edited, charts=True)
    assert clean != before
    assert render(edited, remember=Memory(memory), charts=True) == clean
