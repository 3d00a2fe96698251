const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const DOCUMENTS = [
  { language: "rulewright" },
  { scheme: "file", pattern: "**/{pack.yaml,*.rules.yaml,*.schema.yaml,*.schema.json}" },
];

let client;

async function start() {
  const command = vscode.workspace.getConfiguration("rulewright").get("path");
  const server = { command, args: ["lsp"] };
  client = new LanguageClient("rulewright", "Rulewright", server, { documentSelector: DOCUMENTS });
  try {
    await client.start();
  } catch {
    offerSettings(command);
  }
}

async function offerSettings(command) {
  const message = `Could not run "${command} lsp". Install Rulewright, or set its path.`;
  if (await vscode.window.showErrorMessage(message, "Open settings")) {
    vscode.commands.executeCommand("workbench.action.openSettings", "rulewright.path");
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

async function restart() {
  await stop();
  await start();
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("rulewright.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("rulewright.path")) restart();
    }),
  );
  return start();
};

exports.deactivate = stop;
