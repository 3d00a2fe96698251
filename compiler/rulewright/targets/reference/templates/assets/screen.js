// Gives each page of the GM screen the largest type at which it prints on one sheet.
"use strict";

(() => {
  const SIZES = [9.5, 9, 8.5, 8, 7.6, 7.3, 7, 6.7, 6.4];
  const HEIGHT = (188 / 25.4) * 96;

  /** @param {HTMLElement} sheet */
  function fits(sheet) {
    const tables = Rulewright.all(".scroller", sheet);
    // At the smallest size, a table that is still too wide breaks its words instead.
    const isSmallest = sheet.style.getPropertyValue("--size") === `${SIZES.at(-1)}pt`;
    const isTooWide = () => tables.some((box) => box.scrollWidth > box.clientWidth);
    sheet.classList.remove("tight");
    if (isSmallest && isTooWide()) sheet.classList.add("tight");
    return sheet.offsetHeight <= HEIGHT && (isSmallest || !isTooWide());
  }

  document.body.classList.add("measuring");
  fitText(Rulewright.all(".sheet"), SIZES, fits);
  document.body.classList.remove("measuring");
})();
