// Fits each card's text to the card, and lets the reader choose which cards to print.
// The choice is kept in the address, so that it survives a reload and the Back button.
"use strict";

(() => {
  const SIZES = [10.5, 9.75, 9, 8.3, 7.6, 7];
  const CARDS_ON_A_SHEET = 9;
  // Type is set a little differently on paper, so a card needs this many pixels to spare.
  const SPARE = 12;

  /** @param {HTMLElement} card */
  function fits(card) {
    const [, text, footer] = [...card.children].map((part) => part.getBoundingClientRect());
    return footer.top - text.bottom >= SPARE && !isTooWide(card);
  }

  /** @param {HTMLElement} card */
  function isTooWide(card) {
    return [card, ...Rulewright.all(".scroller", card)].some((box) => box.scrollWidth > box.clientWidth);
  }

  // A table breaks its words only if it is too wide even in the smallest type.
  const withTables = Rulewright.all(".card:has(table)");
  for (const card of withTables) card.style.setProperty("--size", `${SIZES.at(-1)}pt`);
  for (const card of withTables.filter(isTooWide)) card.classList.add("tight");
  fitText(Rulewright.all(".card"), SIZES, fits);

  const form = /** @type {HTMLFormElement | null} */ (document.querySelector(".card-choice"));
  if (!form) return;
  const filter = /** @type {HTMLInputElement} */ (form.elements.namedItem("words"));
  const count = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const cards = Rulewright.all(".card");
  /** @param {HTMLElement} card */
  const idOf = (card) => card.dataset.id ?? "";
  /** The words of each entry, which may be on several cards. @type {Map<string, string>} */
  const words = new Map();
  for (const card of cards) {
    words.set(idOf(card), `${words.get(idOf(card)) ?? ""} ${Rulewright.wordsIn(card)}`);
  }
  const ids = [...words.keys()];
  let chosen = new Set(ids);

  /** @param {HTMLElement} cardOrDeck */
  const boxOf = (cardOrDeck) => /** @type {HTMLInputElement} */ (cardOrDeck.querySelector("input"));
  /** @param {ParentNode} within */
  const shownIn = (within) => Rulewright.all(".card:not(.filtered-out)", within).map(idOf);

  function draw() {
    const typed = Rulewright.fold(filter.value).split(/\s+/);
    for (const card of cards) {
      const text = words.get(idOf(card)) ?? "";
      boxOf(card).checked = chosen.has(idOf(card));
      card.classList.toggle("unwanted", !chosen.has(idOf(card)));
      card.classList.toggle("filtered-out", !typed.every((word) => text.includes(word)));
    }
    for (const deck of Rulewright.all(".deck")) {
      const ticks = shownIn(deck).map((id) => chosen.has(id));
      deck.classList.toggle("filtered-out", !ticks.length);
      boxOf(deck).checked = ticks.every(Boolean);
      boxOf(deck).indeterminate = ticks.includes(true) && ticks.includes(false);
    }
    const printed = cards.filter((card) => chosen.has(idOf(card))).length;
    const sheets = Math.ceil(printed / CARDS_ON_A_SHEET);
    count.value = [
      Labels.plural("{ticked} of {count} card ticked", "{ticked} of {count} cards ticked", cards.length, { ticked: printed }),
      Labels.plural("{count} sheet", "{count} sheets", sheets),
    ].join(", ");
  }

  function save() {
    const without = ids.filter((id) => !chosen.has(id));
    const isMost = without.length <= chosen.size;
    Rulewright.keepInAddress([
      isMost ? ["without", without.join(" ")] : ["only", [...chosen].join(" ") || "none"],
      ["words", filter.value],
    ]);
    draw();
  }

  function restore() {
    const asked = new URLSearchParams(location.search);
    const [only, without] = ["only", "without"].map((name) => asked.get(name)?.split(" "));
    chosen = new Set(ids.filter((id) => (!only || only.includes(id)) && !without?.includes(id)));
    filter.value = asked.get("words") ?? "";
    draw();
  }

  /**
   * @param {string[]} which
   * @param {boolean} isTicked
   */
  function tick(which, isTicked) {
    for (const id of which) chosen[isTicked ? "add" : "delete"](id);
    save();
  }

  document.addEventListener("change", (event) => {
    const scope = Rulewright.closest(event, ".card, .deck");
    if (scope) tick(scope.matches(".card") ? [idOf(scope)] : shownIn(scope), boxOf(scope).checked);
  });
  form.addEventListener("click", (event) => {
    const button = Rulewright.closest(event, "button");
    if (button) tick(shownIn(document), button.matches("[name=all]"));
  });
  form.addEventListener("input", save);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", restore);
  restore();
})();
