"""A pack's own events, on top of a system."""

import pytest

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
