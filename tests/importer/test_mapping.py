"""Mapping files, and what `import` may write."""

import pytest

from support import run, write_pack

TABLE = """\
Label,Sort,Dice,Traits,Mass,Lore
Bolt Thrower,Gun,5,"Pen2, Big, Shiny",4,Made of scrap.
Hook,Blade,3,"Vicious, Rusty",<1,
Helmet,Hat,0,,2,
Cord,Blade,9,,1,
"""
MAPPING = """
columns: {Label: name, Dice: damage, Traits: qualities, Mass: comment, Lore: text, Sort: profile}
only: {Sort: [Gun, Blade]}
numbers: {damage: CD}
values:
  profile: {Gun: Range M, Blade: {range: Reach}}
  qualities:
    Pen: Armour Piercing
    Big: {size: 2H}
    Shiny: ignore
    Rusty: comment
    Vicious: Vicious 1
defaults: {size: 1H}
rows: {Cord: ignore, 3: {damage: 1+3CD}}
"""
SIMPLE = "Name,Range,Damage\nPike,R,1+4CD\n"


def test_a_mapping_settles_everything_and_each_decision_is_listed(imported):
    result = imported(TABLE, mapping=MAPPING)
    assert result.stdout == (
        'weapon bolt_thrower "Bolt Thrower" {\n  # Mass: 4\n  range: Medium\n  damage: 5CD\n'
        '  size: Two Handed\n  qualities: Armour Piercing 2\n  text: "Made of scrap."\n}\n\n'
        'weapon hook "Hook" {\n  # qualities: Rusty\n  # Mass: <1\n  range: Reach\n'
        "  damage: 1+3CD\n  size: One Handed\n  qualities: Vicious 1\n}\n"
    )
    assert result.status == 0
    for said in (
        "row 4: left out, since `Sort` is `Hat`",
        "row 5: left out `Cord`",
        "row 2: left out `Shiny`",
        "row 2: read `Pen` in `qualities` as `Armour Piercing`",
        "row 2: read bare numbers in `damage` as `CD`",
        "row 3: gave `size` the mapping's default",
        "row 3: corrected `Hook`",
        "kept the column `Mass` as comments",
    ):
        assert said in result.stderr


def test_a_bare_number_can_be_flat(imported):
    result = imported("Name,Range,Damage\nPike,R,6\n", mapping="numbers: {damage: flat}")
    assert "damage: 6+0CD" in result.stdout


def test_the_first_mapping_asks_each_question_and_decides_none(imported, tmp_path):
    table = "Name,Range,Damage,Qualities,Mass\nPike,R,4,Unf2,3\n"
    first = imported(table, "--write-mapping", "first.yaml", mapping="defaults: {size: 2H}")
    written = (tmp_path / "first.yaml").read_text("utf-8")
    assert "Unf:  # Unforgiving?" in written
    assert imported(table, "--mapping", "first.yaml").status == first.status == 1
    for blank, answer in (("Mass:", "ignore"), ("Unf:", "Unforgiving"), ("  damage:", "CD")):
        written = written.replace(blank, f"{blank} {answer}")
    (tmp_path / "first.yaml").write_text(written, "utf-8")
    result = imported(table, "--mapping", "first.yaml")
    assert "damage: 4CD\n  size: Two Handed\n  qualities: Unforgiving 2" in result.stdout
    assert "warning" not in result.stderr


@pytest.mark.parametrize(
    ("mapping", "said"),
    [
        ("colums: {}", "did you mean `columns`?"),
        ("columns: {Range: rnage}", "did you mean `range`?"),
        ("values: {qualitys: {A: B}}", "did you mean `qualities`?"),
        ("numbers: {damage: many}", "numbers cannot be `many`"),
        ("only: {Rnge: R}", "no column is `Rnge`"),
        ("defaults: {size: Huge}", "there is no size called `Huge`"),
    ],
)
def test_a_mistake_in_a_mapping_is_located_there(imported, mapping, said):
    result = imported(SIMPLE, mapping=mapping)
    assert result.status == 1
    assert said in result.stderr
    assert "mapping.yaml:2:" in result.stderr


def test_a_line_that_matches_no_row_or_column_is_warned_of(imported):
    result = imported(SIMPLE, mapping="rows: {Pikke: ignore}\ncolumns: {Mass: ignore}")
    assert "no row is `Pikke`" in result.stderr
    assert "no column is `Mass`" in result.stderr


def test_a_newer_mapping_is_refused(imported, tmp_path):
    (tmp_path / "new.yaml").write_text("format: 2\n", "utf-8")
    result = imported(SIMPLE, "--mapping", "new.yaml")
    assert (result.status, result.stdout) == (1, "")
    assert "upgrade" in result.stderr


def test_no_file_is_replaced_unasked_or_by_a_failed_import(imported, tmp_path):
    kept = tmp_path / "kept.rules"
    kept.write_text("# mine", "utf-8")
    assert imported(SIMPLE, "-o", kept).status == 1
    assert imported(SIMPLE, "--write-mapping", kept).status == 1
    assert imported(SIMPLE + "Bad,Nowhere,1+4CD\n", "-o", kept, "--force").status == 1
    assert imported(SIMPLE, "-o", "table.csv", "--force").status == 2
    assert kept.read_text("utf-8") == "# mine"
    assert imported(SIMPLE, "-o", kept, "--force").status == 0
    assert kept.read_text("utf-8").startswith("weapon pike")


def test_importing_again_into_a_pack_replaces_its_own_entries(imported, tmp_path):
    pack = write_pack(tmp_path / "house")
    for _ in range(2):
        result = imported(SIMPLE, "-o", pack / "arms.rules", "--force", pack=pack)
        assert (result.status, "warning" in result.stderr) == (0, False)
    assert run("check", pack, "--strict").status == 0
    assert run("fmt", "--check", pack / "arms.rules").status == 0


def test_standard_input():
    result = run("import", "-", "--kind", "weapon", "--pack", "infinity-beta", stdin=SIMPLE)
    assert result.stdout.startswith('weapon pike "Pike"')


def test_words_apply_within_a_rating_and_a_lone_placeholder_takes_the_rest(imported):
    table = 'Name,Range,Damage,Qualities\nPike,R,4CD,"Salvo (Nasty2), Stun, Rusty"\n'
    mapping = 'values: {qualities: {Nasty: Vicious, "{other}": {tags: "{other}"}}}'
    rules = imported(table, mapping=mapping).stdout
    assert 'qualities: Salvo (Vicious 2), Stun\n  tags: "Rusty"' in rules


def test_a_field_may_have_the_name_of_a_word_of_mapping_files(imported, tmp_path):
    schema = "properties: {variants: &text {type: string}, comment: *text, profile: *text}"
    pack = write_pack(tmp_path / "garage", {"schemas/car.schema.yaml": schema})
    table, mapping = "Name,Variants,Comment,Profile\nVan,,Slow,Low\n", "defaults: {variants: Red}"
    rules = imported(table, kind="car", pack=pack, mapping=mapping).stdout
    assert all(line in rules for line in ('variants: "Red"', 'comment: "Slow"', 'profile: "Low"'))


def test_a_number_in_quotes_is_told_from_the_number(imported, tmp_path):
    (tmp_path / "quoted.yaml").write_text('format: "1"\n', "utf-8")
    said = imported(SIMPLE, "--mapping", "quoted.yaml").stderr
    assert "`format` must be `1`, not text" in said and "leave out the quotes" in said
