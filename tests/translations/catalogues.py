"""Small packs with catalogues, written and read as a translator would."""

import json

from babel.messages.pofile import read_po

from support import manifest, run, write_pack

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
SCHEMA = """
    title: Gadget
    type: object
    properties:
      weight: {type: number, title: Weight}
      part: {$ref: "rulewright:reference", x-kind: gadget}
    """
RULES = """
    gadget hook(x: int) { text: "It reaches {x} metres." }
    gadget lamp { weight: 1.5; text: "It weighs {weight}, and hangs from a [[Hook 2]]." }
    """


def small_pack(folder, rules=RULES, more="", **catalogues):
    """A game of its own, which compiles at once. Each keyword is a language's code."""
    files = {f"translations/{code}.po": content for code, content in catalogues.items()}
    files |= {"pack.yaml": manifest("kit", "", more), "schemas/gadget.schema.yaml": SCHEMA}
    return write_pack(folder, files | {"main.rules": rules})


def po(*messages) -> bytes:
    """Each message is a context, a source and a translation, and then perhaps a comment."""
    text = HEADER
    for context, source, translation, *comments in messages:
        fields = {"msgctxt": context, "msgid": source, "msgstr": translation}
        lines = (f"{name} {quoted(value)}" for name, value in fields.items() if value)
        text += "\n".join(("", *comments, *lines, ""))
    return text.encode()


def quoted(text):
    return json.dumps(text, ensure_ascii=False).replace("\\u001b", "\x1b")


def translate(folder, *options, code="es"):
    """The catalogue afterwards, as Babel's own reader sees it."""
    result = run("translate", folder, "--language", code, *options)
    assert result.status == 0, result.output
    with (folder / "translations" / f"{code}.po").open("rb") as file:
        return read_po(file)


def build(folder, *options):
    """What the command said, and the text of each file by `TARGET/NAME`."""
    out = folder.parent / f"{folder.name}-out"
    result = run("build", folder, "-o", out, *options)
    assert result.status == 0, result.output
    return result.stderr, {
        f"{path.relative_to(out).parts[0]}/{path.name}": path.read_text("utf-8", "replace")
        for path in out.rglob("*.*")
        if path.is_file()
    }
