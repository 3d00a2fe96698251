// Makes a card or a sheet hold its text: in smaller type, and then by going on to another one.
"use strict";

/* exported fitText */
const fitText = (() => {
  // What may move to the next card or sheet. Each is kept whole.
  const PIECES = ".subtitle, .facts, .scores, .rules li, .grid tbody tr, .chances, .prose > *";

  /** @param {HTMLElement} box */
  function piecesOf(box) {
    return Rulewright.all(PIECES, box).filter((each) => !each.parentElement?.closest(PIECES));
  }

  /**
   * Hide every piece outside a range, and the blocks that this leaves empty.
   * @param {HTMLElement} box
   * @param {number} start
   * @param {number} end
   */
  function showOnly(box, start, end) {
    const pieces = piecesOf(box);
    pieces.forEach((piece, index) => (piece.hidden = index < start || index >= end));
    for (const block of Rulewright.all(".block, .prose", box)) {
      const inside = pieces.filter((piece) => block.contains(piece));
      if (inside.length) block.hidden = inside.every((piece) => piece.hidden);
    }
  }

  /**
   * Move what does not fit into a copy of the box, which is put after it.
   * @param {HTMLElement} box
   * @param {(box: HTMLElement) => boolean} fits
   */
  function split(box, fits) {
    const count = piecesOf(box).length;
    if (count < 2) return null;
    const rest = /** @type {HTMLElement} */ (box.cloneNode(true));
    let [kept, tooMany] = [1, count];
    while (tooMany - kept > 1) {
      const middle = (kept + tooMany) >> 1;
      showOnly(box, 0, middle);
      if (fits(box)) kept = middle;
      else tooMany = middle;
    }
    showOnly(box, 0, kept);
    showOnly(rest, kept, count);
    for (const each of [box, rest]) {
      for (const unused of Rulewright.all("[hidden]", each)) unused.remove();
    }
    if (!rest.classList.contains("continued")) {
      rest.classList.add("continued");
      rest.querySelector("header h3, h2 > span")?.append(" (continued)");
    }
    box.after(rest);
    return rest;
  }

  /**
   * Give each box the first size at which it fits. One that fits at no size is split.
   * @param {HTMLElement[]} boxes
   * @param {number[]} sizes In points.
   * @param {(box: HTMLElement) => boolean} fits
   */
  return (boxes, sizes, fits) => {
    let waiting = boxes;
    while (waiting.length) {
      // All are changed and then all are measured, so that the page is laid out once for each size.
      for (const size of sizes) {
        for (const box of waiting) box.style.setProperty("--size", `${size}pt`);
        waiting = waiting.filter((box) => !fits(box));
      }
      waiting = waiting.flatMap((box) => split(box, fits) ?? []);
    }
  };
})();
