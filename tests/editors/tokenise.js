// Reads a JSON list of texts. For each, writes the innermost scope of every character, as VS Code's
// own tokeniser sees it, and how many scopes are still open at the end.
const fs = require("fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(fs.readFileSync("syntaxes/rulewright.tmLanguage.json")),
  });
  const grammar = await registry.loadGrammar("source.rulewright");
  const results = JSON.parse(fs.readFileSync(0)).map((text) => {
    let stack = textmate.INITIAL;
    const scopes = text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
      stack = ruleStack;
      const ofToken = (t) => [...line.slice(t.startIndex, t.endIndex)].map(() => t.scopes.at(-1));
      return [...tokens.flatMap(ofToken), "newline"];
    });
    return { scopes, open: stack.depth - 1 };
  });
  process.stdout.write(JSON.stringify(results));
}

main();
