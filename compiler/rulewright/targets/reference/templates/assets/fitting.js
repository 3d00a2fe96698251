// Makes a card or a sheet hold its text: in smaller type, and then by going on to another one.
"use strict";

/* exported fitText */
const fitText = (() => {
  // What may move to the next card or sheet. Only a paragraph is ever divided.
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
   * The largest number from `least` and below `tooMany` that passes, or else `least`.
   * @param {number} least
   * @param {number} tooMany
   * @param {(number: number) => boolean} passes
   */
  function largest(least, tooMany, passes) {
    while (tooMany - least > 1) {
      const middle = (least + tooMany) >> 1;
      if (passes(middle)) least = middle;
      else tooMany = middle;
    }
    return least;
  }

  /** @param {Node} paragraph */
  function spacesIn(paragraph) {
    const spaces = [];
    const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      for (const { index } of (node.textContent ?? "").matchAll(/ /g)) spaces.push({ node, index });
    }
    return spaces;
  }

  /**
   * If the first paragraph is too long for the box by itself, make it two.
   * @param {HTMLElement} box
   * @param {(box: HTMLElement) => boolean} fits
   */
  function divideFirst(box, fits) {
    const [first] = piecesOf(box);
    showOnly(box, 0, 1);
    if (!first?.matches("p, li") || fits(box)) return;
    const whole = first.cloneNode(true);
    const restore = () => first.replaceChildren(...whole.cloneNode(true).childNodes);
    /** @param {number} words */
    function cutAfter(words) {
      restore();
      const { node, index } = spacesIn(first)[words];
      const range = document.createRange();
      range.selectNodeContents(first);
      range.setStart(node, index);
      return range.extractContents();
    }
    const words = largest(0, spacesIn(whole).length, (words) => cutAfter(words) && fits(box));
    if (!words) return restore();
    const second = first.cloneNode(false);
    second.appendChild(cutAfter(words));
    first.after(second);
  }

  /**
   * Move what does not fit into a copy of the box, which is put after it.
   * @param {HTMLElement} box
   * @param {(box: HTMLElement) => boolean} fits
   */
  function split(box, fits) {
    divideFirst(box, fits);
    const count = piecesOf(box).length;
    if (count < 2) return null;
    const rest = /** @type {HTMLElement} */ (box.cloneNode(true));
    const kept = largest(1, count, (end) => {
      showOnly(box, 0, end);
      return fits(box);
    });
    showOnly(box, 0, kept);
    showOnly(rest, kept, count);
    for (const each of [box, rest]) {
      for (const unused of Rulewright.all("[hidden]", each)) unused.remove();
    }
    if (!rest.classList.contains("continued")) {
      rest.classList.add("continued");
      rest.querySelector("header h3, h2 > span")?.append(" ", Labels.text("(continued)"));
    }
    box.after(rest);
    return rest;
  }

  /**
   * Spread a copy of the box over as many boxes as it needs at one size. They are put after it.
   * @param {HTMLElement} box
   * @param {number} size
   * @param {(box: HTMLElement) => boolean} fits
   * @param {number} most With this many, the last is left too full.
   */
  function spread(box, size, fits, most = Infinity) {
    const copies = [/** @type {HTMLElement} */ (box.cloneNode(true))];
    copies[0].style.setProperty("--size", `${size}pt`);
    box.after(copies[0]);
    for (let last = copies[0]; copies.length < most && !fits(last); last = copies[copies.length - 1]) {
      const rest = split(last, fits);
      if (!rest) break;
      copies.push(rest);
    }
    return copies;
  }

  /**
   * Replace a box by as few boxes as will hold its text, in the largest type that needs no more
   * and cuts no more tables or paragraphs in two.
   * @param {HTMLElement} box
   * @param {number[]} sizes
   * @param {(box: HTMLElement) => boolean} fits
   */
  function replaceBySeveral(box, sizes, fits) {
    const rising = [...sizes].reverse();
    let best = spread(box, rising[0], fits);
    /** @param {HTMLElement[]} boxes */
    const partsIn = (boxes) => boxes.flatMap((each) => Rulewright.all("table, p, li", each)).length;
    largest(0, rising.length, (index) => {
      const tried = spread(box, rising[index], fits, best.length);
      const isBetter = partsIn(tried) <= partsIn(best) && tried.every(fits);
      for (const each of isBetter ? best : tried) each.remove();
      if (isBetter) best = tried;
      return isBetter;
    });
    box.remove();
  }

  /**
   * Give each box the first size at which it fits. One that fits at no size becomes several.
   * @param {HTMLElement[]} boxes
   * @param {number[]} sizes In points, from large to small.
   * @param {(box: HTMLElement) => boolean} fits
   */
  return (boxes, sizes, fits) => {
    let waiting = boxes;
    // All are changed and then all are measured, so that the page is laid out once for each size.
    for (const size of sizes) {
      for (const box of waiting) box.style.setProperty("--size", `${size}pt`);
      waiting = waiting.filter((box) => !fits(box));
    }
    for (const box of waiting) replaceBySeveral(box, sizes, fits);
  };
})();
