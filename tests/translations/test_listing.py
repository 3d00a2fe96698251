"""A catalogue is checked against only some of a ruleset's messages, which must be enough."""

import random

import pytest

from rulewright.model.wording import messages_for, messages_in
from support import bundled


@pytest.mark.parametrize("pack", ["infinity-beta", "infinity-n2"])
def test_the_messages_for_some_keys_say_what_all_the_messages_say(pack):
    ruleset = bundled(pack).ruleset
    every = messages_in(ruleset)
    by_key = {each.key: each for each in every}
    shared = [key for key in by_key if key[0].startswith("shared/")]
    chance = random.Random(1)
    samples = [chance.sample([*by_key], 40) for _ in range(10)]
    samples += [[(context, "reworded") for context, _ in keys[:5]] for keys in samples]
    samples += [[shared[-1]], [(shared[-1][0], "reworded")]]
    for keys in samples:
        found = {each.key: each for each in messages_for(ruleset, keys)}
        for key in keys:
            assert found.get(key) == by_key.get(key)
            assert key[0] in {context for context, _ in found}


def test_a_small_catalogue_needs_few_messages():
    ruleset = bundled("infinity-beta").ruleset
    found = messages_for(ruleset, [("infinity-beta/weapon/knife/name", "Knife")])
    assert len(found) < len(messages_in(ruleset)) / 5
