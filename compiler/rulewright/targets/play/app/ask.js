// The screen for one question, or two side by side: the form, its odds and its roll.

import { readAddress, writeAddress } from "./address.js";
import { LETTERS } from "./charts.js";
import { outcome, outcomeList } from "./dice.js";
import { announce, button, h, redraw } from "./dom.js";
import { inputInWords } from "./fields.js";
import { Form, inputsOf } from "./form.js";
import { game, procedureCalled } from "./game.js";
import { message } from "./messages.js";
import { LiveOdds } from "./odds.js";
import { Roll, newSeed, rollButtons } from "./rolling.js";

// Writing the address takes longer than most answers, and Safari allows only 100 changes in ten seconds.
const WRITE_ADDRESS_AFTER_MS = 150;

/** @implements {Play.Screen} */
export class AskScreen {
  /** @type {Play.Question[]} */
  #questions = [];
  #editing = 0;
  /** @type {Form | undefined} */
  #form;
  /** @type {Map<string, Play.Values>} What was last typed for each procedure of each question. */
  #typed = new Map();
  #address = "not read";
  #addressTimer = 0;
  #odds = new LiveOdds();
  #question = h("div", { class: "question" });
  #differences = h("div", { class: "differences" });

  element = h("div", { class: "ask-screen" }, this.#question,
    h("div", { class: "answer" }, h("h2", {}, Labels.text("Odds")), this.#differences, this.#odds.element),
    h("div", { class: "dock" }, this.#odds.brief, rollButtons((realDice) => this.#roll(realDice))));

  constructor() {
    this.#odds.brief.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) this.#odds.element.parentElement?.scrollIntoView();
    };
  }

  show() {
    if (!game.procedures.length) {
      return redraw(this.element, h("p", { class: "notice" }, Labels.text("This pack has no procedures to play.")));
    }
    if (location.search === this.#address) return;
    this.#address = location.search;
    const { questions, repeated } = readAddress(game.procedures[0].name);
    this.#questions = questions;
    this.#draw(0);
    this.#question.prepend(...repeated.map((name) => message(
      { message: Labels.text("The address gives `{name}` twice, and the last is used.", { name }) }, { tone: "warning" })));
  }

  /** @param {number} editing */
  #draw(editing) {
    this.#editing = editing;
    const question = this.#questions[editing];
    const procedure = procedureCalled(question.procedure);
    this.#form = procedure && new Form(procedure, question.values, () => this.#changed());
    const menu = h("select", { "aria-label": Labels.text("Procedure"), "data-key": "procedure", onchange: () => this.#choose(menu.value) },
      !procedure && h("option", {}, question.procedure),
      game.procedures.map((each) => h("option", { value: each.name, selected: each === procedure }, each.title)));
    const clear = button(Labels.text("Clear"), () => (question.values.clear(), this.#draw(editing)), { "data-key": "clear" });
    redraw(this.#question,
      h("div", { class: "toolbar" }, menu, h("div", { class: "buttons" }, clear, this.#questions.length === 1 && this.#compareButton())),
      this.#questions.length > 1 && this.#switcher(),
      h("p", { class: "aside" }, procedure?.description.replaceAll("`", "")), this.#form?.element);
    this.#changed();
  }

  #compareButton() {
    const compare = () => {
      const [first] = this.#questions;
      this.#questions.push({ ...first, values: new Map(first.values) });
      this.#draw(1);
    };
    return button(Labels.text("Compare"), compare, { "data-key": "question 1" });
  }

  #switcher() {
    const drop = () => {
      this.#questions = [this.#questions[this.#editing]];
      this.#draw(0);
    };
    return h("div", { class: "toolbar switcher" },
      LETTERS.map((letter, index) => button(Labels.text("Question {letter}", { letter }), () => this.#draw(index), {
        class: `of-${index}`, "aria-pressed": String(index === this.#editing), "data-key": `question ${index}`,
      })),
      button(Labels.text("Keep only {letter}", { letter: LETTERS[this.#editing] }), drop, { "data-key": "question 1" }));
  }

  /** @param {string} name */
  #choose(name) {
    const { procedure, values } = this.#questions[this.#editing];
    this.#typed.set(`${this.#editing} ${procedure}`, values);
    this.#questions[this.#editing] = { procedure: name, values: new Map(this.#typed.get(`${this.#editing} ${name}`)) };
    this.#draw(this.#editing);
  }

  async #changed() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      writeAddress(this.#questions);
      this.#address = location.search;
    }, WRITE_ADDRESS_AFTER_MS);
    redraw(this.#differences, this.#questions.length > 1 && this.#questions.map((_, index) => this.#difference(index)));
    const answers = await this.#odds.ask(this.#questions.map(({ procedure, values }) => ({
      procedure: procedureCalled(procedure),
      request: { do: "odds", procedure, inputs: inputsOf(values) },
    })));
    if (answers) this.#form?.supply(answers[this.#editing]?.supplied ?? {});
  }

  /** @param {number} index What this question says that the other does not. */
  #difference(index) {
    const [own, other] = [this.#questions[index], this.#questions[1 - index]];
    const procedure = procedureCalled(own.procedure);
    const names = [...new Set([...own.values.keys(), ...other.values.keys()])];
    const differing = (procedure?.inputs ?? [])
      .filter(({ name }) => names.includes(name) && own.values.get(name) !== other.values.get(name))
      .map((input) => `${input.label}: ${inputInWords(input, own.values.get(input.name))}`);
    const words = [own.procedure !== other.procedure && procedure?.title, ...differing].filter(Boolean).join(" · ");
    return h("p", { class: `of-${index}` }, h("b", {}, LETTERS[index]), " ", words || Labels.text("The same inputs"));
  }

  /** @param {boolean} realDice */
  #roll(realDice) {
    const { procedure: name, values } = this.#questions[this.#editing];
    const procedure = procedureCalled(name);
    if (!procedure) return;
    // Odds that are still being worked out would hold up the roll.
    const wasBusy = this.#odds.element.getAttribute("aria-busy") === "true";
    this.#odds.stop();
    new Roll({ do: "roll", procedure: name, inputs: inputsOf(values), real_dice: realDice }, {
      title: procedure.title,
      procedure,
      onClose: () => wasBusy && this.#changed(),
      finish(rolled, roll) {
        const results = outcome(procedure, rolled);
        announce(results.map(({ label, words }) => `${label}: ${words}`).join("; "));
        const again = button(Labels.text("Roll again"), () => roll.replay({ seed: newSeed(), answers: [] }), { class: "primary" });
        const done = button(Labels.text("Done"), () => roll.dialog.close());
        return { body: outcomeList(results), buttons: [done, again], focus: again };
      },
    });
  }
}
