import gc
import socket
from collections import Counter
from http.client import HTTPConnection
from threading import Thread

import pytest

from rulewright.cli.ranking_check import ranking_problems
from rulewright.model.ruleset import Ruleset
from rulewright.project.cache.store import Cache
from rulewright.project.output.building import Options
from rulewright.runtime import Rulebook
from rulewright.tools.serve.live_site import LiveSite
from rulewright.tools.serve.server import Server
from support import LOADER, run, write_pack


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = write_pack(
        tmp_path_factory.mktemp("pack"), "trait brave {}", requires="infinity-drive"
    )
    site = LiveSite(str(folder), LOADER, Options(own=True), Cache(enabled=False))
    site.rebuild()
    with Server("127.0.0.1", 0, lambda: site.snapshot) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder, site, server.server_address[1]
        server.shutdown()


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_only_the_reference_is_served(served):
    folder, _, port = served
    assert "Brave" in get(port, "/traits.html?words=b")[1]
    assert get(port, "/")[0] == 200
    for path in ("/main.rules", "/assets/../main.rules", "/%2e%2e/main.rules", "/assets/", "/%00"):
        assert get(port, path)[0] == 404
    assert get(port, f"/{folder}/main.rules")[0] == 404


def test_a_request_under_another_name_is_refused(served):
    *_, port = served
    assert get(port, "/", Host=f"localhost:{port}")[0] == 200
    assert get(port, "/", Host=f"rebound.invalid:{port}")[0] == 403


def test_a_broken_manifest_keeps_the_last_good_build_until_it_is_mended(served):
    folder, site, port = served
    manifest = (folder / "pack.yaml").read_text()
    (folder / "pack.yaml").write_text("name: [")
    site.rebuild()
    assert "yaml-syntax" in get(port, "/_rulewright/status.json")[1]
    assert "Brave" in get(port, "/traits.html")[1]
    (folder / "pack.yaml").write_text(manifest)
    site.rebuild()
    assert '"errors": ""' in get(port, "/_rulewright/status.json")[1]


def test_a_rebuild_keeps_nothing_of_the_rules_before_it(tmp_path):
    """Charts and rankings import the generated package, and Python never frees a module itself."""

    def alive():
        gc.collect()
        kinds = Counter(map(type, gc.get_objects()))
        return kinds[Rulebook], kinds[Ruleset]

    counts = []
    site = LiveSite(str(tmp_path), LOADER, Options(), Cache(enabled=False))
    for edit in range(3):
        rules = f'patch ranking difficulties {{ text: "Edit {edit}." }}'
        write_pack(tmp_path, rules, requires="infinity-drive")
        site.rebuild()
        assert not site.diagnostics and not ranking_problems(LOADER.load(tmp_path))
        counts.append(alive())
    assert counts[1] == counts[2]


def test_a_port_in_use_is_a_plain_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "infinity-drive", "--port", str(taken.getsockname()[1]))
    assert result.status == 1
    assert "error[cannot-listen]" in result.stderr


def test_a_pack_that_is_not_there_is_not_served():
    result = run("serve", "no-such-pack", "--port", "0")
    assert (result.status, result.stdout) == (1, "")
    assert "missing-pack" in result.stderr
