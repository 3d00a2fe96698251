from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Error, Keyword, Name, Number, String

from rulewright.highlight import RulesLexer
from support.highlighting import landmarks, samples

TOKENS = {
    "kind": Keyword.Type,
    "id": Name.Class,
    "key": Name.Attribute,
    "string": String,
    "number": Number,
    "keyword": Keyword,
    "event": Name.Function,
}


def tokens(text):
    return [(type, part) for _, type, part in RulesLexer().get_tokens_unprocessed(text)]


def test_pygments_finds_the_lexer():
    assert isinstance(get_lexer_by_name("rules"), RulesLexer)
    assert isinstance(get_lexer_for_filename("arms.rules"), RulesLexer)


def test_the_lexer_agrees_with_the_parser_on_real_files():
    for text in samples():
        types = [type for type, part in tokens(text) for _ in part]
        assert len(types) == len(text)
        assert Error not in types
        wrong = [
            (text[at:][:30], what) for at, what in landmarks(text) if types[at] != TOKENS[what]
        ]
        assert wrong == []


def test_links_and_placeholders_stand_out():
    found = tokens('a b { text: "{x} [[Stun]] {{y}}" }')
    assert [part for type, part in found if type is String.Interpol] == ["{x}", "[[Stun]]"]


def test_half_typed_text_loses_nothing():
    text = samples()[0]
    for end in range(0, len(text), 3):
        assert "".join(part for _, part in tokens(text[:end])) == text[:end]
