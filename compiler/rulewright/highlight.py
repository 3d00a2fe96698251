"""A Pygments lexer for `.rules` text, registered under the names `rules` and `rulewright`."""

from collections.abc import Callable
from typing import Any, ClassVar

from pygments import lexer
from pygments.lexer import RegexLexer, default, include, words
from pygments.token import (
    Comment,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Text,
    Whitespace,
)

from .syntax.tokens import KEY, WORD

bygroups: Callable[..., Any] = lexer.bygroups  # Its stub has no types.

_NUMBER = r"(?:[-+]|\.\.-?)?[0-9]++(?:\.\.(?:-?[0-9]++)?|\.[0-9]++|\w*+)"
_KEYWORDS = ("as", "named", "when", "if", "then", "else", "for", "at", "by", "to", "from", "with")
_OPERATORS = ("and", "or", "not", "has", "in", "otherwise")


class RulesLexer(RegexLexer):
    name = "Rulewright"
    aliases = ("rules", "rulewright")
    filenames = ("*.rules",)

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            include("anywhere"),
            (
                r'(patch|remove)([ \t]++)(\w++)([ \t]*+)([^\n{"#;]*+)',
                bygroups(Keyword, Whitespace, Keyword.Type, Whitespace, Name.Class),
            ),
            (
                r"(define[ \t]++(?:event|procedure))([ \t]++)(?!extends\b)(\w++)",
                bygroups(Keyword, Whitespace, Name.Function),
                "definition heading",
            ),
            (r'(?:test|check)(?=\s*+")', Keyword),
            (r'(extends)([ \t]++)([^\n{"#]*+)', bygroups(Keyword, Whitespace, Name.Class)),
            (r"(\w++)([ \t]++)([\w-]++)", bygroups(Keyword.Type, Whitespace, Name.Class)),
            (r"\w++(?=\s*+:)", Name.Variable),
            (r"\w++", Keyword.Type),
            (r"\{", Punctuation, "fields"),
            include("anything else"),
        ],
        "fields": [
            (rf"(?={KEY})\1", Name.Attribute),
            include("anywhere"),
            (
                r"(on)([ \t]++)(\w++)(?=\s*+(?:\{|(?:as|named|when)\b))",
                bygroups(Keyword, Whitespace, Name.Function),
                "line of code",
            ),
            (r"remove[ \t]++effect\b", Keyword),
            (r"[-+]=", Operator),
            (r"=", Operator, "line of code"),
            (r"\{", Punctuation, "#push"),
            (r"\}", Punctuation, "#pop"),
            (r"(?:true|false)\b(?![ \t]*+\w)", Keyword.Constant),
            (_NUMBER, Number),
            (WORD, Name.Constant),
            include("anything else"),
        ],
        "definition heading": [
            (r"\{", Punctuation, ("#pop", "definition")),
            include("anywhere"),
            default("#pop"),
        ],
        "definition": [
            (r"\}", Punctuation, "#pop"),
            (r"(play)(\s*+)(\{)", bygroups(Keyword, Whitespace, Punctuation), "statements"),
            (
                r"(input|output|reads|changes)([ \t]++)([\w.]++)([ \t]*+:[ \t]*+\[?)([^\W\d]\w*+)?",
                bygroups(Keyword, Whitespace, Name.Variable, Punctuation, Keyword.Type),
            ),
            (r"role\b", Keyword),
            (r"=", Operator),
            include("fields"),
        ],
        "line of code": [(r"(?=[\n;}])", Text, "#pop"), include("code")],
        "statements": [
            (r"\}", Punctuation, "#pop"),
            (r"\s++", Whitespace),
            (r";", Punctuation),
            (r"\w++(?![.(]|[ \t]*+(?:[-+]?=|:))", Keyword, "line of code"),
            default("line of code"),
        ],
        "brackets": [(r"[)\]]", Punctuation, "#pop"), (r"(?=\})", Text, "#pop"), include("code")],
        "code": [
            include("anywhere"),
            (r"\{", Punctuation, "statements"),
            (r"[(\[]", Punctuation, "brackets"),
            (r"(\.)([^\W\d]\w*+)", bygroups(Punctuation, Name.Attribute)),
            (r"[^\W\d]\w*+(?=[ \t]*+:(?!:))", Name.Attribute),
            (words((*_KEYWORDS, "against"), suffix=r"\b"), Keyword),
            (words(_OPERATORS, suffix=r"\b"), Operator.Word),
            (r"rounded[ \t]++(?:up|down)\b", Operator.Word),
            (r"(?:true|false)\b", Keyword.Constant),
            (r"(?:self|bearer|opponent)\b", Name.Builtin.Pseudo),
            (r"[^\W\d]\w*+(?=\()", Name.Function),
            (r"[^\W\d]\w*+", Name),
            (r"[-+=!<>]=|[-+*/<>=]", Operator),
            (_NUMBER, Number),
            include("anything else"),
        ],
        "anywhere": [
            (r"[ \t]++|\n", Whitespace),
            (r"#.*+", Comment.Single),
            (r'"""', String, "long text"),
            (r'"', String, "text"),
        ],
        "anything else": [(r"[][(){},;:.]", Punctuation), (r".", Text)],
        "text": [(r'"|(?=\n)', String, "#pop"), (r"\\.", String.Escape), include("prose")],
        "long text": [(r'"{3,5}', String, "#pop"), include("prose")],
        "prose": [
            (r"\{\{|\}\}", String.Escape),
            (
                r'\[\[[^][\n"]++\]\]|\{(?:(?:else )?if [^{}"\n]++|\+?[A-Za-z][\w.:]*+)\}',
                String.Interpol,
            ),
            (r'[^"\\\n{}\[]++|[\s\S]', String),
        ],
    }
