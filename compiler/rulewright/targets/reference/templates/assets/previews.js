// Spells a rule out beside its link, on hover, on focus, or on the first tap.
"use strict";

(() => {
  const DELAY = 160;
  const box = Object.assign(document.createElement("div"), { className: "preview", hidden: true });
  box.id = "rule-preview";
  box.setAttribute("role", "tooltip");
  (document.querySelector("main") ?? document.body).append(box);
  let previews, shownFor, timer, tapped;

  function linkAt(target) {
    const link = target.closest?.("a[data-rule]");
    return link && !box.contains(link) ? link : null;
  }

  function show(link) {
    clearTimeout(timer);
    previews ??= new Map([
      ...(Rulewright.embedded("rule-previews") ?? []),
      ...(Rulewright.previews ?? []),
    ]);
    if (!previews.has(link.dataset.rule)) return hide();
    shownFor?.removeAttribute("aria-describedby");
    shownFor = link;
    link.setAttribute("aria-describedby", box.id);
    // The compiler wrote this markup, and escaped every word of the pack's in it.
    box.innerHTML = previews.get(link.dataset.rule);
    for (const inner of box.querySelectorAll("a")) inner.tabIndex = -1;
    box.hidden = false;
    place(link.getBoundingClientRect());
  }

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

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    const link = linkAt(target);
    if (link) timer = setTimeout(show, DELAY, link);
    else if (!box.contains(target) && !shownFor?.matches(":focus-visible")) {
      timer = setTimeout(hide, DELAY);
    }
  });
  document.addEventListener("focusin", ({ target }) => {
    if (linkAt(target) && target.matches(":focus-visible")) show(target);
    else if (!box.contains(target) && target !== shownFor) hide();
  });
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    tapped = pointerType === "touch" && linkAt(target) !== shownFor ? linkAt(target) : null;
  });
  document.addEventListener("click", (event) => {
    const link = linkAt(event.target);
    if (link && link === tapped) {
      show(link);
      if (shownFor) event.preventDefault();
    } else if (!box.contains(event.target) || event.target.closest("a")) hide();
    tapped = null;
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
})();
