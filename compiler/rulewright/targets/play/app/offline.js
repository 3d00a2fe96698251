// Has the browser keep the app for use offline, and says when a newer build has been published.

import { button, h } from "./dom.js";

/** @param {HTMLElement} notices */
export async function keepOffline(notices) {
  // Browsers offer this only over https and on localhost.
  if (!("serviceWorker" in navigator)) return;
  const reload = button(Labels.text("Reload"), () => location.reload());
  const notice = h("p", { class: "notice", role: "status" }, Labels.text("A new version of these rules is ready."), " ", reload);
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (!import.meta.url.includes(`/${data.app}/`)) notices.append(notice);
  });
  navigator.serviceWorker.startMessages();
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  } catch {
    // A private window may refuse. The app then works as any page does.
  }
}
