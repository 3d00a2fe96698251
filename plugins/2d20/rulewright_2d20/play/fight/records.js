// The log, and a scene's save as a file.

import { trace, tray } from "../dice.js";
import { Dialog, button, download, h, redraw } from "../dom.js";
import { game } from "../game.js";
import { refusal } from "../messages.js";
import { Refusal } from "../python.js";

const LARGEST_SAVE = 5_000_000;

/** @typedef {import("./store.js").FightStore} FightStore */

/**
 * The newest entry comes first, and is unfolded.
 * @param {FightStore} fight
 */
export function openLog(fight) {
  const dialog = new Dialog(Labels.text("Log"), { kind: "log" });
  const entries = [...fight.stored.log].reverse();
  redraw(dialog.body, entries.map((entry, index) => {
    const words = [h("b", {}, entry.title), entry.result && h("small", {}, entry.result)];
    return [
      entry.round !== entries[index - 1]?.round && h("h3", {}, Labels.text("Round {round}", { round: entry.round })),
      entry.trace.length
        ? h("details", { open: index === 0 }, h("summary", {}, words), tray(entry.throws), trace(entry.trace))
        : h("p", {}, words),
    ];
  }));
}

/** @param {string} save */
export function exportSave(save) {
  download(`${game.pack.name}-fight.json`, save);
}

/** @param {FightStore} fight */
export function chooseSave(fight) {
  const input = h("input", { type: "file", accept: ".json,application/json,text/plain" });
  input.onchange = () => input.files?.[0] && importSave(fight, input.files[0], false);
  input.click();
}

/**
 * Windows programs may save as UTF-16. A wrong byte is an error, and never a wrong name.
 * @param {File} file
 */
async function textOf(file) {
  if (file.size > LARGEST_SAVE) throw new Refusal({ message: Labels.text("The file is far too large to be a saved fight.") });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal({ message: Labels.text("The file is not Unicode text. Save it as UTF-8.") });
  }
}

/** @param {string} text */
function packOf(text) {
  try {
    return JSON.parse(text).pack;
  } catch {
    return undefined;
  }
}

/**
 * @param {FightStore} fight
 * @param {File} file
 * @param {boolean} anyPack
 */
async function importSave(fight, file, anyPack) {
  let save = "";
  try {
    save = await textOf(file);
    const title = Labels.text("{file} is opened", { file: file.name });
    await fight.change(() => ({ title, call: { call: "show", save, any_pack: anyPack } }));
  } catch (error) {
    const dialog = new Dialog(Labels.text("{file} was not opened", { file: file.name }));
    const pack = packOf(save);
    const isForeign = !anyPack && typeof pack === "string" && pack !== game.pack.name;
    const foreign = Labels.text("It was saved with the rules {other}, and this app plays {own}.", { other: pack, own: game.pack.name });
    redraw(dialog.body, isForeign ? h("p", { class: "notice warning" }, foreign) : refusal(error),
      h("p", {}, Labels.text("The file and your fight are as they were.")));
    redraw(dialog.foot, button(Labels.text("button|Close"), () => dialog.close()),
      isForeign && button(Labels.text("Play it by these rules"), () => (dialog.close(), importSave(fight, file, true)), { class: "primary" }));
  }
}
