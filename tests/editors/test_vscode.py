import json
import os
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import pytest

from support import REPOSITORY
from support.highlighting import landmarks, samples

pytestmark = pytest.mark.node

SCOPES = {
    "kind": "storage.type",
    "id": "entity.name.type",
    "key": "variable.other.property",
    "string": "string.quoted",
    "number": "constant.numeric",
    "keyword": "keyword.control",
    "event": "entity.name.function",
}


def call(folder, program, *arguments, stdin=""):
    done = subprocess.run(
        [shutil.which(program), *arguments],
        cwd=folder,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"NODE_PATH": str(folder / "node_modules")},
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def script(folder, name, *arguments, stdin=""):
    return json.loads(call(folder, "node", Path(__file__).with_name(name), *arguments, stdin=stdin))


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode") / "extension"
    built = shutil.ignore_patterns("node_modules", "dist", "*.vsix")
    shutil.copytree(REPOSITORY / "plugins" / "vscode", folder, ignore=built)
    call(folder, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund")
    call(folder, "npm", "run", "package")
    return folder


def test_the_package_holds_all_that_its_manifest_names(extension):
    with zipfile.ZipFile(extension / "rulewright.vsix") as package:
        manifest = json.loads(package.read("extension/package.json"))
        names = package.namelist()
    [language], [grammar] = (manifest["contributes"][key] for key in ("languages", "grammars"))
    for path in (manifest["main"], language["configuration"], grammar["path"]):
        assert f"extension/{path.removeprefix('./')}" in names


def test_the_client_starts_the_server_and_offers_its_features(extension):
    seen = script(extension, "activate.js", Path(sysconfig.get_path("scripts")) / "rulewright")
    assert (seen["errors"], seen["commands"]) == ([], ["rulewright.restart"])
    assert {"registerHoverProvider", "registerRenameProvider"} <= set(seen["features"])


def test_the_client_says_what_to_do_if_there_is_no_server(extension):
    seen = script(extension, "activate.js", extension / "missing")
    assert any("set its path" in message for message in seen["errors"])


def test_the_grammar_agrees_with_the_parser_on_real_files(extension):
    texts = samples()
    results = script(extension, "tokenise.js", stdin=json.dumps(texts))
    for text, result in zip(texts, results, strict=True):
        scopes = result["scopes"]
        wrong = [
            (text[at:][:30], what, scopes[at])
            for at, what in landmarks(text)
            if not scopes[at].startswith(SCOPES[what])
        ]
        assert (wrong, result["open"]) == ([], 0)
    awkward, scopes = texts[0], results[0]["scopes"]
    assert scopes[awkward.index("[[Link")].startswith("markup.underline.link")
    assert scopes[awkward.index("# on x")].startswith("comment")
