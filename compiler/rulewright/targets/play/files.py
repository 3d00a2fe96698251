"""The files of the app.

The scripts, the data and the Python lie in one folder that is named after their content. A page
therefore never mixes two builds, whatever a browser or a host has kept.
"""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path

import jinja2

from ...model.play_layout import PlayLayout
from ...model.targets import Build
from ..reference.labels import label_script
from .bundle import python_bundle
from .forms import choice_words, form_data, layout_of, screen_data
from .reference import LinkedReference

_HERE = Path(__file__).parent


def files(build: Build) -> Iterator[tuple[str, bytes]]:
    python, pyodide, layout = python_bundle(build).encode(), build.pyodide(), layout_of(build)
    reference = LinkedReference(build, layout)
    made = {f"reference/{name}": _as_bytes(content) for name, content in reference.files()}
    app = _screens(build, layout, reference) | _for_the_worker(python, pyodide)
    folder = f"app-{_checksum(json.dumps(_checksums(app)).encode())}"
    made |= {f"{folder}/{name}": content for name, content in app.items()}
    made |= pyodide
    title = reference.site.ruleset.pack.title
    made["index.html"] = _page(build, title, folder, app)
    made["app.webmanifest"] = _manifest(title)
    worker = (_HERE / "service-worker.js").read_text(encoding="utf-8")
    listed = json.dumps({"app": folder, "checksums": _checksums(made)}, indent=0)
    made["service-worker.js"] = f"const BUILD = {listed};\n{worker}".encode()
    yield from made.items()


def _screens(build: Build, layout: PlayLayout, reference: LinkedReference) -> dict[str, bytes]:
    app = _scripts_and_styles(_HERE / "app")
    for screen in layout.screens:
        found = _scripts_and_styles(screen.folder)
        app |= {f"{screen.folder.name}/{name}": content for name, content in found.items()}
    scripts = [content.decode() for name, content in app.items() if name.endswith(".js")]
    pack = reference.site.ruleset.pack
    game: dict[str, object] = {
        "pack": {"name": pack.name, "title": pack.title, "version": pack.version},
        "procedures": list(form_data(build, layout)),
        "kinds": reference.kinds(),
        "screens": screen_data(build, layout),
    }
    game["words"] = choice_words(build.language, [game["procedures"], game["screens"]])
    return app | {
        "labels.js": label_script(build.language, scripts).encode(),
        "game.json": json.dumps(game, separators=(",", ":")).encode(),
    }


def _for_the_worker(python: bytes, pyodide: Mapping[str, bytes]) -> dict[str, bytes]:
    """With the sizes of the large files, so that it can tell how far their download has come."""
    sizes = {f"../{name}": len(content) for name, content in pyodide.items()}
    downloads = {n: size for n, size in sizes.items() if n.endswith((".wasm", ".zip"))}
    start = {
        "pyodide": next(name for name in sizes if name.endswith("/pyodide.mjs")),
        "sizes": downloads | {"python.json": len(python)},
    }
    return {"python.json": python, "start.json": json.dumps(start).encode()}


def _scripts_and_styles(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.iterdir() if path.suffix in (".js", ".css"))
    return {path.name: path.read_bytes() for path in paths}


def _page(build: Build, title: str, folder: str, app: Mapping[str, bytes]) -> bytes:
    template = jinja2.Template(
        (_HERE / "index.html.j2").read_text(encoding="utf-8"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    page = template.render(
        _=build.language.label,
        language=build.language.code,
        title=title,
        folder=folder,
        styles=sorted((n for n in app if n.endswith(".css")), key=lambda name: "/" in name),
        modules=[n for n in app if n.endswith(".js") and n not in ("labels.js", "worker.js")],
    )
    return _as_bytes(page)


def _manifest(title: str) -> bytes:
    icon = {"src": "reference/assets/icon.svg", "sizes": "any", "type": "image/svg+xml"}
    manifest = {"name": title, "start_url": "index.html", "display": "standalone", "icons": [icon]}
    return json.dumps(manifest).encode()


def _checksums(made: Mapping[str, bytes]) -> dict[str, str]:
    return {name: _checksum(content) for name, content in made.items()}


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content
