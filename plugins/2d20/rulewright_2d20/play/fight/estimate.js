// An estimate of how the fight will end, from playing it many times as it now stands.

import { Dialog, announce, button, h, redraw } from "../dom.js";
import { Form, inputsOf, plainProcedure } from "../form.js";
import { entryCalled } from "../game.js";
import { Task, refusal } from "../messages.js";
import { CANCELLED } from "../python.js";

const RUNS = [100, 400, 2000];

/** @type {Play.Values} */
const settings = new Map();

/** @param {number} share It is never shown as 0% if it happened, nor as 100% if it once did not. */
function percent(share) {
  const whole = Math.round(100 * share);
  const shown = whole === 0 && share > 0 ? "<1" : whole === 100 && share < 1 ? ">99" : whole;
  return Labels.text("{percent}%", { percent: shown });
}

/** @param {number} mean */
const rounded = (mean) => Labels.number(mean.toFixed(1));

/**
 * @param {import("./store.js").FightStore} fight
 * @param {Play.Input[]} inputs
 */
export function openEstimate(fight, inputs) {
  const task = new Task();
  const dialog = new Dialog(Labels.text("Estimate the fight"), { kind: "estimate", keepOpen: true, onClose: () => task.stop() });
  const results = h("div", { class: "stack" });
  const namesOf = (/** @type {string} */ side) => inputs.map(({ name }) => name).filter((name) => name.replace(/[^.]*$/, "") === side);
  const procedure = plainProcedure(Labels.text("The fight"), inputs, [
    { title: Labels.text("The fight"), usual: namesOf("").slice(0, 2), more: namesOf("").slice(2) },
    { title: Labels.text("The party"), usual: namesOf("party."), more: [] },
    { title: Labels.text("The opposition"), usual: namesOf("opposition."), more: [] },
  ]);
  const form = new Form(procedure, settings, () => run(0));
  const count = h("select", { "aria-label": Labels.text("Number of fights") },
    RUNS.map((each) => h("option", { value: each }, Labels.plural("{count} fight", "{count} fights", each))));

  /** @param {number} runs With none, it only checks the settings and finds the pack's defaults. */
  async function run(runs) {
    /** @param {{encounter?: Fight.Estimate}} progress */
    function describe({ encounter }) {
      if (!encounter) return undefined;
      redraw(results, report(encounter));
      return Labels.text("{done} of {count} fights", { done: encounter.runs, count: runs });
    }
    redraw(results);
    if (runs) dialog.body.scrollTop = 0;
    try {
      const { encounter, example } = await task.ask(fight.request({ call: "encounter", runs, settings: inputsOf(settings) }), describe);
      form.supply(Object.fromEntries(encounter.settings.flatMap((/** @type {Fight.Estimate["settings"][0]} */ { name, text }) =>
        text === "none" ? [] : [[name, text]])));
      redraw(results, report(encounter), example.length > 0 && exampleFight(example));
      if (runs) announce(results.querySelector(".ask")?.textContent ?? "");
    } catch (error) {
      // After a cancel, the fights so far still count.
      if (!Task.wasOvertaken(error) && !(error === CANCELLED && results.firstChild)) redraw(results, refusal(error, procedure));
    }
  }

  const caveat = Labels.text("This is an estimate. There is no map, and both sides follow the simple tactics below.");
  redraw(dialog.body, h("div", { class: "stack" }, h("p", { class: "aside" }, caveat), results, form.element));
  dialog.foot.before(task.element);
  redraw(dialog.foot, count, button(Labels.text("Play them"), () => run(Number(count.value)), { class: "primary" }));
  run(0);
}

/** @param {Fight.Estimate} estimate */
function report(estimate) {
  const { runs, interval: [low, high] } = estimate;
  const notes = estimate.notes.map((note) => h("p", { class: "notice warning" }, note));
  if (!runs) return notes;
  const figures = [
    [Labels.text("Lost"), percent(estimate.losses / runs)],
    [Labels.text("Undecided"), percent(estimate.undecided / runs)],
    [Labels.text("Mean rounds"), rounded(estimate.mean_rounds)],
    [Labels.text("Mean Heat spent"), rounded(estimate.mean_heat_spent)],
  ];
  const headings = [Labels.text("Who"), Labels.text("Out of action"), Labels.text("Mean harms")];
  return [
    h("p", { class: "ask" }, Labels.text("The party wins {wins} of {count} fights", { wins: estimate.wins, count: runs })),
    h("p", { class: "aside" }, Labels.text("With 95% confidence, its chance lies between {low} and {high}.", { low: percent(low), high: percent(high) })),
    h("dl", { class: "outcome" }, figures.map(([label, figure]) => h("div", {}, h("dt", {}, label), h("dd", {}, figure)))),
    h("div", { class: "chart" }, h("table", {},
      h("thead", {}, h("tr", {}, headings.map((words) => h("th", { scope: "col" }, words)))),
      h("tbody", {}, estimate.combatants.map(({ name, weapon, out_of_action: out, mean_harms: harms }) => h("tr", {},
        h("th", { scope: "row" }, name, h("small", {}, entryCalled(["weapon", "technique", "program"], weapon ?? "")?.name ?? weapon)),
        h("td", { class: "share of-1", style: `--share: ${100 * out}%` }, percent(out)),
        h("td", {}, rounded(harms))))))),
    notes,
  ];
}

/** @param {{round: number, text: string}[]} lines */
function exampleFight(lines) {
  return h("details", { class: "trace" }, h("summary", {}, Labels.text("One of the fights")), lines.map(({ round, text }, index) => [
    round !== lines[index - 1]?.round && h("h3", {}, Labels.text("Round {round}", { round })),
    h("p", {}, text),
  ]));
}
