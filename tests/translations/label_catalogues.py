"""Brings the catalogues of Rulewright's and the bundled systems' labels up to date.

python tests/translations/label_catalogues.py [CODE...]
"""

import sys
from pathlib import Path

from rulewright.model.targets import Build
from rulewright.project.loading import Loader
from rulewright.project.translations import po_file, template, updating
from rulewright.project.translations.catalogues import COMPILER, home_of
from rulewright.targets.reference.messages import layout_labels, shown_messages

LANGUAGES = ("de", "es", "fr")
GAMES = ("infinity-beta", "infinity-2018", "infinity-n2", "infinity-drive")
CORE_KINDS = ("chapter", "die")


def wanted_by_folder(load):
    """Each one's labels, and the titles of its kinds and of their fields."""
    wanted = {COMPILER: {each.key: each for each in template.labels_of([template.TARGETS])}}
    for project in map(load, GAMES):
        (home,), layouts = map(home_of, project.plugins), project.contributions("layouts")
        labels = template.labels_of([home], [t for each in layouts for t in layout_labels(each)])
        own = wanted.setdefault(home, {})
        own |= {each.key: each for each in labels if each.key not in wanted[COMPILER]}
        for message in shown_messages(Build(project.ruleset, None, layouts=layouts)):
            what, kind = message.context.split("/")[:2]
            if what in ("kind", "field") and not message.pack:
                into = wanted[COMPILER] if kind in CORE_KINDS else own
                into[message.key] = template.Wanted(message.key)
    return {folder: [*messages.values()] for folder, messages in wanted.items()}


def read(folder, code):
    path = Path(folder, "translations", f"{code}.po")
    if path.exists():
        return po_file.read_po(str(path), path.read_bytes())
    return updating.new_catalogue(f"The labels of {folder.name}", code)


def brought_up_to_date(folder, code, wanted):
    keys = {each.key for each in wanted}
    fields = updating.header_fields(folder.name, code, "en")
    file = updating.updated(read(folder, code), wanted, keys, {}, fields)
    return file._replace(entries=[each for each in file.entries if each.key in keys])


if __name__ == "__main__":
    for folder, wanted in wanted_by_folder(Loader().load).items():
        for code in sys.argv[1:] or LANGUAGES:
            file = brought_up_to_date(folder, code, wanted)
            path = folder / "translations" / f"{code}.po"
            path.parent.mkdir(exist_ok=True)
            path.write_text(po_file.write_po(file), "utf-8", newline="\n")
            print(f"{path}: {sum(not each.is_usable for each in file.entries)} to translate")
