"""Random edits to packs, templates and a plugin, with the results compared to a clean run's.

After each edit the commands run with a cache that has seen every earlier edit, and again with no
cache. A loader that stays in memory, as an editor's does, is compared with a new one too.
"""

import os
import random
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from rulewright.project.loading import Loader, Project
from rulewright.project.report import render_all
from rulewright.targets.python import render_package

from .command_line import run
from .packs import manifest, write_files
from .plugins import installed_plugins
from .toy import PLUGIN_HEAD

DUEL = "from duel_game.plugin import *\n"
LISTING = f"""{PLUGIN_HEAD}
def render(build):
    import plugin_wording

    files = sorted(p for folder in build.templates for p in folder.rglob("*") if p.is_file())
    text = lambda: " ".join([plugin_wording.WORD, *(file.read_text() for file in files)])
    yield "listing.txt", build.remember("the same key", text)

@hook
def rulewright_targets():
    return [Target("listing", "Every file of the templates", render)]
"""
"""A target that reads any file among the templates, and imports a module only when it runs."""

# Each `N` becomes a random digit. A pack holds at most one declaration from each group.
DECLARATIONS = {
    "base": (
        (
            'trait keen(x: int) { text: "{x}"; cost: N; on struck { blow.hurt += x * cost } }',
            'trait keen(x: int) "Keen" { text: "{x}"; cost: N; formerly: sharp }',
            'trait keen(x: int) { text: "{x} or {cost}"; cost: N; aliases: Sharp }',
        ),
        ("trait dull { cost: N }", 'trait dull "Blunt N" { cost: N; needs: Keen }'),
        (
            "blade forged { abstract: true; dice: = (keen.cost otherwise 0) * 1d6 }",
            "blade forged { dice: = count(entries(trait)) * 1d6; traits: Keen N }",
            "blade forged { dice: Nd6; traits: Sharp 2 }",
            "blade forged { dice: = triangle(N) * 1d6; weight: N }",
        ),
        ('check "Cheap" { kind: trait; require: = (cost otherwise 0) < N }',),
        ("gadget rope { cost: N }", 'gadget rope { text: "Costs {cost}, or {keen.cost}." }'),
        (
            "define event aimed { role archer; changes shot.bonus: int }",
            'define event aimed { text: "Step N."; role archer; changes shot.bonus: int }',
            "define event aimed { role archer; changes shot.bonus: int; reads shot.range: int }",
        ),
        (
            "define procedure shoot { output total: int; play { bear entries(trait) as archer; "
            "fire aimed { shot.bonus: N }; report total = roll(1d6).total + shot.bonus } }",
            "define procedure shoot { input aim: int = N; output total: int; "
            "play { report total = aim + (keen.cost otherwise 0) } }",
        ),
    ),
    "left": (
        ("patch trait keen { cost: N }", "patch trait keen { on ready { foe.guard -= N } }"),
        ("trait heavy { cost: N }", "trait heavy { on ready { grant keen(N) } }"),
        ('patch blade forged { name: "Forged N" }', "patch blade forged { traits += Keen N }"),
        ("trait steady { on aimed { shot.bonus += N } }",),
    ),
    "right": (
        ("patch trait keen { cost: 3 }", "patch trait dull { aliases += Heavy }"),
        ("trait heavy { cost: N }", "remove trait dull", "trait dull { cost: N }"),
        ('chapter play { text: "A [[Keen 1]] edge costs {keen.cost}. See [[rope]]." }',),
    ),
    "top": (
        (
            "blade sword extends forged { traits += Keen N }",
            "blade sword extends forged { printed: { dice: Nd6 } }",
            "blade sword { dice: Nd6; traits: Heavy }",
            'blade sword { dice: 1d6; text: "Like [[forged]], but [[dull]]." }',
        ),
        ("blade dagger { dice: 1d6; weight: N; traits: Dull }", "blade dagger { dice: 1d6 "),
        ("gadget hook { needs: rope }", "gadget hook { cost: = rope.cost + N }"),
        ("patch gadget rope { cost: N }", "patch trait keen { cost: N }"),
        ("define procedure volley { output sum: int; play { report sum = shoot().total * N } }",),
        ('test "Strike" { run: strike; given: { blade: Sword }; expect: { hurt: N } }',),
    ),
}
SCHEMAS = {
    "base/schemas/gadget.schema.yaml": """\
        title: Gadget N
        type: object
        properties:
          cost: {type: integer, default: N, maximum: 1N}
          needs: {$ref: "rulewright:reference", x-kind: gadget}
        """,
    "left/schemas/blade.schema.yaml": """\
        x-extends: true
        properties: {reach: {type: integer, default: N}}
        """,
    "top/schemas/spell.schema.yaml": "{type: object, x-plural: spellsN}",
}
TEMPLATES = (
    "entry.md.j2", "entry-blade.html.j2", "assets/custom.css", "assets/_data/notes.txt",
    "_data/part.j2", ".hidden/words", "__pycache__/part.j2", "/".join("abcdefghijklmnopqr"),
)  # fmt: skip
REQUIRES = ("../left ../right", "../right ../left", "../left", "../right", "../base ../left")
FILES = ("a.rules", "b.rules", "_data/c.rules")
COMMANDS = (
    ("check", "top"),
    ("export", "top"),
    ("show", "top", "keen"),
    ("odds", "top", "strike", "blade=sword"),
    ("odds", "top", "shoot"),
    ("check", "left"),
)


class Workshop:
    """Four packs that require each other in a diamond, with templates and a plugin."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder = folder
        self.counts: Counter[str] = Counter()
        self._random = random.Random(seed)
        self._flags: set[str] = set()
        self._loader = Loader()
        self._files = {
            "base/pack.yaml": manifest("base", "", "system: duel"),
            "left/pack.yaml": manifest("left", "../base"),
            "right/pack.yaml": manifest("right", "../base"),
            "top/pack.yaml": manifest("top", REQUIRES[0], "plugins: [listing]"),
            "base/schemas/gadget.schema.yaml": SCHEMAS["base/schemas/gadget.schema.yaml"],
            "base/a.rules": "\n".join(group[0] for group in DECLARATIONS["base"]),
            "top/a.rules": DECLARATIONS["top"][0][0],
            "templates/notes.txt": "",
            "site/plugin_wording.py": "WORD = 'first'",
        }
        self._files = {name: text.replace("N", "2") for name, text in self._files.items()}
        self._last_good = dict(self._files)
        write_files(folder, self._files)

    def edit_and_compare(self, edits: int) -> None:
        with installed_plugins(self.folder / "site", {"duel": DUEL, "listing": LISTING}):
            assert self._compare(), "the first version must have no errors"
            for _ in range(edits):
                self._change(self._edit())
                if self._compare():
                    self.counts["without errors"] += 1
                    self._last_good = dict(self._files)
                elif self._random.random() < 0.8:
                    self.counts["undo"] += 1
                    self._change(self._last_good)
                    assert self._compare()

    def _edit(self) -> dict[str, str]:
        files, choose = dict(self._files), self._random.choice
        pack = choose(list(DECLARATIONS))
        file, other = (f"{pack}/{name}" for name in self._random.sample(FILES, 2))
        what = choose(
            ["write"] * 6 + ["erase", "rename", "move", "delete", "schema", "manifest"]
            + ["template", "template", "plugin", "flag", "output"]
        )  # fmt: skip
        self.counts[what] += 1
        match what:
            case "write" | "erase":
                group = choose(DECLARATIONS[pack])
                old = "|".join(re.escape(each).replace("N", r"\d") for each in group)
                for name in files:
                    if name.startswith(pack) and name.endswith(".rules"):
                        files[name] = re.sub(f"(?m)^({old})$", "", files[name])
                if what == "write":
                    files[file] = f"{files.get(file, '')}\n{self._numbered(choose(group))}"
            case "rename" if file in files:
                files[other] = f"{files.get(other, '')}\n{files.pop(file)}"
            case "move" if file in files:
                files[f"{choose(list(DECLARATIONS))}/moved.rules"] = files.pop(file)
            case "delete":
                del files[choose([name for name in files if not name.startswith("site")])]
            case "schema":
                name = choose(list(SCHEMAS))
                files[name] = self._numbered(SCHEMAS[name])
            case "manifest" if pack == "top":
                more = self._numbered("plugins: [listing]\ntitle: Top N")
                files["top/pack.yaml"] = manifest("top", choose(REQUIRES), more)
            case "manifest":
                more = self._numbered("system: duel\ntitle: Pack N\ndescription: Version N")
                files[f"{pack}/pack.yaml"] = manifest(pack, "../base" * (pack != "base"), more)
            case "template":
                files[f"templates/{choose(TEMPLATES)}"] = self._numbered("Text N")
            case "plugin":
                files["site/plugin_wording.py"] = self._numbered("WORD = 'N'")
            case "flag":
                self._flags ^= {choose(["--own", "--no-charts"])}
            case "output":
                choose(sorted((self.folder / "kept").rglob("*.md"))).unlink()
        return files

    def _numbered(self, text: str) -> str:
        return re.sub("N", lambda _: str(self._random.randint(1, 4)), text)

    def _change(self, files: dict[str, str]) -> None:
        for name in self._files.keys() - files.keys():
            (self.folder / name).unlink()
        write_files(
            self.folder, {n: text for n, text in files.items() if self._files.get(n) != text}
        )
        self._files = dict(files)

    def _compare(self) -> bool:
        """Whether the packs have no errors."""
        top = self.folder / "top"
        project = Loader().load(top)
        assert _outcome(self._loader.load(top)) == _outcome(project)
        # A cache is also left out of date by the edits that it does not see.
        for command in self._random.sample(COMMANDS, 2):
            assert self._run(*command, cached=True) == self._run(*command, cached=False), command
        if project.ok:
            shutil.rmtree(self.folder / "clean", ignore_errors=True)
            assert self._build("kept", cached=True) == self._build("clean", cached=False)
        return project.ok

    def _run(self, *arguments: str, cached: bool) -> tuple[int, str, str]:
        # A cache whose folder cannot be made is not used.
        cache = self.folder / "cache" if cached else self.folder / "site/plugin_duel.py/cache"
        with (
            mock.patch.dict(os.environ, RULEWRIGHT_CACHE=str(cache)),
            _as_a_new_process("plugin_wording"),
        ):
            return run(*arguments, cwd=self.folder, fresh=True)[:3]

    def _build(self, output: str, *, cached: bool) -> dict[Path, bytes]:
        options = ("-o", output, "--templates", "templates", *sorted(self._flags))
        status, _, messages = self._run("build", "top", *options, cached=cached)
        assert status == 0, messages
        root = self.folder / output
        return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}


@contextmanager
def _as_a_new_process(module: str) -> Iterator[None]:
    try:
        yield
    finally:
        sys.modules.pop(module, None)


def _outcome(project: Project) -> object:
    return render_all(project.diagnostics), project.ok and render_package(project.ruleset)
