// The fight as this browser keeps it: the scene's save, the log, and any roll that is under way.

import { game } from "../game.js";
import { Refusal, python } from "../python.js";

const FORMAT = 1;
const KEY = `rulewright fight ${game.pack.name} ${new URL(".", location.href).pathname}`;
const MOST_LOGGED = 200;
const MOST_UNDONE = 40;

/** @returns {Fight.Stored} */
const empty = () => ({ format: FORMAT, save: null, scene: null, log: [], pending: null });

/** It fires `change` whenever there is something new to draw. */
export class FightStore extends EventTarget {
  stored = empty();
  /** @type {{problem: Play.Message, text: string} | undefined} What was stored, if it cannot be opened. */
  unreadable;
  /** Whether the browser has refused to set that aside. */
  isStuck = false;
  /** Whether the browser has refused to keep the last change. */
  isUnsaved = false;
  /** Whether Python has read what was stored. Until then `scene` is only what was last drawn. */
  isChecked = false;
  /** Whether the last roll was made with real dice. Rolls between turns then are too. */
  realDice = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  constructor() {
    super();
    addEventListener("storage", ({ key }) => (key === KEY || key === null) && this.load());
    // A page that the Back button brings to life again has missed what other tabs stored.
    addEventListener("pageshow", ({ persisted }) => persisted && this.load());
  }

  get scene() {
    return this.stored.scene;
  }

  /** @param {string} name */
  combatant(name) {
    return this.scene?.combatants.find((each) => each.name === name);
  }

  get canUndo() {
    return this.stored.log.at(-1)?.before !== undefined;
  }

  /** @param {Play.Request} call */
  request(call) {
    return { do: "scene", save: this.stored.save, ...call };
  }

  /** The scene is drawn as it was stored, and again once Python has checked it against the rules. */
  load() {
    const text = readStorage();
    const opened = text === null ? empty() : parse(text);
    const isReadable = !("message" in opened);
    this.isChecked = this.isStuck = false;
    this.stored = isReadable ? opened : empty();
    this.unreadable = isReadable ? undefined : { problem: opened, text: text ?? "" };
    this.#changed();
    return this.#inTurn(async () => {
      const { stored } = this;
      if (this.unreadable) return;
      try {
        stored.scene = (await python.ask(this.request({ call: "show" }))).scene;
        this.isChecked = stored === this.stored;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (stored === this.stored) this.unreadable = { problem: error, text: stored.save ?? "" };
      }
      this.#changed();
    });
  }

  /** Starts afresh. What could not be opened stays in the browser, under another key. */
  setAside() {
    try {
      // The copy comes first, so that a full store loses nothing.
      localStorage.setItem(`${KEY} set aside ${new Date().toISOString()}`, localStorage.getItem(KEY) ?? "");
      localStorage.removeItem(KEY);
    } catch {
      this.isStuck = true;
      return this.#changed();
    }
    return this.load();
  }

  /**
   * Makes one call on the scene, after any that are waiting. Rejects with a `Refusal`.
   * @param {(scene: Fight.Scene) => {title: string, call: Play.Request, figure?: string} | undefined} make
   *   It sees the scene as the calls before it have left it.
   * @returns {Promise<Fight.Changed | undefined>} With a `prompt`, nothing has changed yet.
   */
  change(make) {
    return this.#inTurn(async () => {
      const wanted = this.scene && !this.unreadable ? make(this.scene) : undefined;
      if (!wanted) return undefined;
      const before = this.stored.save;
      const answer = await python.ask(this.request(wanted.call));
      if (!answer.prompt) this.keep(before, answer, { title: wanted.title, figure: wanted.figure });
      return answer;
    });
  }

  /**
   * @param {string | null} before The save that the answer was worked out from.
   * @param {Fight.Changed} answer
   * @param {{title: string, result?: string, figure?: string}} words
   */
  keep(before, { save, scene, trace = [], throws = [] }, words) {
    if (before !== this.stored.save || this.unreadable) {
      throw new Refusal({ message: Labels.text("The fight was changed in another tab, so this was not kept.") });
    }
    const log = [...this.stored.log];
    const replaced = words.figure && log.at(-1)?.figure === words.figure ? log.pop() : undefined;
    const round = Math.min(scene.round, this.scene?.round ?? 1);
    log.push({ ...words, round, trace, throws, before: replaced ? replaced.before : before });
    for (const old of log.slice(0, -MOST_UNDONE)) delete old.before;
    this.#store({ format: FORMAT, save, scene, log: log.slice(-MOST_LOGGED), pending: null });
  }

  undo() {
    return this.#inTurn(async () => {
      const { stored } = this;
      const save = stored.log.at(-1)?.before;
      if (save === undefined) return;
      const { scene } = await python.ask(this.request({ call: "show", save }));
      if (stored === this.stored) this.#store({ ...stored, save, scene, log: stored.log.slice(0, -1), pending: null });
    });
  }

  /** @param {Fight.PendingRoll | null} pending */
  setPending(pending) {
    if (!this.unreadable && (pending || this.stored.pending)) this.#store({ ...this.stored, pending });
  }

  /** @param {Fight.Stored} stored */
  #store(stored) {
    this.stored = stored;
    // In a full store, the scene matters more than its history.
    this.isUnsaved = !writeStorage(stored) && !writeStorage({ ...stored, log: stored.log.slice(-1) });
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }
}

function readStorage() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {Fight.Stored} stored */
function writeStorage(stored) {
  try {
    localStorage.setItem(KEY, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} text
 * @returns {Fight.Stored | Play.Message}
 */
function parse(text) {
  const damaged = { message: Labels.text("What this browser has stored is damaged.") };
  let stored;
  try {
    stored = JSON.parse(text);
  } catch {
    return damaged;
  }
  if (stored?.format > FORMAT) {
    return { message: Labels.text("It was stored by a newer version of this app. Reload while online to get that version.") };
  }
  /** @param {any} entry */
  const isEntry = (entry) => typeof entry?.title === "string" && Array.isArray(entry.trace) && Array.isArray(entry.throws);
  const hasSave = stored?.format === FORMAT && (stored.save === null || typeof stored.save === "string");
  return hasSave && Array.isArray(stored.log) && stored.log.every(isEntry) ? stored : damaged;
}
