"""The built-in commands. `--help` lists them from here, and no plugin may take their names."""

COMMANDS = {
    "check": "Report every problem in packs.",
    "build": "Write the Python package and the reference.",
    "test": "Run a pack's test blocks.",
    "show": "Show one entry, with where each value came from.",
    "procedures": "List what can be rolled, with its inputs and outputs.",
    "roll": "Resolve a procedure once, and explain each step.",
    "odds": "Give the exact chances of each result.",
    "balance": "Compare entries over many situations.",
    "diff": "Say what changed between two packs.",
    "export": "Write the resolved rules as JSON, YAML, CSV or rules.",
    "import": "Turn a table into rules.",
    "translate": "Write or update a pack's catalogue for another language.",
    "new": "Start a pack, a game or a plugin.",
    "fmt": "Lay out .rules files in the standard way.",
    "serve": "Show the reference in a browser, rebuilt as you edit.",
    "lsp": "Run the language server for an editor.",
    "plugins": "List the installed plugins and what each brings.",
}
