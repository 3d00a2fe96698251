"""How the play app arranges the N2 procedures. An exchange is a calculator with two sides."""

from rulewright.plugin import Form, Label, PlayLayout

_ACTIVE, _REACTIVE, _ROLL = Label("Active model"), Label("Reactive model"), Label("The roll")
_MODEL = ("weapon", "action", "attribute", "burst", "modifier", "arm", "wounds", "cover", "skills")
_PATIENT = ("patient.ph", "patient.wounds", "patient.structure", "patient.wounds_taken")
_TREATMENT: dict[str, tuple[str, ...]] = {
    _ROLL: ("means", "wip", "modifier"),
    Label("Patient"): _PATIENT,
}

_FORMS = {
    "exchange": Form(
        Label("Order and reaction"),
        {
            Label("Between them"): ("distance", "visibility"),
            _ACTIVE: [f"active.{name}" for name in _MODEL],
            _REACTIVE: [f"reactive.{name}" for name in _MODEL],
        },
        [f"{side}.{n}" for side in ("active", "reactive") for n in ("state", "success", "hits")],
    ),
    "attribute_roll": Form(Label("Attribute roll"), {_ROLL: ("attribute", "modifier", "against")}),
    "discover": Form(
        Label("Discover"),
        {
            _ROLL: ("wip", "distance", "modifier", "skills", "equipment"),
            Label("Target"): ("target.skills", "target.conditions"),
        },
    ),
    "hack": Form(
        Label("Hacking"),
        {
            Label("Hacker"): ("action", "wip", "bts", "modifier", "equipment"),
            Label("Target"): ("target.bts", "target.unit_type"),
            Label("Defending Hacker"): ("defender.wip", "defender.bts"),
        },
    ),
    "doctor": Form(Label("Doctor"), _TREATMENT),
    "engineer": Form(Label("Engineer"), _TREATMENT),
    "guts": Form(Label("Guts"), {_ROLL: ("wip", "modifier", "skills")}),
    "fall": Form(Label("Fall"), {_ROLL: ("height", "mov", "arm", "wounds")}),
}

_LABELS = {
    **{name: name.upper() for name in ("arm", "bts", "mov", "ph", "wip")},
    **dict.fromkeys(("active.attribute", "reactive.attribute"), Label("BS, CC or PH")),
    "active": _ACTIVE,
    "reactive": _REACTIVE,
    "cover": Label("In cover"),
    "distance": Label("Distance in inches"),
    "link": Label("Linked Team size"),
}

_LINKS: dict[str, dict[str, str]] = {
    kind: {
        Label("Use in an Order"): f"?procedure=exchange&active.{kind}=",
        Label("Use in a reaction"): f"?procedure=exchange&reactive.{kind}=",
    }
    for kind in ("weapon", "troop")
}

PLAY = PlayLayout(_FORMS, _LABELS, _LINKS)
