// Odds as charts. Each is also a table, so a screen reader gets the same figures.

import { valueInWords } from "./game.js";
import { sketch } from "./sketch.js";

const MOST_ROWS = 9;
const SMALLEST_COLUMN = 0.001;
export const LETTERS = ["A", "B"];

/** @typedef {{procedure: Play.Procedure, odds: Play.Odds} | undefined} Answered */
/** @typedef {{exact: boolean, open: Set<string>}} Look `open` holds the `data-fold` of each part that is unfolded. */

/** @param {string} fraction Its parts may be far too large for a number. */
function toNumber(fraction) {
  const [top, bottom = 1n] = fraction.split("/").map(BigInt);
  return Number((top * 10n ** 12n) / bottom) / 1e12;
}

/**
 * Rounds a half away from zero, as the command line does. A float may lie just below the half.
 * @param {string} fraction
 * @param {bigint} scale 100 to count hundredths.
 */
function roundedCount(fraction, scale) {
  const [top, bottom = 1n] = fraction.split("/").map(BigInt);
  return Number((2n * top * scale + (top < 0n ? -bottom : bottom)) / (2n * bottom));
}

/**
 * Never 0% for what can happen, nor 100% for what can fail to.
 * @param {string} chance
 */
export function percentage(chance) {
  const rounded = (roundedCount(chance, 1000n) / 10).toFixed(1);
  const guarded = rounded === "0.0" ? "<0.1" : rounded === "100.0" ? ">99.9" : rounded;
  return Labels.text("{percent}%", { percent: chance === "0" ? 0 : chance === "1" ? 100 : Labels.number(guarded) });
}

/** @param {string} mean */
const rounded = (mean) => Labels.number((roundedCount(mean, 100n) / 100).toFixed(2));

/**
 * The main outputs, or the first of each side, in a few words each.
 * @param {Play.Procedure} procedure
 * @param {Play.Odds} odds
 */
export function headline(procedure, odds) {
  const main = outputsCalled(procedure.main, procedure).filter(({ name }) => name in odds.outputs);
  const firsts = main.filter((output) => output === main.find(({ group }) => group === output.group));
  return (firsts.length > 1 ? firsts : main).map(({ name, label, group, type }) => {
    const { values, mean } = odds.outputs[name];
    const prefixed = group ? `${group}: ${label}` : label;
    if (type.is === "bool") {
      return { label: prefixed, figure: percentage(values.find(({ value }) => value === true)?.chance ?? "0") };
    }
    if (mean) return { label: Labels.text("{name}, mean", { name: prefixed }), figure: rounded(mean) };
    const likeliest = values.reduce((a, b) => (toNumber(b.chance) > toNumber(a.chance) ? b : a));
    const words = valueInWords(type, likeliest.value, likeliest.text);
    return { label: `${group || label}: ${words}`, figure: percentage(likeliest.chance) };
  });
}

/**
 * @param {string[]} names
 * @param {Play.Procedure} procedure
 */
export function outputsCalled(names, procedure) {
  return names.flatMap((name) => procedure.outputs.find((output) => output.name === name) ?? []);
}

/**
 * The main outputs, and folded below them the others that something affects.
 * @param {Answered[]} answers One, or two to compare.
 * @param {Look} look
 */
export function charts(answers, look) {
  const given = answers.flatMap((each) => each ?? []);
  /** @type {(namesOf: (answer: NonNullable<Answered>) => string[]) => Play.Output[]} */
  const collect = (namesOf) => {
    const outputs = given.flatMap((each) => outputsCalled(namesOf(each).filter((name) => name in each.odds.outputs), each.procedure));
    return outputs.filter((output) => output === outputs.find(({ name }) => name === output.name));
  };
  const main = collect(({ procedure }) => procedure.main);
  const others = collect(({ odds }) => Object.keys(odds.outputs).filter((name) => !odds.at_default.includes(name)))
    .filter((output) => !main.some(({ name }) => name === output.name));
  /** @param {Play.Output[]} outputs */
  const draw = (outputs) => {
    const groups = [...new Set(outputs.map(({ group }) => group))];
    const sides = groups.length > 1 && groups.every(Boolean) && answers.length === 1;
    return sketch("div", { class: sides ? "charts sides" : "charts" }, groups.map((group) =>
      sketch("div", { class: "group" }, group && sketch("h3", {}, group),
        outputs.filter((output) => output.group === group).map((output) =>
          chart(output, answers.map((each) => each?.odds.outputs[output.name]), look)))));
  };
  const words = Labels.plural("{count} more result", "{count} more results", others.length);
  return [draw(main), others.length > 0 && folded("", words, () => draw(others), look)];
}

/**
 * @param {string} key
 * @param {string} words
 * @param {() => Play.Sketch} draw Is called only once it is unfolded.
 * @param {Look} look
 */
function folded(key, words, draw, { open }) {
  return sketch("details", { open: open.has(key), "data-fold": key }, sketch("summary", {}, words), open.has(key) && draw());
}

/** @typedef {{words: string, value: unknown, chances: (Play.Chance | undefined)[]}} Row */

/**
 * @param {Play.Output} output
 * @param {(Play.Distribution | undefined)[]} distributions
 * @param {Look} look
 */
function chart(output, distributions, look) {
  /** @type {Map<string, Row>} */
  const byValue = new Map();
  distributions.forEach((distribution, index) => {
    for (const each of distribution?.values ?? []) {
      const key = JSON.stringify(each.value);
      const row = byValue.get(key) ?? { words: valueInWords(output.type, each.value, each.text), value: each.value, chances: [] };
      row.chances[index] = each;
      byValue.set(key, row);
    }
  });
  const rows = [...byValue.values()];
  const isNumeric = distributions.every((each) => !each || each.mean);
  if (isNumeric) rows.sort((a, b) => Number(a.value) - Number(b.value));
  if (output.type.is === "bool") rows.sort((a, b) => Number(b.value) - Number(a.value));
  const means = isNumeric && distributions.map((each) => (!each?.mean ? "—" : look.exact ? each.mean : rounded(each.mean)));
  const figures = () => table(output, rows, distributions, isNumeric, look.exact);
  const isLong = isNumeric && rows.length > MOST_ROWS;
  return sketch("figure", { class: "chart", "data-output": output.name },
    sketch("figcaption", { title: output.description }, sketch("b", {}, output.label),
      means && sketch("span", {}, Labels.text("Mean {mean}", { mean: means.join(" · ") }))),
    isLong && columns(rows, distributions.length),
    isLong && !look.exact ? folded(output.name, Labels.text("As a table"), figures, look) : figures());
}

/**
 * @param {Play.Output} output
 * @param {Row[]} rows
 * @param {(Play.Distribution | undefined)[]} distributions
 * @param {boolean} isNumeric
 * @param {boolean} exact
 */
function table(output, rows, distributions, isNumeric, exact) {
  const spell = (/** @type {string} */ chance) => (exact ? chance : percentage(chance));
  const withTotals = isNumeric && rows.length > 2 && distributions.length === 1;
  const headings = distributions.length > 1 ? LETTERS : [Labels.text("Chance")];
  /** @type {(row: Row, index: number) => Play.Sketch} */
  const cell = ({ chances }, index) => {
    const chance = chances[index]?.chance ?? "0";
    const style = `--share: ${(100 * toNumber(chance)).toFixed(2)}%`;
    return sketch("td", { class: `share of-${index}`, style }, distributions[index] ? spell(chance) : "—");
  };
  return sketch("table", { class: exact && "exact" },
    sketch("thead", { class: !withTotals && distributions.length === 1 && "unseen" }, sketch("tr", {},
      sketch("th", { scope: "col" }, sketch("span", { class: "unseen" }, output.label)),
      headings.map((words) => sketch("th", { scope: "col" }, words)),
      withTotals && sketch("th", { scope: "col", class: "total" }, Labels.text("At least")))),
    sketch("tbody", {}, rows.map((row) => sketch("tr", {},
      sketch("th", { scope: "row" }, row.words),
      distributions.map((_, index) => cell(row, index)),
      withTotals && sketch("td", { class: "total" }, spell(row.chances[0]?.at_least ?? "0"))))));
}

/**
 * Columns for many numbers, each at its place on the axis. The ends that are too low to see are cut.
 * @param {Row[]} rows
 * @param {number} count
 */
function columns(rows, count) {
  const shares = rows.map(({ chances }) => Array.from({ length: count }, (_, i) => toNumber(chances[i]?.chance ?? "0")));
  const tallest = Math.max(...shares.flat());
  const visible = shares.flatMap((each, index) => (Math.max(...each) >= SMALLEST_COLUMN * tallest ? [index] : []));
  const [first, last] = [visible[0], visible[visible.length - 1]];
  const places = rows.slice(first, last + 1).map(({ value }) => Number(value));
  const gap = Math.min(1e9, ...places.slice(1).map((place, index) => place - places[index]));
  const slots = (places[places.length - 1] - places[0]) / gap + 1;
  const every = [1, 2, 5, 10, 20, 50].find((each) => slots / each <= 13) ?? Math.ceil(slots / 8);
  return sketch("div", { class: "columns", "aria-hidden": "true", style: `--slots: ${slots}` }, places.map((place, index) => {
    const row = rows[first + index];
    const title = `${row.words}: ${Array.from(row.chances, (each) => percentage(each?.chance ?? "0")).join(" · ")}`;
    return sketch("div", { title, style: `--slot: ${(place - places[0]) / gap}` },
      shares[first + index].map((share, side) => sketch("i", { class: `of-${side}`, style: `height: ${(100 * share) / tallest}%` })),
      Math.round(place / gap) % every === 0 && sketch("small", {}, row.words));
  }));
}
