from fractions import Fraction

import pytest

from support import run, write_pack

HOMEBREW = """
weapon doom { range: Medium; damage: 9+12CD; qualities: Vicious 3 }
weapon feather { range: Reach; damage: 1CD; on attack_declared { attack.difficulty += 9 } }
weapon better_knife extends knife { damage: 2+3CD }
patch ranking weapons { situations: { Bare: { armour: 0 }; Clad: { armour: 1 } } }
patch weapon spear { burst: 0 }
patch weapon combi_rifle { name: "Service Rifle"; text: "Ours." }
weapon same_rifle extends combi_rifle {}
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return write_pack(tmp_path_factory.mktemp("homebrew"), HOMEBREW)


@pytest.fixture(scope="module")
def entries(pack):
    return {
        each["id"]: each for each in run("balance", pack, "--json").json["rankings"][0]["entries"]
    }


def flags(entry):
    return {flag["code"]: flag["others"] for flag in entry["flags"]}


def test_homebrew_outside_the_official_range_is_flagged(entries):
    assert (entries["doom"]["place"], list(flags(entries["doom"]))) == (
        1,
        ["above-range", "always-better"],
    )


def test_homebrew_below_the_official_range_is_flagged(pack):
    ranking = run("balance", pack, "--measure", "hit", "--json").json["rankings"][0]
    last = ranking["entries"][-1]
    assert (last["id"], list(flags(last))) == ("feather", ["below-range"])


def test_homebrew_that_always_beats_an_official_entry_is_flagged(entries):
    found = flags(entries["better_knife"])
    assert list(found) == ["always-better"]
    assert "knife" in found["always-better"]
    assert "anti_materiel_rifle" not in found["always-better"]


def test_official_entries_are_never_flagged_unless_patched(entries):
    homebrew = {id for id, entry in entries.items() if entry["homebrew"]}
    assert homebrew == {"doom", "feather", "better_knife", "spear", "same_rifle"}
    assert not any(entry["flags"] for id, entry in entries.items() if id not in homebrew)


def test_the_table_explains_its_flags(pack):
    assert "Doom is better than the best official one" in run("balance", pack).stdout


@pytest.mark.parametrize("name", ["infinity-beta", "infinity-n2", "infinity-drive"])
def test_bundled_packs_rank_from_best_to_worst(name):
    entries = run("balance", name, "--json").json["rankings"][0]["entries"]
    means = [Fraction(entry["mean"]) for entry in entries]
    assert means == sorted(means, reverse=True)
    assert means[0] > means[-1]


def test_a_pack_declares_its_own_situations(tmp_path):
    rules = """
        remove ranking difficulties
        ranking failing {
          procedure: characteristic_test; compares: difficulty; measure: success; better: lower
          situations: { Weak: { characteristic: 2 }; Strong: { characteristic: 6 } }
        }
    """
    result = run("balance", write_pack(tmp_path, rules, requires="infinity-drive"), "--json")
    last = result.json["rankings"][0]["entries"][-1]
    # An Easy test rolls one d6.
    assert (last["id"], last["values"], last["mean"]) == (
        "easy",
        {"Weak": "1/3", "Strong": "1"},
        "2/3",
    )


def test_a_mistake_in_a_ranking_is_located(tmp_path):
    rules = "patch ranking weapons {\n  situations += { Dug In: { cover: Hevy Cover } }\n}"
    result = run("balance", write_pack(tmp_path, rules))
    assert result.status == 1
    assert "main.rules:2:" in result.stderr
    assert "did you mean `Heavy Cover`?" in result.stderr


def test_a_new_name_is_not_flagged(entries):
    assert flags(entries["combi_rifle"]) == flags(entries["same_rifle"]) == {}


@pytest.mark.parametrize(("bonus", "ranked"), [(10, ["axe", "bow"]), (-10, ["axe"])])
def test_being_forbidden_never_beats_a_real_score(tmp_path, bonus, ranked):
    rules = f"""
        tool axe {{}}
        tool bow {{}}
        define procedure work {{
          input tool: tool; input indoors: bool; output gain: int
          play {{
            if indoors and tool == bow {{ forbid "There is no room." }}
            report gain = {bonus}
          }}
        }}
        ranking tools {{
          procedure: work; compares: tool; measure: gain
          situations: {{ Inside: {{ indoors: true }}; Outside: {{ indoors: false }} }}
        }}
    """
    files = {"main.rules": rules, "schemas/tool.schema.yaml": "type: object"}
    (ranking,) = run("balance", write_pack(tmp_path, files, requires=""), "--json").json["rankings"]
    assert [each["id"] for each in ranking["entries"]] == ranked
    assert len(ranking["unranked"]) == 2 - len(ranked)
