"""Fuzzes `import`: any file gives diagnostics or rules that compile, and never an exception.

pip install atheris
python tests/fuzz/fuzz_import.py -max_total_time=120 -max_len=600 -timeout=20
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rulewright.tools.importer"]):
    from rulewright.project.loading import Loader
    from rulewright.project.report import render_all
    from rulewright.source import Source
    from rulewright.tools.importer.mapping import read_mapping
    from rulewright.tools.importer.pipeline import ImportRequest, import_table
    from rulewright.tools.importer.starter import starter_mapping

MANIFEST = 'format: 1\nname: fuzzed\nversion: "1.0.0"\nsystem: drive\n'
SCHEMA = """
type: object
x-phrases: {Melee: {mode: Near}}
properties:
  mode: {$ref: "rulewright:reference", x-kind: gadget, x-through: last}
  last: {$ref: "rulewright:reference", x-kind: gadget}
  roll: {$ref: "rulewright:dice"}
  count: {type: integer, minimum: 0}
  mass: {type: number}
  band: {$ref: "rulewright:span"}
  parts: {type: array, items: {$ref: "rulewright:reference", x-kind: gadget}}
  stats: {type: object, properties: {a: {type: integer}, b: {type: boolean}}}
  price: {anyOf: [{type: integer}, {$ref: "rulewright:dice"}, {type: string}]}
"""
RULES = """
die cd { faces: 1, 2, 0; notations: "§", "[CD]" }
gadget near { aliases: N }
gadget far {}
gadget cog(x: int) {}
gadget kit(holds: [gadget]) {}
"""
SEEDS = [
    'Name,Mode,Roll,Count,Mass,Band,Parts,Text\nA,N/Far,1+2§,3,"1,5",3-May,"Cog2; Kit (Far)",{x}\n',
    "Title;;\n\nid;Stats;Price;Roll Dice;Tags;Source\nb;a 1, b yes;2 per 3;4;x, y;Book\n",
    "# T\n| Name | Roll | Aliases |\n|--|--|--|\n| **A** | 2d6+1 | B |\n",
    '{"x": [{"name": "A", "roll": {"flat": 1, "count": 2}, "parts": [{"name": "Cog", "n": 1}]}]}',
    "---\nA:\n  count: 2\n  band: {min: 1}\n  stats: {a: 1}\n",
    "• A (Melee): 1+[CD]2, Count 2; Parts: Cog 1,\n  Kit (Far). Some prose.\n",
]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files = {"pack.yaml": MANIFEST, "schemas/gadget.schema.yaml": SCHEMA, "a.rules": RULES}
        files |= {f"corpus/{number}": seed for number, seed in enumerate(SEEDS)}
        for name, text in files.items():
            (Path(scratch) / name).parent.mkdir(exist_ok=True)
            (Path(scratch) / name).write_text(text, "utf-8")
        loader = Loader()
        project = loader.load(scratch)
        assert project.ok and project.extensions

        def fuzz(data: bytes) -> None:
            request = ImportRequest("table", data, "gadget")
            imported = import_table(request, project.ruleset, project.extensions)
            render_all(imported.diagnostics)
            read_mapping(Source("first", starter_mapping(request.decisions, imported.questions)))
            assert imported.entries or not imported.ok
            if imported.text and not any("already has" in d.message for d in imported.diagnostics):
                saved = loader.load(scratch, {Path(scratch) / "b.rules": imported.text})
                assert saved.ok, render_all(saved.diagnostics)

        atheris.Setup([*sys.argv, f"{scratch}/corpus"], fuzz)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
