"""What a typed tree reads, changes and may bring into play.

Optimisations rely on these answers, so each may say too much but never too little.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..model.entries import Brings
from ..model.values import Key
from ..runtime import types
from ..runtime.analysis import RULES_FACT
from ..runtime.entries import ANY_KIND
from . import tree
from .tree import Root

Origin = Key | int | str
"""Where an entry comes from: it is named, is the argument at a position, or is any of a kind."""

SETTLING_VERBS = ("grant", "suppress")
# The result of each of these holds only entries that its operands hold.
_PASSING_ON = ("first", "flatten", "join", "otherwise")


def facts_read(root: Root) -> dict[str, types.Type]:
    return {node.path: node.type for node in tree.walk(root) if isinstance(node, tree.Fact)}


def facts_changed(root: Root) -> set[str]:
    return {node.path for node in tree.walk(root) if isinstance(node, tree.Change)}


def verbs(root: Root) -> set[str]:
    """`grant`, `suppress` and `note` included."""
    return {node.verb for node in tree.walk(root) if isinstance(node, tree.Command)}


def requests(root: Root) -> set[str]:
    return {node.name for node in tree.walk(root) if isinstance(node, tree.Request)}


def variables_read(root: Root) -> list[tree.Variable]:
    """Once for each place that reads one."""
    return [node.variable for node in tree.walk(root) if isinstance(node, tree.Local)]


def variables_defined(root: Root) -> set[tree.Variable]:
    defined: set[tree.Variable] = set()
    for node in tree.walk(root):
        if isinstance(node, tree.Let | tree.ForEach | tree.Comprehension | tree.IfPresent):
            defined.add(node.variable)
        elif isinstance(node, tree.Fire):
            defined.update(node.variables)
    return defined


def free_variables(root: Root) -> list[tree.Variable]:
    """Those that it reads and does not define, once for each place that reads one."""
    defined = variables_defined(root)
    return [variable for variable in variables_read(root) if variable not in defined]


def fields_read(root: Root) -> set[tuple[str, str]]:
    """As (kind, field)."""
    return {
        (kind, node.name)
        for node in tree.walk(root)
        if isinstance(node, tree.Member) and isinstance(node.of.type, types.Reference)
        for kind in node.of.type.kinds
    }


def entries_named(root: Root) -> set[Key]:
    return {
        node.key if isinstance(node, tree.NamedEntry) else node.die
        for node in tree.walk(root)
        if isinstance(node, tree.NamedEntry)
        or (isinstance(node, tree.DiceConstant) and node.die.pack)
    }


def ratings_read(root: Root) -> set[Key]:
    rated = (node.operands[1] for node in _operations(root, "rating"))
    return {key for entry in rated if (key := tree.bare_entry(entry))}


def entries_granted(root: Root) -> set[Key]:
    """Those that `grant` and `suppress` name directly."""
    subjects = tuple(
        node.subject
        for node in tree.walk(root)
        if isinstance(node, tree.Command) and node.verb in SETTLING_VERBS and node.subject
    )
    return entries_named(subjects) - ratings_read(root)


def own_fields(root: Root) -> set[str] | None:
    """The members of `self` that it reads, or None if it also uses `self` as a whole."""
    nodes = tree.walk(root)
    members = [node.name for node in nodes if isinstance(node, tree.Member) and _is_self(node.of)]
    return set(members) if len(members) == sum(map(_is_self, nodes)) else None


def inputs_unread(play: tree.Play) -> list[tree.Variable]:
    """Handing an input unchanged to the next round does not read it."""
    nodes = tree.walk(play.body)
    reads = Counter(variables_read(nodes))
    for name, value in (pair for n in nodes if isinstance(n, tree.Again) for pair in n.inputs):
        if isinstance(value, tree.Local) and value.variable.name == name:
            reads[value.variable] -= 1
    return [each for each in play.inputs if not reads[each]]


def heard_by(body: tree.Block) -> Iterator[tuple[str, str, str]]:
    """Each event that is fired, with each role and kind that may be borne by then."""
    borne: set[tuple[str, str]] = set()
    for node in tree.walk(body):
        if isinstance(node, tree.Fire):
            yield from ((node.event, *each) for each in borne)
        # What a loop bears is in play from the start of its next turn.
        for each in tree.walk(node) if isinstance(node, tree.Repeat | tree.ForEach) else [node]:
            if isinstance(each, tree.Bear):
                borne.update((each.role, str(kind)) for kind in _kinds_in(each.entries.type))


def brings(effect: tree.Effect, nodes: list[tree.Node]) -> tuple[Brings, ...]:
    """For each verb and request, every entry and fixed word that the effect might hand to it.

    `nodes` are those of the effect.
    """
    askers = [node for node in nodes if isinstance(node, tree.Command | tree.Request)]
    if not askers:
        return ()
    origins = _Origins(effect, nodes)
    handed: dict[str, set[Origin]] = {}
    words: dict[str, set[str]] = {}
    for node in askers:
        name = node.verb if isinstance(node, tree.Command) else node.name
        handed.setdefault(name, set()).update(origins.of_all(tree.children(node)))
        words.setdefault(name, set()).update(_words_in(tree.children(node)))
    return tuple(
        Brings(
            verb,
            entries=tuple(sorted(each for each in found if isinstance(each, Key))),
            arguments=tuple(sorted(each for each in found if isinstance(each, int))),
            kinds=tuple(sorted(each for each in found if isinstance(each, str))),
            words=tuple(sorted(words[verb])),
        )
        for verb, found in sorted(handed.items())
        if found or words[verb]
    )


def looks_for(effect: tree.Effect, nodes: list[tree.Node]) -> tuple[Key | str, ...] | None:
    """If it reads `ROLE.rules` only to find some named entries or tags, those entries and tags."""
    if not (reads := sum(map(_is_rules, nodes))):
        return None
    searches = [n for n in _operations(nodes, "has", "rating") if _is_rules(n.operands[0])]
    tags = [tag for node in nodes if (tag := _tag_searched_for(node))]
    if len(searches) + len(tags) != reads:
        return None
    wanted = _Origins(effect, nodes).of_all(search.operands[1] for search in searches)
    named = sorted(each for each in wanted if isinstance(each, Key))
    return (*named, *sorted(set(tags))) if len(named) == len(wanted) else None


def rows_read(root: Root) -> tuple[tuple[str, Key], ...]:
    """Each fact that is a table and is read only at named entries, with each of those entries."""
    rows = [
        (table.path, key)
        for table, row in (node.operands for node in _operations(root, "row"))
        if isinstance(table, tree.Fact) and (key := tree.bare_entry(row))
    ]
    if not rows:
        return ()
    other_reads = Counter(node.path for node in tree.walk(root) if isinstance(node, tree.Fact))
    other_reads.subtract(path for path, _ in rows)
    return tuple(sorted({(path, key) for path, key in rows if not other_reads[path]}))


def _tag_searched_for(node: tree.Node) -> str | None:
    """The tag in `any(x.tags has TAG for x in RULES)` or `… for x in RULES if x.tags has TAG`."""
    match node:
        case tree.Operation(_, "any", (tree.Comprehension(_, over, variable, None, test),)):
            pass
        case tree.Comprehension(_, over, variable, tree.Operation() as test):
            pass
        case _:
            return None
    match test:
        case tree.Operation(
            _, "in", (tree.Constant(_, str(tag)), tree.Member(_, tree.Local(_, owner), "tags"))
        ) if owner == variable and _is_rules(over):
            return tag
    return None


class _Origins:
    """Follows the entries in a value back to where they come from."""

    def __init__(self, effect: tree.Effect, nodes: list[tree.Node]) -> None:
        self._known: dict[tree.Variable, set[Origin]] = {
            parameter: {position} for position, parameter in enumerate(effect.parameters)
        }
        self._values: dict[tree.Variable, tree.Expression] = {}
        for node in nodes:
            if isinstance(node, tree.ForEach | tree.Comprehension):
                self._values[node.variable] = node.over
            elif isinstance(node, tree.Let | tree.IfPresent):
                self._values[node.variable] = node.value
        # In the order of definition, so that a long chain of `let`s needs no deep recursion.
        for variable in self._values:
            self._of_variable(variable)

    def of_all(self, values: Iterable[tree.Node]) -> set[Origin]:
        expressions = (value for value in values if isinstance(value, tree.Expression))
        return {origin for value in expressions for origin in self._of(value)}

    def _of(self, value: tree.Expression) -> set[Origin]:
        kinds = _kinds_in(value.type)
        match value:
            case _ if not kinds:
                return set()
            case tree.Constant():
                return set()
            case tree.NamedEntry():
                return {value.key, *self.of_all(value.arguments or ())}
            case tree.Local():
                return self._of_variable(value.variable)
            case tree.Conditional():
                return self.of_all((value.yes, value.no))
            case tree.ListValue():
                return self.of_all(value.items)
            case tree.Comprehension():
                return self._of(value.item)
            case tree.Operation() if value.operator in _PASSING_ON:
                return self.of_all(value.operands)
        return kinds

    def _of_variable(self, variable: tree.Variable) -> set[Origin]:
        if variable not in self._known:
            self._known[variable] = self._of(self._values[variable])
        return self._known[variable]


def _kinds_in(type: types.Type) -> set[Origin]:
    kinds: set[Origin] = set()
    for part in types.parts(type):
        if isinstance(part, types.Reference):
            kinds.update(part.kinds or (ANY_KIND,))
        elif part == types.ANY:
            kinds.add(ANY_KIND)
    return kinds


def _words_in(operands: Iterable[tree.Node]) -> Iterator[str]:
    """The fixed words that the operands may hold. The type of a fixed word lists that word."""
    for operand in operands:
        for part in types.parts(operand.type) if isinstance(operand, tree.Expression) else ():
            yield from part.options if isinstance(part, types.Choice) else ()


def _operations(root: Root, *operators: tree.Operator) -> Iterator[tree.Operation]:
    for node in tree.walk(root):
        if isinstance(node, tree.Operation) and node.operator in operators:
            yield node


def _is_self(node: tree.Node) -> bool:
    return isinstance(node, tree.Fact) and node.path == tree.SELF


def _is_rules(node: tree.Node) -> bool:
    return isinstance(node, tree.Fact) and node.path.endswith(RULES_FACT)
