"""Finding the labels in source code, and handing their translations to scripts and to Typst."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...model.language import PLACEHOLDER, Language, Plural, key_of
from .templating import BUILT_IN

_STRING = r"""(?:"(?>[^"\\\n]|\\.)*+"|'(?>[^'\\\n]|\\.)*+')"""
# Python, and Jinja, join strings that follow each other.
_STRINGS = rf"(?>{_STRING}\s*+)++"
_CALL = re.compile(
    r"(?:(?<![\w.-])(?:_|plural|Label|Labels\.(?:text|plural)|label-text|label-plural)"
    r"|language\.(?:label|plural))"
    rf"\(\s*+({_STRINGS})(?:,\s*+({_STRINGS}))?[,)]"
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


class Marked(NamedTuple):
    source: str
    plural: str


def labels_in(code: str) -> Iterator[Marked]:
    """Those in Python, a Jinja template, a script or a Typst template."""
    for call in _CALL.finditer(code):
        source = _value_of(call[1])
        if has_words(source):
            yield Marked(source, _value_of(call[2] or ""))


def has_words(text: str) -> bool:
    return any(map(str.isalpha, PLACEHOLDER.sub("", text))) or "%" in text


def label_data(language: Language, sources: Iterable[str]) -> dict[str, object]:
    """The translations of the labels that these scripts or Typst templates use, and no others."""
    labels = {}
    for code in sources if language.messages else ():
        for source, plural in labels_in(code):
            found = language.messages.get(key_of(source))
            if isinstance(found, Plural if plural else str):
                labels[source] = found
    return {"code": language.code, "decimal": language.decimal_sign, "labels": labels}


def label_script(language: Language, scripts: Iterable[str]) -> str:
    """A script that defines `Labels` for these other scripts. It must run before them."""
    data = json.dumps(label_data(language, scripts)).replace("<", "\\u003c")
    return f"{(BUILT_IN / 'labels.js').read_text(encoding='utf-8')}Labels.language = {data};\n"


def _value_of(strings: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else "\n" if escape[2] == "n" else escape[2]

    return "".join(_ESCAPE.sub(unescaped, each[1:-1]) for each in re.findall(_STRING, strings))
