// Dice and traces as they are shown, and the keypad for the faces of real dice.

import { outputsCalled } from "./charts.js";
import { button, h, newId, redraw } from "./dom.js";
import { valueInWords } from "./game.js";
import { ruleLink } from "./rules.js";

const MOST_KEYS = 20;

/** @param {Play.Face} face */
export function faceInWords({ worth, effect }) {
  if (!effect) return String(worth);
  return worth ? Labels.text("{worth} and an Effect", { worth }) : Labels.text("die face|Effect");
}

/** @param {Play.Face} face */
export function die(face) {
  const shown = face.effect ? `${face.worth || ""}★` : face.worth;
  const kind = face.effect ? "effect" : face.worth ? "" : "blank";
  return h("span", { class: `die ${kind}`, role: "img", "aria-label": faceInWords(face) }, shown);
}

/** @param {string} words */
const capitalised = (words) => words.slice(0, 1).toUpperCase() + words.slice(1);

/** @param {Play.Throw[]} throws */
export function tray(throws) {
  return throws.length > 0 && h("div", { class: "tray" }, throws.map((each) =>
    h("div", {}, h("small", {}, `${capitalised(each.purpose)} · ${each.faces.length}${each.die}`),
      h("div", { class: "dice" }, each.faces.map(die)))));
}

/** @param {Play.Step[]} steps */
export function trace(steps) {
  return h("div", { class: "trace" }, steps.map(({ section, text, rule }, index) => [
    section && section !== steps[index - 1]?.section && h("h3", {}, section),
    h("p", {}, rule && [ruleLink(rule), ": "], text),
  ]));
}

/**
 * The main outputs of a roll, and the others that something affected.
 * @param {Play.Procedure} procedure
 * @param {Play.Rolled} rolled
 */
export function outcome(procedure, rolled) {
  const changed = Object.keys(rolled.outputs).filter((name) => !rolled.at_default.includes(name));
  return outputsCalled([...new Set([...procedure.main, ...changed])], procedure).map(({ name, label, group, type }) => ({
    name,
    label: group ? `${group}: ${label}` : label,
    words: valueInWords(type, rolled.outputs[name], rolled.texts[name]),
  }));
}

/** @param {ReturnType<typeof outcome>} results */
export function outcomeList(results) {
  return h("dl", { class: "outcome" }, results.map(({ name, label, words }) =>
    h("div", { "data-output": name, class: words.length > 24 && "long" }, h("dt", {}, label), h("dd", {}, words))));
}

/**
 * @param {Play.DicePrompt} prompt
 * @param {(answer: number[] | null) => void} answer With null, the app rolls these dice.
 * @returns {import("./rolling.js").PromptView}
 */
export function dicePrompt({ die: symbol, count, purpose, faces }, answer) {
  const isPlain = faces.every(({ worth, effect, position }) => worth === position && !effect);
  const problem = h("p", { class: "aside", role: "alert" });
  const box = h("input", { id: newId(), inputmode: "decimal", autocomplete: "off", oninput: () => redraw(problem) });
  const typed = () => (box.value.match(/\d+/g) ?? []).map(Number);

  /** @param {Event} [event] */
  function submit(event) {
    event?.preventDefault();
    const positions = typed();
    if (positions.length === count && positions.every((each) => each >= 1 && each <= faces.length)) return answer(positions);
    redraw(problem, Labels.plural("Give {count} number from 1 to {most}.", "Give {count} numbers from 1 to {most}.",
      count, { most: faces.length }));
  }

  /** @param {number} position */
  function press(position) {
    box.value = [...typed(), position].join(" ");
    if (typed().length >= count) submit();
  }

  const keys = faces.map((face, index) =>
    button(isPlain ? face.worth : [die(face), h("small", {}, index + 1)], () => press(index + 1)));
  const erase = button("⌫", () => (box.value = typed().slice(0, -1).join(" ")), { "aria-label": Labels.text("Take back the last die") });
  const form = h("form", { id: newId(), class: "stack", onsubmit: submit },
    h("label", { for: box.id, class: "ask" }, Labels.text("{purpose}: roll {dice}", { purpose: capitalised(purpose), dice: count + symbol })),
    !isPlain && h("p", { class: "aside" }, Labels.text("Tap each face, or type the number under it.")),
    h("div", { class: "typed" }, box, erase), problem,
    faces.length <= MOST_KEYS && h("div", { class: `keypad of-${Math.min(faces.length, 7)}` }, keys));
  return {
    body: form,
    buttons: [
      button(Labels.text("Roll these for me"), () => answer(null)),
      h("button", { class: "primary", form: form.id }, Labels.text("Next")),
    ],
    focus: matchMedia("(pointer: fine)").matches ? box : undefined,
  };
}
