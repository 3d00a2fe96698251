// Fits each card's text to the card, and leaves the unticked cards out of the print.
"use strict";

(() => {
  const SIZES = [0.92, 0.84, 0.77, 0.7, 0.64];
  let crowded = [...document.querySelectorAll(".card")];
  // All are measured and then all are changed, so that the page is laid out once for each size.
  for (const size of SIZES) {
    const height = crowded.length && parseFloat(getComputedStyle(crowded[0]).minHeight);
    crowded = crowded.filter((card) => card.firstElementChild.offsetHeight > height);
    for (const card of crowded) card.style.setProperty("--fit", size);
  }

  document.addEventListener("change", ({ target }) => {
    const scope = target.closest(".card, .deck");
    for (const box of scope?.querySelectorAll(".card input") ?? []) {
      box.checked = target.checked;
      box.closest(".card").classList.toggle("unwanted", !target.checked);
    }
  });
})();
