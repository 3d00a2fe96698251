// Runs before the page is drawn: the theme, the menu, and what the other scripts share.
"use strict";

const Rulewright = {
  /** The form in which spellings are compared: no case, no accents. */
  fold(text) {
    const lower = text.toLowerCase();
    if (/^[ -~·]*$/.test(lower)) return lower;
    const plain = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", "’": "'" };
    return lower.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[ßæœøłđı’]/g, (c) => plain[c]);
  },

  /** The JSON in a script element, or null. */
  embedded(id) {
    return JSON.parse(document.getElementById(id)?.textContent ?? "null");
  },
};

(() => {
  const root = document.documentElement;
  root.classList.add("has-scripts");

  function storedTheme(theme) {
    try {
      if (theme) localStorage.setItem("rulewright-theme", theme);
      return localStorage.getItem("rulewright-theme");
    } catch {
      return theme; // Storage may be refused, on file:// or in a private window.
    }
  }

  function switchTheme() {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = storedTheme((root.dataset.theme ?? usual) === "dark" ? "light" : "dark");
  }

  function showMenu(open) {
    document.querySelector(".contents")?.classList.toggle("open", open);
    document.querySelector(".menu-button")?.setAttribute("aria-expanded", open);
  }

  /** Let the keyboard reach a table that has to scroll sideways. */
  function markScrollers() {
    for (const box of document.querySelectorAll(".scroller")) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    }
  }

  if (storedTheme()) root.dataset.theme = storedTheme();

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".theme-button")) switchTheme();
    if (target.closest(".print-button")) print();
    const menu = target.closest(".menu-button");
    if (menu) showMenu(menu.getAttribute("aria-expanded") !== "true");
    else if (!target.closest(".contents")) showMenu(false);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  addEventListener("load", markScrollers);
  addEventListener("resize", markScrollers);
})();
