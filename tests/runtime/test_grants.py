"""Effects that grant or suppress, and that look at what the others grant."""

import pytest

from support.games import chances, game, procedure


@pytest.mark.parametrize(
    ("with_key", "without_key", "expected"),
    [
        ("grant bonus", "suppress bonus", 10 + 100),
        ("suppress bonus", "grant bonus", 10),
        ("grant bonus; n = 2", "grant bonus; n += 2", 2 + 100),
        ("grant bonus; cap n at 2", "grant bonus; floor n at 2", 2),
    ],
)
def test_a_granted_entry_counts_as_one_that_was_there_already(with_key, without_key, expected):
    project = game(
        f"""
        define event met {{ role hero; changes n: int }}
        charm key {{ }}
        charm giver {{ on met {{ grant key }} }}
        charm bonus {{ on met {{ n += 100 }} }}
        charm lock {{ on met {{ if hero has key {{ {with_key} }} else {{ {without_key} }} }} }}
        """
        + procedure(
            "bear mine as hero\nfire met { n: 10 }\nreport n = n",
            "input mine: [charm]\noutput n: int",
        )
    )
    assert chances(project, mine="Key, Lock") == {expected: 1}
    assert chances(project, mine="Giver, Lock") == {expected: 1}
