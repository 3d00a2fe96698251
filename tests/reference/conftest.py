import pytest
from playwright.sync_api import expect, sync_playwright

from reference.browsing import Sites
from reference.sites import launch_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    return Sites(tmp_path_factory.mktemp("some sites"))


@pytest.fixture
def visit(browser, sites):
    """Opens `SITE/PAGE` or an address. Console errors, dialogs and outside requests fail a test."""
    contexts, problems = [], []

    def watch(request):
        if not request.url.startswith(("file:", "data:", "http://127.0.0.1:")):
            problems.append(request.url)

    def open_page(address, expected=None, **options):
        """`expected` is part of a console error that the test causes on purpose."""

        def log(message):
            if message.type == "error" and not (expected and expected in message.text):
                problems.append(message.text)

        if "://" not in address:
            site, _, name = address.partition("/")
            address = f"{sites.build(site).as_uri()}/{name}"
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", log)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("request", watch)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
