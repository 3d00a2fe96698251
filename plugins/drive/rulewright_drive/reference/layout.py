"""The navigation and the GM screen."""

from rulewright.plugin import KindLayout, Layout, Panel

from .play import PLAY
from .sheets import SHEETS

LAYOUT = Layout(
    play=PLAY,
    sections={
        "Checks": ("core", "difficulty", "grade", "die"),
        "Characters": ("characteristic", "species", "skill", "specialty", "trait", "character"),
        "Creation": (
            "generation_method", "learner_type", "career_path", "career", "skill_table",
            "increase", "equipment_option",
        ),
    },
    kinds={
        "characteristic": KindLayout(
            order=("position",), labels={"position": "Place in a profile"}
        ),
        "difficulty": KindLayout(order=("order",), hidden=("order",)),
        "grade": KindLayout(order=("order",), hidden=("order",)),
        "character": KindLayout(subtitle=("species", "career"), cards=True),
        "career": KindLayout(expanded=("tables",)),
        "career_path": KindLayout(expanded=("later_tables",)),
        "skill": KindLayout(cards=True),
        "skill_table": KindLayout(subtitle=("learning",)),
        "trait": KindLayout(spelt_out=True, cards=True),
    },
    screen={
        "Checks and skills": (
            Panel("core", ("target", "modifiers", "grades"), apart=True),
            Panel("difficulty", ("check_dice", "test_dice")),
            Panel("grade", ("text",)),
            Panel("characteristic", ("text",)),
            Panel("skill", ("text",)),
        ),
    },
    sheets=SHEETS,
)  # fmt: skip
