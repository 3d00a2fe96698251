"""In the players' edition, a link's words still show the values that are not secret."""

from duel_game import compile_rules, sound

RULES = """
trait open { cost: 1; text: "[[other|Pay {vault.cost} or {cost}]], and [[vault|gain {cost}]]." }
trait other {}
trait vault { cost: 77; gm_only: true }
"""


def test_a_links_words_keep_their_values_and_lose_a_secrets():
    ruleset = sound(compile_rules(RULES)).for_players().ruleset
    entry = next(each for each in ruleset.of_kind("trait") if each.id == "open")
    assert ruleset.plain_text(entry.prose(), entry) == "Pay — or 1, and gain 1."
    assert "vault" not in repr(entry.prose())
