// What a combatant does: the move, its target and weapon, the odds, and then the roll.

import { trace } from "../dice.js";
import { Dialog, button, h, redraw } from "../dom.js";
import { choicesOf } from "../fields.js";
import { Form, inputsOf } from "../form.js";
import { entryCalled, entryOf, nameOf, procedureCalled } from "../game.js";
import { LiveOdds } from "../odds.js";
import { openPicker } from "../picker.js";
import { rollButtons } from "../rolling.js";
import { nameWithCount, reloadsInWords } from "./cards.js";
import { rollInFight } from "./turns.js";

/** The scene and the sheets supply the rest, so those are folded away. */
const USUAL = [
  "skill", "action", "recovery", "on_oneself", "amount", "damage_type", "qualities", "zones", "deliberate",
  "range", "difficulty", "reloads", "bought_d20s", "cover", "defence", "rival_skill",
];

/** @type {Map<string, string>} What tends to stay the same: whom each attacks, ranges, and cover. */
const habits = new Map();

export class Acting {
  #fight;
  #moves;
  #actor;
  #move = "attack";
  /** @type {string | null} */
  #other = null;
  #showsEveryone = false;
  /** @type {Play.Values} */
  #values = new Map();
  /** @type {Form | undefined} */
  #form;
  #odds = new LiveOdds();
  #question = h("div", { class: "stack" });
  #dialog;

  /**
   * @param {import("./store.js").FightStore} fight
   * @param {Fight.Data["moves"]} moves
   * @param {Fight.Combatant} actor
   * @param {Play.Step[]} [opening] What the start of its turn did.
   */
  constructor(fight, moves, actor, opening = []) {
    this.#fight = fight;
    this.#moves = moves;
    this.#actor = actor;
    this.#dialog = new Dialog(actor.name, { kind: "acting", onClose: () => this.#odds.stop() });
    redraw(this.#dialog.body, opening.length > 0 && h("div", { class: "notice" }, trace(opening)), this.#question,
      h("h3", {}, Labels.text("Odds, before any spends that you choose later")), this.#odds.element);
    redraw(this.#dialog.foot, this.#odds.brief, rollButtons((realDice) => this.#roll(realDice)));
    const menu = h("select", { "aria-label": Labels.text("Procedure"), onchange: () => this.#chooseMove(menu.value) },
      Object.keys(moves).map((name) => h("option", { value: name }, procedureCalled(name)?.title)));
    this.#dialog.heading.after(menu);
    this.#chooseMove(menu.value);
  }

  get #procedure() {
    return /** @type {Play.Procedure} */ (procedureCalled(this.#move));
  }

  /** Enemies who still fight come first. */
  get #others() {
    const rank = (/** @type {Fight.Combatant} */ { state, player, sheet }) =>
      4 * Number(state !== "active") + 2 * Number(player === this.#actor.player) + Number(sheet.kind === "network");
    const others = this.#fight.scene?.combatants.filter(({ name }) => name !== this.#actor.name) ?? [];
    return others.sort((a, b) => rank(a) - rank(b));
  }

  /** @param {string} move */
  #chooseMove(move) {
    this.#move = move;
    this.#values = new Map();
    const inHand = this.#actor.weapons.find((each) => each.in_hand);
    if (move === "attack" && inHand) this.#values.set("weapon", inHand.weapon.value);
    const last = this.#others.find(({ name, state }) => name === habits.get(`target ${this.#actor.name}`) && state === "active");
    this.#chooseOther(["attack", "face_to_face"].includes(move) ? (last ?? this.#others[0])?.name ?? null : null);
  }

  /** @returns {[string, string][]} The inputs of an attack that are remembered, each with its key. */
  get #habitual() {
    if (this.#move !== "attack") return [];
    return [["cover", `cover ${this.#other}`], ["range", JSON.stringify([this.#actor.name, this.#other].sort())]];
  }

  /** @param {string | null} name */
  #chooseOther(name) {
    this.#other = name;
    for (const [input, key] of this.#habitual) {
      // A range that was chosen before the target holds for a target who has none of its own.
      const value = habits.get(key) || (input === "range" && this.#values.get(input));
      if (value) this.#values.set(input, value);
      else this.#values.delete(input);
    }
    this.#draw();
  }

  #draw() {
    const procedure = this.#procedure;
    const { kept, has_other: hasOther } = this.#moves[this.#move];
    const left = [...kept, "reroll", ...(this.#move === "attack" ? ["weapon"] : [])];
    const parts = procedure.parts.map(({ title, usual, more }) => {
      const names = [...usual, ...more].filter((name) => !left.includes(name));
      const isUsual = (/** @type {string} */ name) => USUAL.includes(name) && usual.includes(name);
      return { title, usual: names.filter(isUsual), more: names.filter((name) => !isUsual(name)) };
    });
    this.#form = new Form(procedure, this.#values, () => this.#askOdds(), parts.filter(({ usual, more }) => usual.length + more.length));
    redraw(this.#question, hasOther && this.#otherChoice(), this.#move === "attack" && this.#weaponChoice(), this.#form.element);
    this.#askOdds();
  }

  /** Allies and the fallen are seldom attacked, so a long list of them is folded away. */
  #otherChoice() {
    const all = this.#others;
    const likely = all.filter(({ name, state, player }) => name === this.#other || (state === "active" && player !== this.#actor.player));
    const isFolded = this.#move === "attack" && !this.#showsEveryone && all.length - likely.length > 1;
    const unfold = isFolded && button(Labels.text("Someone else…"), () => ((this.#showsEveryone = true), this.#draw()));
    const options = (isFolded ? likely : all).map((each) =>
      option(nameWithCount(each), each.name === this.#other, () => this.#chooseOther(each.name), each.state !== "active" && "is-out"));
    const nobody = option(Labels.text("Nobody"), this.#other === null, () => this.#chooseOther(null));
    return choice(this.#procedure.parts[1]?.title ?? Labels.text("Rival"), [options, unfold, this.#move !== "attack" && nobody]);
  }

  #weaponChoice() {
    const input = /** @type {Play.Input} */ (this.#procedure.inputs.find(({ name }) => name === "weapon"));
    const choices = choicesOf(input.type);
    const chosen = this.#values.get("weapon");
    const onPick = (/** @type {string} */ value) => (this.#values.set("weapon", value), this.#draw());
    const { weapons, sheet } = this.#actor;
    const carried = weapons.map(({ weapon, reloads }) =>
      option([nameOf(weapon), reloads !== null && h("small", {}, reloadsInWords(reloads))], weapon.value === chosen, () => onPick(weapon.value)));
    const isOther = chosen !== undefined && !weapons.some(({ weapon }) => weapon.value === chosen);
    const words = isOther ? entryCalled(choices.kinds, chosen)?.name ?? chosen : Labels.text("Other…");
    const other = option(words, isOther, () => openPicker(input, choices, { near: new Set(entryOf(sheet)?.uses), onPick }));
    return choice(input.label, [carried, other]);
  }

  get #call() {
    return { procedure: this.#move, inputs: inputsOf(this.#values), actor: this.#actor.name, other: this.#other };
  }

  async #askOdds() {
    const request = this.#fight.request({ call: "odds", ...this.#call });
    const answers = await this.#odds.ask([{ procedure: this.#procedure, request }]);
    if (answers) this.#form?.supply(answers[0]?.supplied ?? {});
  }

  /** @param {boolean} realDice */
  async #roll(realDice) {
    const [fight, values, procedure] = [this.#fight, this.#values, this.#procedure];
    const { inputs, actor, other } = this.#call;
    for (const [input, key] of this.#habitual) habits.set(key, values.get(input) ?? "");
    if (other && this.#move === "attack") habits.set(`target ${actor}`, other);
    const decide = procedure.inputs.some(({ name }) => name === "spend") && !values.has("spend");
    // The pool is put on offer, unless something would draw on it without asking.
    if (decide && this.#actor.player && !values.has("single_out")) inputs.from_pool ??= fight.scene?.momentum;
    const title = other && this.#move === "attack"
      ? Labels.text("{actor} attacks {target}", { actor, target: other })
      : `${actor}: ${procedure.title}`;
    fight.realDice = realDice;
    this.#odds.stop();
    const request = fight.request({ call: "play", ...this.#call, inputs, decide, real_dice: realDice });
    await rollInFight(fight, { title, request }, () => this.#dialog.close());
    if (this.#dialog.element.open) this.#askOdds();
  }
}

/**
 * @param {string} title
 * @param {Play.Child} options
 */
function choice(title, options) {
  const group = h("div", { class: "choice", role: "group", "aria-label": title }, h("small", { "aria-hidden": "true" }, title), options);
  group.querySelectorAll("button").forEach((each, index) => (each.dataset.key = `${title} ${index}`));
  return group;
}

/**
 * @param {Play.Child} words
 * @param {boolean} isChosen
 * @param {() => void} choose
 * @param {string | false} [kind]
 */
function option(words, isChosen, choose, kind) {
  return button(words, choose, { "aria-pressed": String(isChosen), class: kind });
}
