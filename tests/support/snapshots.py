"""The format of tests/diagnostics/CODE.snap, and the manual's page that is made from them.

    What the message means, in a sentence or two for the manual.
    --- main.rules
    weapon pike { colour: red }
    --- output
    error[…]: …

Each `--- PATH` starts a file. Without a `pack.yaml` the pack is `homebrew`, and requires
infinity-beta. `--- PATH (escaped)` holds Python escapes such as `\\xff`, `--- PATH (link)` a link's
target, and `--- NAME (plugin)` the source of an installed plugin. `--- command` holds the
arguments, which are `check` if it is left out. `--- output` is what the command writes to stderr.
"""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from .command_line import run
from .packs import REPOSITORY, manifest, write_files
from .plugins import installed_plugins

_HEADER = re.compile(r"^--- (\S+)(?: \((\w+)\))?\n", re.MULTILINE)
_SUMMARY = re.compile(r"^Checked .*\n", re.MULTILINE)
# Where a message points into a bundled file, the line moves whenever that file is edited.
_BUNDLED_SNIPPET = re.compile(
    rf"^( *--> ){re.escape(REPOSITORY.as_posix())}/(\S+):\d+:\d+\n *\d+( \|)", re.MULTILINE
)


class Section(NamedTuple):
    name: str
    form: str | None
    text: str


class Snapshot(NamedTuple):
    explanation: str
    sections: list[Section]
    output: str

    @property
    def command(self) -> str:
        return next((s.text.strip() for s in self.sections if s.name == "command"), "check")

    def __str__(self) -> str:
        parts = [
            f"--- {name}{f' ({form})' if form else ''}\n{text}"
            for name, form, text in self.sections
        ]
        return "".join([self.explanation, *parts, "--- output\n", self.output])


def read_snapshot(path: Path) -> Snapshot:
    explanation, *rest = _HEADER.split(path.read_text("utf-8").rstrip("\n") + "\n")
    sections = [Section(*rest[i : i + 3]) for i in range(0, len(rest), 3)]
    output = "".join(section.text for section in sections if section.name == "output")
    return Snapshot(explanation, [s for s in sections if s.name != "output"], output)


def replay(snapshot: Snapshot, scratch: Path) -> str:
    """What the snapshot's command says today."""
    folder = write_files(scratch.resolve() / "homebrew", {"pack.yaml": manifest()})
    plugins = {}
    for name, form, text in snapshot.sections:
        if form == "plugin":
            plugins[name] = text
        elif form == "link":
            (folder / name).symlink_to(text.strip())
        elif form == "escaped":
            write_files(folder, {name: text.encode().decode("unicode_escape").encode("latin-1")})
        elif name != "command":
            write_files(folder, {name: text.encode()})
    with installed_plugins(scratch / "site", plugins):
        words = shlex.split(snapshot.command)
        said = run(*words, cwd=folder, fresh=bool(plugins), may_crash=bool(plugins)).stderr
    said = _BUNDLED_SNIPPET.sub(r"\1\2\n…\3", _SUMMARY.sub("", said))
    said = said.replace(scratch.resolve().as_posix(), "..")
    return "\n\n".join(map(_one_margin, said.strip("\n").split("\n\n"))) + "\n"


def _one_margin(message: str) -> str:
    """A message with a bundled file's line number taken out needs less room in its margin."""
    if "\n… |" not in message:
        return message
    margin = max(map(len, re.findall(r"^ *(\d+|…) \|", message, re.MULTILINE)))
    return re.sub(
        r"^ *?(\d*|…)(-->| \|| = hint:)",
        lambda match: match[1].rjust(margin) + match[2],
        message,
        flags=re.MULTILINE,
    )


def manual_page(snapshots: dict[str, Snapshot]) -> str:
    parts = [
        "# Diagnostics\n\n"
        "Every message has a code that never changes. An error stops a build. A warning stops\n"
        "only `check --strict`. Each section shows one example.\n\n"
        "This page is made from `tests/diagnostics/*.snap` by\n"
        "`pytest tests/diagnostics --update-snapshots`.\n"
    ]
    for code, snapshot in sorted(snapshots.items()):
        explanation = snapshot.explanation.strip()
        own = [m for m in snapshot.output.strip().split("\n\n") if f"[{code}]" in m]
        example = f"```text\n{own[0]}\n```\n" if own else ""
        parts.append("\n\n".join(filter(None, (f"## {code}", explanation, example))))
    return "\n".join(parts)
