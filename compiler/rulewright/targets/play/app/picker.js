// A searchable list from which to pick an entry, a word or a number.

import { Dialog, button, h, newId, redraw } from "./dom.js";
import { entriesOf, fold, game, inWords } from "./game.js";

const MOST_SHOWN = 80;
const QUICK_NUMBERS = [0, 1, 2, 3, 4, 5, 6];

/**
 * @typedef {object} Choices What an input takes.
 * @property {string[]} kinds In the order in which Python tries them.
 * @property {boolean} anyKind Whether other kinds will do too. A search finds those.
 * @property {string[]} words
 * @property {boolean} numbers
 * @property {boolean} rated
 */
/** @typedef {{value: string, name: string, detail?: string, entry?: Play.Entry}} Option */

/** @param {Choices} choices */
export function kindsOf({ kinds, anyKind }) {
  return [...new Set(anyKind ? [...kinds, ...Object.keys(game.kinds)] : kinds)];
}

/** @type {Record<string, string>} What is typed for a letter that has no accent to take off. */
const TYPED = { ß: "ss", æ: "ae", œ: "oe", þ: "th", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", "’": "'" };

/** @param {string} text */
const plain = (text) => fold(text).normalize("NFKD").replace(/[^ -~]/gu, (letter) => TYPED[letter] ?? letter).replace(/[\p{M}\xad]/gu, "");

/**
 * @param {Choices} choices
 * @param {string} query
 * @param {Set<string>} near Entries to put first, as `kind/value`.
 * @returns {Option[]}
 */
function search(choices, query, near) {
  const kinds = query || !choices.kinds.length ? kindsOf(choices) : choices.kinds;
  /** @type {Map<string, Option>} */
  const options = new Map(choices.words.map((word) => [word, { value: word, name: inWords(word) }]));
  for (const entry of kinds.flatMap(entriesOf)) {
    const detail = [kinds.length > 1 && game.kinds[entry.kind].title, entry.figures ?? entry.summary];
    const option = { value: entry.value, name: entry.name, detail: detail.filter(Boolean).join(" · "), entry };
    // Where two kinds share an id, an input can only mean the first.
    if (!options.has(entry.value)) options.set(entry.value, option);
  }
  const wanted = plain(query);
  const ranked = [...options.values()].flatMap((option) => {
    const names = [option.name, ...(option.entry?.aliases ?? [])].map(plain);
    if (!names.some((name) => wanted.split(" ").every((word) => name.includes(word)))) return [];
    const isNear = !option.entry || near.has(`${option.entry.kind}/${option.value}`);
    const fit = names.includes(wanted) ? 0 : names.some((name) => name.startsWith(wanted)) ? 1 : 2;
    return [{ option, rank: 2 * fit + Number(!isNear) }];
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ option }) => option);
}

/**
 * @param {Play.Input} input
 * @param {Choices} choices
 * @param {{near?: Set<string>, onPick: (value: string) => void, onClear?: () => void}} handlers
 */
export function openPicker(input, choices, { near = new Set(), onPick, onClear }) {
  const dialog = new Dialog(input.label, { kind: "picker" });
  const list = h("div", { id: newId(), role: "listbox", class: "options", "aria-label": input.label });
  const rest = h("p", { class: "aside", role: "status" });
  const box = h("input", {
    type: "search", role: "combobox", autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    placeholder: choices.numbers ? Labels.text("Search, or type a number") : Labels.text("Search"),
    "aria-label": Labels.text("Search"), "aria-controls": list.id, "aria-expanded": "true",
    oninput: draw, onkeydown: move,
  });
  /** @type {Option[]} */
  let shown = [];
  let active = 0;

  /** @param {string} value */
  function finish(value) {
    dialog.close();
    onPick(value);
  }

  /** @param {Option} option */
  function pick({ entry, value }) {
    if (entry?.parameters && choices.rated) askForRating(dialog, entry, finish);
    else finish(value);
  }

  function draw() {
    const query = box.value.trim();
    const found = search(choices, query, near);
    const typed = { value: query, name: Labels.text("Use “{text}”", { text: query }) };
    const isNumber = choices.numbers && /^[+-]?\d+$/.test(query);
    shown = [...(isNumber || (query && !found.length) ? [typed] : []), ...found.slice(0, MOST_SHOWN)];
    const hidden = found.length - MOST_SHOWN;
    redraw(rest, hidden > 0 && Labels.plural("Search to find {count} more.", "Search to find {count} more.", hidden));
    redraw(list, shown.map((option, index) =>
      h("div", { id: `${list.id}-${index}`, role: "option", onclick: () => pick(option) },
        h("b", {}, option.name), option.detail && h("small", {}, option.detail))));
    activate(0);
  }

  /** @param {number} index */
  function activate(index) {
    active = Math.max(0, Math.min(index, shown.length - 1));
    [...list.children].forEach((row, each) => row.setAttribute("aria-selected", String(each === active)));
    box.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  /** @param {KeyboardEvent} event */
  function move(event) {
    if (!["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") return shown[active] && pick(shown[active]);
    activate(active + (event.key === "ArrowDown" ? 1 : -1));
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  const numbers = choices.numbers && QUICK_NUMBERS.map((number) => button(number, () => finish(String(number))));
  redraw(dialog.body,
    input.description && h("p", { class: "aside" }, input.description.replaceAll("`", "")),
    numbers && h("div", { class: "keypad" }, numbers), h("div", { class: "search-box" }, box), list, rest);
  redraw(dialog.foot, onClear && button(Labels.text("Clear"), () => (dialog.close(), onClear())));
  draw();
  // A phone's keyboard would hide a list that is short enough to read.
  if (matchMedia("(pointer: fine)").matches || (shown.length >= MOST_SHOWN && !near.size)) box.focus();
}

/**
 * @param {Dialog} dialog
 * @param {Play.Entry} entry
 * @param {(value: string) => void} finish
 */
function askForRating(dialog, entry, finish) {
  const box = h("input", { required: true, autocomplete: "off" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    finish(`${entry.value}(${box.value.trim()})`);
  }
  const label = Labels.text("Rating: {types}", { types: entry.parameters?.join(", ").replaceAll("`", "") ?? "" });
  dialog.heading.textContent = entry.name;
  redraw(dialog.body, h("form", { class: "stack", onsubmit },
    h("p", { class: "aside" }, entry.summary), h("label", { class: "field" }, label, box),
    h("button", { class: "primary" }, Labels.text("Add"))));
  box.focus();
}
