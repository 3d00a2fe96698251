// The search box. Its index is a script, since a page on file:// may not fetch.
"use strict";

(() => {
  const MOST_RESULTS = 20;
  const WORD = /([\p{L}\p{M}\p{N}]+)/gu;
  const box = /** @type {HTMLInputElement} */ (document.getElementById("search-box"));
  const [panel, list, status] = Rulewright.all(".search-panel, #search-results, #search-status");
  if (!box || !status) return;
  /** @type {SearchEngine | undefined} */
  let engine;
  /** @type {Promise<void> | undefined} */
  let loading;
  let chosen = 0;

  /** After a failure, the next key tries again. */
  function load() {
    loading ??= new Promise((done) => {
      const script = document.createElement("script");
      script.src = "assets/search-index.js";
      script.onload = script.onerror = () => {
        if (Rulewright.searchIndex) engine = new SearchEngine(Rulewright.searchIndex);
        script.remove();
        loading = undefined;
        done();
      };
      document.head.append(script);
    });
    return loading;
  }

  /** @param {boolean} isOpen */
  function open(isOpen) {
    panel.hidden = !isOpen;
    box.setAttribute("aria-expanded", String(isOpen && list.children.length > 0));
    if (!isOpen) box.removeAttribute("aria-activedescendant");
  }

  /**
   * @param {string} text
   * @param {Set<string>} matched
   */
  const hasMatch = (text, matched) => SearchEngine.stems(text).some((stem) => matched.has(stem));

  /**
   * @param {string} tag
   * @param {string} text
   * @param {Set<string>} matched
   */
  function highlighted(tag, text, matched) {
    const element = document.createElement(tag);
    for (const piece of text.split(WORD)) {
      if (!hasMatch(piece, matched)) element.append(piece);
      else element.appendChild(document.createElement("mark")).textContent = piece;
    }
    return element;
  }

  /**
   * The part of a text around the first word that was searched for and that the name lacks.
   * @param {string} text
   * @param {string} name
   * @param {Set<string>} matched
   */
  function excerpt(text, name, matched) {
    const inName = new Set(SearchEngine.stems(name));
    /** @param {string} word */
    const explains = (word) =>
      SearchEngine.stems(word).some((s) => matched.has(s) && !inName.has(s) && !/^\d/.test(s));
    const at = [...text.matchAll(WORD)].find(([word]) => explains(word))?.index ?? 0;
    const start = at > 70 ? text.indexOf(" ", at - 40) + 1 : 0;
    return (start ? "… " : "") + text.slice(start, start + 240);
  }

  /**
   * A rule such as "Vicious X" as it reads at the rating that was typed.
   * @param {SearchRecord} record
   * @param {SearchResult} result
   */
  function rated(record, { rating, matched }) {
    // The index puts a word joiner before each letter that stands for the rating.
    const variable = `\u2060${record.name.match(/ ([A-Z])$/)?.[1]}`;
    if (!rating || !record.text.includes(variable) || !hasMatch(record.name, matched)) return record;
    const name = record.name.slice(0, -1) + rating;
    return { ...record, name, text: record.text.replaceAll(variable, rating) };
  }

  /**
   * @param {SearchRecord} record
   * @param {number} number
   * @param {Set<string>} matched
   */
  function option({ name, kind, href, aliases, figures, text, mark }, number, matched) {
    const link = Object.assign(document.createElement("a"), { href, tabIndex: -1 });
    link.id = `search-result-${number}`;
    link.setAttribute("role", "option");
    link.append(highlighted("small", kind, matched), " ", highlighted("b", name, matched));
    const alias = aliases.split(", ").find((each) => hasMatch(each, matched));
    if (alias && !hasMatch(name, matched)) link.append(" ", highlighted("i", `(${alias})`, matched));
    if (mark) {
      const badge = Object.assign(document.createElement("em"), { className: "mark" });
      link.append(" ", Object.assign(badge, { textContent: mark }));
    }
    for (const [className, words] of Object.entries({ figures, text })) {
      const line = highlighted("span", excerpt(words, name, matched), matched);
      if (words) link.append(" ", Object.assign(line, { className }));
    }
    return link;
  }

  /** @param {number} number */
  function choose(number) {
    const options = [...list.children];
    if (!options.length) return box.removeAttribute("aria-activedescendant");
    chosen = (number + options.length) % options.length;
    options.forEach((each, index) => each.setAttribute("aria-selected", String(index === chosen)));
    box.setAttribute("aria-activedescendant", options[chosen].id);
    // `scrollIntoView` would move the page as well as the list.
    const [item, frame] = [options[chosen], list].map((each) => each.getBoundingClientRect());
    list.scrollTop += Math.min(item.top - frame.top, 0) || Math.max(item.bottom - frame.bottom, 0);
  }

  /** @param {SearchResult} result */
  function summary({ records, count, isPartial }) {
    if (!count) return Labels.text("Nothing found.");
    if (isPartial) return Labels.text("Nothing has all of these words. These come closest.");
    if (count === records.length) return Labels.plural("{count} found", "{count} found", count);
    const shown = records.length;
    return Labels.plural("The best {shown} of {count} found", "The best {shown} of {count} found", count, { shown });
  }

  function show() {
    const result = box.value.trim() ? engine?.search(box.value, MOST_RESULTS) : undefined;
    const options = result?.records.map((each, n) => option(rated(each, result), n, result.matched));
    list.replaceChildren(...(options ?? []));
    list.hidden = !result?.count;
    status.textContent = result ? summary(result) : Labels.text("Search could not be loaded. Type to try again.");
    open(Boolean(result) || !engine);
    choose(0);
  }

  /** @param {() => void} action */
  const whenReady = (action) => (engine ? action() : load().then(action));

  box.addEventListener("focus", () => whenReady(show));
  box.addEventListener("input", () => whenReady(show));
  box.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
    } else if (event.key === "Enter" && !event.isComposing) {
      whenReady(() => {
        if (!list.children.length) show();
        Rulewright.all("a", list)[chosen]?.click();
      });
    } else if (event.key === "Escape" || event.key === "Tab") open(false);
  });
  document.addEventListener("click", (event) => {
    if (Rulewright.closest(event, "#search-results a")) box.blur();
    if (event.target !== box) open(false);
  });
  document.addEventListener("keydown", (event) => {
    const typing = Rulewright.closest(event, "input:not([type=checkbox]), select, textarea");
    const command = event.ctrlKey || event.metaKey;
    if ((event.key === "/" && !typing && !command) || (event.key === "k" && command)) {
      event.preventDefault();
      box.focus({ preventScroll: true });
      box.select();
    }
  });
})();
