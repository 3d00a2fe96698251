"""The character sheet, and the cards for adversaries and vehicles."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, cast
from unicodedata import normalize

from rulewright.plugin import Boxes, Entry, FieldOf, Label, Ref, Ruleset, Sheet, SheetPart
from rulewright.runtime import Span

from ..engine.procedures.attack.signature import ATTACK
from .derived import attack_lines

Rows: TypeAlias = Iterator[Sequence[Any]]

REMINDER_TAG = "on sheets"
"""Marks the general rules that are printed with the character sheets."""
_USUAL_DIFFICULTY = next(each.default for each in ATTACK.inputs if each.name == "difficulty")
_BASIC_KINDS = ("core", "die")
_REMINDER_KINDS = (
    *(*_BASIC_KINDS, "rule", "attack_type", "range", "cover", "track", "action"),
    *("spend", "infinity_point_spend"),
)
_CARRIED = ("talents", "qualities", "equipment", "armour", "programs")


def _fields(ruleset: Ruleset, ref: Ref | None) -> Mapping[str, Any]:
    return ruleset[ref].fields if ref else {}


def _core(ruleset: Ruleset) -> Mapping[str, Any]:
    return next(
        each.fields for each in ruleset.of_kind("core") if each.key not in ruleset.qualified
    )


def _ranks(ruleset: Ruleset, sheet: Entry, skill: Ref | None) -> tuple[int | None, int | None]:
    """The target number and the Focus. An untrained skill has no Focus."""
    fields: Mapping[str, Any] = sheet.fields
    about = _fields(ruleset, skill)
    score = fields.get("attributes", {}).get(about.get("attribute"))
    by_group = fields.get("skill_groups", {}).get(about.get("group"))
    ranks = fields.get("skills", {}).get(skill) or by_group or {"expertise": 0, "focus": 0}
    if score is None:
        return None, None
    return score + ranks["expertise"], ranks["focus"] if any(ranks.values()) else None


def _attributes(ruleset: Ruleset, sheet: Entry) -> Rows:
    scores: Any = sheet.fields["attributes"]
    yield from scores.items()


def _skills(ruleset: Ruleset, sheet: Entry) -> Rows:
    """By name, which an edition or a translation may change. A secret one only if it is trained."""
    for skill in sorted(ruleset.of_kind("skill"), key=lambda e: normalize("NFD", e.name.lower())):
        tn, focus = _ranks(ruleset, sheet, Ref(skill.key))
        if focus is not None or not skill.fields.get("gm_only"):
            yield Ref(skill.key), skill.fields.get("attribute"), tn, "–" if focus is None else focus


def _trained_skills(ruleset: Ruleset, sheet: Entry) -> Rows:
    for skill, _, tn, focus in _skills(ruleset, sheet):
        if isinstance(focus, int):
            yield skill, f"{tn}/{focus}"


def _tracks(ruleset: Ruleset, sheet: Entry) -> list[Entry]:
    """Those that it has, with the track of the game's usual damage first."""
    nature, usual = (
        "vehicle" if sheet.kind == "vehicle" else "creature",
        _core(ruleset)["damage_type"],
    )
    tracks = [
        track
        for track in ruleset.of_kind("track")
        if nature in track.words("of") and track.fields["stress"] in sheet.fields
    ]
    return sorted(
        tracks, key=lambda t: (t.fields["damage_type"] != usual, not t.fields.get("vital"))
    )


def _stress(ruleset: Ruleset, sheet: Entry) -> Rows:
    fields: Mapping[str, Any] = sheet.fields
    limit = _fields(ruleset, fields.get("category")).get("harm_limit")
    for track in _tracks(ruleset, sheet):
        about: Mapping[str, Any] = track.fields
        size, harms = (
            fields[about["stress"]],
            min(limit or about["destroyed_at"], about["destroyed_at"]),
        )
        yield Ref(track.key), size, Boxes(size), FieldOf(track.key, "harm"), Boxes(harms)


def _soak(ruleset: Ruleset, sheet: Entry) -> Rows:
    """The locations in the order of the rolls that hit them."""
    fields: Mapping[str, Any] = sheet.fields
    table = fields.get("hit_locations") or _core(ruleset)["hit_locations"]
    for span, location in sorted(table.items(), key=lambda row: row[0].min or 0):
        about = _fields(ruleset, location)
        if location.key.kind == "vehicle_location":
            location = location if fields.get("weapons") else about.get("otherwise_hits", location)
            yield span, location, fields.get("soak", {}).get(location, "–")
        else:
            yield span, location, fields.get("armour_soak", {}).get(about["armour"], 0)


def _other_soak(ruleset: Ruleset, sheet: Entry) -> Rows:
    """A program's rule is spelt out too, so the label keeps its Soak from being added twice."""
    fields: Mapping[str, Any] = sheet.fields
    yield from ((FieldOf(sheet.key, name),) for name in ("bts", "morale"))
    security = FieldOf(sheet.key, "security")
    if any(_fields(ruleset, each).get("security") for each in fields.get("programs", ())):
        yield Label("Security (with BTS and programs)"), security
    else:
        yield (security,)


def _resources(ruleset: Ruleset, sheet: Entry) -> Rows:
    yield from _other_soak(ruleset, sheet)
    start = sheet.fields["infinity_points"]
    most = _core(ruleset)["infinity_point_limit"]
    yield Label("Infinity points ({number} at the start)", number=start), Boxes(most)


def _size(ruleset: Ruleset, sheet: Entry, arms: object) -> Ref | None:
    """A weapon that is mounted on a vehicle needs no hands or bracing."""
    is_held = isinstance(arms, Ref) and sheet.kind != "vehicle"
    return _fields(ruleset, cast(Ref, arms)).get("size") if is_held else None


def _tests(ruleset: Ruleset, sheet: Entry) -> Rows:
    core = _core(ruleset)
    dice, usual = core["test_dice"], core["complication_range"]
    top = len(_fields(ruleset, Ref(dice.die))["faces"]) if dice.die.pack else dice.sides
    yield Label("A test rolls"), dice
    yield Label("TN"), Label("the attribute plus Expertise")
    for label, width in (
        (Label("Complication on"), usual),
        (Label("If untrained, on"), usual + core["untrained_range"]),
    ):
        yield label, Span(top - width + 1, top) if width else None
    yield Label("An attack's usual difficulty"), _USUAL_DIFFICULTY
    yield Label("Most Momentum in the group's pool"), core["momentum_pool"]
    yield Label("In your turn"), Label("a Standard Action, such as an attack, and a Minor Action")


def _attacks(ruleset: Ruleset, sheet: Entry) -> Rows:
    fields: Mapping[str, Any] = sheet.fields
    usual = _core(ruleset)["damage_type"]
    for line in attack_lines(ruleset, sheet):
        source, type = line["attack"], line.get("damage_type")
        tn, focus = _ranks(ruleset, sheet, line.get("skill"))
        size = _size(ruleset, sheet, source)
        carried = fields.get("loadout", {}).get(source, ())
        notes = [type if type != usual else None, size, *line.get("qualities_and_rules", ())]
        if carried:
            notes.append(Label("loaded with {ammunition}", ammunition=carried[0]))
        reloads = Boxes(fields.get("reloads", {}).get(source, 0))
        figures = (line.get(name) for name in ("range", "damage", "burst"))
        yield source, tn, tn and (focus or 0), *figures, reloads, tuple(notes)


def _attacks_on_a_card(ruleset: Ruleset, sheet: Entry) -> Rows:
    for source, tn, focus, *figures, _, notes in _attacks(ruleset, sheet):
        yield source, tn and f"{tn}/{focus}", *figures, notes


def _gear(ruleset: Ruleset, sheet: Entry) -> Rows:
    yield from ((FieldOf(sheet.key, name),) for name in (*_CARRIED, "loadout"))
    if sheet.kind != "vehicle" and sheet.fields["size"] != 1:
        yield (FieldOf(sheet.key, "size"),)


def _own_rules(ruleset: Ruleset, sheet: Entry) -> Rows:
    """With the qualities that they grant, the conditions they cause and the healing they name."""
    listed = [ref for row in _listed_rules(ruleset, sheet) for ref in row if ref]
    brought_in = [
        Ref(key)
        for ref in listed
        for effect in ruleset[ref].effects
        for brought in effect.code.brings
        for key in brought.entries
        if brought.verb in ("grant", "apply") and "bookkeeping" not in ruleset[key].words("tags")
    ]
    texts = (text for ref in listed if (text := ruleset[ref].prose()))
    linked = (part.ref for text in texts for part in text.every_part() if hasattr(part, "ref"))
    yield *listed, *brought_in, *(ref for ref in linked if ref.key.kind == "recovery")


def _listed_rules(ruleset: Ruleset, sheet: Entry) -> Rows:
    fields: Mapping[str, Any] = sheet.fields
    category = fields.get("category")
    yield (category,)
    if sheet.kind == "vehicle":
        yield [Ref(track.key) for track in _tracks(ruleset, sheet)[:1]]
    else:
        yield (_fields(ruleset, category).get("group"),)
    for line in attack_lines(ruleset, sheet):
        if isinstance(source := line["attack"], Ref):
            yield source, _size(ruleset, sheet, source)
        for quality in line.get("qualities_and_rules", ()):
            yield (quality,)
            for mode in (arg for arg in quality.args if isinstance(arg, Ref)):
                about = _fields(ruleset, mode)
                loads = (*about.get("primary", ()), *about.get("secondary", ()))
                yield (mode,) if loads else ()
                yield from _ammunition(ruleset, loads)
    for carried in fields.get("loadout", {}).values():
        yield from _ammunition(ruleset, carried)
    yield from (fields.get(name, ()) for name in _CARRIED if name != "armour")
    yield [piece for piece in fields.get("armour", ()) if ruleset[piece].effects]


def _ammunition(ruleset: Ruleset, loads: Sequence[Ref]) -> Rows:
    for load in loads:
        yield load, *_fields(ruleset, load).get("qualities", ())


def _reminders(kinds: Sequence[str], ruleset: Ruleset, sheet: Entry) -> Rows:
    """These are handed to the players, so even the GM's edition leaves secrets out."""
    for kind in kinds:
        for rule in sorted(ruleset.of_kind(kind), key=lambda e: cast(int, e.fields.get("band", 0))):
            if REMINDER_TAG in rule.words("tags") and not rule.fields.get("gm_only"):
                fields: Mapping[str, Any] = rule.fields
                has_price = kind == "spend" and not fields["repeatable"]
                note = Label("{cost} Momentum", cost=fields["cost"]) if has_price else None
                yield ((Ref(rule.key), note),)


_STRESS_HEADINGS = (Label("Track"), Label("Stress"), Label("Lost"), "", Label("Suffered"))
_FIGURES_OF_AN_ATTACK = (Label("Range"), Label("Damage"), Label("Burst"))
_ATTRIBUTES = SheetPart(Label("Attributes"), "figures", _attributes)
_STRESS = SheetPart(Label("Stress and harms"), "table", _stress, _STRESS_HEADINGS)
_SOAK = SheetPart(Label("Armour Soak, by the d20 for hit location"), "figures", _soak)
_CARD_ATTACKS = SheetPart(
    Label("Attacks"),
    "table",
    _attacks_on_a_card,
    (Label("Attack"), Label("TN/Focus"), *_FIGURES_OF_AN_ATTACK, Label("Qualities")),
)
_GEAR = SheetPart(Label("Gear"), "line", _gear)
_OWN_RULES = SheetPart(Label("Special rules"), "rules", _own_rules)
_HOW_TO_PLAY = SheetPart(Label("How to play"), "rules", partial(_reminders, _REMINDER_KINDS))

_CHARACTER = (
    SheetPart(
        Label("Skills (– is untrained)"),
        "table",
        _skills,
        (Label("Skill"), Label("Attribute"), Label("TN"), Label("Focus")),
        column="left",
    ),
    _ATTRIBUTES._replace(column="right"),
    _STRESS._replace(column="right"),
    _SOAK._replace(column="right"),
    SheetPart(Label("Other Soak and resources"), "figures", _resources, column="right"),
    SheetPart(Label("Tests"), "line", _tests, column="right"),
    _GEAR._replace(column="right"),
    SheetPart(Label("Conditions and notes"), "notes", column="right"),
    SheetPart(
        Label("Attacks, with damage bonuses included"),
        "table",
        _attacks,
        (
            *(Label("Attack"), Label("TN"), Label("Focus")),
            *(*_FIGURES_OF_AN_ATTACK, Label("Reloads"), Label("Qualities")),
        ),
    ),
    _OWN_RULES,
    _HOW_TO_PLAY._replace(rows=partial(_reminders, _BASIC_KINDS)),
)
_ADVERSARY = (
    _ATTRIBUTES._replace(title=""),
    SheetPart(Label("Trained skills (TN/Focus)"), "line", _trained_skills),
    _STRESS._replace(title=""),
    _SOAK,
    SheetPart("", "line", _other_soak),
    _CARD_ATTACKS._replace(title=""),
    _GEAR._replace(title=""),
    _OWN_RULES,
)
_VEHICLE = (
    SheetPart("", "figures", ("size", "cruising_speed", "manoeuvrability", "passengers")),
    _STRESS._replace(title=""),
    _SOAK,
    SheetPart("", "line", ("impact_damage", "crew", "crew_cover", "bts", "security", "systems")),
    _CARD_ATTACKS._replace(title=Label("Attacks, before the gunner's damage bonus")),
    _GEAR._replace(title=""),
    _OWN_RULES,
)

FIELD_TITLES = (
    Label("Harm"), Label("BTS"), Label("Morale"), Label("Talents"), Label("Equipment"),
    Label("Armour"), Label("Programs"), Label("Loadout"), Label("Size"), Label("Cruising speed"),
    Label("Combat manoeuvrability"), Label("Passengers"), Label("Impact damage"), Label("Crew"),
    Label("Cover for those aboard"), Label("Systems"),
)  # fmt: skip
"""Marked as labels, so that a sheet has them translated even where the rules are not."""

SHEETS = {
    "character": Sheet(Label("Character sheets"), "page", _CHARACTER, shared=_HOW_TO_PLAY),
    "adversary": Sheet(Label("Adversary cards"), "card", _ADVERSARY, ("category",)),
    "vehicle": Sheet(Label("Vehicle cards"), "card", _VEHICLE, ("category",)),
}
