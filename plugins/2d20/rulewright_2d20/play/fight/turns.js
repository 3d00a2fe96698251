// Calls that may roll dice: procedures, and the starts and ends of turns and rounds.

import { outcome, outcomeList, trace, tray } from "../dice.js";
import { Dialog, announce, button, redraw } from "../dom.js";
import { procedureCalled } from "../game.js";
import { refusal } from "../messages.js";
import { Roll } from "../rolling.js";
import { aftermath } from "./cards.js";
import { rerollPrompt, spendPrompt } from "./decisions.js";

/** @typedef {import("./store.js").FightStore} FightStore */

/** @param {unknown} error */
export function showRefusal(error) {
  const dialog = new Dialog(Labels.text("Nothing was changed"));
  redraw(dialog.body, refusal(error));
  redraw(dialog.foot, button(Labels.text("button|Close"), () => dialog.close(), { class: "primary" }));
}

/**
 * Opens a roll, or takes one up where it stopped. Resolves when it closes, with its result if any.
 * @param {FightStore} fight
 * @param {Fight.PendingRoll} pending
 * @param {() => void} [onKept] Is called as soon as the scene has changed.
 * @returns {Promise<Fight.Changed | undefined>}
 */
export function rollInFight(fight, { title, request }, onKept) {
  const procedure = typeof request.procedure === "string" ? procedureCalled(request.procedure) : undefined;
  /** @type {Fight.Changed | undefined} */
  let kept;

  /** @type {import("../rolling.js").RollOptions["finish"]} */
  function finish(rolled, { dialog }) {
    const results = procedure ? outcome(procedure, rolled) : [];
    const result = results.slice(0, 3).map(({ label, words }) => `${label}: ${words}`).join(" · ");
    try {
      fight.keep(/** @type {string | null} */ (request.save), rolled, { title, result });
    } catch (error) {
      return { body: refusal(error), buttons: null };
    }
    kept = rolled;
    onKept?.();
    announce(result);
    const undo = () => ((kept = undefined), dialog.close(), fight.undo().catch(showRefusal));
    const affected = fight.combatant(String(request.other ?? request.actor ?? request.name));
    const hasTurn = request.call === "play" && fight.scene?.turn === request.actor;
    const done = button(Labels.text("Done"), () => dialog.close(), { class: !hasTurn && "primary" });
    const end = hasTurn && button(Labels.text("End turn"), () => (dialog.close(), endTurn(fight)), { class: "primary" });
    return {
      body: [results.length > 0 && outcomeList(results), affected && aftermath(affected)],
      buttons: [button(Labels.text("Undo"), undo, { class: "quiet" }), done, end],
    };
  }

  return new Promise((resolve) => new Roll(request, {
    title, procedure, finish,
    prompts: { spends: spendPrompt, reroll: rerollPrompt },
    onPrompt: (request) => fight.setPending({ title, request }),
    onClose: () => (fight.setPending(null), resolve(kept)),
  }));
}

/**
 * One call that seldom rolls. Only if it does is the GM stopped to see it.
 * @param {FightStore} fight
 * @param {(scene: Fight.Scene) => {title: string, call: Play.Request} | undefined} make
 * @returns {Promise<Fight.Changed | undefined>} Nothing if it was refused or given up.
 */
export async function playStep(fight, make) {
  let wanted = { title: "", call: {} };
  try {
    const answer = await fight.change((scene) => {
      const made = make(scene);
      return made && (wanted = { ...made, call: { ...made.call, real_dice: fight.realDice } });
    });
    if (answer?.prompt) {
      return await rollInFight(fight, { title: wanted.title, request: fight.request({ ...wanted.call, seed: answer.seed }) });
    }
    if (answer?.throws?.length) await showStep(wanted.title, answer.throws, answer.trace ?? []);
    return answer;
  } catch (error) {
    showRefusal(error);
    return undefined;
  }
}

/**
 * @param {string} title
 * @param {Play.Throw[]} throws
 * @param {Play.Step[]} steps
 */
function showStep(title, throws, steps) {
  return new Promise((resolve) => {
    const dialog = new Dialog(title, { kind: "roll", onClose: () => resolve(undefined) });
    redraw(dialog.body, tray(throws), trace(steps));
    redraw(dialog.foot, button(Labels.text("Done"), () => dialog.close(), { class: "primary" }));
  });
}

/**
 * @param {FightStore} fight
 * @param {{bank?: boolean}} [options]
 */
export function endTurn(fight, options = {}) {
  return playStep(fight, ({ turn }) =>
    turn === null ? undefined : { title: Labels.text("{name} ends the turn", { name: turn }), call: { call: "end_turn", ...options } });
}

/**
 * Ends whatever turn is running, and then makes the call.
 * @param {FightStore} fight
 * @param {(scene: Fight.Scene) => {title: string, call: Play.Request} | undefined} make
 */
async function betweenTurns(fight, make) {
  await endTurn(fight);
  return playStep(fight, (scene) => (scene.turn === null ? make(scene) : undefined));
}

/**
 * @param {FightStore} fight
 * @param {string} name
 */
export function startTurn(fight, name) {
  return betweenTurns(fight, () => ({ title: Labels.text("{name} starts a turn", { name }), call: { call: "start_turn", name } }));
}

/** @param {FightStore} fight */
export function endRound(fight) {
  const { round: wanted } = fight.scene ?? {};
  // A second tap that comes before the first is answered must not end the next round too.
  return betweenTurns(fight, ({ round }) =>
    round === wanted ? { title: Labels.text("Round {round} ends", { round }), call: { call: "end_round" } } : undefined);
}

/** @param {FightStore} fight */
export function endScene(fight) {
  return betweenTurns(fight, () => ({ title: Labels.text("The scene ends"), call: { call: "end_scene" } }));
}
