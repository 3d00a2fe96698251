"""Running Typst. It is given a pack's text only as JSON data, so that text is never markup."""

import json

from ....diagnostics import error
from ....model.targets import TargetError
from ..templating import BUILT_IN

_FOLDER = BUILT_IN / "pdf"


def require_typst() -> None:
    try:
        import typst  # noqa: F401
    except ImportError:
        message = "the `pdf` target needs Typst, which is not installed"
        hint = "run `pip install typst` where Rulewright is installed"
        raise TargetError([error("missing-library", message, None, hint)]) from None


def typeset(template: str, data: object) -> bytes:
    """The PDF that a template in `templates/pdf` makes of the data."""
    import typst

    # Typst's own fonts set the book. Installed fonts supply only the letters that those lack.
    pdf = typst.compile(
        str(_FOLDER / template), root=str(_FOLDER), sys_inputs={"data": json.dumps(data)}
    )
    assert isinstance(pdf, bytes)
    return pdf
