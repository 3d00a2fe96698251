import pytest
from playwright.sync_api import expect, sync_playwright

from reference.browsing import Sites, Tabs
from reference.sites import launch_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def tabs():
    with sync_playwright() as playwright:
        yield Tabs(launch_chromium(playwright))


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    return Sites(tmp_path_factory.mktemp("some sites"))


@pytest.fixture
def visit(tabs, sites):
    """Opens `SITE/PAGE` or an address. Console errors, dialogs and outside requests fail a test."""
    expected_errors = []

    def open_page(address, expected=None, **options):
        """`expected` is part of a console error that the test causes on purpose."""
        expected_errors.extend([expected] if expected else [])
        if "://" not in address:
            site, _, name = address.partition("/")
            address = f"{sites.build(site).as_uri()}/{name}"
        page = tabs.take(**options)
        page.goto(address)
        return page

    yield open_page
    problems = tabs.put_back()
    assert [each for each in problems if not any(part in each for part in expected_errors)] == []
