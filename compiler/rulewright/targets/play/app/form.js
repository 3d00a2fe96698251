// The form for a procedure's inputs: the usual ones first, and the rest folded away.

import { button, h, redraw } from "./dom.js";
import { field } from "./fields.js";

export class Form {
  /** @type {Map<string, import("./fields.js").Field>} */
  #fields = new Map();
  /** @type {Play.Values} */
  #supplied = new Map();
  #procedure;
  #values;
  #onChange;

  /**
   * @param {Play.Procedure} procedure
   * @param {Play.Values} values It is changed in place.
   * @param {() => void} onChange
   * @param {Play.Part[]} [parts] In place of the procedure's own.
   */
  constructor(procedure, values, onChange, parts = procedure.parts) {
    this.#procedure = procedure;
    this.#values = values;
    this.#onChange = onChange;
    const sides = parts.filter(({ usual }) => usual[0]?.includes(".")).length > 1;
    this.element = h("div", { class: "form" }, this.#strays(), parts.map((part) => this.#part(part, sides)));
  }

  /** @param {Record<string, string>} supplied What sheets supply for inputs that are left empty. */
  supply(supplied) {
    const before = this.#supplied;
    this.#supplied = new Map(Object.entries(supplied));
    for (const [name, each] of this.#fields) {
      const figure = this.#supplied.get(name);
      if (figure !== before.get(name)) each.supply(figure);
    }
  }

  /** @param {string} name An input whose picker is to open. */
  pick(name) {
    this.#fields.get(name)?.element.querySelector("button")?.click();
  }

  /** An address may name inputs that do not exist. Python refuses them, so they must be removable. */
  #strays() {
    const strays = [...this.#values.keys()].filter((name) => !this.#procedure.inputs.some((each) => each.name === name));
    const chips = strays.map((name) => {
      const chip = button(`${name} ×`, () => (chip.remove(), this.#set(name, "")), {
        class: "chip", "aria-label": Labels.text("Remove {name}", { name }),
      });
      return chip;
    });
    return chips.length > 0 && h("div", { class: "picked strays" }, chips);
  }

  /**
   * @param {Play.Part} part
   * @param {boolean} sides Whether parts of dotted inputs stand side by side.
   */
  #part({ title, usual, more }, sides) {
    const isSide = sides && usual[0]?.includes(".");
    // An input that has a value changes the answer, so it is never folded away.
    const shown = [...usual, ...more.filter((name) => this.#values.has(name))];
    const folded = more.filter((name) => !shown.includes(name));
    return h("fieldset", { class: isSide && "side" }, h("legend", {}, title),
      h("div", { class: "fields" }, shown.map((name) => this.#field(name, shown))),
      folded.length > 0 && this.#folded(folded, shown));
  }

  /**
   * @param {string[]} names
   * @param {string[]} neighbours
   */
  #folded(names, neighbours) {
    const summary = h("summary");
    const fields = h("div", { class: "fields explained" });
    const details = h("details", {}, summary, fields);
    const ontoggle = () => {
      if (details.open && !fields.firstChild) redraw(fields, names.map((name) => this.#field(name, neighbours)));
      const given = details.open ? 0 : names.filter((name) => this.#values.has(name)).length;
      redraw(summary, Labels.plural("{count} more input", "{count} more inputs", names.length),
        given > 0 && h("b", { class: "badge" }, Labels.plural("{count} set", "{count} set", given)));
    };
    details.addEventListener("toggle", ontoggle);
    ontoggle();
    return details;
  }

  /**
   * @param {string} name
   * @param {string[]} neighbours A picker starts with what these name, such as a sheet's weapons.
   */
  #field(name, neighbours) {
    const input = this.#procedure.inputs.find((each) => each.name === name);
    if (!input) return null;
    const others = () => neighbours.filter((each) => each !== name).flatMap((each) => this.#fields.get(each)?.entries() ?? []);
    const made = field(input, {
      value: this.#values.get(name) ?? "",
      onChange: (value) => this.#set(name, value),
      near: () => new Set(others().flatMap((entry) => entry.uses ?? [])),
    });
    this.#fields.set(name, made);
    if (this.#supplied.has(name)) made.supply(this.#supplied.get(name));
    return made.element;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    if (value) this.#values.set(name, value);
    else this.#values.delete(name);
    this.#onChange();
  }
}

/**
 * Lets a form, and the messages about it, serve inputs that are no procedure's.
 * @param {string} title
 * @param {Play.Input[]} inputs
 * @param {Play.Part[]} [parts]
 * @returns {Play.Procedure}
 */
export function plainProcedure(title, inputs, parts = [{ title, usual: inputs.map(({ name }) => name), more: [] }]) {
  return { name: "", title, description: "", has_odds: false, inputs, outputs: [], parts, main: [] };
}

/**
 * Values as a request holds them. As on the command line, a JSON string, list or null is decoded.
 * @param {Play.Values} values
 */
export function inputsOf(values) {
  return Object.fromEntries([...values].map(([name, text]) => {
    try {
      return [name, /^(null$|["[])/.test(text) ? JSON.parse(text) : text];
    } catch {
      return [name, text];
    }
  }));
}
