// Keeps a whole build in the browser, so that the app works offline. The build puts `BUILD`, its
// list of files, above this, so any change gives the browser a new script to install.
"use strict";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `rulewright ${scope}`;
const PATIENCE_MS = 2500;

/** A file is kept under its checksum, so a new build fetches only what has changed. */
const keyOf = (/** @type {string} */ path) => new URL(`${path}?${BUILD.checksums[path]}`, scope).href;

/** These paths hold a version, so what lies at one never changes. */
const isFixed = (/** @type {string} */ path) => /^(app|pyodide)-/.test(path);

async function keepEverything() {
  const cache = await caches.open(CACHE);
  const waiting = Object.keys(BUILD.checksums);
  async function keepSome() {
    for (let path; (path = waiting.pop()); ) {
      if (await cache.match(keyOf(path))) continue;
      const response = await fetch(new URL(path, scope), { cache: isFixed(path) ? "default" : "no-cache" });
      if (!response.ok) throw new Error(`${path} could not be fetched`);
      // Some hosts redirect `page.html` to `page`, and a browser refuses such a reply later.
      await cache.put(keyOf(path), response.redirected ? new Response(response.body, response) : response);
    }
  }
  await Promise.all([keepSome(), keepSome(), keepSome(), keepSome()]);
  await worker.skipWaiting();
}

async function takeOver() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(BUILD.checksums).map(keyOf));
  const old = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(old.map((request) => cache.delete(request)));
  await worker.clients.claim();
  for (const client of await worker.clients.matchAll()) client.postMessage({ app: BUILD.app });
}

/**
 * The host is asked first for whatever may have changed, so a reload shows the newest build.
 * @param {Request} request
 * @param {string} path
 */
async function respond(request, path) {
  const kept = await caches.match(keyOf(path), { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (isFixed(path)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepEverything()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const path = address.slice(scope.length).replace(/(^|\/)$/, "$1index.html");
  const known = [path, `${path}.html`].find((each) => Object.hasOwn(BUILD.checksums, each));
  if (known) event.respondWith(respond(event.request, known));
});
