"""Typesetting a book, and reading it back."""

import re
from io import BytesIO

from pypdf import PdfReader

from rulewright.project.output.building import Options, prepare
from rulewright.targets.reference import PDF


def book_of(project, **options) -> PdfReader:
    name, content = next(iter(PDF.render(prepare(project, Options(**options)))))
    assert name == "book.pdf"
    return PdfReader(BytesIO(content))


def texts_of(book: PdfReader) -> dict[int, str]:
    """Each page's words, by its number."""
    texts = (page.extract_text().replace("\N{ZERO WIDTH SPACE}", "") for page in book.pages)
    return {number: " ".join(text.split()) for number, text in enumerate(texts, 1)}


def bookmarks_of(book: PdfReader, outline=None):
    for item in book.outline if outline is None else outline:
        if isinstance(item, list):
            yield from bookmarks_of(book, item)
        else:
            yield re.sub(r"^[\d.]+ ", "", item.title), book.get_destination_page_number(item) + 1
