from rulewright_npc_cards import plugin

from rulewright.testing import compile_pack, compile_rules

PLUGINS = {"npc-cards": plugin}


def with_dockside(rules):
    return compile_rules(rules, "dockside", plugins=PLUGINS)


def test_the_pack_is_sound():
    pack = compile_pack("dockside", plugins=PLUGINS)
    pack.assert_clean()
    pack.assert_tests_pass()


def test_names_that_start_alike_are_reported():
    [found] = with_dockside('npc bram { job: Cook; wants: "Salt." }').diagnostics
    assert found.message == "players may confuse Bram with Brannock"


def test_cards_spell_out_links_and_hold_no_formula():
    pack = with_dockside('npc zed { job: "=1+1"; wants: "A [[tuning_hammer]], \\"now\\"." }')
    assert pack.build("npc-cards", own=True) == {
        "cards.csv": b"Name,Job,Wants,Secret,Carries,Notes\n"
        b'Zed,\'=1+1,"A Tuning Hammer, ""now"".",,,\n'
    }
