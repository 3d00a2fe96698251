"""One server serves a module's tests; each test starts with no buffer open."""

import pytest
import pytest_asyncio

from support import write_files
from support.editor import Editor

BASE = """\
quality rending(x: int) "Rending" {
  text: "Each Effect adds {x} damage. <img src=x>"
  aliases: Ripping
  on damage_rolled named rend { attack.damage += x }
}

weapon pike "Pike, Long" {
  range: Reach; damage: 1+3CD; size: Two Handed
  text: "🗡🗡 See [[Rending 1]] and [[quality:rending|this]]."; qualities: Rending 1
}
"""
HOUSE = """\
quality keen {
  text: "Like [[Rending]]; `[[Rending]]` is no link."
  on attack_declared { grant rending(1) }
}

weapon glaive extends pike { qualities += base::Rending 2, Ripping 1 }
patch weapon "Pike, Long" { qualities -= "Rending" }
"""


def _manifest(name, requires):
    return f'format: 1\nname: {name}\nversion: "1.0.0"\ntitle: Rules\nrequires:\n  {requires}\n'


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    files = {
        "base/pack.yaml": _manifest("base", 'infinity-beta: ">=1.0"'),
        "base/arms.rules": BASE,
        "house/pack.yaml": _manifest("house", "base: {path: ../base}"),
        "house/house.rules": HOUSE,
    }
    return write_files(tmp_path_factory.mktemp("work space é").resolve(), files)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def running(workspace):
    editor = await Editor.start(workspace)
    yield editor
    await editor.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(running):
    yield running
    for name in list(running.buffers):
        running.close(name)
    assert all(each.message.startswith("Renamed only") for each in running.client.messages)
