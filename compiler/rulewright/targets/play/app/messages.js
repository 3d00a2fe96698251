// Errors, warnings and progress.

import { button, h, redraw } from "./dom.js";
import { CANCELLED, Refusal, python } from "./python.js";

const SHOW_WORK_AFTER_MS = 400;

/**
 * A message from Python. Where it names an input, the form's label stands in for the name.
 * @param {Play.Message} said
 * @param {{tone?: string, procedure?: Play.Procedure}} [options]
 */
export function message(said, { tone = "problem", procedure } = {}) {
  /** @param {string} text */
  const sentence = (text) =>
    (text[0].toUpperCase() + text.slice(1).replace(/([^.?!])$/, "$1.")).split("`").map((piece, index, pieces) => {
      // After "a" or "an" the name is part of the sentence, and a label might not fit.
      const isName = index % 2 && !/\ban? $/.test(pieces[index - 1]);
      return index % 2 ? h("b", {}, isName ? labelFor(piece, procedure) : piece) : piece;
    });
  return h("p", { class: `notice ${tone}` }, sentence(said.message), said.hint && [" ", sentence(said.hint)]);
}

/**
 * @param {string} name
 * @param {Play.Procedure} [procedure]
 */
function labelFor(name, procedure) {
  if (name === procedure?.name) return procedure.title;
  const input = procedure?.inputs.find((each) => each.name === name);
  if (!procedure || !input) return name;
  const isShared = procedure.inputs.some((each) => each !== input && each.label === input.label);
  const part = procedure.parts.find(({ usual, more }) => [...usual, ...more].includes(name));
  return isShared && part ? `${input.label} (${part.title})` : input.label;
}

/**
 * What to show for a request that gave no answer. Any other error is a fault, and is thrown on.
 * @param {unknown} error
 * @param {Play.Procedure} [procedure]
 */
export function refusal(error, procedure) {
  if (error === CANCELLED) return h("p", { class: "notice" }, Labels.text("Cancelled."));
  if (!(error instanceof Refusal)) throw error;
  return message(error, { procedure });
}

/** Shows that Python is starting or at work, or why it could not start. */
export function startingStatus() {
  const element = h("div", { class: "starting" });
  let timer = 0;
  function draw() {
    clearTimeout(timer);
    element.toggleAttribute("data-busy", python.isBusy);
    if (python.state === "failed") {
      const words = Labels.text("Python could not start: {error}", { error: python.failure });
      const retry = button(Labels.text("Try again"), () => location.reload());
      return redraw(element, h("p", { class: "notice problem", role: "alert" }, words, " ", retry));
    }
    if (python.state === "ready") {
      // Most answers come at once, and a moving bar would only slow them down.
      const showBar = () => redraw(element, h("progress", { class: "at-work", "aria-label": Labels.text("Working…") }));
      if (python.isBusy) timer = setTimeout(showBar, SHOW_WORK_AFTER_MS);
      return redraw(element);
    }
    const downloading = python.loaded < 0.99;
    const words = downloading
      ? Labels.text("Loading the rules: {percent}%", { percent: Math.floor(100 * python.loaded) })
      : Labels.text("Starting Python…");
    const bar = h("progress", { value: downloading && python.loaded });
    redraw(element, h("label", {}, words, bar));
  }
  python.addEventListener("change", draw);
  draw();
  return element;
}

/** One request at a time. If it takes a while, `element` shows progress and a way to cancel. */
export class Task {
  element = h("div", { class: "working" });
  #controller = new AbortController();

  /** Whether the error only means that a newer request took this one's place. */
  static wasOvertaken = (/** @type {unknown} */ error) => error instanceof DOMException && error.name === "AbortError";

  stop() {
    this.#controller.abort();
    redraw(this.element);
  }

  /**
   * @param {Play.Request} request
   * @param {(progress: any) => string | void} [describe] Words for a report of progress.
   */
  async ask(request, describe = statesSoFar) {
    this.stop();
    const controller = (this.#controller = new AbortController());
    const words = h("span", {}, Labels.text("Working…"));
    const cancel = button(Labels.text("Cancel"), () => controller.abort(CANCELLED));
    const waiting = Labels.text("Waiting for Python to start…");
    const draw = () => redraw(this.element, python.state === "ready" ? [words, cancel] : waiting);
    const timer = setTimeout(() => (draw(), python.addEventListener("change", draw)), SHOW_WORK_AFTER_MS);
    const onProgress = (/** @type {unknown} */ progress) => (words.textContent = describe(progress) || words.textContent);
    try {
      return await python.ask(request, { signal: controller.signal, onProgress });
    } finally {
      clearTimeout(timer);
      python.removeEventListener("change", draw);
      if (this.#controller === controller) redraw(this.element);
    }
  }
}

/** @param {{states: number}} progress */
function statesSoFar({ states }) {
  return Labels.text("Working: {number} states so far", { number: states.toLocaleString(Labels.language.code) });
}
