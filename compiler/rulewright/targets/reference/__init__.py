"""The rules reference, as a site, as Markdown and as a PDF. Each loads only when it is built."""

from collections.abc import Iterable

from ...model.targets import Build, Target


def _render_html(build: Build) -> Iterable[tuple[str, str | bytes]]:
    from .html.format import HtmlFormat

    return HtmlFormat(build).files()


def _render_markdown(build: Build) -> Iterable[tuple[str, str | bytes]]:
    from .markdown.format import MarkdownFormat

    return MarkdownFormat(build).files()


def _render_pdf(build: Build) -> Iterable[tuple[str, str | bytes]]:
    from .pdf.book import files

    return files(build)


HTML = Target("html", "A site with search, odds, a GM screen and cards", _render_html)
MARKDOWN = Target("markdown", "The reference as pages for a git host", _render_markdown)
PDF = Target("pdf", "The reference as a typeset book", _render_pdf, by_default=False)
