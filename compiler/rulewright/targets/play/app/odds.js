// Odds that follow a form. Figures that are out of date are dimmed until they are replaced.

import { LETTERS, charts, headline } from "./charts.js";
import { announce, h, redraw } from "./dom.js";
import { Task, message, refusal } from "./messages.js";
import { Drawing, sketch } from "./sketch.js";

const DIM_AFTER_MS = 150;
const MOST_FIGURES = 3;

/** @typedef {{procedure: Play.Procedure | undefined, request: Play.Request}} Asked */

export class LiveOdds {
  #task = new Task();
  #look = { exact: false, open: new Set() };
  /** @type {import("./charts.js").Answered[]} */
  #answers = [];
  #notes = h("div");
  #charts = new Drawing(h("div", { class: "results" }));
  #figures = new Drawing(h("div", { class: "figures results" }));
  #dimTimer = 0;
  #exact = h("input", { type: "checkbox", onchange: () => this.#draw() });
  #switch = h("label", { class: "switch", hidden: true }, this.#exact, Labels.text("Exact fractions"));

  element = h("section", { class: "odds", "aria-label": Labels.text("Odds") }, this.#notes, this.#switch, this.#charts.element);
  /** A line for beside the button that rolls: the main figures, the progress or the problem. */
  brief = h("div", { class: "brief" }, this.#task.element, this.#figures.element);

  constructor() {
    const { open } = this.#look;
    // A toggle does not bubble, so it is caught on its way down.
    this.element.addEventListener("toggle", ({ target }) => {
      const { open: isOpen, dataset: { fold = "" } } = /** @type {HTMLDetailsElement} */ (target);
      if (isOpen === open.has(fold)) return;
      if (isOpen) open.add(fold);
      else open.delete(fold);
      this.#draw();
    }, { capture: true });
  }

  stop() {
    this.#task.stop();
  }

  /**
   * Resolves with each question's odds, or with nothing if newer questions have come since.
   * @param {Asked[]} questions One, or two to compare.
   */
  async ask(questions) {
    this.#setBusy(true);
    const answers = [];
    const notes = [];
    for (const { procedure, request } of questions) {
      try {
        if (procedure && !procedure.has_odds) {
          this.stop();
          answers.push(undefined);
          notes.push([h("p", { class: "notice" }, Labels.text("This has too many outcomes for odds. Roll it instead."))]);
          continue;
        }
        /** @type {Play.Odds} */
        const odds = await this.#task.ask(request);
        answers.push(procedure && { procedure, odds });
        notes.push(odds.warnings.map((each) => message(each, { tone: "warning", procedure })));
      } catch (error) {
        if (Task.wasOvertaken(error)) return undefined;
        answers.push(undefined);
        notes.push([refusal(error, procedure)]);
      }
    }
    if (questions.length > 1) {
      notes.forEach((own, index) => own.forEach((note) => note.prepend(h("b", {}, `${LETTERS[index]}: `))));
    }
    this.#answers = answers;
    redraw(this.#notes, notes);
    this.#draw();
    this.#drawBrief(notes);
    this.#setBusy(false);
    return answers.map((each) => each?.odds);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    const parts = [this.element, this.brief];
    const dim = () => parts.forEach((part) => part.classList.toggle("out-of-date", isBusy));
    for (const part of parts) part.setAttribute("aria-busy", String(isBusy));
    if (isBusy) {
      this.#dimTimer ||= setTimeout(dim, DIM_AFTER_MS);
    } else {
      clearTimeout(this.#dimTimer);
      this.#dimTimer = 0;
      dim();
    }
  }

  #draw() {
    this.#look.exact = this.#exact.checked;
    this.#switch.hidden = !this.#answers.some(Boolean);
    this.#charts.show(charts(this.#answers, this.#look));
  }

  /** @param {HTMLElement[][]} notes */
  #drawBrief(notes) {
    const headlines = this.#answers.map((each) => (each ? headline(each.procedure, each.odds) : []));
    const figures = headlines.length > 1 ? firstDifference(headlines) : headlines[0].slice(0, MOST_FIGURES);
    const note = notes.flat()[0];
    this.#figures.show(
      note && sketch("small", { class: note.className.replace("notice", "note") }, note.textContent ?? ""),
      figures.map(({ label, figure }) => sketch("span", {}, sketch("b", {}, figure), sketch("small", {}, label))));
    announce([note?.textContent, ...figures.map(({ label, figure }) => `${label} ${figure}`)].filter(Boolean).join("; "));
  }
}

/**
 * One figure for each of two questions. Two weapons often hit alike, so it is one that differs.
 * @param {ReturnType<typeof headline>[]} headlines
 */
function firstDifference(headlines) {
  const [first, second] = headlines;
  const place = first.findIndex(({ figure }, index) => second[index] && second[index].figure !== figure);
  return headlines.flatMap((figures, index) => {
    const chosen = figures[Math.max(0, place)];
    return chosen ? { ...chosen, label: `${LETTERS[index]}: ${chosen.label}` } : [];
  });
}
