// Runs before the page is drawn: the theme, the menu, and what the other scripts share.
"use strict";

/** @type {Shared} */
const Rulewright = {
  fold(text) {
    const lower = text.toLowerCase();
    if (/^[ -~·]*$/.test(lower)) return lower;
    /** @type {Record<string, string>} */
    const plain = {
      ß: "ss", æ: "ae", œ: "oe", þ: "th", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i",
      "’": "'", "−": "-", "–": "-",
    };
    const letters = lower.normalize("NFKD").replace(/[\p{M}\xad\u200b\u2060]/gu, "");
    return letters.replace(/[ßæœþøłđðħı’−–]/g, (letter) => plain[letter]);
  },

  embedded(id) {
    return JSON.parse(document.getElementById(id)?.textContent ?? "null");
  },

  all(selector, within = document) {
    return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  },

  closest(event, selector) {
    return event.target instanceof Element ? event.target.closest(selector) : null;
  },

  keepInAddress(values) {
    const address = new URL(location.href);
    address.search = String(new URLSearchParams(values.filter(([, value]) => value)));
    history.replaceState(null, "", address);
  },

  wordsIn(element) {
    const texts = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.push(walker.currentNode.textContent);
    return Rulewright.fold(texts.join(" ")).replace(/\s+/g, " ");
  },
};

(() => {
  const root = document.documentElement;
  root.classList.add("has-scripts");

  /** @param {string} [theme] One to store first. */
  function storedTheme(theme) {
    try {
      if (theme) localStorage.setItem("rulewright-theme", theme);
      return localStorage.getItem("rulewright-theme") ?? undefined;
    } catch {
      return theme; // Storage may be refused, on file:// or in a private window.
    }
  }

  function switchTheme() {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = storedTheme((root.dataset.theme ?? usual) === "dark" ? "light" : "dark");
  }

  /** @param {boolean} open */
  function showMenu(open) {
    document.querySelector(".contents")?.classList.toggle("open", open);
    document.querySelector(".menu-button")?.setAttribute("aria-expanded", String(open));
  }

  /** Let the keyboard reach a table that has to scroll sideways. */
  function markScrollers() {
    for (const box of Rulewright.all(".scroller")) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    }
  }

  if (storedTheme()) root.dataset.theme = storedTheme();

  document.addEventListener("click", (event) => {
    if (Rulewright.closest(event, ".theme-button")) switchTheme();
    if (Rulewright.closest(event, ".print-button")) print();
    const menu = Rulewright.closest(event, ".menu-button");
    if (menu) showMenu(menu.getAttribute("aria-expanded") !== "true");
    else if (!Rulewright.closest(event, ".contents")) showMenu(false);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  addEventListener("load", markScrollers);
  addEventListener("resize", markScrollers);
})();
