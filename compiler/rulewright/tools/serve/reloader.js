// Reloads the page after a good build and keeps the reader at the same entry. Shows errors,
// warnings, and that the server has stopped.
"use strict";

(() => {
  const PLACE = "rulewright-place";
  const { version } = /** @type {HTMLElement} */ (document.currentScript).dataset;
  const panel = Object.assign(document.createElement("aside"), { id: "build-report" });
  const details = panel.appendChild(document.createElement("details"));
  const heading = details.appendChild(document.createElement("summary"));
  const report = Object.assign(details.appendChild(document.createElement("pre")), { tabIndex: 0 });
  panel.appendChild(document.createElement("style")).textContent = `
    #build-report { position: fixed; inset: auto 1rem 1rem auto; z-index: 99; box-sizing: border-box;
      max-width: calc(100% - 2rem); padding: .7rem 1.1rem; border-top: 4px solid; border-radius: .5rem;
      background: #1c1416; color: #f5cf7d; box-shadow: 0 0 3rem #0008; font: 1rem system-ui, sans-serif; }
    #build-report[role=alert] { left: 1rem; color: #ffb4aa; }
    #build-report summary { font-weight: 700; cursor: pointer; }
    #build-report pre { max-height: 55vh; margin: .6rem 0 0; padding: 0; overflow: auto; background: none;
      color: #f4eeee; font: .88rem/1.45 ui-monospace, monospace; white-space: pre; }
    @media print { #build-report { display: none; } }`;

  /**
   * @param {string} title Empty to show nothing.
   * @param {string} text
   * @param {boolean} isUrgent
   */
  function show(title, text, isUrgent) {
    if (!title) return panel.remove();
    if (heading.textContent !== title) {
      heading.textContent = title;
      details.open = isUrgent;
      panel.setAttribute("role", isUrgent ? "alert" : "status");
    }
    if (report.textContent !== text) report.textContent = text;
    if (!panel.isConnected) document.body.append(panel);
  }

  /** An edit can move everything below it, so a place is an entry or heading and not an offset. */
  function savePlace() {
    const marks = [...document.querySelectorAll("main article[id], main :is(h1, h2)[id], main section[id]")]
      .filter((each) => each.getClientRects().length)
      .map((each) => ({ id: each.id, top: each.getBoundingClientRect().top }));
    const above = marks.filter(({ top }) => top < innerHeight / 3).reverse();
    if (!scrollY || !above.length) return;
    // The entries before it serve if that one has been deleted.
    sessionStorage.setItem(PLACE, JSON.stringify(above.slice(0, 5)));
    history.scrollRestoration = "manual";
  }

  function restorePlace() {
    /** @type {{id: string, top: number}[]} */
    const marks = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
    sessionStorage.removeItem(PLACE);
    history.scrollRestoration = "auto";
    for (const { id, top } of marks) {
      const element = document.getElementById(id);
      if (element) return scrollBy(0, element.getBoundingClientRect().top - top);
    }
  }

  async function poll() {
    /** @type {{version: string, errors: string, warnings: string}} */
    let state;
    try {
      state = await (await fetch("/_rulewright/status.json")).json();
    } catch {
      const advice = "This page no longer follows your edits. Run `rulewright serve` again.";
      show("The server has stopped.", advice, true);
      return void setTimeout(poll, 3000);
    }
    if (state.version !== version) {
      savePlace();
      return location.reload();
    }
    const last = version ? " This is its last good build." : "";
    if (state.errors) show(`The pack has errors.${last}`, state.errors, true);
    else show(state.warnings && "The pack has warnings.", state.warnings, false);
    setTimeout(poll, 400);
  }

  addEventListener("pageshow", () => setTimeout(restorePlace), { once: true });
  poll();
})();
