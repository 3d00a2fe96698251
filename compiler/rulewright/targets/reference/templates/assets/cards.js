// Fits each card's text to the card, and leaves the unticked cards out of the print.
"use strict";

(() => {
  const SIZES = [1.2, 1.1, 1, 0.92, 0.84, 0.77, 0.7, 0.64];

  function overflows(card) {
    // Type is set a little differently on paper, so a card that only just fits is made smaller.
    const [content, footer] = [...card.firstElementChild.children].slice(-2);
    const spare = footer.getBoundingClientRect().top - content.getBoundingClientRect().bottom;
    return spare < 14 || card.scrollWidth > card.clientWidth;
  }

  let crowded = [...document.querySelectorAll(".card")];
  // All are measured and then all are changed, so that the page is laid out once for each size.
  for (const size of SIZES) {
    for (const card of crowded) card.style.setProperty("--fit", size);
    crowded = crowded.filter(overflows);
  }

  document.addEventListener("change", ({ target }) => {
    const scope = target.closest(".card, .deck");
    for (const box of scope?.querySelectorAll(".card input") ?? []) {
      box.checked = target.checked;
      box.closest(".card").classList.toggle("unwanted", !target.checked);
    }
  });
})();
