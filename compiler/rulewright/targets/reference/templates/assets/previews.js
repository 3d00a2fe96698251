// Shows a rule beside its link, on hover, on focus, or on the first tap.
"use strict";

(() => {
  const DELAY = 160;
  const box = Object.assign(document.createElement("div"), { className: "preview", hidden: true });
  box.id = "rule-preview";
  box.setAttribute("role", "tooltip");
  (document.querySelector("main") ?? document.body).append(box);
  /** @type {Map<string, string> | undefined} */
  let previews;
  /** @type {HTMLElement | null} */
  let shownFor = null;
  /** @type {HTMLElement | null} */
  let tapped = null;
  let timer = 0;

  /** @param {Event} event */
  const isInBox = (event) => Boolean(Rulewright.closest(event, ".preview"));

  /** @param {Event} event */
  function linkAt(event) {
    const link = Rulewright.closest(event, "a[data-rule]");
    return link && !box.contains(link) ? link : null;
  }

  /** @param {HTMLElement} link */
  function show(link) {
    clearTimeout(timer);
    previews ??= new Map([
      ...(Rulewright.embedded("rule-previews") ?? []),
      ...(Rulewright.previews ?? []),
    ]);
    const html = previews.get(link.dataset.rule ?? "");
    if (!html) return hide();
    shownFor?.removeAttribute("aria-describedby");
    shownFor = link;
    link.setAttribute("aria-describedby", box.id);
    // The compiler wrote this markup, and escaped every word of the pack's in it.
    box.innerHTML = html;
    for (const inner of box.querySelectorAll("a")) inner.tabIndex = -1;
    box.hidden = false;
    place(link.getBoundingClientRect());
  }

  /** @param {DOMRect} link */
  function place(link) {
    box.style.left = "0";
    const { offsetWidth: width, offsetHeight: height } = box;
    const left = Math.min(link.left, document.documentElement.clientWidth - width - 8);
    const above = link.bottom + height + 12 > innerHeight && link.top > height + 64;
    box.style.left = `${scrollX + Math.max(left, 8)}px`;
    box.style.top = `${scrollY + (above ? link.top - height - 6 : link.bottom + 6)}px`;
  }

  function hide() {
    clearTimeout(timer);
    box.hidden = true;
    shownFor?.removeAttribute("aria-describedby");
    shownFor = null;
  }

  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    clearTimeout(timer);
    const link = linkAt(event);
    if (link) timer = setTimeout(show, DELAY, link);
    else if (!isInBox(event) && !shownFor?.matches(":focus-visible")) timer = setTimeout(hide, DELAY);
  });
  document.addEventListener("focusin", (event) => {
    const link = linkAt(event);
    if (link?.matches(":focus-visible")) show(link);
    else if (!isInBox(event) && event.target !== shownFor) hide();
  });
  document.addEventListener("pointerdown", (event) => {
    tapped = event.pointerType === "touch" && linkAt(event) !== shownFor ? linkAt(event) : null;
  });
  document.addEventListener("click", (event) => {
    const link = linkAt(event);
    if (link && link === tapped) {
      show(link);
      if (shownFor) event.preventDefault();
    } else if (!isInBox(event) || Rulewright.closest(event, "a")) hide();
    tapped = null;
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
})();
