// What the build knows of the game: its procedures and its entries.

/** @type {Play.Game} */
export const game = { pack: { name: "", title: "", version: "" }, procedures: [], kinds: {}, screens: [], words: [] };

export async function loadGame() {
  const response = await fetch(new URL("game.json", import.meta.url));
  Object.assign(game, await response.json());
  for (const [kind, { entries }] of Object.entries(game.kinds)) {
    for (const entry of entries) entry.kind = kind;
  }
}

/**
 * The form in which two spellings of a name are equal, as in Python.
 * @param {string} name
 */
export const fold = (name) => name.normalize().toLowerCase().replace(/[\s_]+/g, " ").trim();

/** @param {string} name */
export function procedureCalled(name) {
  return game.procedures.find((each) => fold(each.name) === fold(name.replaceAll("-", " ")));
}

/** @param {string} kind */
export const entriesOf = (kind) => (Object.hasOwn(game.kinds, kind) ? game.kinds[kind].entries : []);

/** @type {Map<string, Map<string, Play.Entry>>} */
const bySpelling = new Map();

/**
 * The entry that an input's text names, from the first of these kinds that has one.
 * @param {string[]} kinds
 * @param {string} text
 */
export function entryCalled(kinds, text) {
  for (const kind of kinds) {
    if (!bySpelling.has(kind)) {
      const entries = entriesOf(kind);
      const names = entries.flatMap((e) => [...(e.aliases ?? []), e.name].map((name) => ({ name, e })));
      const ids = entries.map((e) => ({ name: e.value, e }));
      bySpelling.set(kind, new Map([...names, ...ids].map(({ name, e }) => [fold(name), e])));
    }
    const found = bySpelling.get(kind)?.get(fold(text));
    if (found) return found;
  }
  return undefined;
}

/** @param {Play.Named} named An entry as Python names it. */
export function entryOf(named) {
  return entriesOf(named.kind).find(({ id, pack }) => id === named.id && pack === named.pack);
}

/**
 * Its name in the build's language, with any rating.
 * @param {Play.Named} named
 */
export function nameOf(named) {
  const entry = entryOf(named);
  return entry?.written ? entry.name + named.name.slice(entry.written.length) : named.name;
}

/**
 * A choice, or the text of an entry's field, in the build's language.
 * @param {string} word As Python has it.
 * @param {Play.Entry} [entry]
 */
export function inWords(word, entry) {
  const translated = (entry ? entry.words : game.words)?.find(([written]) => written === word)?.[1];
  return translated ?? (entry ? word : word.replaceAll("_", " "));
}

/**
 * An output's value in words.
 * @param {Play.Type} type
 * @param {unknown} value
 * @param {string} text As Python spells it.
 * @returns {string}
 */
export function valueInWords(type, value, text) {
  if (typeof value === "boolean") return value ? Labels.text("Yes") : Labels.text("No");
  if (typeof value === "number") return Labels.number(text);
  if (value === null || (Array.isArray(value) && !value.length)) return Labels.text("None");
  if (type.is === "choice") return inWords(text).replace(/^./u, (first) => first.toUpperCase());
  const item = type.is === "list" ? type.item : type;
  if (item.is !== "entry") return text;
  const names = [value].flat().map((each) => entryCalled(item.kinds, String(each))?.name);
  return names.every(Boolean) ? names.join(", ") : text;
}
