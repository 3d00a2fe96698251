// Sorts and filters a kind's table, and the entries below it. The address keeps both, so that they
// can be shared. A large kind's rows come from a script and are drawn a batch at a time.
"use strict";

(() => {
  const BATCH = 150;
  const MOST_CHOICES = 150;
  const FEWEST_ROWS_FOR_CHOICES = 8;
  const EMPTY = 1e30;
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector(".filters"));
  const isLarge = Boolean(Rulewright.rows);
  /** @type {Row[] | null} */
  const data = Rulewright.rows ?? Rulewright.embedded("listing-data");
  if (!form || !data) return;
  const rows = data;
  const [list] = [...Rulewright.all(".listing tbody"), ...Rulewright.all("main .names")];
  const headings = Rulewright.all(".listing thead th");
  const labels = headings.map((heading) => Rulewright.wordsIn(heading));
  const text = /** @type {HTMLInputElement} */ (form.querySelector("input[name=words]"));
  const selects = [...form.querySelectorAll("select")];
  const parameters = distinct(selects.map((select) => select.name), [text.name, "sort"]);
  for (const [index, select] of selects.entries()) select.name = parameters[index];
  const sortNames = distinct(labels, []);
  const [reset, count] = Rulewright.all("[type=reset], output", form);
  const [more] = Rulewright.all(".more-button");
  let sort = { column: -1, sign: 1 };
  let limit = BATCH;
  let drawnFor = location.search;

  /**
   * Columns may share a title, so a name that is taken gets a number in the address.
   * @param {string[]} names
   * @param {string[]} reserved
   */
  function distinct(names, reserved) {
    const taken = new Set(reserved);
    return names.map((name) => {
      let free = name;
      for (let number = 2; taken.has(free); number++) free = `${name}-${number}`;
      taken.add(free);
      return free;
    });
  }

  /** @type {(a: SortKey, b: SortKey) => number} */
  const compare = (a, b) => a[0] - b[0] || (a[1] < b[1] ? -1 : a[1] > b[1] ? 1 : 0);

  /**
   * @param {HTMLSelectElement} select
   * @param {number} index
   */
  function offerChoices(select, index) {
    const column = Number(select.dataset.column);
    /** @type {Map<string, number>} */
    const ranks = new Map();
    let everywhere = true;
    for (const row of rows) {
      const choices = row.choices[index];
      everywhere &&= choices.length > 0;
      for (const choice of choices) {
        const rank = column && choices.length === 1 ? row.order[column][0] : 0;
        if (choices.length === 1 || !ranks.has(choice)) ranks.set(choice, rank);
      }
    }
    if (ranks.size < (everywhere ? 2 : 1) || ranks.size > MOST_CHOICES) return;
    const alphabet = new Intl.Collator(Labels.language.code);
    const choices = [...ranks].sort((a, b) => a[1] - b[1] || alphabet.compare(a[0], b[0]));
    select.append(...choices.map(([choice]) => new Option(choice, choice)));
    select.parentElement?.removeAttribute("hidden");
  }

  /**
   * Only what a reader can see: the row, and the entry's aliases, tags and text.
   * @param {Row} row
   */
  function wordsOf(row) {
    if (!row.words) {
      const parsed = Object.assign(document.createElement("template"), { innerHTML: row.html ?? "" });
      const element = row.element ?? parsed.content.children[0];
      const cells = [...element.children].map((cell) => Rulewright.wordsIn(cell).trim());
      const prose = row.entry?.querySelector(".prose");
      const all = [Rulewright.fold(row.names), ...cells, prose ? Rulewright.wordsIn(prose) : ""];
      const labelled = cells.map((cell, column) => `${labels[column] ?? ""} ${cell}`);
      row.words = { plain: all.join(" | "), labelled: [...all, ...labelled].join(" | ") };
    }
    return row.words;
  }

  /**
   * A test for each typed word. A word and a number, such as "vicious 1" or "burst 2", must stand
   * together if any row has them together.
   * @returns {((row: Row) => boolean)[]}
   */
  function typedTests() {
    const typed = Rulewright.fold(text.value).replace(/(\d) *\+ *(?=\d)/g, "$1+").replace(/\s+/g, " ");
    /** @type {(word: string) => (row: Row) => boolean} */
    const hasWord = (word) => (row) => wordsOf(row).plain.includes(word);
    return [...typed.matchAll(/(\p{L}+) ?(\d+)(?!\S)|\S+/gu)].flatMap(([whole, word, number]) => {
      if (!word) return [hasWord(whole)];
      const pair = new RegExp(`${word}\\p{L}* ?${number}(?!\\d)`, "u");
      /** @param {Row} row */
      const hasPair = (row) => pair.test(wordsOf(row).labelled);
      return rows.some(hasPair) ? [hasPair] : whole.split(" ").map(hasWord);
    });
  }

  function sorted() {
    const { column, sign } = sort;
    /** @param {Row} row */
    const isEmpty = (row) => Number(row.order[column][0] >= EMPTY);
    if (column < 0) return rows;
    return [...rows].sort(
      (a, b) => isEmpty(a) - isEmpty(b) || sign * compare(a.order[column], b.order[column]),
    );
  }

  function draw() {
    const tests = typedTests();
    const chosen = selects.map((select) => select.value);
    const kept = sorted().filter(
      (row) =>
        chosen.every((choice, index) => !choice || row.choices[index].includes(choice)) &&
        tests.every((test) => test(row)),
    );
    if (isLarge) {
      list.innerHTML = kept.slice(0, limit).map((row) => row.html).join("");
      more.hidden = kept.length <= limit;
    } else {
      list.replaceChildren(...kept.flatMap((row) => row.element ?? []));
      const shown = new Set(kept);
      for (const row of rows) if (row.entry) row.entry.hidden = !shown.has(row);
    }
    headings.forEach((heading, column) => {
      if (column !== sort.column) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", sort.sign > 0 ? "ascending" : "descending");
    });
    const filtered = tests.length > 0 || chosen.some(Boolean);
    reset.hidden = !filtered;
    count.textContent = filtered
      ? Labels.plural("{shown} of {count} entry", "{shown} of {count} entries", rows.length, { shown: kept.length })
      : Labels.plural("{count} entry", "{count} entries", rows.length);
  }

  function save() {
    limit = BATCH;
    draw();
    const order = sort.column < 0 ? "" : (sort.sign < 0 ? "-" : "") + sortNames[sort.column];
    const filters = [text, ...selects].map((field) => [field.name, field.value]);
    Rulewright.keepInAddress([...filters, ["sort", order]]);
    drawnFor = location.search;
  }

  /** The reader has changed the table, so the address no longer names one entry. */
  function changed() {
    history.replaceState(null, "", location.pathname + location.search);
    save();
  }

  function restore() {
    drawnFor = location.search;
    const asked = new URLSearchParams(drawnFor);
    text.value = asked.get(text.name) ?? "";
    for (const select of selects) {
      select.value = asked.get(select.name) ?? "";
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    }
    const order = asked.get("sort") ?? "";
    const column = sortNames.slice(0, rows[0].order.length).indexOf(order.replace(/^-/, ""));
    sort = { column, sign: order.startsWith("-") ? -1 : 1 };
    draw();
    followAnchor();
  }

  function clear() {
    for (const field of [text, ...selects]) field.value = "";
  }

  /** Go to the entry that the address names, even if it is filtered out or on another page. */
  function followAnchor() {
    const anchor = new URLSearchParams(`a=${location.hash.slice(1)}`).get("a");
    const row = rows.find((each) => anchor && each.anchors.includes(anchor));
    if (row && isLarge) location.replace(`${row.page}.html${location.hash}`);
    else if (row?.entry?.hidden) {
      clear();
      save();
      row.entry.scrollIntoView();
    }
  }

  /**
   * @param {HTMLElement} heading
   * @param {number} column
   */
  function addSortButton(heading, column) {
    const label = heading.textContent;
    const button = Object.assign(document.createElement("button"), { type: "button" });
    // Chromium leaves buttons out of a heading row that it repeats on each printed page.
    const printed = Object.assign(document.createElement("span"), { className: "on-paper" });
    button.textContent = printed.textContent = label;
    button.addEventListener("click", () => {
      sort = { column, sign: sort.column === column ? -sort.sign : 1 };
      changed();
    });
    heading.replaceChildren(button, printed);
  }

  if (!isLarge) {
    rows.forEach((row, index) => {
      row.element = list.children[index];
      row.entry = document.getElementById(row.anchors[0]);
    });
  }
  if (rows.length >= FEWEST_ROWS_FOR_CHOICES) selects.forEach(offerChoices);
  headings.slice(0, rows[0].order.length).forEach(addSortButton);
  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    clear();
    changed();
    text.focus();
  });
  more?.addEventListener("click", () => {
    limit += 4 * BATCH;
    draw();
  });
  // A link to an entry on this page keeps the filters and the order.
  document.addEventListener("click", (event) => {
    const link = Rulewright.closest(event, "a");
    if (link instanceof HTMLAnchorElement && link.hash && link.pathname === location.pathname) {
      link.search = location.search;
    }
  });
  addEventListener("popstate", () => (location.search === drawnFor ? followAnchor() : restore()));
  restore();
})();
