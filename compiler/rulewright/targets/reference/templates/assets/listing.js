// Sorts and filters a kind's table, and the entries below it. A large kind's rows come from a
// script and are drawn a batch at a time.
"use strict";

(() => {
  const BATCH = 150;
  const MOST_CHOICES = 150;
  const form = document.querySelector(".filters");
  const isLarge = Boolean(Rulewright.rows);
  const rows = Rulewright.rows ?? Rulewright.embedded("listing-data");
  if (!form || !rows) return;
  const list = document.querySelector(".listing tbody") ?? document.querySelector("main .names");
  const headings = [...document.querySelectorAll(".listing thead th")];
  const selects = [...form.querySelectorAll("select")];
  const more = document.querySelector(".more-button");
  let ordered = rows;
  let limit = BATCH;

  function compare(a, b) {
    return a[0] - b[0] || (a[1] < b[1] ? -1 : a[1] > b[1] ? 1 : 0);
  }

  function offerChoices(select, index) {
    const column = select.dataset.column;
    const ranks = new Map();
    let everywhere = true;
    for (const row of rows) {
      const choices = row.choices[index];
      everywhere &&= choices.length > 0;
      for (const choice of choices) {
        const rank = column && choices.length === 1 ? row.order[column][0] : 0;
        ranks.set(choice, [rank, Rulewright.fold(choice)]);
      }
    }
    if (ranks.size < (everywhere ? 2 : 1) || ranks.size > MOST_CHOICES) return;
    const choices = [...ranks.keys()].sort((a, b) => compare(ranks.get(a), ranks.get(b)));
    select.append(...choices.map((choice) => new Option(choice, choice)));
    select.parentElement.hidden = false;
  }

  function wordsOf(row) {
    const text = row.entry?.querySelector(".prose")?.textContent ?? "";
    return (row.words ??= Rulewright.fold([row.names, ...row.choices.flat(), text].join(" ")));
  }

  function draw() {
    const words = Rulewright.fold(form.elements.words.value).split(/\s+/).filter(Boolean);
    const chosen = selects.map((select) => select.value);
    const kept = ordered.filter(
      (row) =>
        chosen.every((choice, index) => !choice || row.choices[index].includes(choice)) &&
        words.every((word) => wordsOf(row).includes(word)),
    );
    if (isLarge) {
      list.innerHTML = kept.slice(0, limit).map((row) => row.html).join("");
      more.hidden = kept.length <= limit;
    } else {
      list.replaceChildren(...kept.map((row) => row.element));
      const shown = new Set(kept);
      for (const row of rows) if (row.entry) row.entry.hidden = !shown.has(row);
    }
    const filtered = words.length > 0 || chosen.some(Boolean);
    form.querySelector("[type=reset]").hidden = !filtered;
    form.querySelector("output").textContent =
      `${filtered ? `${kept.length} of ` : ""}${rows.length} entries`;
  }

  function sortBy(column) {
    const sign = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const isEmpty = (row) => row.order[column][0] >= 1e30;
    ordered = [...rows].sort(
      (a, b) => isEmpty(a) - isEmpty(b) || sign * compare(a.order[column], b.order[column]),
    );
    draw();
  }

  /** Keep the filters in the address, so that they can be shared and outlive a reload. */
  function filterChanged() {
    limit = BATCH;
    draw();
    const query = String(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
    history.replaceState(null, "", location.pathname + (query && `?${query}`));
  }

  function clear() {
    for (const field of [form.elements.words, ...selects]) field.value = "";
  }

  /** Reach the entry that the address names, be it filtered out or on another page. */
  function followAnchor() {
    const anchor = new URLSearchParams(`a=${location.hash.slice(1)}`).get("a");
    const row = anchor && rows.find((each) => each.anchors.includes(anchor));
    if (row && isLarge) location.replace(`${row.page}.html${location.hash}`);
    else if (row?.entry?.hidden) {
      clear();
      draw();
      row.entry.scrollIntoView();
    }
  }

  if (!isLarge) {
    rows.forEach((row, index) => {
      row.element = list.children[index];
      row.entry = document.getElementById(row.anchors[0]);
    });
  }
  selects.forEach(offerChoices);
  headings.slice(0, rows[0].order.length).forEach((heading, column) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(column));
    heading.append(button);
  });
  const asked = new URLSearchParams(location.search);
  for (const field of [form.elements.words, ...selects]) {
    field.value = asked.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
  form.addEventListener("input", filterChanged);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    clear();
    filterChanged();
    form.elements.words.focus();
  });
  more?.addEventListener("click", () => {
    limit += 4 * BATCH;
    draw();
  });
  addEventListener("hashchange", followAnchor);
  draw();
  followAnchor();
})();
