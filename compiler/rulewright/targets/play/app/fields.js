// The control for one input, chosen by its type. Its value is always text, which Python reads.

import { button, h, newId, redraw } from "./dom.js";
import { entryCalled, fold, inWords } from "./game.js";
import { kindsOf, openPicker } from "./picker.js";
import { referenceLink } from "./rules.js";

/**
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {(figure: string | undefined) => void} supply Shows what holds while it is left empty.
 * @property {() => Play.Entry[]} entries Those that it names.
 */
/**
 * @typedef {object} Binding
 * @property {string} value Empty if the input is left out.
 * @property {(value: string) => void} onChange
 * @property {() => Set<string>} [near] Entries for a picker to put first.
 */

/**
 * @param {Play.Input} input
 * @param {Binding} binding
 * @returns {Field}
 */
export function field(input, binding) {
  const { type } = input;
  if (type.is === "bool" && input.default && ["", "true", "false"].includes(binding.value)) {
    return checkbox(input, binding);
  }
  if (type.is === "bool") {
    return menu(input, binding, new Map([["true", Labels.text("Yes")], ["false", Labels.text("No")]]));
  }
  if (type.is === "choice") return menu(input, binding, new Map(type.words.map((w) => [w, inWords(w)])));
  const hasNames = leavesOf(type).some(({ is }) => is === "entry" || is === "choice");
  return hasNames ? picker(input, binding) : textBox(input, binding);
}

/**
 * @param {Play.Type} type
 * @returns {Play.Type[]}
 */
function leavesOf(type) {
  if (type.is === "list") return leavesOf(type.item);
  return type.is === "one_of" ? type.options.flatMap(leavesOf) : [type];
}

/**
 * @param {Play.Input} input
 * @param {HTMLElement} control
 * @param {{around?: Play.Child, kind?: string}} [options] `around` holds the control.
 */
function labelled(input, control, { around = control, kind = "" } = {}) {
  const help = h("small", { id: newId(), class: "help" }, input.description.replaceAll("`", ""));
  control.id = newId();
  control.setAttribute("aria-describedby", help.id);
  const mark = input.required && h("i", {}, " ", Labels.text("(needed)"));
  const label = h("label", { id: `${control.id}-label`, for: control.id, title: help.textContent }, input.label, mark);
  const below = kind === "tick" ? [around, help] : h("div", { class: "control" }, around, help);
  return h("div", { class: `field ${kind}`, "data-input": input.name }, label, below);
}

/** @type {typeof field} */
function checkbox(input, { value, onChange }) {
  const box = h("input", { type: "checkbox", checked: (value || input.default) === "true" });
  box.onchange = () => onChange(String(box.checked) === input.default ? "" : String(box.checked));
  return { element: labelled(input, box, { kind: "tick" }), supply() {}, entries: () => [] };
}

/**
 * @param {Play.Input} input
 * @param {Binding} binding
 * @param {Map<string, string>} options
 * @returns {Field}
 */
function menu(input, { value, onChange }, options) {
  const chosen = [...options.keys()].find((each) => fold(each) === fold(value)) ?? value;
  if (chosen && !options.has(chosen)) options.set(chosen, chosen);
  const unsaid = h("option", { value: "" });
  const select = h("select", { onchange: () => onChange(select.value) }, unsaid,
    [...options].map(([each, words]) => h("option", { value: each, selected: each === chosen }, words)));
  const supply = (/** @type {string | undefined} */ figure) => {
    const usual = figure ?? input.default;
    unsaid.textContent = usual ? `(${options.get(usual) ?? usual})` : "—";
  };
  supply(undefined);
  return { element: labelled(input, select), supply, entries: () => [] };
}

/** @type {typeof field} */
function textBox(input, { value, onChange }) {
  const isNumber = input.type.is === "int" || input.type.is === "decimal";
  const least = input.minimum ?? -Infinity;
  const box = h("input", {
    value, autocomplete: "off", autocapitalize: "off", spellcheck: "false", "aria-required": input.required && "true",
    // A phone's number pad has no minus sign.
    inputmode: isNumber && least >= 0 && (input.type.is === "int" ? "numeric" : "decimal"),
    oninput: () => onChange(input.type.is === "decimal" ? box.value.trim().replace(",", ".") : box.value.trim()),
  });
  const example = /** @type {Record<string, string>} */ ({ dice: "2d6+1", span: "1..3", table: "{a: 1; b: 2}" })[input.type.is];
  const supply = (/** @type {string | undefined} */ figure) => {
    box.placeholder = figure ?? (input.default || (example ? Labels.text("such as {example}", { example }) : ""));
  };
  supply(undefined);

  /** @param {number} by */
  function step(by) {
    const next = (Number(box.value.replace(",", ".") || box.placeholder) || 0) + by;
    box.value = String(Math.max(least, Math.min(Number(next.toFixed(6)), input.maximum ?? Infinity)));
    onChange(box.value);
  }
  if (!isNumber) return { element: labelled(input, box), supply, entries: () => [] };
  box.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  const around = h("span", { class: "stepper" },
    button("−", () => step(-1), { tabindex: -1, "aria-label": Labels.text("Lower {name}", { name: input.label }) }),
    box,
    button("+", () => step(1), { tabindex: -1, "aria-label": Labels.text("Raise {name}", { name: input.label }) }));
  return { element: labelled(input, box, { around }), supply, entries: () => [] };
}

/** @param {Play.Type} type */
export function choicesOf(type) {
  const leaves = leavesOf(type);
  const references = leaves.filter((each) => each.is === "entry");
  return {
    kinds: [...new Set(references.flatMap(({ kinds }) => kinds))],
    anyKind: references.some(({ kinds }) => !kinds.length),
    words: leaves.flatMap((each) => (each.is === "choice" ? each.words : [])),
    numbers: leaves.some(({ is }) => is === "int"),
    rated: references.some(({ rated }) => rated),
  };
}

/**
 * The items of a list, split at commas that are outside brackets and quotes.
 * @param {string} text
 */
export function itemsOf(text) {
  const items = [""];
  let depth = 0;
  for (const [piece] of text.replace(/^\[(.*)\]$/s, "$1").matchAll(/"[^"]*"|./gs)) {
    depth += Number("([{".includes(piece)) - Number(")]}".includes(piece));
    if (piece === "," && !depth) items.push("");
    else items[items.length - 1] += piece;
  }
  return items.map((item) => item.trim().replace(/^"(.*)"$/s, "$1")).filter(Boolean);
}

/**
 * An input's value, with the names of entries in place of their ids.
 * @param {Play.Input} input
 * @param {string} [text]
 */
export function inputInWords({ type, default: usual }, text = usual ?? "") {
  const kinds = kindsOf(choicesOf(type));
  return itemsOf(text).map((item) => entryCalled(kinds, item)?.name ?? inWords(item)).join(", ") || "—";
}

/** @type {typeof field} */
function picker(input, { value, onChange, near }) {
  const choices = choicesOf(input.type);
  const kinds = kindsOf(choices);
  const list = (input.type.is === "one_of" ? input.type.options : [input.type]).find(({ is }) => is === "list");
  const inList = list && choicesOf(list);
  const control = button("", open, { class: "pick", "aria-haspopup": "dialog" });
  const below = h("div", { class: "picked" });
  let items = !value ? [] : list && !entryCalled(kinds, value) ? itemsOf(value) : [value];
  let supplied = "";

  /** @param {string} item */
  function read(item) {
    const [, name = item, rating = ""] = entryCalled(kinds, item) ? [] : /^(.+?) ?(\(.*\)| [+-]?\d\S*)$/.exec(item) ?? [];
    const entry = choices.words.includes(item) ? undefined : entryCalled(kinds, name);
    return { entry, words: entry ? `${entry.name} ${rating.trim().replace(/^\((\d+)\)$/, "$1")}`.trim() : choices.words.includes(item) ? inWords(item) : item };
  }

  /** @param {string} item Some values stand alone, as a number does in place of pieces of armour. */
  const fitsList = (item) =>
    inList && (/^[+-]?\d+$/.test(item) ? inList.numbers : inList.words.includes(item) || !choices.words.includes(item));

  /** @param {string[]} next */
  function change(next) {
    items = next;
    onChange(items.join(", "));
    draw();
    control.focus();
  }

  function open() {
    openPicker(input, choices, {
      near: near?.(),
      onPick: (item) => change(fitsList(item) ? [...items.filter(fitsList), item] : [item]),
      onClear: items.length ? () => change([]) : undefined,
    });
  }

  function draw() {
    const asChips = items.length > 0 && items.every(fitsList);
    const unsaid = supplied || input.default;
    const shown = items[0] ?? unsaid;
    const { entry, words } = shown ? read(shown) : { entry: undefined, words: "—" };
    control.textContent = asChips ? Labels.text("Add another") : words;
    control.classList.toggle("unsaid", asChips || !items.length);
    const chips = items.map((item, index) => {
      const name = read(item).words;
      const remove = () => change(items.filter((_, each) => each !== index));
      return button(`${name} ×`, remove, { class: "chip", "aria-label": Labels.text("Remove {name}", { name }) });
    });
    const about = entry?.href && items.length > 0 && referenceLink(entry.href, entry.figures ?? entry.name);
    redraw(below, asChips ? chips : about);
  }

  const element = labelled(input, control, { around: [control, below] });
  control.setAttribute("aria-labelledby", `${control.id}-label ${control.id}`);
  draw();
  return {
    element,
    supply(figure = "") {
      supplied = figure;
      draw();
    },
    entries: () => items.flatMap((item) => read(item).entry ?? []),
  };
}
