"""The labels that come with Rulewright and the bundled systems."""

from rulewright.passes.translations import label_problems
from rulewright.source import Place
from support import bundled
from translations.label_catalogues import LANGUAGES, read, wanted_by_folder

UPDATE = "run `python tests/translations/label_catalogues.py`, and translate what it adds"


def test_every_label_is_in_spanish_german_and_french_and_is_marked_as_model_translated():
    faults = []
    for folder, wanted in wanted_by_folder(bundled).items():
        for code in LANGUAGES:
            file = read(folder, code)
            assert "model" in file.field("X-Translated-By")
            usable = {(each.key, each.plural) for each in file.entries if each.is_usable}
            differing = usable ^ {(each.key, each.plural) for each in wanted}
            faults += [f"{folder.name} in {code}: {key}" for key, _ in sorted(differing)]
            for entry in (each for each in file.entries if each.is_usable):
                assert len(entry.forms) == 1 + bool(entry.plural), entry
                for form in entry.forms:
                    found = label_problems((entry.source, entry.plural), form, Place(file.source))
                    faults += [f"{form}: {each.message}" for each in found]
    assert faults == [], UPDATE
