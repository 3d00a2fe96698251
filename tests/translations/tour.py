"""Going through the play app's screens in any language."""

from collections.abc import Callable, Iterator

from playwright.sync_api import expect

from play.apps import App

FIRST_QUESTION = "?procedure=attack&weapon=combi_rifle&tn=13"
# The real thing is gone before it can be looked at, unless the question takes far too long.
_SHOW_PROGRESS = """(isShown) => document.querySelector(".dock .working").replaceChildren(
  ...[["span", "Working…"], ["button", "Cancel"]].filter(() => isShown).map(([tag, words]) =>
    Object.assign(document.createElement(tag), { textContent: Labels.text(words) })))"""


def screens(app: App, name_of: Callable[[str], str] = str) -> Iterator[str]:
    """Stops at each screen, and says what it is. `name_of` translates an entry's name."""

    def press(*labels):
        app.press(*(app.page.evaluate("label => Labels.text(label)", each) for each in labels))

    def click(selector):
        app.top.locator(selector).first.click()
        app.settle()

    app.settle()
    app.page.evaluate("() => { crypto.getRandomValues = (seeds) => seeds.fill(1) }")
    expect(app.top.locator("figure").first).to_be_visible()
    yield "the odds"
    app.page.evaluate(_SHOW_PROGRESS, True)
    yield "the progress"
    app.page.evaluate(_SHOW_PROGRESS, False)
    press("Compare")
    yield "a comparison"
    press("button|Roll")
    yield "a roll"
    press("Done")
    app.go("#fight")
    yield "no fight"
    press("Add")
    yield "the list of sheets"
    app.pick(name_of("Rifleman"))
    yield "the form for adding one"
    press("Add, and pick another")
    app.pick(name_of("Long Zi Wo Gangster"))
    press("Add")
    expect(app.page.get_by_role("article", name=name_of("Rifleman"))).to_be_visible()
    yield "the fight"
    click(".combatant header button:last-child")
    yield "a turn"
    press("My dice")
    yield "real dice"
    for faces in ("2 9", "10", "2 2 1 1 3 4"):
        app.top.locator(".typed input").fill(faces)
        app.top.locator(".typed input").press("Enter")
        app.settle()
    expect(app.top.locator(".budget")).to_be_visible()
    yield "the spends"
    click(".sheet-foot .primary")
    yield "the result"
    click(".sheet-foot .primary")
    yield "the fight after a turn"
    click(".combatant header button")
    yield "a combatant's figures"
    press("Done")
    press("More")
    yield "the menu"
    press("Estimate the fight")
    yield "the estimate"
