// Choosing spends, and dice to roll again, with the dice in view.

import { die, faceInWords } from "../dice.js";
import { button, counter, h, redraw } from "../dom.js";
import { field } from "../fields.js";
import { entryOf, nameOf, procedureCalled } from "../game.js";
import { ruleLink } from "../rules.js";

/**
 * @param {Fight.SpendPrompt} prompt
 * @param {(times: Record<string, number>) => void} answer
 * @param {import("../rolling.js").Roll} roll
 * @returns {import("../rolling.js").PromptView}
 */
export function spendPrompt({ offers, momentum, from_pool: pool, damage, effects }, answer, roll) {
  const times = offers.map(({ planned }) => planned);
  const list = h("div", { class: "offers" });
  const left = h("b", { role: "status" });
  const confirm = button("", () => answer(Object.fromEntries(offers.map(({ spend }, i) => [spend.value, times[i]]))), { class: "primary" });

  function draw() {
    const price = offers.reduce((sum, { cost }, index) => sum + cost * times[index], 0);
    const drawn = Math.max(0, price - (momentum - pool));
    redraw(list, offers.map(({ spend, cost, most }, index) => {
      const affordable = cost ? times[index] + Math.floor((momentum - price) / cost) : most;
      const step = (/** @type {number} */ by) => ((times[index] += by), draw());
      return h("div", { class: times[index] > 0 && "bought" },
        h("div", {}, h("b", {}, ruleLink(spend)), h("span", { class: "badge" }, Labels.text("costs {cost}", { cost })),
          h("small", {}, entryOf(spend)?.summary)),
        counter(nameOf(spend), times[index], step, { most: Math.min(most, affordable) }));
    }));
    const rest = drawn ? Labels.text("{count} from the pool", { count: drawn }) : Labels.text("{count} left", { count: momentum - pool - price });
    redraw(left, price > 0 && rest);
    redraw(confirm, times.some(Boolean) ? Labels.text("Spend {count}", { count: price }) : Labels.text("No spends"));
  }
  draw();

  const budget = pool
    ? Labels.text("{own} Momentum, and {pool} in the pool", { own: momentum - pool, pool })
    : Labels.text("{own} Momentum to spend", { own: momentum });
  const isAttack = damage !== null;
  const onTheDice = isAttack && Labels.plural(
    "Rolled {damage} damage, {count} Effect", "Rolled {damage} damage, {count} Effects", effects, { damage });
  return {
    heading: [onTheDice && h("p", { class: "ask" }, onTheDice), h("p", { class: "budget" }, h("span", {}, budget), left)],
    body: [list, isAttack && aimField(roll)],
    buttons: [isAttack && mostHarmButton(roll), confirm],
  };
}

/** @param {import("../rolling.js").Roll} roll */
const inputsOf = (roll) => /** @type {Record<string, string>} */ (roll.request.inputs);

/**
 * The roll is played from its start for each answer, so an input can still be changed.
 * @param {import("../rolling.js").Roll} roll
 */
function aimField(roll) {
  const input = procedureCalled("attack")?.inputs.find(({ name }) => name === "aim");
  const onChange = (/** @type {string} */ aim) => (roll.request.inputs = { ...inputsOf(roll), aim: aim || null });
  return input && field(input, { value: inputsOf(roll).aim ?? "", onChange }).element;
}

/**
 * Leaves the choice to the policy `best`, on the same dice. It never draws on the pool.
 * @param {import("../rolling.js").Roll} roll
 */
function mostHarmButton(roll) {
  const hasChosen = roll.request.answers.some((each) => each !== null && !Array.isArray(each));
  const choose = () => roll.replay({ decide: false, inputs: { ...inputsOf(roll), spend: "best", from_pool: null } });
  return !hasChosen && button(Labels.text("Most harm"), choose, { title: Labels.text("Buy whatever gives the most harms on average") });
}

/**
 * @param {Fight.RerollPrompt} prompt
 * @param {(indexes: number[]) => void} answer
 * @returns {import("../rolling.js").PromptView}
 */
export function rerollPrompt({ dice, most }, answer) {
  const blanks = dice.flatMap(({ worth, effect }, index) => (worth > 0 || effect ? [] : [index]));
  const picked = new Set(blanks.slice(0, most));
  const row = h("div", { class: "dice rerolls" });
  const confirm = button("", () => answer([...picked]), { class: "primary" });

  /** @param {number} index */
  function toggle(index) {
    if (!picked.delete(index)) picked.add(index);
    if (picked.size > most) picked.delete([...picked][0]);
    draw();
  }

  function draw() {
    redraw(row, dice.map((face, index) => button(die(face), () => toggle(index), {
      "aria-pressed": String(picked.has(index)), "aria-label": faceInWords(face), "data-key": index,
    })));
    redraw(confirm, picked.size ? Labels.plural("Roll {count} die again", "Roll {count} dice again", picked.size) : Labels.text("Keep them all"));
  }
  draw();
  const words = Labels.plural("Pick up to {count} die to roll again", "Pick up to {count} dice to roll again", most);
  return { body: [h("p", { class: "ask" }, words), row], buttons: confirm };
}
