"""The character sheet."""

from collections.abc import Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, TypeAlias, cast

from rulewright.plugin import Entry, FieldOf, Label, Ref, Ruleset, Sheet, SheetPart
from rulewright.runtime import Bands

from ..engine.entries import Numbers
from ..engine.profiles import read_digits
from ..engine.skill_check import modifier

Rows: TypeAlias = Iterator[Sequence[Any]]


def _core(ruleset: Ruleset) -> Entry:
    return next(each for each in ruleset.of_kind("core") if each.key not in ruleset.qualified)


def _ordered(ruleset: Ruleset, kind: str, by: str) -> list[Entry]:
    return sorted(ruleset.of_kind(kind), key=lambda each: cast(int, each.fields.get(by, 0)))


def _characteristics(ruleset: Ruleset, character: Entry) -> Rows:
    core: Mapping[str, Any] = _core(ruleset).fields
    numbers = SimpleNamespace(**{**core, "modifiers": Bands(core["modifiers"])})
    order = _ordered(ruleset, "characteristic", "position")
    scores = read_digits(str(character.fields["profile"]), len(order))
    for each, score in zip(order, scores, strict=True):
        bonus = modifier(cast(Numbers, numbers), score)
        yield Ref(each.key), score, f"{bonus:+}".replace("-", "−") if bonus else 0


def _skills(ruleset: Ruleset, character: Entry) -> Rows:
    """With the free skills, which a character need not list."""
    free = {Ref(each.key): 0 for each in ruleset.of_kind("skill") if each.fields["free"]}
    listed: Any = character.fields.get("skills", {})
    yield from sorted({**free, **listed}.items(), key=lambda row: ruleset[row[0]].name)


def _difficulties(ruleset: Ruleset, character: Entry) -> Rows:
    for each in _ordered(ruleset, "difficulty", "order"):
        yield Ref(each.key), FieldOf(each.key, "check_dice"), FieldOf(each.key, "test_dice")


def _how_to_roll(ruleset: Ruleset, character: Entry) -> Rows:
    target = _core(ruleset).fields["target"]
    yield (
        Label("Skill check"),
        Label("Add a modifier and a rank to the dice. You need {target} or more.", target=target),
    )
    yield Label("A skill that is not listed"), Label("You cannot attempt it.")
    yield Label("Characteristic test"), Label("Roll the score or less.")


def _grades(ruleset: Ruleset, character: Entry) -> Rows:
    grades: Any = _core(ruleset).fields["grades"]
    yield from ((grade, margin) for margin, grade in grades.items())


def _rules(ruleset: Ruleset, character: Entry) -> Rows:
    fields: Mapping[str, Any] = character.fields
    yield fields.get("species"), *fields.get("traits", ())
    yield [skill for skill, _ in _skills(ruleset, character)]


_PARTS = (
    SheetPart(
        Label("Characteristics"),
        "table",
        _characteristics,
        (Label("Characteristic"), Label("Score"), Label("Modifier")),
        column="left",
    ),
    SheetPart(Label("Skills"), "table", _skills, (Label("Skill"), Label("Rank")), column="left"),
    SheetPart(
        Label("Dice to roll"), "table", _difficulties, (Label("Difficulty"), "", ""), column="right"
    ),
    SheetPart("", "line", _how_to_roll, column="right"),
    SheetPart(
        Label("Grades of success"),
        "table",
        _grades,
        (Label("Grade"), Label("Margin")),
        column="right",
    ),
    SheetPart(Label("Equipment"), "notes", column="right"),
    SheetPart(Label("Notes"), "notes", column="right"),
    SheetPart(Label("Rules"), "rules", _rules),
)

SHEETS = {
    "character": Sheet(Label("Character sheets"), "page", _PARTS, ("profile", "species", "career"))
}
