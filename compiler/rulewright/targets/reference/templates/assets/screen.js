// Gives each page of the GM screen the largest type at which it prints on one sheet.
"use strict";

(() => {
  const SIZES = [9.5, 9, 8.5, 8, 7.6, 7.3, 7, 6.7, 6.4, 6.1];
  const HEIGHT = (188 / 25.4) * 96;

  function fits(sheet, size) {
    sheet.style.setProperty("--size", `${size}pt`);
    const boxes = [...sheet.querySelectorAll(".scroller")];
    return sheet.offsetHeight <= HEIGHT && boxes.every((box) => box.scrollWidth <= box.clientWidth);
  }

  for (const sheet of document.querySelectorAll(".sheet")) {
    sheet.classList.add("on-trial");
    // What fits at no readable size runs on to a second sheet at the usual one.
    if (!SIZES.some((size) => fits(sheet, size))) sheet.style.removeProperty("--size");
    sheet.classList.remove("on-trial");
  }
})();
