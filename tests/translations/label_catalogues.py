"""Brings the catalogues of Rulewright's and the bundled systems' labels up to date.

python tests/translations/label_catalogues.py [CODE...]
"""

import sys
from pathlib import Path

from rulewright.model.targets import Build
from rulewright.project.loading import Loader
from rulewright.project.translations import po_format, template, updating
from rulewright.project.translations.catalogues import COMPILER, home_of
from rulewright.targets.play.messages import form_messages
from rulewright.targets.reference.messages import layout_labels, shown_messages

LANGUAGES = ("de", "es", "fr")
GAMES = ("infinity-beta", "infinity-2018", "infinity-n2", "infinity-drive")
CORE_KINDS = ("kind/chapter/", "kind/die/", "field/die/")


def wanted_by_folder(load):
    """Each one's labels, and the titles of its kinds. A game's fields are part of its rules."""
    wanted = {COMPILER: {each.key: each for each in template.labels_of([template.TARGETS])}}
    for project in map(load, GAMES):
        (home,), layouts = map(home_of, project.plugins), project.contributions("layouts")
        build = Build(project.ruleset, None, layouts=layouts)
        unmarked = [("", text) for each in layouts for text in layout_labels(each)]
        unmarked += (each.key for each in form_messages(build) if "/" not in each.context)
        labels = template.labels_of([home], unmarked)
        own = wanted.setdefault(home, {})
        own |= {each.key: each for each in labels if each.key not in wanted[COMPILER]}
        for message in shown_messages(build):
            if message.context.startswith(CORE_KINDS):
                wanted[COMPILER][message.key] = template.Wanted(message.key)
        for name, kind in project.ruleset.kinds.items():
            titles = {f"kind/{name}/title": kind.title, f"kind/{name}/plural": kind.plural_title}
            if not kind.pack and name not in ("chapter", "die", "ranking"):
                own |= {key: template.Wanted(key) for key in titles.items()}
    return {folder: [*messages.values()] for folder, messages in wanted.items()}


def read(folder, code):
    path = Path(folder, "translations", f"{code}.po")
    if path.exists():
        return po_format.read_po(str(path), path.read_bytes())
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
            path.write_text(po_format.write_po(file), "utf-8", newline="\n")
            print(f"{path}: {sum(not each.is_usable for each in file.entries)} to translate")
