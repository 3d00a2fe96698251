// Overruling: every figure of a combatant can be set, whatever the rules say.

import { Dialog, button, counter, h, redraw } from "../dom.js";
import { Form, inputsOf } from "../form.js";
import { entryCalled, entryOf, inWords, nameOf, procedureCalled } from "../game.js";
import { durationInWords } from "./cards.js";
import { playStep, showRefusal } from "./turns.js";

/** @typedef {import("./store.js").FightStore} FightStore */
/**
 * @typedef {object} Figure
 * @property {string} label
 * @property {number} value
 * @property {(value: number) => Play.Request} ruling What `adjust` is to be given.
 * @property {number} [least]
 * @property {number} [most]
 */

/**
 * @param {Fight.Combatant} who
 * @param {boolean} isLeader
 * @returns {Figure[]}
 */
function figuresOf(who, isLeader) {
  /** @type {(Figure | false)[]} */
  const figures = [
    ...who.tracks.flatMap(({ track, stress, full, harms, harm }) => stress === null && !harms ? [] : [
      stress !== null && { label: nameOf(track), value: stress, most: full ?? Infinity, ruling: table("stress", track) },
      { label: inWords(harm, entryOf(track)), value: harms, ruling: table("harms", track) },
    ]),
    ...who.weapons.map(({ weapon, reloads }) => reloads !== null && {
      label: Labels.text("Reloads: {weapon}", { weapon: nameOf(weapon) }), value: reloads, ruling: table("reloads", weapon),
    }),
    ...who.counters.map(({ counter, count }) => ({ label: nameOf(counter), value: count, ruling: table("counters", counter) })),
    who.infinity_points !== null && { label: Labels.text("Infinity points"), value: who.infinity_points, ruling: plain("infinity_points") },
    !isLeader && { label: Labels.text("Unspent Momentum"), value: who.momentum, ruling: plain("momentum") },
    !isLeader && !who.player && who.sheet.kind !== "network" && { label: Labels.text("Mob size"), value: who.members, least: 1, ruling: plain("members") },
  ];
  return figures.flatMap((each) => each || []);
}

/** @type {(key: string) => Figure["ruling"]} */
const plain = (key) => (value) => ({ [key]: value });
/** @type {(key: string, entry: Play.Named) => Figure["ruling"]} */
const table = (key, entry) => (value) => ({ [key]: { [entry.value]: value } });

/**
 * @param {FightStore} fight
 * @param {string} name
 * @param {Fight.Combatant} who The combatant of that name, or its leader.
 * @param {boolean} leader
 */
function steppers(fight, name, who, leader) {
  return h("div", { class: "fields" }, figuresOf(who, leader).map(({ label, value, least = 0, most = Infinity }) => {
    const key = `${name} ${leader} ${label}`;
    const step = (/** @type {number} */ by) => fight.change(() => {
      const now = leader ? fight.combatant(name)?.leader : fight.combatant(name);
      const figure = now && figuresOf(now, leader).find((each) => each.label === label);
      if (!figure || figure.value + by < least || figure.value + by > most) return undefined;
      const title = Labels.text("{name}: {figure} set to {value}", { name: now.name, figure: label, value: figure.value + by });
      return { title, figure: key, call: { call: "adjust", name, leader, ...figure.ruling(figure.value + by) } };
    }).catch(showRefusal);
    return h("div", { class: "field" }, h("label", {}, label), counter(label, value, step, { least, most, key }));
  }));
}

/**
 * @param {FightStore} fight
 * @param {string} name
 * @param {() => void} act
 */
export function openEditing(fight, name, act) {
  const dialog = new Dialog(name, { kind: "editing", onClose: () => fight.removeEventListener("change", draw) });
  /** @type {(title: string, call: Play.Request) => unknown} */
  const rule = (title, call) => fight.change(() => ({ title, call: { name, ...call } })).catch(showRefusal);

  function draw() {
    const who = fight.combatant(name);
    if (!who || !fight.scene) return dialog.close();
    const acted = fight.scene.acted.includes(name);
    const onchange = () => rule(
      acted ? Labels.text("{name} may take a turn again", { name }) : Labels.text("{name} has had a turn", { name }),
      { call: "adjust", acted: !acted });
    const conditions = [...who.conditions, ...(who.leader?.conditions ?? [])].map((held) => {
      const condition = nameOf(held.condition);
      const title = Labels.text("{name} loses {condition}", { name, condition });
      const remove = () => playStep(fight, () => ({ title, call: { call: "remove_condition", name, condition: held.condition.value } }));
      return button([condition, durationInWords(held), " ×"], remove, {
        class: "chip", "aria-label": Labels.text("Remove {name}", { name: condition }), "data-key": "condition",
      });
    });
    redraw(dialog.body, h("div", { class: "stack" },
      steppers(fight, name, who, false),
      who.leader && [h("h3", {}, who.leader.name), steppers(fight, name, who.leader, true)],
      h("h3", {}, Labels.text("Conditions")),
      h("div", { class: "picked" }, conditions,
        button(Labels.text("Add a condition"), () => addCondition(fight, name), { "data-key": "condition" })),
      fight.scene.turn !== name && h("label", { class: "switch" },
        h("input", { type: "checkbox", checked: acted, onchange, "data-key": "acted" }), Labels.text("Has had a turn in this round")),
      button(Labels.text("button|Remove"), () => rule(Labels.text("{name} leaves the fight", { name }), { call: "remove" }), { class: "danger" })));
  }

  redraw(dialog.foot,
    button(Labels.text("Act out of turn"), () => (dialog.close(), act())),
    button(Labels.text("Done"), () => dialog.close(), { class: "primary" }));
  fight.addEventListener("change", draw);
  draw();
}

/**
 * @param {FightStore} fight
 * @param {string} name
 */
function addCondition(fight, name) {
  const procedure = /** @type {Play.Procedure} */ (procedureCalled("apply_condition"));
  const dialog = new Dialog(procedure.title);
  const values = new Map();
  const add = button(Labels.text("Add"), () => {
    const condition = entryCalled(["condition"], values.get("condition").replace(/\(.*/, ""))?.name ?? values.get("condition");
    const call = { call: "play", procedure: procedure.name, actor: name, inputs: inputsOf(values) };
    dialog.close();
    playStep(fight, () => ({ title: Labels.text("{name} gains {condition}", { name, condition }), call }));
  }, { class: "primary", disabled: true });
  const parts = [{ title: name, usual: ["condition", "for_rounds"], more: [] }];
  const form = new Form(procedure, values, () => (add.disabled = !values.has("condition")), parts);
  redraw(dialog.body, form.element);
  redraw(dialog.foot, add);
  form.pick("condition");
}
