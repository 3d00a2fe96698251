// Making elements. Text only ever goes in as text nodes, so nothing from a pack can be markup.

let lastId = 0;
export const newId = () => `id-${++lastId}`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] A function is a listener; false or null is left out.
 * @param {Play.Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string" || typeof value === "number") element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @param {Play.Child} child
 * @returns {(Node | string)[]}
 */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/**
 * Replaces what an element holds. The focus stays on the control that has the same `data-key`.
 * @param {HTMLElement} element
 * @param {Play.Child[]} children
 */
export function redraw(element, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && element.contains(focused) && focused.dataset.key;
  element.replaceChildren(...nodesOf(children));
  if (key) focusKey(element, key);
}

/**
 * @param {ParentNode} within
 * @param {string} key
 */
function focusKey(within, key) {
  const control = within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/**
 * @param {Play.Child} words
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(words, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, words);
}

/**
 * A number between two buttons. It is drawn anew after each change.
 * @param {string} label
 * @param {number} value
 * @param {(step: number) => unknown} onStep
 * @param {{least?: number, most?: number, key?: string}} [options]
 */
export function counter(label, value, onStep, { least = 0, most = Infinity, key = label } = {}) {
  /** @type {(sign: string, step: number, name: string) => HTMLElement} */
  const stepper = (sign, step, name) => {
    const stuck = step < 0 ? value <= least : value >= most;
    // Not `disabled`, which would drop the keyboard's focus.
    const attributes = { "aria-label": name, "aria-disabled": String(stuck), "data-key": key + sign };
    return button(sign, () => stuck || onStep(step), attributes);
  };
  return h("span", { class: "stepper", role: "group", "aria-label": label },
    stepper("−", -1, Labels.text("Lower {name}", { name: label })),
    h("b", {}, value),
    stepper("+", 1, Labels.text("Raise {name}", { name: label })));
}

/** A modal dialog, which lies along the bottom of a phone. It is removed when it closes. */
export class Dialog {
  /**
   * @param {string} title
   * @param {{kind?: string, onClose?: () => void, keepOpen?: boolean}} [options]
   *   With `keepOpen`, a tap outside it does not close it.
   */
  constructor(title, { kind = "", onClose, keepOpen = false } = {}) {
    const opener = document.activeElement;
    this.heading = h("h2", { id: newId(), tabindex: -1 }, title);
    this.body = h("div", { class: "sheet-body" });
    this.foot = h("div", { class: "sheet-foot" });
    const close = button("×", () => this.close(), { class: "quiet close", "aria-label": Labels.text("button|Close") });
    this.element = h("dialog", { class: `sheet ${kind}`, "aria-labelledby": this.heading.id },
      h("div", { class: "sheet-head" }, this.heading, close), this.body, this.foot);
    this.element.addEventListener("pointerdown", ({ target }) => {
      if (target !== this.element || keepOpen) return;
      // Waiting for the click keeps it from falling on what lies behind.
      this.element.addEventListener("click", () => this.close(), { once: true });
    });
    this.element.addEventListener("close", () => {
      this.element.remove();
      const lost = document.activeElement === document.body;
      if (lost && opener instanceof HTMLElement && opener.dataset.key) focusKey(document, opener.dataset.key);
      onClose?.();
    });
    document.body.append(this.element);
    this.element.showModal();
    this.heading.focus();
  }

  close() {
    this.element.close();
  }
}

const spoken = h("div", { class: "unseen", role: "status" });

/**
 * Says something to a screen reader. Behind a modal dialog it would not be heard.
 * @param {string} words
 */
export function announce(words) {
  const home = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (spoken.parentNode !== home) home.append(spoken);
  setTimeout(() => (spoken.textContent = words), 50);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
