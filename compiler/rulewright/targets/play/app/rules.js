// Links to the reference. They open over the app, since leaving the page would stop Python.

import { Dialog, h } from "./dom.js";
import { entryOf, nameOf } from "./game.js";

/**
 * @param {string} href Within the reference.
 * @param {Play.Child} words
 * @param {Record<string, unknown>} [attributes]
 */
export function referenceLink(href, words, attributes = {}) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openReference(`reference/${href}`);
  }
  return h("a", { href: `reference/${href}`, onclick, ...attributes }, words);
}

/**
 * An entry's name, as a link if the reference has a page for it.
 * @param {Play.Named} named
 * @param {string} [words]
 */
export function ruleLink(named, words = nameOf(named)) {
  const href = entryOf(named)?.href;
  return href ? referenceLink(href, words) : h("span", {}, words);
}

/** @param {string} address */
function openReference(address) {
  const dialog = new Dialog(Labels.text("Rules"), { kind: "reference" });
  const frame = h("iframe", { src: address, title: Labels.text("Rules") });
  const app = new URL("index.html", location.href);

  /** @param {MouseEvent} event */
  function followLinkIntoApp(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link && link.origin !== app.origin) link.target = "_blank";
    if (link?.origin !== app.origin || link.pathname !== app.pathname) return;
    event.preventDefault();
    if (!link.search && !link.hash) return dialog.close();
    for (const each of document.querySelectorAll("dialog")) each.close();
    history.pushState(null, "", (link.search || location.search) + link.hash);
    dispatchEvent(new PopStateEvent("popstate"));
  }
  frame.addEventListener("load", () => frame.contentDocument?.addEventListener("click", followLinkIntoApp));
  dialog.body.append(frame);
}
