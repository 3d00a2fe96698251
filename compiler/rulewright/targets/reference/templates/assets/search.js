// The search box. Its index is a script, since a page on file:// may not fetch.
"use strict";

(() => {
  const MOST_RESULTS = 20;
  const box = document.getElementById("search-box");
  if (!box) return;
  const list = document.getElementById("search-results");
  const status = document.getElementById("search-status");
  const panel = list.parentElement;
  let engine, loading, chosen = 0;

  function load() {
    loading ??= new Promise((loaded) => {
      const script = document.createElement("script");
      script.src = "assets/search-index.js";
      script.onload = () => {
        engine = new Rulewright.SearchEngine(Rulewright.searchIndex);
        loaded();
      };
      script.onerror = () => (status.textContent = "The search index could not be read.");
      document.head.append(script);
    });
    return loading;
  }

  function open(isOpen) {
    panel.hidden = !isOpen;
    box.setAttribute("aria-expanded", isOpen && list.children.length > 0);
    if (!isOpen) box.removeAttribute("aria-activedescendant");
  }

  function highlighted(tag, text, matched) {
    const element = document.createElement(tag);
    for (const piece of text.split(/([\p{L}\p{M}\p{N}]+)/u)) {
      if (matched.has(Rulewright.fold(piece))) {
        element.appendChild(document.createElement("mark")).textContent = piece;
      } else element.append(piece);
    }
    return element;
  }

  /** The start of a text or, if the name does not explain the match, the words that do. */
  function excerpt(text, name, matched) {
    const found = (word) => matched.has(Rulewright.fold(word));
    if (answers(name, matched)) return text.slice(0, 240);
    const at = [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].find(([word]) => found(word))?.index ?? 0;
    const start = at > 70 ? text.indexOf(" ", at - 40) + 1 : 0;
    return (start ? "… " : "") + text.slice(start, start + 240);
  }

  function option({ name, kind, href, aliases, figures, text }, number, matched) {
    const link = Object.assign(document.createElement("a"), { href, tabIndex: -1 });
    link.id = `search-result-${number}`;
    link.setAttribute("role", "option");
    link.append(highlighted("small", kind, matched), " ", highlighted("b", name, matched));
    const alias = aliases.split(", ").find((each) => answers(each, matched) && !answers(name, matched));
    if (alias) link.append(" ", highlighted("i", `(${alias})`, matched));
    for (const [className, words] of Object.entries({ figures, text })) {
      const line = highlighted("span", excerpt(words, name, matched), matched);
      if (words) link.append(" ", Object.assign(line, { className }));
    }
    return link;
  }

  function answers(text, matched) {
    return Rulewright.SearchEngine.words(text).some((word) => matched.has(word));
  }

  function choose(number) {
    const options = [...list.children];
    if (!options.length) return box.removeAttribute("aria-activedescendant");
    chosen = (number + options.length) % options.length;
    options.forEach((each, index) => each.setAttribute("aria-selected", index === chosen));
    box.setAttribute("aria-activedescendant", options[chosen].id);
    if (number) options[chosen].scrollIntoView({ block: "nearest" });
    else list.scrollTop = 0;
  }

  function show() {
    if (!box.value.trim()) {
      list.replaceChildren();
      return open(false);
    }
    const { records, count, matched } = engine.search(box.value, MOST_RESULTS);
    list.replaceChildren(...records.map((record, number) => option(record, number, matched)));
    list.hidden = !count;
    status.textContent = !count
      ? "Nothing found."
      : `${count > records.length ? `The best ${records.length} of ` : ""}${count} found`;
    open(true);
    choose(0);
  }

  const whenReady = (action) => (engine ? action() : load().then(action));

  box.addEventListener("focus", () => whenReady(show));
  box.addEventListener("input", () => whenReady(show));
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      choose(chosen + step);
    } else if (event.key === "Enter" && !event.isComposing) {
      whenReady(() => list.children[chosen]?.click());
    } else if (event.key === "Escape" || event.key === "Tab") open(false);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#search-results a")) box.blur();
    if (target !== box) open(false);
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=checkbox]), select, textarea");
    const command = event.ctrlKey || event.metaKey;
    if ((event.key === "/" && !typing && !command) || (event.key === "k" && command)) {
      event.preventDefault();
      box.focus();
      box.select();
    }
  });
})();
