"""`rulewright.testing` passes what is right and fails, with the messages, on what is wrong."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from rulewright.plugin import Target, TargetError, hook
from rulewright.testing import compile_pack, compile_rules
from support import write_pack

CHECK = """
    test "seven" {{
      run: characteristic_test; given: {{ characteristic: 7 }}; dice: {{ d6: 3, 4 }}
      expect: {{ total: {} }}
    }}
"""


def test_rolls_and_odds():
    pack = compile_pack("infinity-drive")
    given = {"characteristic": 7}
    assert pack.roll("characteristic_test", given, dice={"d6": [6, 2]}).outputs["total"] == 8
    assert pack.odds("characteristic_test", given)["success"][True] == Fraction(21, 36)
    with pytest.raises(AssertionError, match="only `characteristic_test`"):
        pack.odds("attack", given)


def test_errors_are_shown_by_whatever_needs_the_pack():
    pack = compile_rules("skill juggling { fre: true }", "infinity-drive")
    assert len(pack.codes) == 1
    for use in (pack.assert_clean, pack.assert_tests_pass, lambda: pack.rulebook):
        with pytest.raises(AssertionError, match="did you mean `free`"):
            use()


def test_a_missing_requirement_is_a_diagnostic():
    assert compile_rules("", "nowhere").codes == ["missing-pack"]


def test_test_blocks_must_exist_and_pass():
    compile_rules(CHECK.format(7), "infinity-drive").assert_tests_pass()
    with pytest.raises(AssertionError, match="total"):
        compile_rules(CHECK.format(8), "infinity-drive").assert_tests_pass()
    with pytest.raises(AssertionError, match="no test blocks"):
        compile_rules("", "infinity-drive").assert_tests_pass()


def test_a_folder_and_a_plugin_that_are_not_installed(tmp_path):
    @hook
    def rulewright_targets():
        return [Target("packs", "", lambda build: [("n.txt", str(len(build.ruleset.packs)))])]

    plugins = {"counting": SimpleNamespace(RULEWRIGHT_API=1, rulewright_targets=rulewright_targets)}
    pack = compile_rules("", write_pack(tmp_path, requires="infinity-drive"), plugins=plugins)
    assert pack.build("packs") == {"n.txt": b"3"}
    with pytest.raises(TargetError, match="no target called `pack`"):
        pack.build("pack")
