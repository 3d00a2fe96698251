// Odds that follow a form. Figures that are out of date are dimmed, and never left standing.

import { LETTERS, charts, headline } from "./charts.js";
import { announce, h, redraw } from "./dom.js";
import { Task, message, refusal } from "./messages.js";

/** @typedef {{procedure: Play.Procedure | undefined, request: Play.Request}} Asked */

export class LiveOdds {
  #task = new Task();
  #look = { exact: false, open: new Set() };
  /** @type {import("./charts.js").Answered[]} */
  #answers = [];
  #notes = h("div");
  #charts = h("div", { class: "results" });
  #figures = h("div", { class: "figures results" });
  #exact = h("input", { type: "checkbox", onchange: () => this.#draw() });
  #switch = h("label", { class: "switch", hidden: true }, this.#exact, Labels.text("Exact fractions"));

  element = h("section", { class: "odds", "aria-label": Labels.text("Odds") }, this.#notes, this.#switch, this.#charts);
  /** A line for beside the button that rolls: the main figures, the progress or the problem. */
  brief = h("div", { class: "brief" }, this.#task.element, this.#figures);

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
    for (const element of [this.element, this.brief]) element.setAttribute("aria-busy", String(isBusy));
  }

  #draw() {
    this.#look.exact = this.#exact.checked;
    this.#switch.hidden = !this.#answers.some(Boolean);
    redraw(this.#charts, charts(this.#answers, this.#look));
  }

  /** @param {HTMLElement[][]} notes */
  #drawBrief(notes) {
    const comparing = this.#answers.length > 1;
    const figures = this.#answers.flatMap((each, index) =>
      (each ? headline(each.procedure, each.odds, comparing ? 1 : 3) : []).map(({ label, figure }) =>
        ({ label: comparing ? `${LETTERS[index]}: ${label}` : label, figure })));
    const note = notes.flat()[0];
    redraw(this.#figures,
      note && h("small", { class: note.className.replace("notice", "note") }, note.textContent),
      figures.map(({ label, figure }) => h("span", {}, h("b", {}, figure), h("small", {}, label))));
    announce([note?.textContent, ...figures.map(({ label, figure }) => `${label} ${figure}`)].filter(Boolean).join("; "));
  }
}
