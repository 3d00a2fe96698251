"""The players' edition."""

import compileall
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from rulewright.project.cache.store import Cache
from rulewright.project.output.building import Options
from rulewright.project.pyodide import Pyodide
from rulewright.tools.serve.live_site import LiveSite
from support import LOADER, bundled, codes, compile_ok, compile_pack, run, write_pack

ATTRIBUTES = """attributes: {
    Agility: 9; Awareness: 9; Brawn: 9; Coordination: 9; Intelligence: 9; Personality: 9
    Willpower: 9
  }"""
# Everything secret holds `zqx`, in its id, its name and its text.
CAMPAIGN = f"""
quality zqx_curse "Zqx Curse" {{
  gm_only: true
  aliases: Zqxhex
  formerly: zqx_blight
  text: "It whispers zqx to its bearer."
  on damage_rolled named zqx_bite {{ note "zqx bites"; attack.damage += 1 }}
}}
weapon zqx_blade "Zqx Blade" extends unarmed_strike {{
  gm_only: true
  damage += 3CD
  qualities += Zqx Curse
}}
weapon zqx_heir extends zqx_blade {{ damage += 1 }}
weapon replica extends zqx_blade {{
  gm_only: false
  qualities: Stun
  text: "Not [[Zqx Blade|the real one]]."
}}
weapon relic extends unarmed_strike {{
  damage += 2CD
  qualities: Zqx Curse
  text: \"\"\"
    Kin to [[Zqx Blade]] and [[Zqx Blade|another sword]], which deals {{zqx_blade.damage}}.
    {{if zqx_blade.damage}}Beware.{{end}} {{zqx_curse.text}}
    \"\"\"
}}
patch weapon relic {{ qualities: Stun }}
weapon zqx_draft extends unarmed_strike {{ gm_only: true; damage += 5 }}
remove weapon zqx_draft
chapter zqx_plot {{ gm_only: true; text: "## Zqx returns\\n\\nThe butler is zqx." }}
character zqx_mole extends player_character {{ gm_only: true; {ATTRIBUTES} }}
character hero extends player_character {{ weapons: Relic; {ATTRIBUTES} }}
adversary zqx_boss extends non_player_character {{
  category: Nemesis; weapons: Zqx Blade; {ATTRIBUTES}
}}
adversary watchman extends non_player_character {{ gm_only: false; category: Elite; {ATTRIBUTES} }}
scene zqx_finale {{ forces: [{{ name: Zqx guard; adversary: Watchman }}] }}
ranking zqx_ranking {{
  procedure: "attack"; compares: "weapon"; measure: "damage"
  situations: {{ "a": {{ target: "Zqx Boss"; tn: 10 }} }}
}}
define procedure swing {{
  text: "Not as fine as [[Zqx Blade]]."
  input arms: weapon
  output n: int
  play {{ report n = 1 }}
}}
test "Zqx swings" {{ run: swing; given: {{ arms: Zqx Blade }}; expect: {{ n: 1 }} }}
"""
TARGETS = ("python", "markdown", "html", "pdf", "play")
ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")
SPANISH = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgctxt "homebrew/weapon/zqx_blade/name"
msgid "Zqx Blade"
msgstr "Espada Zqx"

msgctxt "homebrew/weapon/replica/text"
msgid "Not [[Zqx Blade|the real one]]."
msgstr "No es [[Zqx Blade|la verdadera]], ni [[Zqx Blade]]."
"""


def readable(name, content):
    """A file's name and bytes, and a PDF's text, bookmarks and link names, in lower case.

    Three letters are soon found by chance in a PDF's compressed streams, so those are cut.
    """
    assert not content.startswith(ARCHIVES), f"{name} must be unpacked to be searched"
    if name.endswith(".pdf"):
        pdf = PdfReader(BytesIO(content))
        texts = [*(page.extract_text() for page in pdf.pages), str(pdf.outline), str(pdf.metadata)]
        content = re.sub(rb"stream\n.*?endstream", b"", content, flags=re.S)
        content += " ".join([*texts, *pdf.named_destinations]).encode()
    return (name.encode() + b"\n" + content).lower()


def searcher(folder):
    """Reads the files once, and then gives the names of those that match a pattern."""
    paths = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    texts = {name: readable(name, path.read_bytes()) for name, path in paths.items()}
    return lambda pattern: {name for name, text in texts.items() if re.search(pattern, text)}


def test_no_byte_of_the_players_edition_holds_a_secret(tmp_path, monkeypatch):
    # Pyodide's own files are copied unchanged, so an empty one will do.
    monkeypatch.setattr(Pyodide, "__call__", lambda self: {"pyodide/pyodide.mjs": b""})
    files = {"main.rules": CAMPAIGN, "translations/es.po": SPANISH}
    pack, out = write_pack(tmp_path / "pack", files, requires="infinity-core"), tmp_path / "out"
    command = ("build", pack, "-o", out, *(f"--target={each}" for each in TARGETS))
    assert run(*command).status == 0
    # The GM's bot has imported the package.
    assert compileall.compile_dir(out / "python", quiet=1)
    found = searcher(out)(b"zqx")
    assert {name.split("/")[0] for name in found} == set(TARGETS)
    hiding_places = {"search-index.js", "python.json", "book.pdf", "character-sheets.pdf"}
    assert hiding_places <= {name.split("/")[-1] for name in found}
    # A size is visible, and has a secret only under "Used by".
    assert "markdown/homebrew/sizes.md" in found
    weapons = out / "html/homebrew/weapons.html"
    charts = weapons.read_text("utf-8").count('class="chart"')

    # Into the same folder and with the same cache, so that leftovers would show.
    result = run(*command, "--players")
    assert result.status == 0, result.stderr
    files_that_hold = searcher(out)
    assert files_that_hold(b"zqx") == set()
    for shown in (b"watchman", b"replica", b"another\\s+sword"):
        assert {name.split("/")[0] for name in files_that_hold(shown)} == set(TARGETS)
    # A chart has figures but no name, and the two secret weapons have two each.
    assert weapons.read_text("utf-8").count('class="chart"') == charts - 4
    assert result.stderr.count("warning[secret-link]") == 4

    result = run(
        "build", pack, "-o", tmp_path / "es", "--target=play", "--players", "--language=es"
    )
    assert result.status == 0 and "stale-translation" not in result.stderr
    files_that_hold = searcher(tmp_path / "es")
    assert files_that_hold(b"zqx") == set() and files_that_hold(b"la verdadera")


def test_a_build_that_is_up_to_date_still_warns_of_a_newer_one_beside_it(tmp_path):
    pack = write_pack(tmp_path / "pack", "trait zqx { gm_only: true }", requires="infinity-drive")
    command = ("build", pack, "-o", tmp_path / "out", "--own", "--no-charts")
    for_players = (*command, "--target=python", "--players")
    assert "beside-players" not in run(*for_players).stderr
    assert run(*command, "--target=markdown").status == 0
    assert "beside-players" in run(*for_players).stderr


def test_the_bundled_games_have_a_clean_players_edition():
    for name in ("infinity-beta", "infinity-2018", "infinity-n2", "infinity-drive"):
        assert codes(bundled(name).for_players()) == []
    ruleset = bundled("infinity-beta").for_players().ruleset
    assert [each.name for each in ruleset.of_kind("adversary")] == ["Autopilot"]
    assert ruleset.of_kind("scene") == ()


@pytest.mark.parametrize(
    "visible",
    [
        "weapon idol extends unarmed_strike { damage += 1; qualities += Cursed }",
        'quality odd { text: "Odd."; on attack_declared { grant cursed } }',
    ],
)
def test_a_visible_entry_that_needs_a_secret_stops_only_the_players_build(visible):
    project = compile_ok(f"quality cursed {{ gm_only: true }}\n{visible}", requires="infinity-core")
    assert codes(project.for_players()) == ["secret-in-use"]


@pytest.mark.parametrize(
    ("type", "value", "read"), [("boolean", "true", True), ("string", '"He did it"', "He did it")]
)
def test_a_packs_own_field_of_that_name_still_works_and_stays_secret(type, value, read):
    schema = f"type: object\nproperties: {{gm_only: {{type: {type}}}}}"
    rules = f'clue knife {{ gm_only: {value} }}\nclue map {{ text: "See [[clue:knife]]." }}'
    files = {"schemas/clue.schema.yaml": schema, "main.rules": rules}
    project = compile_pack(files, requires="infinity-drive")
    assert codes(project) == []
    assert project.rulebook.get("clue", "knife").gm_only == read
    assert [each.id for each in project.for_players().ruleset.of_kind("clue")] == ["map"]


def test_an_empty_field_of_that_name_hides_nothing():
    schema = (
        "type: object\nproperties: {gm_only: {type: array, items: {type: string}, default: []}}"
    )
    rules = 'clue knife { gm_only: "He did it" }\nclue map { text: "A map." }'
    files = {"schemas/clue.schema.yaml": schema, "main.rules": rules}
    project = compile_pack(files, requires="infinity-drive")
    assert [each.id for each in project.for_players().ruleset.of_kind("clue")] == ["map"]


def test_a_secrets_name_is_reported_only_in_words_that_the_gm_can_change():
    """Drive's own chapters often start a sentence with this word."""
    rules = 'trait secret "Each" { gm_only: true }\ntrait open { text: "Each of us." }'
    assert codes(compile_ok(rules, requires="infinity-drive").for_players()) == ["secret-named"]


def test_the_server_shows_players_no_secret_even_in_an_error(tmp_path):
    rules = 'trait zqx { gm_only: true }\ntrait brave { text: "Unlike [[zqx]]." }\n'
    folder = write_pack(tmp_path, rules, requires="infinity-drive")
    site = LiveSite(str(folder), LOADER, Options(own=True, players=True), Cache(enabled=False))
    for more in ("", "trait zqx_two { colour: red }"):
        (folder / "main.rules").write_text(rules + more)
        site.rebuild()
        assert b"Brave" in site.snapshot.files["traits.html"]
        assert bool(site.snapshot.errors) == bool(more) and site.diagnostics
        assert "zqx" not in repr(site.snapshot).lower()
