"""What generated packages and game engines run on. It needs only the standard library."""

from . import types
from .bearers import Borne
from .changes import (
    Add,
    Ask,
    Brings,
    Cap,
    Do,
    Effect,
    Floor,
    Grant,
    Handler,
    Note,
    Scale,
    Set,
    Suppress,
)
from .dice import Dice, Die, Roll, standard_die
from .distribution import Distribution
from .entries import Entry, entry_class, forward, same_entry, spell
from .errors import InputError, RenamedWarning, RuleError, TooLargeError, UnknownEntryError
from .events import Event, Fact, Request, Verb
from .exact import Weighed, forget, weigh
from .in_play import Answerer, InPlay, Listeners, in_play
from .inputs import Input
from .outcome import Action, Outcome
from .procedures import Output, Played, Procedure, Question, dice_source
from .rulebook import Index, Rulebook
from .table import Pool, Stage, Step, Table, Then, face_scores, stage
from .values import Bands, Duration, FrozenMap, Span

__all__ = [
    "Action", "Add", "Answerer", "Ask", "Bands", "Borne", "Brings", "Cap", "Dice", "Die",
    "Distribution", "Do", "Duration", "Effect", "Entry", "Event", "Fact", "Floor", "FrozenMap",
    "Grant", "Handler",
    "InPlay", "Index", "Input", "InputError", "Listeners", "Note", "Outcome", "Output", "Played",
    "Pool", "Procedure", "Question", "RenamedWarning",
    "Request", "Roll", "RuleError", "Rulebook", "Scale", "Set",
    "Span", "Stage", "Step", "Suppress", "Table", "Then", "TooLargeError", "UnknownEntryError",
    "Verb", "Weighed", "dice_source", "entry_class",
    "face_scores", "forget", "forward", "in_play", "same_entry",
    "spell", "stage", "standard_die", "types", "weigh",
]  # fmt: skip
