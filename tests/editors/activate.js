// Activates the bundled extension against a stand-in for the editor, and writes what it did.
const Module = require("module");

const seen = { commands: [], errors: [], features: [] };
const disposable = { dispose() {} };
// Whatever else the client library asks of the editor gets something that can be called or extended.
const anything = (known = {}) =>
  new Proxy(function () {}, {
    get: (target, key) => {
      if (key in known) return known[key];
      if (key === "prototype") return target.prototype;
      if (key === Symbol.iterator) return function* () {};
      return key === "then" || typeof key === "symbol" ? undefined : anything();
    },
    apply: () => anything(),
  });
class EventEmitter {
  event = () => disposable;
  fire() {}
  dispose() {}
}
const vscode = anything({
  version: "1.90.0",
  EventEmitter,
  env: { appName: "test", language: "en" },
  commands: { registerCommand: (name) => (seen.commands.push(name), disposable) },
  window: anything({ showErrorMessage: async (message) => void seen.errors.push(message) }),
  languages: new Proxy({}, {
    get: (_, name) => () => (seen.features.push(name), anything()),
  }),
  workspace: anything({
    workspaceFolders: undefined,
    rootPath: undefined,
    getConfiguration: () => ({ get: (key, fallback) => (key === "path" ? process.argv[2] : fallback) }),
  }),
});
const load = Module._load;
Module._load = (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest));
process.on("unhandledRejection", () => {});

const extension = require(`${process.cwd()}/dist/extension.js`);
extension.activate({ subscriptions: [] }).then(async () => {
  await extension.deactivate();
  process.stdout.write(JSON.stringify(seen), () => process.exit(0));
});
