// Bringing in combatants, one at a time or from a written scene.

import { Dialog, button, h, redraw } from "../dom.js";
import { itemsOf } from "../fields.js";
import { Form, plainProcedure } from "../form.js";
import { entryCalled } from "../game.js";
import { refusal } from "../messages.js";

export const SHEETS = ["character", "adversary", "vehicle", "network"];

/** @type {(...kinds: string[]) => Play.Type} */
const entry = (...kinds) => ({ is: "entry", kinds, rated: true });

/** @returns {Play.Input[]} */
const aboutACombatant = () => [
  { name: "sheet", label: Labels.text("Sheet"), description: "", type: entry(...SHEETS) },
  { name: "name", label: Labels.text("Name"), description: "", type: { is: "text" } },
  { name: "count", label: Labels.text("Mob size"), description: "", type: { is: "int" }, default: "1", minimum: 1 },
  { name: "leader", label: Labels.text("Leader or crew"), description: "", type: entry("character", "adversary") },
  {
    name: "gear", label: Labels.text("Extra gear"), description: "",
    type: { is: "list", item: { is: "one_of", options: [entry("equipment", "armour", "talent", "program"), entry("weapon")] } },
  },
];

/**
 * @param {import("./store.js").FightStore} fight
 * @param {string} [named] A sheet to start with.
 */
export function openAdding(fight, named) {
  const dialog = new Dialog(Labels.text("Add to the fight"));
  const inputs = aboutACombatant();
  const procedure = plainProcedure(Labels.text("Who"), inputs);
  const values = new Map(named ? [["sheet", named]] : []);
  const form = new Form(procedure, values, changed);
  const problem = h("div", { role: "alert" });
  const buttons = [
    button(Labels.text("Add, and pick another"), () => add(true)),
    button(Labels.text("Add"), () => add(false), { class: "primary" }),
  ];

  /** A second Gangster is `Gangster 2`. */
  function freeName() {
    const usual = entryCalled(SHEETS, values.get("sheet") ?? "")?.name;
    let name = usual;
    for (let number = 2; name && fight.combatant(name); number++) name = `${usual} ${number}`;
    return name;
  }

  function changed() {
    form.supply({ name: freeName() ?? "" });
    for (const each of buttons) each.disabled = !values.has("sheet");
  }

  /** @param {boolean} another */
  async function add(another) {
    const count = values.get("count") ?? "1";
    for (const each of buttons) each.disabled = true;
    try {
      await fight.change(() => {
        const name = values.get("name") ?? freeName();
        const gear = itemsOf(values.get("gear") ?? "");
        const call = { ...Object.fromEntries(values), call: "add", name, gear, count: /^\d+$/.test(count) ? Number(count) : count };
        return { title: Labels.text("{name} joins the fight", { name: name ?? "" }), call };
      });
    } catch (error) {
      changed();
      return redraw(problem, refusal(error, procedure));
    }
    dialog.close();
    if (another) openAdding(fight);
  }

  redraw(dialog.body, problem, form.element);
  redraw(dialog.foot, buttons);
  changed();
  if (!named) form.pick("sheet");
}

/**
 * @param {import("./store.js").FightStore} fight
 * @param {string} [named] A scene to start with.
 */
export function openWrittenScene(fight, named) {
  const dialog = new Dialog(Labels.text("Start a written scene"));
  const input = { name: "scene", label: Labels.text("Scene"), description: "", type: entry("scene") };
  const values = new Map(named ? [["scene", named]] : []);
  const problem = h("div", { role: "alert" });
  const start = button(Labels.text("Start"), async () => {
    const scene = values.get("scene") ?? "";
    const title = Labels.text("{name} begins", { name: entryCalled(["scene"], scene)?.name ?? scene });
    start.disabled = true;
    try {
      await fight.change(() => ({ title, call: { call: "begin", scene } }));
      dialog.close();
    } catch (error) {
      redraw(problem, refusal(error));
    }
  }, { class: "primary", disabled: !named });
  const form = new Form(plainProcedure(input.label, [input]), values, () => (start.disabled = !values.size));
  const hasPlayers = fight.scene?.combatants.some(({ player }) => player);
  const advice = Labels.text("Add the player characters first, so that they get any Infinity points that the scene gives.");
  redraw(dialog.body, problem, !hasPlayers && h("p", { class: "notice warning" }, advice), form.element);
  redraw(dialog.foot, start);
  if (!named) form.pick("scene");
}
