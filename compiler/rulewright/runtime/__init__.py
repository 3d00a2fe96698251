"""What generated packages and game engines run on. It needs only the standard library."""

from . import types
from .analysis import Analysis, Forecast
from .bearers import Borne
from .changes import Add, Ask, Cap, Do, Effect, Floor, Grant, Note, Scale, Set, Suppress
from .dice import Dice, Die, Roll, standard_die
from .distribution import Distribution
from .entries import Brings, Entry, Handler, entry_class, forward, same_entry, spell
from .errors import (
    InputError,
    InputWarning,
    RenamedWarning,
    RuleError,
    TooLargeError,
    UnknownEntryError,
)
from .events import Event, Fact, Request, Verb
from .exact import Weighed, weigh
from .in_play import Answerer, InPlay, Listeners, Outcome, in_play
from .inputs import Input
from .memory import forget, remembered
from .optimisation import optimising, unoptimised
from .outcome import Action
from .procedures import Output, Played, Procedure, Question, dice_source
from .rulebook import Index, Rulebook
from .table import Pool, Stage, Step, Table, Then, face_scores, stage
from .values import Bands, Duration, FrozenMap, Span

__all__ = [
    "Action", "Add", "Analysis", "Answerer", "Ask", "Bands", "Borne", "Brings", "Cap", "Dice",
    "Die", "Distribution", "Do", "Duration", "Effect", "Entry", "Event", "Fact", "Floor",
    "Forecast", "FrozenMap", "Grant", "Handler", "InPlay", "Index", "Input", "InputError",
    "InputWarning", "Listeners", "Note", "Outcome", "Output", "Played", "Pool", "Procedure",
    "Question", "RenamedWarning", "Request", "Roll", "RuleError", "Rulebook", "Scale", "Set",
    "Span", "Stage", "Step", "Suppress", "Table", "Then", "TooLargeError", "UnknownEntryError",
    "Verb", "Weighed", "dice_source", "entry_class", "face_scores", "forget", "forward", "in_play",
    "optimising", "remembered", "same_entry", "spell", "stage", "standard_die", "types",
    "unoptimised", "weigh",
]  # fmt: skip
