// Sets each sheet in the largest type that fits one page, and lets the reader choose which to print.
// The choice is kept in the address, as `?only=ID`, so a player can be sent a link to one sheet.
"use strict";

(() => {
  // The last size is for whatever fits in none, and so goes on to another page.
  const SIZES = document.querySelector(".card-size")
    ? [7.6, 7.3, 7]
    : [9.5, 9, 8.5, 8.2, 7.9, 7.6, 7.3, 7, 8];
  const PAGE_HEIGHT = (255 / 25.4) * 96;

  document.body.classList.add("measuring");
  let tooLong = Rulewright.all(".handout");
  for (const size of SIZES) {
    for (const sheet of tooLong) sheet.style.setProperty("--size", `${size}pt`);
    tooLong = tooLong.filter((sheet) => sheet.offsetHeight > PAGE_HEIGHT);
  }
  document.body.classList.remove("measuring");

  const sheets = Rulewright.all(".handout");
  /** @param {HTMLElement} sheet */
  const boxOf = (sheet) => /** @type {HTMLInputElement} */ (sheet.querySelector("input"));

  /** @param {(sheet: HTMLElement) => boolean} isWanted */
  function choose(isWanted) {
    const wanted = new Set(sheets.filter(isWanted));
    for (const sheet of sheets) {
      boxOf(sheet).checked = wanted.has(sheet);
      sheet.classList.toggle("unwanted", !wanted.has(sheet));
    }
    const ids = [...wanted].map((sheet) => sheet.id).join(" ") || "-";
    Rulewright.keepInAddress([["only", wanted.size === sheets.length ? "" : ids]]);
  }

  document.addEventListener("change", (event) => {
    if (Rulewright.closest(event, ".handout")) choose((sheet) => boxOf(sheet).checked);
  });
  document.addEventListener("click", (event) => {
    const button = Rulewright.closest(event, ".handout-choice button");
    if (button) choose(() => button.matches("[name=all]"));
  });
  const only = new URLSearchParams(location.search).get("only")?.split(" ");
  if (only) choose((sheet) => only.includes(sheet.id));
})();
