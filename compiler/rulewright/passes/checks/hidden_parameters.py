"""A child's parameters that have the name of something that an inherited effect uses."""

from collections.abc import Iterator, Sequence

from ...diagnostics import Diagnostic, Related, warning
from ...model.entries import Contribution, Entry
from ...source import Place
from ...syntax import tree
from ...syntax.effect_tree import Name


def hidden_parameters(entries: Sequence[Entry]) -> Iterator[Diagnostic]:
    """An export writes the effect beside the parameter, where the word would change its meaning."""
    reported: set[Place] = set()
    for entry in entries:
        for problem in _in_entry(entry) if entry.parent and entry.parameters else ():
            if problem.place and problem.place not in reported:
                reported.add(problem.place)
                yield problem


def _in_entry(entry: Entry) -> Iterator[Diagnostic]:
    words: dict[str, Place] = {}
    for by in entry.contributions:
        if isinstance(by.declaration, tree.Definition) and by.declaration.parameters:
            for name in (parameter.name for parameter in by.declaration.parameters):
                if name.text in words:
                    yield warning(
                        "hidden-parameter",
                        f"an inherited effect uses `{name.text}`, but cannot see this parameter",
                        Place(by.source, name.start, name.end),
                        f"rename the parameter, or write `self.{name.text}` where a field is meant",
                        [Related("this is not the parameter", words[name.text])],
                    )
            return
        words = dict(_words_in_effects(by, entry)) | words


def _words_in_effects(by: Contribution, entry: Entry) -> Iterator[tuple[str, Place]]:
    """The bare words in those effects of a declaration that the entry still has."""
    kept = {effect.place for effect in entry.effects}
    effects = by.declaration.body.effects
    nodes: list[object] = [e for e in effects if Place(by.source, e.start, e.end) in kept]
    while nodes:
        node = nodes.pop()
        if isinstance(node, Name) and node.pack is None:
            yield node.text, Place(by.source, node.start, node.end)
        elif isinstance(node, tuple):
            nodes += node
