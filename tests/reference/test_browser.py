"""The site in Chromium. Every test fails on a console error, a dialog or an outside request."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reference.browsing import (
    FAULTS_OF_CARDS,
    FAULTS_OF_TABLES,
    PHONE,
    TEXTS_OF_CARDS,
    first_result,
    names_in_table,
    printed_pages,
)
from reference.hostile import NAME
from support import write_pack

pytestmark = pytest.mark.browser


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


def test_columns_with_one_title_keep_their_own_filters_and_order(visit):
    page = visit("twins/twins.html")
    page.locator(".listing th button").nth(2).click()
    page.reload()
    assert names_in_table(page) == ["T0", "T1", "T4", "T5", "T2", "T3", "T6", "T7"]
    for index, side in enumerate(["Left", "Right", "Right", "Right", "Right"]):
        page.locator(".filters select").nth(index).select_option(side)
    page.reload()
    assert names_in_table(page) == ["T3"]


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
    page.goto(f"{sites.folder.as_uri()}/large/weapons.html#model_298")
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
    expect(preview).to_contain_text(re.compile(r"Vicious 1.*Effect.* 1 .*damage", re.DOTALL))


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
        ("hostile/index.html", "light"),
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
    # Fonts differ from one machine to the next, and this sort is among the widest.
    page.add_style_tag(content=":root { --heading-font: monospace; --text-font: monospace }")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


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


def test_the_site_works_under_a_sub_path(visit, sites):
    handler = partial(SimpleHTTPRequestHandler, directory=sites.build("beta").parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            page = visit(f"http://127.0.0.1:{server.server_port}/beta/")
            first_result(page, "machete").click()
            expect(page.locator(":target h2")).to_have_text("Machete")
        finally:
            server.shutdown()


def test_a_rating_is_inside_its_link_and_its_search_result(visit):
    page = visit("beta/weapons.html")
    page.locator("#sniper_rifle").get_by_role("link", name="Vicious 2").hover()
    at_its_rating = re.compile(r"Vicious 2[^X]*Effect[^X]* 2 [^X]*damage")
    expect(page.get_by_role("tooltip")).to_contain_text(at_its_rating)
    expect(first_result(page, "vicious 2")).to_contain_text(at_its_rating)


def test_search_understands_how_people_type(visit):
    page = visit("beta/index.html")
    for query, wanted in {
        "light armor": "Light Combat Armour",
        "viscous 2": "Vicious 2",
        "vicious2": "Vicious 2",
        "sniper vicious": "Sniper Rifle",
        "momentum spends": "[Ss]pends",
        "chance of harm": "Chance of harm",
        "face to face odds": "[Ff]ace.to.[Ff]ace",
    }.items():
        expect(first_result(page, query).locator("b")).to_have_text(re.compile(wanted))
    page = visit("n2/index.html")
    expect(first_result(page, "face to face odds")).to_contain_text("Winning")
    expect(first_result(page, "aro")).to_contain_text("Orders and Reactions")


def test_search_says_when_its_index_failed_to_load_and_tries_again(visit, tmp_path, sites):
    site = shutil.copytree(sites.build("hostile"), tmp_path / "site")
    index = (site / "assets/search-index.js").rename(tmp_path / "index.js")
    page = visit((site / "index.html").as_uri(), expected="ERR_FILE_NOT_FOUND")
    page.fill("#search-box", "mach")
    expect(page.locator("#search-status")).to_be_visible()
    expect(page.locator("#search-status")).to_contain_text("could not be loaded")
    index.rename(site / "assets/search-index.js")
    expect(first_result(page, "machete")).to_contain_text("Machete")


def test_the_address_keeps_the_order_and_opening_a_row_keeps_the_table(visit):
    page = visit("beta/weapons.html")
    page.select_option("[name=range]", "Close")
    unsorted = names_in_table(page)
    for _ in range(2):
        page.get_by_role("button", name="Damage").click()
    chosen = names_in_table(page)
    assert chosen != unsorted
    page.locator(".listing .name").first.click()
    expect(page.locator(":target h2")).to_have_text(chosen[0])
    assert names_in_table(page) == names_in_table(visit(page.url)) == chosen


def test_the_text_filter_reads_what_the_table_shows_and_nothing_hidden(visit):
    page = visit("beta/weapons.html")
    rows = page.locator(".listing tbody tr").all_inner_texts()
    for typed, shown in (("vicious 1", "Vicious 1"), ("2+5CD", "2+5CD"), ("2 + 5cd", "2+5CD")):
        page.fill("[name=words]", typed)
        kept = page.locator(".listing tbody tr").all_inner_texts()
        assert {row for row in rows if shown in row} <= set(kept)
        assert 0 < len(kept) < len(rows) / 2
    page.fill("[name=words]", "automated")
    assert names_in_table(page) == []


@pytest.mark.parametrize(
    ("address", "name", "choice", "kept", "dropped"),
    [
        ("n2/weapons.html", "ammunition", "Double Action", "MULTI Rifle", "Combi Rifle"),
        ("2018/spends.html", "for attacks of type", "Psywar", "Inspire", "Knockdown"),
        ("2018/harm_effects.html", "track", "Vigour", "Cripple", "Brain Blast"),
    ],
)
def test_filters_reach_modes_attack_types_and_tracks(visit, address, name, choice, kept, dropped):
    page = visit(address)
    assert dropped in names_in_table(page)
    page.select_option(f"[name='{name}']", choice)
    assert {kept, dropped} & set(names_in_table(page)) == {kept}


def test_on_a_phone_nothing_moves_or_opens_by_accident(visit):
    page = visit("n2/weapons.html", **PHONE)
    page.locator(".listing").evaluate("table => { table.scrollLeft = 200; table.scrollIntoView() }")
    page.evaluate("scrollBy(0, -100)")
    on_top = """heading => { const { right, y } = heading.getBoundingClientRect();
      const found = [10, 40, 70].map(x => document.elementFromPoint(right - x, y + 20));
      return found.every(each => heading.contains(each)) }"""
    assert page.locator(".listing thead th").first.evaluate(on_top)

    page.locator("#combi_rifle").scroll_into_view_if_needed()
    link = page.locator("#combi_rifle h2 a")
    link.evaluate("link => link.style.paddingRight = '180px'")  # It now reaches under the backdrop.
    before, beneath = page.evaluate("scrollY"), link.bounding_box()
    page.touchscreen.tap(200, 28)
    page.keyboard.type("rifle")
    expect(page.locator("#search-results a").first).to_be_visible()
    assert page.evaluate("scrollY") == before

    page.keyboard.press("Escape")
    page.touchscreen.tap(25, 28)
    expect(page.locator(".contents")).to_be_visible()
    page.touchscreen.tap(320, beneath["y"] + 10)
    expect(page.locator(".contents")).to_be_hidden()
    assert "#" not in page.url


def test_homebrew_is_marked_wherever_it_is_shown(visit):
    page = visit("salvage/cut-out-cards.html")
    for card, mark in (("arc_welder", "Added by"), ("knife", "Changed by")):
        expect(page.locator(f"[data-id='weapon.{card}']").first).to_contain_text(f"{mark} Derelict")
    expect(page.locator("[data-id='weapon.machete']").first).not_to_contain_text("Derelict")
    expect(first_result(page, "arc welder")).to_contain_text("Added by Derelict Salvage")
    page = visit("salvage/gm-screen.html")
    sheet = page.locator(".sheet", has_text="Arc Welder\N{NO-BREAK SPACE}†")
    expect(sheet.locator("h2")).to_contain_text("† Added or changed by Derelict Salvage")


def test_every_link_in_the_books_contents_arrives(visit):
    misses = visit("drive/whole-book.html").evaluate("""async () => {
      const missed = [];
      for (const link of [...document.querySelectorAll(".book-contents a")].reverse()) {
        link.click();
        await new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
        const { top } = document.getElementById(link.hash.slice(1)).getBoundingClientRect();
        if (top < 0 || top > 150) missed.push(link.hash);
      }
      return missed;
    }""")
    assert misses == []


def test_colours_do_not_need_light_dark(visit, sites):
    for sheet in sites.build("drive").glob("assets/*.css"):
        assert "light-dark(" not in re.sub(r"/\*.*?\*/", "", sheet.read_text(), flags=re.DOTALL)
    for scheme, colour in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(26, 33, 40)")):
        page = visit("drive/index.html", color_scheme=scheme, **PHONE)
        expect(page.locator(".contents")).to_have_css("background-color", colour)


@pytest.mark.parametrize("site", ["beta", "2018", "n2", "drive", "salvage", "wordy", "hostile"])
def test_every_card_holds_its_text_at_a_legible_size(visit, sites, site):
    page = visit(f"{site}/cut-out-cards.html", width=1020)
    page.emulate_media(media="print")
    assert page.evaluate(FAULTS_OF_CARDS) == []
    if site != "hostile":
        assert page.evaluate(FAULTS_OF_TABLES) == []
        assert page.locator("[data-id='weapon.multi_rifle'] table").count() <= 1
    # Moving text to a second card must neither lose nor repeat any.
    source = (sites.build(site) / "cut-out-cards.html").read_text("utf-8")
    fitted, unfitted = page.evaluate(TEXTS_OF_CARDS, source)
    assert sorted(fitted) == sorted(unfitted) != []


def test_the_choice_of_cards_survives_going_back_and_a_reload(visit):
    page = visit("drive/cut-out-cards.html")
    page.get_by_role("button", name="Tick none").click()
    page.fill("[name=words]", "combat")
    assert 0 < page.locator(".card:visible").count() < page.locator(".card").count() / 2
    page.fill("[name=words]", "")
    for label in page.locator(".card:not(.continued) label").all()[:8]:
        assert min(label.bounding_box()[side] for side in ("width", "height")) >= 44
        label.click()
    ticked = page.locator(".card input:checked").count()
    page.locator(".home-link").click()
    for action in (page.go_back, page.reload):
        action()
        expect(page.locator(".card-choice output")).to_contain_text(f"{ticked} of ")
    assert 8 <= ticked <= 18
    assert len(printed_pages(page)) == -(-ticked // 9)


@pytest.mark.parametrize("site", ["n2", "salvage"])
def test_every_sheet_of_the_gm_screen_has_its_heading_and_its_whole_tables(visit, site):
    page = visit(f"{site}/gm-screen.html", width=1020)
    headings = page.locator(".sheet > h2 > span").all_text_contents()
    sheets = printed_pages(page, prefer_css_page_size=True)
    assert len(sheets) == len(headings)
    assert all(each.replace(" ", "") in sheet for each, sheet in zip(headings, sheets, strict=True))
    page.emulate_media(media="print")
    sizes = page.eval_on_selector_all(".sheet", "sheets => sheets.map(s => s.offsetHeight)")
    # A sheet that continues on another must itself be nearly full.
    continued = [n for n, each in enumerate(headings[1:]) if each.endswith("(continued)")]
    assert all(sizes[n] > 0.75 * 188 / 25.4 * 96 for n in continued)
    clipped = "boxes => boxes.filter(b => b.scrollWidth > b.clientWidth + 1).map(b => b.innerText)"
    assert page.eval_on_selector_all(".scroller", clipped) == []
    assert page.evaluate(FAULTS_OF_TABLES) == []


def test_a_printed_table_repeats_its_headings(visit):
    page = visit("n2/weapons.html")
    # The entries say "Damage" too, and take far longer to print than the table.
    page.locator(".entries").evaluate("entries => entries.remove()")
    assert "DAMAGE" in printed_pages(page, page_ranges="2")[0]


@contextmanager
def serving(pack):
    """`rulewright serve`, and its address."""
    command = [sys.executable, "-m", "rulewright", "serve", pack, "--port", "0", "--own"]
    # A suite that is run in the background ignores Ctrl-C, and the server would inherit that.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=listening
    ) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(20) == 0


def test_serve_keeps_the_entry_and_shows_errors_warnings_and_that_it_has_stopped(visit, tmp_path):
    others = "".join(f'trait trait_{n} {{ text: "Plain." }}\n' for n in range(20))
    rules = write_pack(tmp_path, others, requires="infinity-drive") / "main.rules"
    with serving(tmp_path) as address:
        assert address.startswith("http://127.0.0.1:")
        # Chromium reports the stopped server with one of several network errors.
        page = visit(f"{address}traits.html", expected="net::ERR_")
        page.locator("#trait_12").evaluate("entry => entry.scrollIntoView()")
        rules.write_text(others + 'trait brave { text: "New.%s" }' % ("\\n\\nMore." * 40))
        expect(page.locator("#brave")).to_contain_text("New.")
        expect(page.locator("#trait_12")).to_be_in_viewport(ratio=1)

        rules.write_text('trait brave { colour: "<img src=x>" }')
        expect(page.get_by_role("alert")).to_contain_text('colour: "<img src=x>"')
        expect(page.locator("#brave")).to_contain_text("New.")
        rules.write_text('trait brave { text: "{no.such}" }')
        expect(page.locator("#build-report[role=status]")).to_contain_text("plain-braces")
        rules.write_text('trait brave { text: "Mended." }')
        expect(page.locator("#brave")).to_contain_text("Mended.")
        expect(page.locator("#build-report")).to_have_count(0)
    expect(page.get_by_role("alert")).to_contain_text("The server has stopped.")
