"""The app in Chromium. Starting Pyodide takes seconds, so the tests of one app share a page."""

import json
import re
from fractions import Fraction

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from play.apps import DESKTOP, PHONE, App, app_of, hosting
from reference.hostile import NAME
from reference.sites import launch_chromium, salvage
from support import LOADER, REPOSITORY, bundled, manifest, run, write_files

pytestmark = [pytest.mark.browser, pytest.mark.node]
expect.set_options(timeout=30_000)

SALVAGE = REPOSITORY / "plugins" / "derelict-salvage"
STORED = "Object.entries(localStorage).find(([key]) => key.startsWith('rulewright fight'))"
STORE = """([key, text]) => {
  localStorage.setItem(key, text);
  dispatchEvent(new StorageEvent("storage", {key}));
}"""
FILL_THE_STORE = """() => {
  for (let text = "", more = 2 ** 23; more >= 1; more /= 2) {
    try {
      localStorage.setItem("filler", text + "x".repeat(more));
      text += "x".repeat(more);
    } catch {}
  }
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="module")
def host():
    with hosting() as host:
        yield host


def assert_same_odds(app, pack, procedure, inputs):
    app.ask(procedure, inputs)
    pairs = (f"{name}={value}" for name, value in inputs.items())
    printed = run("odds", pack, procedure, *pairs, "--json").json["outputs"]
    shown = app.fractions()
    assert shown.keys() >= {name for name, chances in printed.items() if len(chances) > 1} != set()
    for name, chances in shown.items():
        wanted = list(printed[name].values())
        assert chances == (wanted[::-1] if "true" in printed[name] else wanted), name


def assert_accessible(app):
    options = {"preload": False, "resultTypes": ["violations"]}
    found = Axe().run(app.page, options=options).response["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert not app.overflows()


def set_up_a_fight(app):
    app.go("#fight")
    app.press("Add")
    app.pick("Rifleman")
    app.field("name").fill("Ana <b>")
    app.press("Add, and pick another")
    app.pick("Long Zi Wo Gangster")
    app.field("name").fill("Thugs")
    app.field("count").fill("3")
    app.press("Add")


def card(app, name):
    return app.page.get_by_role("article", name=name)


with_a_fight = pytest.mark.usefixtures("fight")


class TestBetaOnAPhone:
    @pytest.fixture(scope="class")
    @classmethod
    def app(cls, browser, host):
        address = host.publish("beta", app_of(bundled("infinity-beta")))
        app = App(browser, f"{address}?procedure=attack&weapon=Combi+Rifle&tn=13")
        yield app
        app.close()

    @pytest.fixture(scope="class")
    @classmethod
    def fight(cls, app):
        """The first test that needs a fight sets it up, and the later ones go on with it."""
        app.settle()
        set_up_a_fight(app)

    def test_the_form_comes_before_python_and_the_odds_follow_it(self, app):
        expect(app.field("weapon")).to_have_text("Combi Rifle")
        expect(app.page.locator(".starting label progress")).to_be_visible()
        assert app.page.locator(".ask-screen .field").count() < 15
        app.settle()
        assert app.fractions()["hit"][0] == str(1 - Fraction(7, 20) ** 2)
        app.press("Raise Target number")
        assert app.fractions()["hit"][0] == str(1 - Fraction(6, 20) ** 2)
        expect(app.page).to_have_url(re.compile(r"\?procedure=attack&weapon=Combi\+Rifle&tn=14$"))
        assert_accessible(app)

    def test_the_odds_are_the_command_lines(self, app):
        inputs = {"weapon": "Machete", "tn": "12", "cover": "2", "stress": "6"}
        lists = {"spend": '["Penetration", "Bonus Damage"]', "attacker_has": "Vicious 2, Prone"}
        assert_same_odds(app, "infinity-beta", "attack", inputs | lists)

    def test_a_half_is_rounded_up_as_on_the_command_line(self, app):
        script = """async (chances) => {
          const main = document.querySelector("script[type=module]").src;
          return chances.map((await import(new URL("charts.js", main))).percentage);
        }"""
        shown = app.page.evaluate(script, [f"{n}/400" for n in range(1, 400, 2)])
        # Each is an exact quarter of a percent: 0.25%, 0.75%, 1.25% and so on.
        assert shown == [f"{whole}.{tenth}%" for whole in range(100) for tenth in (3, 8)]

    def test_a_sheet_fills_in_the_figures(self, app):
        app.ask("attack", {})
        app.pick("rifleman", "attacker")
        # Coordination 13 and 3 ranks of Expertise.
        expect(app.field("tn")).to_have_attribute("placeholder", "16")
        expect(app.field("weapon")).to_have_text("Combi Rifle")

    def test_two_questions_stand_side_by_side(self, app):
        app.ask("skill_test", {"tn": "10"})
        app.press("Compare")
        app.field("tn").fill("15")
        app.settle()
        app.fractions()
        cells = app.page.locator('[data-output="success"] tbody tr').first.locator("td")
        expect(cells).to_have_text(["3/4", "15/16"])
        expect(app.page).to_have_url(re.compile("&tn=10&vs-procedure=skill_test&vs-tn=15$"))

    def test_a_comparison_is_summed_up_by_a_figure_that_differs(self, app):
        app.go("?procedure=attack&weapon=Machete&tn=12&vs-weapon=Knife&vs-tn=12")
        labels = app.page.locator(".dock .figures small")
        expect(labels).to_have_text(["A: Harms, mean", "B: Harms, mean"])

    def test_a_redrawn_chart_keeps_nothing_of_the_last_one(self, app):
        charts = app.page.locator(".odds .results")
        describe = """charts => [...charts.querySelectorAll("*")].map((each) => [
          each.tagName, each.textContent, [...each.attributes].map((a) => a.name + a.value).sort(),
        ])"""
        app.page.get_by_label("Exact fractions").uncheck()
        app.ask("attack", {})
        assert charts.locator("figure").count() == 0
        app.ask("attack", {"weapon": "Knife", "tn": "9"})
        fresh = charts.evaluate(describe)
        for address in ("attack&weapon=Spitfire&tn=15", "skill_test&tn=3&vs-tn=4"):
            app.go(f"?procedure={address}")
            assert charts.evaluate(describe) != fresh
            app.ask("attack", {"weapon": "Knife", "tn": "9"})
            assert charts.evaluate(describe) == fresh

    def test_a_mistyped_input_is_explained_and_can_be_removed(self, app):
        app.ask("skill_test", {"tn": "10", "focuss": "2"})
        expect(app.page.locator(".odds .problem")).to_contain_text("Did you mean Focus?")
        assert app.page.locator("figure").count() == 0
        app.press("Remove focuss")
        assert app.fractions()["success"] == ["3/4", "1/4"]

    def test_real_dice_give_a_trace_whose_rules_lead_to_the_reference_and_back(self, app):
        app.ask("attack", {"weapon": "Combi Rifle", "tn": "13"})
        app.press("My dice", "4", "18")
        app.type_dice("10", "2 2 1 3 7")
        expect(app.top.get_by_role("alert")).to_have_text("Give 5 numbers from 1 to 6.")
        app.type_dice("2 2 1 3 4")
        expect(app.result("damage")).to_have_text(str(1 + 2 + 2 + 1))
        app.top.get_by_role("link", name="Expert 1").click()
        rules = app.page.frame_locator("iframe")
        rules.locator("#expert").get_by_role("link", name="MULTI Rifle").click()
        rules.locator("#multi_rifle").get_by_role("link", name="Roll an attack").click()
        expect(app.field("weapon")).to_have_text("MULTI Rifle")

    @with_a_fight
    def test_a_fight_goes_on_through_a_reload_in_the_middle_of_a_roll(self, app):
        app.press("Take turn: Ana <b>", "Raise Reloads", "My dice")
        app.type_dice("2 9 16", "10", "2 2 1 1 3 4 6")
        app.reload()
        # Four successes at difficulty 1, and Expert 1.
        expect(app.top.locator(".budget")).to_have_text("4 Momentum to spend")
        app.press("Raise Bonus Damage", "Raise Bonus Damage")
        assert_accessible(app)
        app.press("Spend 2")
        # 1 + 6 on the dice + 2, less a bodysuit's 1, fells two gangsters of Vigour 4.
        expect(app.result("damage")).to_have_text("8")
        app.press("End turn")
        expect(card(app, "Thugs").get_by_role("heading")).to_have_text("Thugs")
        expect(card(app, "Ana <b>")).to_contain_text("Combi Rifle, 2 Reloads")
        pool = app.page.get_by_role("group", name="Momentum").locator("b")
        expect(pool).to_have_text("1")  # Saving costs 1.
        app.press("End round")
        expect(app.page.locator(".pools h2")).to_have_text("Round 2")
        expect(pool).to_have_text("0")
        app.press("Undo", "Undo", "Undo")
        expect(card(app, "Thugs").get_by_role("heading")).to_have_text("Thugs ×3")
        assert_accessible(app)

    @with_a_fight
    def test_back_returns_to_the_spends_after_most_harm(self, app):
        app.top.get_by_role("button", name=re.compile("^(Act|Take turn): Ana")).click()
        app.settle()
        app.press("My dice")
        app.type_dice("1 2", "10", "3 3 3 3 3 3")
        app.press("Most harm")
        expect(app.top.locator("label.ask")).to_have_text("Second damage: roll 6CD")
        app.press("Back")
        expect(app.top.locator(".budget")).to_have_text("4 Momentum to spend")
        app.press("Close", "Close")

    @with_a_fight
    def test_the_gm_overrules_and_the_log_says_so(self, app):
        app.press("Edit: Ana <b>", "Lower Vigour", "Lower Vigour", "Add a condition")
        app.pick("Prone")
        app.press("Add", "Done")
        expect(card(app, "Ana <b>").locator('[data-track="vigour"] b')).to_have_text("12/14")
        expect(card(app, "Ana <b>").locator(".condition")).to_have_text("Prone")
        app.page.locator(".latest").click()
        expect(app.top).to_contain_text("Ana <b>: Vigour set to 12")
        app.press("Close")

    @with_a_fight
    def test_a_save_goes_out_and_comes_back_and_a_bad_one_changes_nothing(self, app):
        app.press("More")
        with app.page.expect_download() as download:
            app.press("Export the fight")
        save = download.value.path().read_text()

        def import_(content):
            app.press("More")
            with app.page.expect_file_chooser() as chooser:
                app.press("Import a saved fight")
            chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": content})

        before = app.page.evaluate(STORED)
        for bad, words in [(save[:99], "not JSON"), ('{"format": 2}', "in format 2")]:
            import_(bad.encode())
            expect(app.top.locator(".problem")).to_contain_text(words)
            app.press("Close")
        assert app.page.evaluate(STORED) == before
        import_(json.dumps(json.loads(save) | {"heat": 7}).encode("utf-16"))
        expect(app.page.get_by_role("group", name="Heat").locator("b")).to_have_text("7")

    @with_a_fight
    @pytest.mark.parametrize(
        ("spoil", "words"),
        [
            (lambda text: text[:50], "is damaged"),
            (lambda text: text.replace('"format":1', '"format":2', 1), "newer version"),
            (lambda text: text.replace("long_zi_wo_gangster", "ninja"), "does not fit"),
        ],
    )
    def test_a_stored_fight_that_cannot_be_opened_is_left_as_it_is(self, app, spoil, words):
        key, text = app.page.evaluate(STORED)
        app.page.evaluate(STORE, [key, spoil(text)])
        expect(app.top.get_by_role("alert")).to_contain_text(words)
        assert app.page.evaluate(STORED) == [key, spoil(text)]
        app.page.evaluate(STORE, [key, text])
        app.settle()
        expect(card(app, "Thugs")).to_be_visible()

    @with_a_fight
    def test_a_fight_is_set_aside_only_if_there_is_room_for_it(self, app):
        key, text = app.page.evaluate(STORED)
        app.page.evaluate(STORE, [key, text[:50]])
        app.page.evaluate(FILL_THE_STORE)
        app.press("Set it aside, and start a new fight")
        expect(app.top.get_by_role("alert")).to_contain_text("no room to set it aside")
        assert app.page.evaluate(STORED) == [key, text[:50]]
        app.page.evaluate("localStorage.removeItem('filler')")
        app.press("Set it aside, and start a new fight")
        expect(app.top).to_contain_text("Add the player characters")
        assert app.top.get_by_role("alert").count() == 0
        aside, kept = app.page.evaluate(STORED)
        assert aside.startswith(f"{key} set aside") and kept == text[:50]
        app.page.evaluate("localStorage.clear()")
        app.page.evaluate(STORE, [key, text])
        app.settle()

    @with_a_fight
    def test_a_page_that_comes_back_to_life_reads_what_another_tab_stored(self, app):
        key, text = app.page.evaluate(STORED)
        store = """([key, text]) => {
          localStorage.setItem(key, text);
          dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}));
        }"""
        for name in ("Bandits", "Thugs"):
            app.page.evaluate(store, [key, text.replace("Thugs", name)])
            expect(card(app, name)).to_be_visible()

    @with_a_fight
    def test_fallen_opponents_make_way_and_can_still_be_picked(self, app):
        for name in ("Fallen", "Standing"):
            app.press("Add")
            app.pick("Long Zi Wo Gangster")
            app.field("name").fill(name)
            app.press("Add")
        app.press("Edit: Fallen", "Raise Injury", "Done")
        opponents = app.page.get_by_role("region", name="The opposition").get_by_role("heading")
        expect(opponents).to_have_text(["Thugs ×3", "Standing", "Fallen"])
        app.press("Edit: Thugs", "Act out of turn")
        targets = app.top.locator(".choice").first.get_by_role("button")
        expect(targets).to_have_text(["Ana <b>", "Someone else…"])
        app.press("Someone else…")
        expect(targets).to_have_text(["Ana <b>", "Standing", "Fallen"])
        assert_accessible(app)
        app.press("Close")

    @with_a_fight
    def test_an_estimate_shows_its_progress_and_can_be_cancelled(self, app):
        app.press("More", "Estimate the fight")
        app.top.get_by_label("Number of fights").select_option("2000")
        app.top.get_by_role("button", name="Play them").click()
        expect(app.top.locator(".working")).to_contain_text(re.compile(r"\d+ of 2000 fights"))
        app.top.get_by_role("button", name="Cancel").click()
        played = re.search(r"wins \d+ of (\d+)", app.top.locator(".ask").inner_text())
        assert 0 < int(played[1]) < 2000
        app.press("Close")
        heat = app.page.get_by_role("group", name="Heat").locator("b")
        before = int(heat.inner_text())
        app.press("Raise Heat")
        expect(heat).to_have_text(str(before + 1))


def test_salvage_on_a_desktop_works_offline_and_takes_up_a_new_build(browser, host):
    files = app_of(salvage(), own=True)
    app = App(browser, host.publish("salvage", files), DESKTOP, offline=True)
    inputs = {"weapon": "Bone Saw", "tn": "12", "armour": "1"}
    assert_same_odds(app, SALVAGE, "attack", inputs)
    app.press("Roll")
    expect(app.top.locator(".trace")).to_contain_text("Bone Saw")
    app.press("Done")
    set_up_a_fight(app)
    app.press("Take turn: Thugs", "My dice")
    app.type_dice("20 19 19")
    expect(app.result("complications")).to_have_text("1")
    app.press("Done")

    app.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    host.is_online = False
    try:
        app.reload()
        app.press("End turn")
        expect(card(app, "Thugs")).to_contain_text("Has acted")
        app.page.get_by_role("link", name="Rules").click()
        expect(app.page.frame_locator("iframe").locator("h1")).to_have_text("Derelict Salvage")
        app.press("Close")
    finally:
        host.is_online = True

    host.publish("salvage", app_of(bundled("infinity-2018"), own=True))
    host.asked.clear()
    app.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    app.top.get_by_role("button", name="Reload").click()
    expect(app.page.locator("h1")).to_contain_text("2018")
    inputs = {"tn": "11", "focus": "2", "bought_d20s": "1"}
    assert_same_odds(app, "infinity-2018", "skill_test", inputs)
    app.press("Roll")
    expect(app.top.locator(".die")).to_have_count(3)
    assert not [path for path in host.asked if "pyodide" in path]
    app.close()


def test_n2_is_a_calculator_with_two_sides(browser, host):
    app = App(browser, host.publish("n2", app_of(bundled("infinity-n2"), own=True)))
    sides = {"weapon": "Combi Rifle", "attribute": "12", "arm": "1"}
    inputs = {f"{side}.{n}": value for side in ("active", "reactive") for n, value in sides.items()}
    assert_same_odds(app, "infinity-n2", "exchange", {"distance": "12.5", **inputs})
    for size in (DESKTOP, PHONE):
        app.page.set_viewport_size(size)
        left, right = (app.field(f"{side}.arm").bounding_box() for side in ("active", "reactive"))
        assert left["x"] + left["width"] < right["x"] and not app.overflows()
    app.press("Roll")
    expect(app.result("reactive.state")).to_be_visible()
    assert app.page.get_by_role("link", name="Fight").count() == 0
    app.close()


def test_drive_rolls_what_has_no_odds(browser, host):
    app = App(browser, host.publish("drive", app_of(bundled("infinity-drive"), own=True)), DESKTOP)
    assert_same_odds(app, "infinity-drive", "skill_check", {"characteristic": "9", "rank": "1"})
    app.top.get_by_label("Procedure").select_option("create_character")
    expect(app.page.locator(".odds")).to_contain_text("too many outcomes for odds")
    app.pick("Military", "career_path")
    app.press("Roll")
    expect(app.result("profile")).to_be_visible()
    app.close()


def test_a_declared_game_plays_by_keyboard_and_its_text_stays_text(browser, host, tmp_path):
    game = REPOSITORY / "docs" / "examples" / "rust-and-ruin"
    files = {p.relative_to(game).as_posix(): p.read_text() for p in game.rglob("*.*")}
    name = json.dumps(NAME)
    files["pack.yaml"] = manifest("ruin", "", more=f"title: {name}\n")
    files["trap.rules"] = f'weapon trap {name} extends dust_saw {{ text: "<img src=x>" }}'
    pack = write_files(tmp_path, files)
    app = App(browser, host.publish("declared", app_of(LOADER.load(pack))), DESKTOP)
    assert_same_odds(app, pack, "attack", {"weapon": "Dust Saw", "tn": "12"})
    app.page.set_viewport_size(PHONE)
    app.field("weapon").focus()
    app.page.keyboard.press("Enter")
    app.page.keyboard.type("script")
    app.page.keyboard.press("Enter")
    expect(app.field("weapon")).to_have_text(NAME)
    expect(app.field("weapon")).to_be_focused()
    app.page.keyboard.press("Tab")
    app.press("My dice")
    app.page.keyboard.type("13 20\n")
    expect(app.result("hit")).to_have_text("No")
    app.page.keyboard.press("Escape")
    attack = "'); import js; js.postMessage({failure: 'broke out'}) # <img src=x onerror=alert(1)>"
    app.ask("attack", {"weapon": attack, "tn": "9"})
    expect(app.page.locator(".odds .problem")).to_contain_text(f"no weapon called {attack}")
    expect(app.page.locator("h1")).to_have_text(NAME)
    assert app.page.locator("main img, main script").count() == 0 and not app.overflows()
    app.close()
