"""How the play app arranges the procedures of Infinity Drive."""

from rulewright.plugin import Form, Label, PlayLayout

_CHECK = ("character", "characteristic", "skill", "rank", "difficulty")
_WHO = Label("Who")

PLAY = PlayLayout(
    forms={
        "skill_check": Form(Label("Skill check"), {_WHO: _CHECK}),
        "characteristic_test": Form(
            Label("Characteristic test"), {_WHO: ("character", "characteristic", "difficulty")}
        ),
        "opposed_check": Form(
            Label("Opposed check"),
            {
                _WHO: [f"actor.{name}" for name in _CHECK],
                Label("Rival"): [f"rival.{name}" for name in _CHECK],
            },
        ),
        "create_character": Form(
            Label("New character"),
            {_WHO: ("career_path", "career", "species", "method")},
            ("profile", "alive", "career", "skills"),
        ),
    },
    links={
        kind: {Label("Roll a check"): f"?procedure=skill_check&{kind}="}
        for kind in ("character", "skill")
    },
)
