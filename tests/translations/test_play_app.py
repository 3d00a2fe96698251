"""The play app in the made-up language, on a phone."""

import pytest
from playwright.sync_api import expect, sync_playwright

from play.apps import App, app_of, hosting
from reference.sites import launch_chromium
from support import bundled
from translations.pseudo import CODE, Shown, in_pseudo_language, plain_words, pseudo

pytestmark = [pytest.mark.browser, pytest.mark.node]

# The engine's traces stay in English, and so do its names for the throws.
WITHOUT_TRACES = """() => {
  const copy = document.body.cloneNode(true);
  for (const each of copy.querySelectorAll(".trace, .tray small")) each.remove();
  return copy.outerHTML;
}"""
# Words that are split between lines, and tracks that run into their neighbours.
SQUEEZED = """() => {
  const faults = [], range = document.createRange();
  for (const box of document.querySelectorAll("button:not(.pick, .latest), h3, .track > span")) {
    if (box.matches("span") && box.scrollWidth > box.clientWidth + 1) faults.push(box.textContent);
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const word of walker.currentNode.data.matchAll(/\\p{L}+/gu)) {
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) faults.push(word[0]);
      }
    }
  }
  return faults;
}"""
TYPED_WORDS = {"best"}
"""A value that an input's help tells the user to type."""


def test_no_label_bypasses_the_catalogue_and_longer_ones_fit(tmp_path):
    files = app_of(in_pseudo_language(bundled("infinity-beta"), tmp_path), language=CODE)
    faults = set()

    def look(screen):
        texts = Shown(app.page.evaluate(WITHOUT_TRACES)).texts
        faults.update(text for text in texts if plain_words(text) - TYPED_WORDS)
        faults.update([f"{screen} is too wide"] * app.overflows())
        faults.update(f"{screen} squeezes {words}" for words in app.page.evaluate(SQUEEZED))

    with sync_playwright() as playwright, hosting() as host:
        # An empty form would leave Python's English message in the region that is read aloud.
        address = host.publish("app", files) + "?weapon=combi_rifle&tn=12"
        app = App(launch_chromium(playwright), address)
        app.settle()
        expect(app.page.locator("html")).to_have_attribute("lang", CODE)
        app.ask("attack", {"weapon": pseudo("Combi Rifle"), "tn": "13"})
        expect(app.top.locator("figure").first).to_be_visible()
        look("the odds")
        app.page.evaluate("() => { crypto.getRandomValues = (seeds) => seeds.fill(1) }")
        app.press(pseudo("Roll"))
        look("a roll")
        app.page.keyboard.press("Escape")
        app.go("#fight")
        app.press(pseudo("Add"))
        look("the list of sheets")
        app.pick(pseudo("Rifleman"))
        look("the form for adding one")
        app.press(pseudo("Add"))
        expect(app.page.get_by_role("article", name=pseudo("Rifleman"))).to_be_visible()
        look("the fight")
        app.close()
    assert not faults, "\n".join(faults)
