// Runs the pack's Python, away from the page. Each message is one request of the JSON interface.

const BOOT = `
import json
from rulewright.runtime.interface import Interface

interface = Interface(package, engine=engine or None)
lambda request: interface.answer_json(request, lambda news: report(json.dumps(news)))
`;
const HOME = "/rules";
const REPORT_EVERY_MS = 200;

/** @param {string} path */
const here = (path) => new URL(path, import.meta.url).href;

/**
 * Pyodide reports no progress, so its downloads are counted on their way through `fetch`.
 * @param {Record<string, number>} sizes
 */
function watchDownloads(sizes) {
  const watched = new Set(Object.keys(sizes).map(here));
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
  const plainFetch = fetch;
  let loaded = 0;

  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let piece; (piece = await reader?.read()) && !piece.done; ) {
      const before = Math.floor((100 * loaded) / total);
      loaded += piece.value.length;
      if (Math.floor((100 * loaded) / total) > before) postMessage({ loaded: loaded / total });
    }
  }

  self.fetch = async (address, options) => {
    if (!watched.has(String(address))) return plainFetch(address, options);
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
      count(response.clone()).catch(fail);
      // Not every host knows this type, and a browser compiles no other.
      const headers = { "Content-Type": "application/wasm" };
      const isMislabelled = response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== headers["Content-Type"];
      return isMislabelled ? new Response(response.body, { headers }) : response;
    } catch (error) {
      fail(`${address}: ${error}`); // Pyodide itself would wait for ever.
      throw error;
    }
  };
}

/** @returns {Promise<(request: string) => string>} */
async function start() {
  const { pyodide, sizes } = await (await fetch(here("start.json"))).json();
  watchDownloads(sizes);
  const [python, bundle] = await Promise.all([
    import(here(pyodide)).then((module) => module.loadPyodide({ env: { PYTHONPATH: HOME, PYTHONDONTWRITEBYTECODE: "1" } })),
    fetch(here("python.json")).then((response) => response.json()),
  ]);
  for (const [path, text] of Object.entries(bundle.files)) {
    python.FS.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${HOME}/${path}`, text);
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
  const globals = python.toPy({ package: bundle.package, engine: bundle.engine, report });
  return python.runPython(BOOT, { globals });
}

let reportedAt = 0;

/** @param {string} progress */
function report(progress) {
  if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
  reportedAt = performance.now();
  postMessage({ progress });
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ failure: String(error).trim().split("\n").pop() });
}

start().then((answer) => {
  addEventListener("message", ({ data }) => {
    reportedAt = performance.now();
    try {
      postMessage({ answer: answer(data) });
    } catch (error) {
      console.error(error);
      fail(error);
    }
  });
  postMessage({ ready: true });
}, fail);
