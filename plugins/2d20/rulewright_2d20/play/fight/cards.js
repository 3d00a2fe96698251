// A combatant at a glance.

import { button, h } from "../dom.js";
import { entryOf, inWords, nameOf } from "../game.js";
import { ruleLink } from "../rules.js";

/** @param {Fight.Combatant} combatant */
export function stateInWords({ state }) {
  return { active: "", disabled: Labels.text("Disabled"), destroyed: Labels.text("Destroyed") }[state];
}

/** @param {Fight.Combatant} combatant */
export function nameWithCount({ name, members, state }) {
  return members > 1 && state === "active" ? `${name} ×${members}` : name;
}

/**
 * @param {Fight.Combatant} combatant
 * @param {Fight.Scene} scene
 * @param {{takeTurn(): void, act(): void, edit(): void}} actions
 */
export function card(combatant, scene, { takeTurn, act, edit }) {
  const { name, sheet, state, leader } = combatant;
  const hasTurn = scene.turn === name;
  const hasActed = !hasTurn && scene.acted.includes(name);
  const status = stateInWords(combatant) || (hasTurn ? Labels.text("Acting now") : hasActed && Labels.text("Has acted"));
  /** @type {(words: string, action: () => void, kind?: string) => HTMLElement} */
  const control = (words, action, kind = "") =>
    button(words, action, { class: kind, "aria-label": `${words}: ${name}`, "data-key": `${action === edit} ${name}` });
  const isRenamed = !name.startsWith(nameOf(sheet));
  // A fallen player character may still be treated, so only an opponent's figures are put away.
  const isShort = state !== "active" && !combatant.player;
  const canAct = state === "active" && sheet.kind !== "network";
  const classes = ["combatant", hasTurn && "has-turn", hasActed && "has-acted", state !== "active" && "is-out"];
  return h("article", { class: classes.filter(Boolean).join(" "), "aria-label": name },
    h("header", {},
      h("div", {}, h("h3", {}, isRenamed ? nameWithCount(combatant) : ruleLink(sheet, nameWithCount(combatant))),
        h("small", {}, status && h("b", {}, status), status && isRenamed && " · ", isRenamed && ruleLink(sheet))),
      control(Labels.text("Edit"), edit, "quiet"),
      canAct && (hasTurn || hasActed
        ? control(Labels.text("Act"), act, hasTurn ? "primary" : "")
        : control(Labels.text("Take turn"), takeTurn))),
    !isShort && figures(combatant),
    leader && !(isShort && leader.state !== "active") && h("div", { class: "leader" },
      h("small", {}, sheet.kind === "vehicle" ? Labels.text("Crew") : Labels.text("Leader"), ": ",
        ruleLink(leader.sheet), " ", h("b", {}, stateInWords(leader))),
      figures(leader)));
}

/**
 * How a roll has left someone.
 * @param {Fight.Combatant} combatant
 */
export function aftermath(combatant) {
  return h("div", { class: `combatant aftermath ${combatant.player ? "party" : ""}` },
    h("b", {}, nameWithCount(combatant)), " ", h("strong", {}, stateInWords(combatant)),
    figures({ ...combatant, weapons: [], infinity_points: null }));
}

/** @param {Fight.Combatant} combatant */
function figures({ tracks, conditions, counters, weapons, momentum, infinity_points: points }) {
  const held = weapons.find((each) => each.in_hand);
  const facts = [
    held && [ruleLink(held.weapon), held.reloads !== null && [", ", reloadsInWords(held.reloads)]],
    points !== null && Labels.plural("{count} Infinity point", "{count} Infinity points", points),
    ...counters.map(({ counter, count }) => [ruleLink(counter), ` ${count}`]),
  ].filter(Boolean);
  return [
    h("div", { class: "tracks" }, tracks.filter(({ stress, harms }) => stress !== null || harms).map(track)),
    h("p", { class: "held" },
      momentum > 0 && h("b", { class: "badge" }, Labels.text("{count} Momentum", { count: momentum })),
      conditions.map((each) => h("span", { class: "badge condition" }, ruleLink(each.condition), durationInWords(each))),
      facts.map((fact) => h("span", {}, fact))),
  ];
}

/** @param {number} reloads */
export const reloadsInWords = (reloads) => Labels.plural("{count} Reload", "{count} Reloads", reloads);

/** @param {Fight.Combatant["conditions"][number]} held */
export function durationInWords({ rounds, stacks }) {
  return [stacks > 1 && ` ×${stacks}`, rounds !== null && [", ", Labels.plural("{count} round", "{count} rounds", rounds)]];
}

/** @param {Fight.Track} figures */
function track({ track, stress, full, harms, harm }) {
  const style = `--share: ${full ? (100 * (stress ?? 0)) / full : 0}%`;
  return h("div", { class: "track", "data-track": track.id },
    h("span", {}, nameOf(track), " ", stress !== null && h("b", {}, stress, full !== null && h("small", {}, `/${full}`))),
    h("i", { style }),
    harms > 0 && h("strong", {}, `${inWords(harm, entryOf(track))} ×${harms}`));
}
