// One roll, from its first prompt to its result.
//
// Python keeps nothing between requests. Each sends the seed and all answers so far, so going back
// a step is only sending an earlier request again.

import { dicePrompt, trace, tray } from "./dice.js";
import { Dialog, announce, button, h, redraw } from "./dom.js";
import { Task, message, refusal } from "./messages.js";

/** @typedef {{heading?: Play.Child, body: Play.Child, buttons: Play.Child, focus?: HTMLElement}} PromptView */
/** @typedef {Play.Request & {seed: number, answers: unknown[]}} RollRequest */
/**
 * @typedef {object} RollOptions
 * @property {string} title
 * @property {Play.Procedure} [procedure]
 * @property {(rolled: any, roll: Roll) => PromptView} finish Takes the result, and says how to show it.
 * @property {Record<string, (prompt: any, answer: (value: any) => void, roll: Roll) => PromptView>} [prompts]
 * @property {(request: RollRequest) => void} [onPrompt] Is told how to come back to this point.
 * @property {() => void} [onClose]
 */

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class Roll {
  #task = new Task();
  #options;
  /** @type {RollRequest[]} The request at each earlier prompt. A step may change more than the answers. */
  #earlier = [];

  /**
   * @param {Play.Request} request
   * @param {RollOptions} options
   */
  constructor(request, options) {
    this.#options = options;
    /** @type {RollRequest} */
    this.request = { seed: newSeed(), answers: [], ...request };
    const onClose = () => (this.#task.stop(), options.onClose?.());
    this.dialog = new Dialog(options.title, { kind: "roll", keepOpen: true, onClose });
    this.dialog.foot.before(this.#task.element);
    this.replay({});
  }

  /**
   * Plays it again from the start.
   * @param {Partial<RollRequest>} changes
   */
  async replay(changes) {
    const { dialog } = this;
    const { procedure, prompts, finish, onPrompt } = this.#options;
    const before = this.request;
    this.request = { ...before, ...changes };
    // Nothing can be answered twice while Python works.
    dialog.body.inert = dialog.foot.inert = true;
    /** @type {Play.Rolled} */
    let rolled;
    try {
      rolled = await this.#task.ask(this.request);
    } catch (error) {
      if (Task.wasOvertaken(error)) return;
      const back = dialog.body.firstChild && Object.keys(changes).length > 0 && button(Labels.text("Back"), () => {
        this.request = before;
        this.replay({});
      });
      const body = refusal(error, procedure);
      this.#show({ body, buttons: back || button(Labels.text("button|Close"), () => dialog.close()) });
      return announce(body.textContent ?? "");
    }
    const { answers } = this.request;
    if (changes.seed !== undefined) this.#earlier = [];
    else if (Object.keys(changes).length > 0) this.#earlier.push(before);
    const warnings = rolled.warnings.map((each) => message(each, { tone: "warning", procedure }));
    if (!rolled.prompt) {
      const view = finish(rolled, this);
      return this.#show({ ...view, body: [warnings, view.body, tray(rolled.throws), trace(rolled.trace)] });
    }
    onPrompt?.(this.request);
    const answer = (/** @type {unknown} */ value) => this.replay({ answers: [...answers, value] });
    const view = (prompts?.[rolled.prompt.for] ?? dicePrompt)(/** @type {any} */ (rolled.prompt), answer, this);
    const back = answers.length + this.#earlier.length > 0 && button(Labels.text("Back"), () => {
      this.request = this.#earlier.pop() ?? { ...this.request, answers: answers.slice(0, -1) };
      this.replay({});
    });
    const soFar = rolled.trace.length > 0 && h("details", {}, h("summary", {}, Labels.text("What has happened so far")), trace(rolled.trace));
    // The last line of the trace says whose dice are wanted, and what they must score.
    const context = rolled.prompt.for === "dice" && h("p", { class: "aside" }, rolled.trace.at(-1)?.text);
    const inView = h("div", { class: "in-view" }, tray(rolled.throws), context, view.heading);
    this.#show({ ...view, body: [inView, view.body, soFar], buttons: [back, view.buttons] });
  }

  /** @param {PromptView} view */
  #show({ body, buttons, focus }) {
    const { dialog } = this;
    dialog.body.inert = dialog.foot.inert = false;
    redraw(dialog.body, body);
    redraw(dialog.foot, buttons);
    dialog.body.scrollTop = 0;
    dialog.body.tabIndex = 0;
    (focus ?? dialog.body).focus({ preventScroll: true });
  }
}

/**
 * The two buttons that start a roll.
 * @param {(realDice: boolean) => void} roll
 */
export function rollButtons(roll) {
  return h("div", { class: "buttons" },
    button(Labels.text("My dice"), () => roll(true), { title: Labels.text("Type the faces of real dice") }),
    button(Labels.text("button|Roll"), () => roll(false), { class: "primary" }));
}
