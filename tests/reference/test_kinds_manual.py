import runpy

from support import LOADER, REPOSITORY

FOLDER = REPOSITORY / "docs" / "kinds"


def test_the_pages_are_what_the_schemas_and_systems_say_now():
    expected = runpy.run_path(str(FOLDER / "generate.py"))["pages"](LOADER)
    written = {page.name: page.read_text("utf-8") for page in FOLDER.glob("*.md")}
    stale = sorted(name for name in expected | written if expected.get(name) != written.get(name))
    assert not stale, "run `python docs/kinds/generate.py`"
