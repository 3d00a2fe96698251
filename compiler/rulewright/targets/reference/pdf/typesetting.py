"""Running Typst. It is given a pack's text only as JSON data, so that text is never markup."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ....diagnostics import Diagnostic, error, warning
from ....model.language import ENGLISH, Language
from ....model.targets import TargetError
from ..labels import label_data
from ..templating import BUILT_IN, files_under, read_template, template_error

if TYPE_CHECKING:
    import typst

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


def typst_labels(language: Language, folders: Sequence[Path] = ()) -> dict[str, object]:
    paths = files_under([*folders, BUILT_IN], "pdf").values()
    return label_data(language, (read_template(p).text for p in paths if p.suffix == ".typ"))


def typeset(
    template: str,
    data: object,
    language: Language = ENGLISH,
    folders: Sequence[Path] = (),
    warn: Callable[[Diagnostic], None] = lambda _: None,
) -> bytes:
    """The PDF that a template makes of the data. Files in a folder's `pdf/` replace ours."""
    import typst

    theirs = files_under(folders, "pdf")
    files = {
        name.removeprefix("pdf/"): _as_utf8(path) if path.suffix == ".typ" else path.read_bytes()
        for name, path in (files_under([BUILT_IN], "pdf") | theirs).items()
    }
    project: Any = files | {"main.typ": f'#include "{template}"'.encode()}
    # Typst's own fonts set the book. Installed fonts supply only the letters that those lack.
    inputs = {"data": json.dumps(data), "language": json.dumps(typst_labels(language, folders))}
    try:
        pdf, warnings = typst.compile_with_warnings(project, sys_inputs=inputs)
    except typst.TypstError as failure:
        if not theirs:
            raise
        raise TargetError([_diagnose(failure, theirs)]) from failure
    for message in dict.fromkeys(each.message for each in warnings) if theirs else ():
        warn(warning("template", f"Typst warns of a template: {message}", None))
    assert isinstance(pdf, bytes)
    return pdf


def _as_utf8(path: Path) -> bytes:
    return read_template(path).text.encode()


def _diagnose(failure: "typst.TypstError", theirs: Mapping[str, Path]) -> Diagnostic:
    """An error at the first line that Typst names in a file of the user or a plugin."""
    lines = [
        (read_template(theirs[f"pdf/{name}"]), int(line))
        for name, line in re.findall(r"┌─ (.+?):(\d+):\d+", failure.diagnostic)
        if f"pdf/{name}" in theirs
    ]
    return template_error(failure.message, *lines[:1])
