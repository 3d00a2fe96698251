// Gives each page of the GM screen the largest type at which it prints on one sheet.
"use strict";

(() => {
  const SIZES = [9.5, 9, 8.5, 8, 7.6, 7.3, 7, 6.7, 6.4];
  const HEIGHT = (188 / 25.4) * 96;
  const sheets = Rulewright.all(".sheet");

  /** @param {HTMLElement} sheet */
  const isTooWide = (sheet) =>
    Rulewright.all(".scroller", sheet).some((box) => box.scrollWidth > box.clientWidth);

  document.body.classList.add("measuring");
  // A table that is too wide in the smallest type gets the whole width, and failing that breaks words.
  for (const sheet of sheets) sheet.style.setProperty("--size", `${SIZES.at(-1)}pt`);
  for (const remedy of ["one-column", "tight"]) {
    for (const sheet of sheets.filter(isTooWide)) sheet.classList.add(remedy);
  }
  fitText(sheets, SIZES, (sheet) => sheet.offsetHeight <= HEIGHT && (sheet.matches(".tight") || !isTooWide(sheet)));
  document.body.classList.remove("measuring");

  /** On a screen, a table that is wider than its column scrolls, so that it does not cover the next. */
  function letWideTablesScroll() {
    const boxes = Rulewright.all(".panels .scroller");
    const tooWide = new Set(boxes.filter((box) => box.scrollWidth > box.clientWidth));
    for (const box of boxes) box.classList.toggle("scrolls", tooWide.has(box));
  }
  letWideTablesScroll();
  addEventListener("resize", letWideTablesScroll);
})();
