"""The site in Chromium. Every test fails on a console error, a dialog or an outside request."""

import re
import signal
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from reference.hostile import NAME, hostile_pack
from reference.sites import bundled_site, catalogue, launch_chromium, render
from support import compile_ok, write_files, write_pack

pytestmark = pytest.mark.browser
expect.set_options(timeout=20_000)

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}
EXTRA = 'weapon epee "Épée" extends machete { aliases: Foil; text: "Made by a swordsmith." }'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("some sites")
    for name, files in {
        "beta": bundled_site("infinity-beta"),
        "n2": bundled_site("infinity-n2"),
        "large": render(compile_ok(EXTRA + "\n" + catalogue(300)), own=True),
        "hostile": render(compile_ok(hostile_pack()), own=True, charts=True),
    }.items():
        write_files(folder / name, {path: text.encode() for path, text in files.items()})
    return folder


@pytest.fixture
def visit(browser, sites):
    contexts, problems = [], []

    def watch(request):
        if not request.url.startswith(("file:", "data:", "http://127.0.0.1:")):
            problems.append(request.url)

    def open_page(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on(
            "console", lambda message: message.type == "error" and problems.append(message.text)
        )
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("request", watch)
        page.goto(address if "://" in address else f"{sites.as_uri()}/{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def first_result(page, query):
    page.fill("#search-box", query)
    return page.locator("#search-results a").first


def names_in_table(page):
    return page.locator(".listing tbody .name").all_text_contents()


def serious_findings(page):
    found = (
        Axe()
        .run(page, options={"preload": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    return [
        (f["id"], f["nodes"][0]["html"]) for f in found if f["impact"] in ("serious", "critical")
    ]


def test_search_from_the_keyboard(visit):
    page = visit("beta/index.html")
    page.keyboard.press("/")
    page.keyboard.type("COMBI rif")
    expect(page.locator("#search-results b").first).to_have_text("Combi Rifle")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    assert serious_findings(page) == []
    page.keyboard.press("Enter")
    expect(page.locator(":target h2")).to_have_text("Combi Rifle")
    for query in ("vicious 2", "vicous", "viciuos", "ivcious"):
        expect(first_result(page, query)).to_have_attribute("href", "qualities.html#vicious")
    page.fill("#search-box", "qqqqzz")
    expect(page.locator("#search-status")).to_have_text("Nothing found.")


def test_search_ignores_accents_and_reads_aliases_and_text(visit):
    page = visit("large/index.html")
    for query in ("epee", "ÉPÉE", "foil", "swordsmith"):
        expect(first_result(page, query).locator("b")).to_have_text("Épée")
    expect(first_result(page, "model 27").locator("b")).to_have_text("Model 27")


def test_tables_sort_and_filter(visit):
    page = visit("beta/weapons.html")
    everything = names_in_table(page)
    page.select_option("[name=range]", "Long")
    page.select_option("[name=qualities]", "Unforgiving")
    page.reload()
    assert "Sniper Rifle" in names_in_table(page)
    assert "Combi Rifle" not in names_in_table(page)
    expect(page.locator("#combi_rifle")).to_be_hidden()
    first_result(page, "combi rifle").click()
    expect(page.locator("#combi_rifle")).to_be_in_viewport()
    assert names_in_table(page) == everything

    page.get_by_role("button", name="Damage").click()
    dice = [
        re.search(r"(?:(\d+)\+)?(\d+)CD", row)
        for row in page.locator(".listing tr").all_inner_texts()
    ]
    means = [int(each[1] or 0) + int(each[2]) / 2 for each in dice if each]
    assert len(means) > 20
    assert means == sorted(means)


def test_a_large_kind_is_filtered_whole_and_keeps_its_links(visit, sites):
    page = visit("large/weapons.html")
    assert len(names_in_table(page)) == 150
    page.get_by_role("button", name="Show more").click()
    assert len(names_in_table(page)) == 301
    page.fill("[name=words]", "model 299")
    assert names_in_table(page) == ["Model 299"]
    page.goto(f"{sites.as_uri()}/large/weapons.html#model_298")
    expect(page.locator(":target h2")).to_have_text("Model 298")


def test_previews_spell_a_rule_out_on_hover_and_focus(visit):
    page = visit("beta/weapons.html")
    link, preview = (
        page.get_by_role("link", name="Unforgiving 2").first,
        page.get_by_role("tooltip"),
    )
    link.hover()
    expect(preview).to_contain_text(re.compile(r"Unforgiving 2.*Vicious 2", re.DOTALL))
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    page.get_by_role("link", name="Vicious 1").first.focus()
    expect(preview).to_contain_text(re.compile(r"Vicious 1.*Each Effect adds 1 damage", re.DOTALL))


def test_a_phone_previews_on_the_first_tap_and_has_a_menu(visit):
    page = visit("beta/weapons.html", **PHONE)
    link = page.locator("#combi_rifle").get_by_role("link", name="Expert 1")
    link.tap()
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    link.tap()
    expect(page.locator(":target h2")).to_have_text("Expert X")
    expect(page.locator(".contents")).to_be_hidden()
    page.get_by_role("button", name="Contents").tap()
    page.locator(".contents").get_by_role("link", name="Weapons").tap()
    expect(page.locator("h1")).to_have_text("Weapons")


@pytest.mark.parametrize(
    ("address", "scheme"),
    [
        ("beta/index.html", "light"),
        ("beta/adversaries.html", "dark"),
        ("beta/odds-tables.html", "dark"),
        ("hostile/weapons.html", "light"),
        ("hostile/chapter-traps.html", "dark"),
        ("hostile/cut-out-cards.html", "light"),
        ("hostile/gm-screen.html", "light"),
        ("n2/troops.html", "dark"),
    ],
)
def test_pages_fit_a_phone_and_have_no_serious_accessibility_finding(visit, address, scheme):
    page = visit(address, color_scheme=scheme, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_findings(page) == []


def test_the_theme_switches_and_is_kept(visit):
    page = visit("beta/index.html", color_scheme="light")
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.locator(".theme-button").click()
    page.reload()
    assert page.evaluate(background) != light


def test_hostile_text_is_shown_as_text_in_search_previews_and_the_book(visit):
    page = visit("hostile/weapons.html")
    page.locator("#trap .rules a").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(NAME)
    expect(first_result(page, "alert")).to_contain_text(NAME)
    page.goto(page.url.replace("weapons", "whole-book"))
    assert page.locator("main img, main script, main iframe").count() == 0


@pytest.mark.parametrize("site", ["beta", "n2"])
def test_in_print_no_card_outgrows_its_size_and_no_table_its_panel(visit, site):
    page = visit(f"{site}/cut-out-cards.html", viewport={"width": 1020, "height": 700})
    page.locator(".card input").first.uncheck()
    page.emulate_media(media="print")
    heights = page.eval_on_selector_all(".card", "cards => cards.map(card => card.offsetHeight)")
    assert heights[0] == 0
    assert set(heights[1:]) == {round(84 / 25.4 * 96)}
    sheets = len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))
    assert sheets == -(-len(heights[1:]) // 9)

    page.goto(page.url.replace("cut-out-cards", "gm-screen"))
    clipped = "boxes => boxes.filter(b => b.scrollWidth > b.clientWidth + 1).map(b => b.innerText)"
    assert page.eval_on_selector_all(".scroller", clipped) == []


def test_the_site_works_under_a_sub_path(visit, sites):
    handler = partial(SimpleHTTPRequestHandler, directory=sites)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            page = visit(f"http://127.0.0.1:{server.server_port}/beta/")
            first_result(page, "machete").click()
            expect(page.locator(":target h2")).to_have_text("Machete")
        finally:
            server.shutdown()


def test_serve_reloads_on_save_and_shows_errors_over_the_last_good_build(visit, tmp_path):
    rules = (
        write_pack(tmp_path, 'trait brave { text: "Old." }', requires="infinity-drive")
        / "main.rules"
    )
    command = [sys.executable, "-m", "rulewright", "serve", tmp_path, "--port", "0", "--own"]
    # A suite that is run in the background would hand down its deafness to Ctrl-C.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=listening
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            page = visit(f"{address}traits.html")
            rules.write_text('trait brave { text: "New." }')
            expect(page.locator("#brave")).to_contain_text("New.")
            rules.write_text('trait brave { colour: "<img src=x>" }')
            expect(page.get_by_role("alert")).to_contain_text('colour: "<img src=x>"')
            expect(page.locator("#brave")).to_contain_text("New.")
            rules.write_text('trait brave { text: "New." }')
            expect(page.get_by_role("alert")).to_be_hidden()
            page.close()
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(20) == 0
