"""Running Typst. It is given a pack's text only as JSON data, so that text is never markup."""

import json
import unicodedata
from collections.abc import Iterator
from itertools import islice

from ....diagnostics import Diagnostic, error, warning
from ....model.language import ENGLISH, Language
from ....model.targets import TargetError
from ..labels import label_data
from ..templating import BUILT_IN

_FOLDER = BUILT_IN / "pdf"
_MOST_LETTERS_NAMED = 5


def require_typst() -> None:
    try:
        import typst  # noqa: F401
    except ImportError:
        message = "the `pdf` target needs Typst, which is not installed"
        hint = "run `pip install typst` where Rulewright is installed"
        raise TargetError([error("missing-library", message, None, hint)]) from None


def missing_letters(data: object) -> Diagnostic | None:
    """A warning if the data has letters that no font can draw. Typst would print boxes silently."""
    import typst

    fonts = typst.Fonts()

    def missing_among(letters: str) -> Iterator[str]:
        try:
            # The archival standard refuses a document that has such a letter.
            typst.compile(
                str(_FOLDER / "letters.typ"),
                font_paths=fonts,
                sys_inputs={"letters": letters},
                pdf_standards=["a-2b"],
            )
        except typst.TypstError:
            if half := len(letters) // 2:
                yield from missing_among(letters[:half])
                yield from missing_among(letters[half:])
            else:
                yield letters

    used = set(json.dumps(data, ensure_ascii=False))
    unusual = "".join(sorted(each for each in used if not each.isascii() and _is_drawn(each)))
    missing = list(islice(missing_among(unusual), _MOST_LETTERS_NAMED + 1))
    if not missing:
        return None
    names = ", ".join(f"`{each}` (U+{ord(each):04X})" for each in missing[:_MOST_LETTERS_NAMED])
    others = " and others" if len(missing) > _MOST_LETTERS_NAMED else ""
    message = f"the book shows a box for {names}{others}, which no font on this computer has"
    hint = "install a font that has them, such as one of the Noto fonts, and build with --no-cache"
    return warning("missing-letters", message, None, hint)


def _is_drawn(letter: str) -> bool:
    """False for spaces, and for characters that only steer the letters around them."""
    return unicodedata.category(letter) not in ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")


def typst_labels(language: Language) -> dict[str, object]:
    templates = (path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob("*.typ")))
    return label_data(language, templates)


def typeset(template: str, data: object, language: Language = ENGLISH) -> bytes:
    """The PDF that a template in `templates/pdf` makes of the data."""
    import typst

    # Typst's own fonts set the book. Installed fonts supply only the letters that those lack.
    inputs = {"data": json.dumps(data), "language": json.dumps(typst_labels(language))}
    pdf = typst.compile(str(_FOLDER / template), root=str(_FOLDER), sys_inputs=inputs)
    assert isinstance(pdf, bytes)
    return pdf
