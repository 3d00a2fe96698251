// Drawing that changes only what differs from last time. Odds are drawn at each key press, and
// making and laying out their elements anew takes longer than working them out.

/**
 * Describes an element as `h` would make it, but with no listeners.
 * @param {string} tag
 * @param {Play.Sketch["attributes"]} attributes
 * @param {Play.SketchChild[]} parts
 * @returns {Play.Sketch}
 */
export function sketch(tag, attributes, ...parts) {
  return { tag, attributes, children: flattened(parts, []) };
}

/**
 * @param {Play.SketchChild[]} parts
 * @param {Play.Sketch["children"]} found
 */
function flattened(parts, found) {
  for (const part of parts) {
    if (Array.isArray(part)) flattened(part, found);
    else if (part) found.push(part);
  }
  return found;
}

/** An element whose children only `show` may change. */
export class Drawing {
  #shown = sketch("", {});

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Play.SketchChild[]} parts */
  show(...parts) {
    const wanted = sketch("", {}, parts);
    update(this.element, this.#shown, wanted);
    this.#shown = wanted;
  }
}

/**
 * @param {Element} element
 * @param {Play.Sketch} shown
 * @param {Play.Sketch} wanted
 */
function update(element, shown, wanted) {
  for (const name in { ...shown.attributes, ...wanted.attributes }) {
    const value = wanted.attributes[name];
    if (value === shown.attributes[name]) continue;
    if (typeof value === "string") element.setAttribute(name, value);
    else element.toggleAttribute(name, value === true);
  }
  wanted.children.forEach((child, index) => {
    const [before, node] = [shown.children[index], element.childNodes[index]];
    if (child === before) return;
    if (before === undefined) element.append(make(child));
    else if (typeof child === "string" && typeof before === "string") node.nodeValue = child;
    else if (typeof child === "string" || typeof before === "string" || child.tag !== before.tag) node.replaceWith(make(child));
    else update(/** @type {Element} */ (node), before, child);
  });
  for (let extra = shown.children.length - wanted.children.length; extra > 0; extra--) element.lastChild?.remove();
}

/** @param {Play.Sketch | string} wanted */
function make(wanted) {
  if (typeof wanted === "string") return wanted;
  const element = document.createElement(wanted.tag);
  update(element, sketch("", {}), wanted);
  return element;
}
