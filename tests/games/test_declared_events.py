"""A pack's own events, on top of a system."""

import pytest

from rulewright.plugin import effects_that_never_fire
from support import codes, compile_pack
from support.games import FILES, chances, procedure

SCHEMA = "schemas/charm.schema.yaml"


@pytest.mark.parametrize("requires", ["infinity-beta", "infinity-n2", "infinity-drive"])
@pytest.mark.parametrize("is_borne", [True, False])
def test_only_the_packs_procedures_decide_whether_its_effects_can_fire(requires, is_borne):
    rules = "define event met { role hero; changes n: int }\ncharm coin { on met { n += 1 } }\n"
    rules += procedure("bear coin as hero\n" * is_borne + "fire met { n: 10 }\nreport n = n")
    project = compile_pack({SCHEMA: FILES[SCHEMA], "main.rules": rules}, requires=requires)
    assert codes(project) == ([] if is_borne else ["effect-never-fires"])
    assert chances(project) == {10 + is_borne: 1}


def test_a_plugins_lint_is_asked_only_about_the_systems_events():
    rules = """
        define event met { role hero; changes n: int }
        charm coin { on met { n += 1 }; on damage_rolled { attack.damage += 1 } }
    """
    ruleset = compile_pack({SCHEMA: FILES[SCHEMA], "main.rules": rules}).ruleset
    found = effects_that_never_fire(
        ruleset, lambda entry, effect: (effect.event, "") if entry.id == "coin" else None
    )
    assert [each.message for each in found] == ["this effect of Coin can never fire: damage_rolled"]
