// The fight screen: the pools, the combatants, and the buttons that move time on.

import { Dialog, announce, button, counter, h, redraw } from "../dom.js";
import { entriesOf } from "../game.js";
import { message } from "../messages.js";
import { Acting } from "./acting.js";
import { SHEETS, openAdding, openWrittenScene } from "./adding.js";
import { card } from "./cards.js";
import { openEditing } from "./editing.js";
import { openEstimate } from "./estimate.js";
import { chooseSave, exportSave, openLog } from "./records.js";
import { FightStore } from "./store.js";
import { endRound, endScene, endTurn, rollInFight, showRefusal, startTurn } from "./turns.js";

/** @type {Fight.Scene} What is drawn until Python has started. */
const NO_SCENE = { round: 1, turn: null, acted: [], heat: 0, momentum: 0, most_momentum: Infinity, combatants: [] };

/** @implements {Play.Screen} */
export default class FightScreen {
  element = h("div", { class: "fight-screen" });
  #fight = new FightStore();
  #data;
  #isLoaded = false;
  #isStartingTurn = false;
  #lastSaid = "";

  /** @param {Fight.Data} data */
  constructor(data) {
    this.#data = data;
    this.#fight.addEventListener("change", () => this.#draw());
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    const fight = this.#fight;
    if (!this.#isLoaded) {
      this.#isLoaded = true;
      fight.load().then(() => {
        const { pending, save } = fight.stored;
        if (pending?.request?.save === save && !fight.unreadable) rollInFight(fight, pending);
      });
    }
    if (fight.unreadable) return;
    if (parameters.has("add")) openAdding(fight, parameters.get("add") ?? "");
    if (parameters.has("begin")) openWrittenScene(fight, parameters.get("begin") ?? "");
  }

  #draw() {
    const { unreadable, scene } = this.#fight;
    if (unreadable) return redraw(this.element, this.#explanation(unreadable));
    try {
      this.#drawScene(scene ?? NO_SCENE);
    } catch (error) {
      // What was stored beside the save may be damaged, and Python is about to replace it.
      if (this.#fight.isChecked) throw error;
    }
  }

  /** @param {{problem: Play.Message, text: string}} unreadable */
  #explanation({ problem, text }) {
    const noRoom = Labels.text("This browser has no room to set it aside, so it is still here. Download it, and export any other fights, before you clear this site's data to make room.");
    return h("div", { class: "stack", role: "alert" },
      h("h2", {}, Labels.text("The saved fight cannot be opened")), message(problem),
      h("p", {}, Labels.text("It has been left as it is. If the rules have changed, it may open again once they are mended.")),
      button(Labels.text("Download it"), () => exportSave(text)),
      button(Labels.text("Set it aside, and start a new fight"), () => this.#fight.setAside()),
      this.#fight.isStuck && h("p", { class: "notice problem" }, noRoom));
  }

  /** @param {Fight.Scene} scene */
  #drawScene(scene) {
    const unsaved = Labels.text("This browser refuses to store the fight. Export it before you close the page.");
    const opponents = scene.combatants.filter(({ player }) => !player);
    opponents.sort((a, b) => Number(a.state !== "active") - Number(b.state !== "active"));
    /** @type {[string, Fight.Combatant[]][]} */
    const sides = [
      [Labels.text("The party"), scene.combatants.filter(({ player }) => player)],
      [Labels.text("The opposition"), opponents],
    ];
    redraw(this.element,
      h("div", { class: "pools" },
        h("h2", {}, Labels.text("Round {round}", { round: scene.round })),
        h("div", {}, h("small", {}, Labels.text("Momentum")), this.#stepper(scene, "momentum", Labels.text("Momentum"))),
        h("div", {}, h("small", {}, Labels.text("Heat")), this.#stepper(scene, "heat", Labels.text("Heat")))),
      this.#fight.isUnsaved && h("p", { class: "notice problem", role: "alert" }, unsaved),
      h("div", { class: "sides" }, sides.map(([title, members]) => members.length > 0 &&
        h("section", { "aria-label": title, class: members[0].player && "party" }, members.map((each) => card(each, scene, {
          takeTurn: () => this.#takeTurn(each.name),
          act: () => this.#act(each.name),
          edit: () => openEditing(this.#fight, each.name, () => this.#act(each.name)),
        }))))),
      sides.some(([, members]) => !members.length) && this.#invitation(scene),
      this.#dock(scene));
  }

  /**
   * @param {Fight.Scene} scene
   * @param {"heat" | "momentum" | "round"} figure
   * @param {string} label
   */
  #stepper(scene, figure, label) {
    const [least, most] = [figure === "round" ? 1 : 0, figure === "momentum" ? scene.most_momentum : Infinity];
    const step = (/** @type {number} */ by) => this.#fight.change((now) => {
      const value = now[figure] + by;
      const title = Labels.text("{figure} set to {value}", { figure: label, value });
      return value < least || value > most ? undefined : { title, figure, call: { call: "set", [figure]: value } };
    }).catch(showRefusal);
    return counter(label, scene[figure], step, { least, most });
  }

  /** @param {Fight.Scene} scene */
  #invitation({ combatants }) {
    const fight = this.#fight;
    if (!SHEETS.some((kind) => entriesOf(kind).length)) {
      return h("p", { class: "notice" }, Labels.text("These rules have no characters or adversaries. Write some in a pack that requires them."));
    }
    return h("div", { class: "stack invitation" },
      !combatants.length && h("p", {}, Labels.text("Add the player characters, and then their opponents. The fight is kept in this browser.")),
      button(Labels.text("Add a character or an adversary"), () => openAdding(fight), { class: "primary", "data-key": "invite" }),
      entriesOf("scene").length > 0 && button(Labels.text("Start a written scene"), () => openWrittenScene(fight)),
      !combatants.length && button(Labels.text("Import a saved fight"), () => chooseSave(fight)));
  }

  /** @param {Fight.Scene} scene */
  #dock({ turn, acted, combatants }) {
    const fight = this.#fight;
    const last = fight.stored.log.at(-1);
    const detail = last && (last.result || last.trace.map(({ text }) => text).join(". "));
    const said = [last?.title, detail].filter(Boolean).join(". ");
    if (said !== this.#lastSaid) announce((this.#lastSaid = said));
    const isOver = combatants.every(({ name, state, sheet }) => acted.includes(name) || state !== "active" || sheet.kind === "network");
    const next = turn === null
      ? button(Labels.text("End round"), () => endRound(fight).then((ended) => ended && scrollTo(0, 0)), { class: isOver && "primary", "data-key": "next" })
      : button(Labels.text("End turn"), () => endTurn(fight), { class: "primary", "data-key": "next" });
    const undo = () => fight.canUndo && fight.undo().catch(showRefusal);
    return h("div", { class: "dock" },
      last && button([h("b", {}, Labels.text("Log")), h("span", {}, said)], () => openLog(fight), { class: "quiet latest", "data-key": "log" }),
      button(Labels.text("Undo"), undo, { "aria-disabled": String(!fight.canUndo), "data-key": "undo" }),
      button(Labels.text("Add"), () => openAdding(fight), { "data-key": "add" }),
      button(Labels.text("More"), () => this.#openMenu(), { "data-key": "more", "aria-haspopup": "dialog" }),
      combatants.length > 0 && next);
  }

  #openMenu() {
    const fight = this.#fight;
    const dialog = new Dialog(Labels.text("tab|Fight"), { onClose: () => fight.removeEventListener("change", draw) });
    /** @type {(words: string, action: () => unknown) => HTMLElement} */
    const item = (words, action) => button(words, () => (dialog.close(), action()));
    const startAfresh = () =>
      fight.change(() => ({ title: Labels.text("A new fight"), call: { call: "show", save: null } })).catch(showRefusal);
    const draw = () => {
      const [scene, save] = [fight.scene ?? NO_SCENE, fight.stored.save];
      const hasFight = scene.combatants.length > 0;
      redraw(dialog.body, h("div", { class: "stack" },
        hasFight && item(Labels.text("Estimate the fight"), () => openEstimate(fight, this.#data.settings)),
        entriesOf("scene").length > 0 && item(Labels.text("Start a written scene"), () => openWrittenScene(fight)),
        scene.turn !== null && item(Labels.text("End the turn, and save no Momentum"), () => endTurn(fight, { bank: false })),
        hasFight && item(Labels.text("End the scene"), () => endScene(fight)),
        save && item(Labels.text("Export the fight"), () => exportSave(save)),
        item(Labels.text("Import a saved fight"), () => chooseSave(fight)),
        save && item(Labels.text("Start a new fight"), startAfresh),
        h("div", { class: "switch" }, Labels.text("Round"), this.#stepper(scene, "round", Labels.text("Round")))));
    };
    fight.addEventListener("change", draw);
    draw();
  }

  /** @param {string} name */
  async #takeTurn(name) {
    if (this.#isStartingTurn) return;
    this.#isStartingTurn = true;
    const started = await startTurn(this.#fight, name).finally(() => (this.#isStartingTurn = false));
    if (started && this.#fight.combatant(name)?.state === "active") this.#act(name, started.throws?.length ? [] : started.trace);
  }

  /**
   * @param {string} name
   * @param {Play.Step[]} [opening]
   */
  #act(name, opening) {
    const actor = this.#fight.combatant(name);
    if (actor) new Acting(this.#fight, this.#data.moves, actor, opening);
  }
}
