// Starts Python, draws the tabs, and shows the screen that the address names.

import { AskScreen } from "./ask.js";
import { h, redraw } from "./dom.js";
import { game, loadGame } from "./game.js";
import { startingStatus } from "./messages.js";
import { keepOffline } from "./offline.js";
import { python } from "./python.js";
import { referenceLink } from "./rules.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The reference has the switch for light and dark, and the app follows it. */
function followTheme() {
  try {
    const theme = localStorage.getItem("rulewright-theme");
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // Without storage, the system's choice holds.
  }
}

/** @returns {Promise<{name: string, title: string, screen: Play.Screen}[]>} */
async function makeScreens() {
  const more = game.screens.map(async ({ name, title, data }) => {
    const { default: Screen } = await import(`./${name}/screen.js`);
    return { name, title, screen: new Screen(data) };
  });
  return [{ name: "ask", title: Labels.text("tab|Ask"), screen: new AskScreen() }, ...(await Promise.all(more))];
}

followTheme();
addEventListener("storage", followTheme);
python.start();
python.addEventListener("change", function once() {
  if (python.state !== "ready") return;
  python.removeEventListener("change", once);
  keepOffline(byId("notices"));
});
await loadGame();
const screens = await makeScreens();

/** The address ends with a screen's name and its parameters, as in `#fight&add=rifleman`. */
function route() {
  const [wanted, ...parameters] = location.hash.slice(1).split("&");
  const shown = screens.find(({ name }) => name === wanted) ?? screens[0];
  redraw(byId("tabs"),
    screens.map(({ name, title }) => h("a", { href: `#${name}`, "data-key": name, "aria-current": name === shown.name && "page" }, title)),
    referenceLink("index.html", Labels.text("Rules")));
  for (const { screen } of screens) screen.element.hidden = screen !== shown.screen;
  if (parameters.length) history.replaceState(null, "", `#${shown.name}`);
  shown.screen.show(new URLSearchParams(parameters.join("&")));
}

byId("not-started").remove();
byId("notices").append(startingStatus());
byId("screens").append(...screens.map(({ screen }) => screen.element));
addEventListener("popstate", route);
route();
