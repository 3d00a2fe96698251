// Reloads the page after a good build, and lays the diagnostics over it after a bad one.
"use strict";

(() => {
  const { version } = document.currentScript.dataset;
  const panel = Object.assign(document.createElement("aside"), { id: "build-errors" });
  const heading = document.createElement("b");
  const report = Object.assign(document.createElement("pre"), { tabIndex: 0 });
  heading.textContent = `The pack has errors. ${version ? "This is its last good build." : ""}`;
  panel.setAttribute("role", "alert");
  panel.append(heading, report);
  panel.style.cssText = `position: fixed; inset: auto 1rem 1rem; z-index: 99; padding: 1rem 1.25rem;
    border-top: 4px solid #ff7b6b; border-radius: .5rem; background: #1c1416; color: #ffb4aa;
    box-shadow: 0 0 3rem #0008; font: 1rem system-ui, sans-serif`;
  report.style.cssText = `max-height: 55vh; margin: .6rem 0 0; padding: 0; overflow: auto;
    background: none; color: #f4eeee; font: .88rem/1.45 ui-monospace, monospace; white-space: pre`;

  async function poll() {
    let pause = 400;
    try {
      const state = await (await fetch("/_rulewright/status.json")).json();
      if (state.version !== version) return location.reload();
      if (report.textContent !== state.errors) report.textContent = state.errors;
      if (!state.errors) panel.remove();
      else if (!panel.isConnected) document.body.append(panel);
    } catch {
      pause = 3000; // The server has stopped, and may be started again.
    }
    setTimeout(poll, pause);
  }

  poll();
})();
