"""Several packs written as one.

Entries that shared an id need ids of their own there, and names that packs kept apart may clash,
so references in fields, prose and effects are spelt for the single pack.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from ...model.entries import Effect, Entry
from ...model.procedures import DeclaredProcedure, Definition
from ...model.ruleset import Ruleset, RuleTest
from ...model.values import Conditional, Key, Link, Prose, Quote, Ref, Value, to_json
from ...passes.resolve.prose import MARKUP
from .literals import Writer
from .spellings import Spellings

_NAME_IN_EFFECT = re.compile(
    r'""".*?"""|"(?:[^"\\]|\\.)*"|#[^\n]*'
    r"|(?P<owner>\w+\.|\b\d+)?(?:(?P<pack>[A-Za-z]\w*)::)?(?P<id>[A-Za-z]\w*)",
    re.DOTALL,
)


class Flattened:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._names: dict[Key, str] = {}
        self._spellings = Spellings(ruleset, self.id_of)
        self.writer = Writer(self.name_of, self.id_of, is_name=self._spellings.is_name)

    def id_of(self, key: Key) -> str:
        return self._new_ids.get(key, key.id)

    def name_of(self, key: Key) -> str:
        """The entry's name if that can mean nothing else, and otherwise its id."""
        if key not in self._names:
            name = self.ruleset[key].name
            is_plain = name[:1].isalpha() and "::" not in name and name.isprintable()
            is_unique = len(self._spellings.called(key.kind, name)) == 1
            is_clear = is_plain and is_unique and not self._spellings.id_is_clearer(key)
            self._names[key] = name if is_clear else self.id_of(key)
        return self._names[key]

    def fields_of(self, entry: Entry) -> Iterator[tuple[str, Value]]:
        """Its fields, except those that only hold the schema's default."""
        members = self.ruleset.kinds[entry.kind].all_fields
        for name, value in entry.fields.items():
            default = members[name].default
            if default is None or to_json(value) != default or entry.history(name):
                yield name, value

    def writer_for(self, owner: Entry) -> Writer:
        prose_of = partial(self._prose, owner=owner.key)
        return Writer(self.name_of, self.id_of, prose_of, self._spellings.is_name)

    def effect_text(self, effect: Effect) -> str:
        return self._code(effect.text, effect.pack, effect.code.uses)

    def play_of(self, procedure: DeclaredProcedure) -> DeclaredProcedure:
        """The procedure with its `play` spelt for the single pack."""
        return replace(
            procedure, play=self._code(procedure.play, procedure.pack, procedure.code.uses)
        )

    def text_of(self, definition: Definition) -> str:
        return self._prose(definition.text, definition.as_entry.key) if definition.text else ""

    def _code(self, text: str, pack: str, uses: frozenset[Key]) -> str:
        used = sorted(uses)
        if "::" not in text and not any(key in self._new_ids for key in used):
            return text
        return _NAME_IN_EFFECT.sub(lambda match: self._in_code(match, pack, used), text)

    def tests(self, kind: str | None) -> list[RuleTest]:
        """The pack's tests, which only the whole ruleset can run."""
        tests = self.ruleset.tests if kind is None else ()
        return sorted(tests, key=lambda test: test.name)

    def heading(self, suffix: str, kind: str | None) -> str:
        """A comment that tells how to compile the export again."""
        pack = self.ruleset.pack
        kinds = [each for own in self.ruleset.kinds.values() for each in (own, *own.extensions)]
        declared = [each for each in kinds if each.pack is not None and kind is None]
        base = f"requires: {{{pack.name}: '>={pack.version}'}}"
        lines = [
            f"{f'The {kind} entries' if kind else 'Everything'} in {pack.name} {pack.version}"
            " and the packs that it requires, with patches and `extends` applied.",
            "",
            f"To compile it, save it as {kind or 'all'}{suffix} in a new folder, beside this"
            " pack.yaml:",
            "",
            "  format: 1",
            f"  name: {pack.name}-copy",
            f'  version: "{pack.version}"',
            *([f"  {base}"] if kind else [f"  system: {pack.system}"] if pack.system else []),
            "",
            "These entries then take the place of the originals, with a warning for each."
            if kind
            else "It needs no `requires`, which would bring every entry a second time.",
            *(
                f"Copy the schema of `{each.name}` from {each.pack} to schemas/."
                for each in declared
            ),
        ]
        return "".join(f"# {line}".rstrip() + "\n" for line in lines)

    def _prose(self, prose: Prose, owner: Key) -> str:
        parts = [part for part in prose.every_part() if not isinstance(part, str)]
        if not parts:
            return prose.written
        remaining = (part for part in parts if isinstance(part, Link))
        quotes = {part.written: part for part in parts if isinstance(part, Quote)}
        conditions = {part.written: part for part in parts if isinstance(part, Conditional)}

        def respell(match: re.Match[str]) -> str:
            if match[0] in quotes:
                return f"{{{self._path(quotes[match[0]])}}}"
            if match["condition"] in conditions:
                return f"{{{match['word']} {self._condition(conditions[match['condition']])}}}"
            link = next(remaining, None) if match["link"] else None
            if link is None:
                return match[0]
            return f"[[{MARKUP.sub(respell, self._link(match['link'], link, owner))}]]"

        return MARKUP.sub(respell, prose.written)

    def _path(self, quote: Quote) -> str:
        """As written, unless its entry now has another id or shares its name."""
        head, *steps = quote.written.strip("{}").split(".")
        if key := quote.entry:
            kinds = [k.name for k in self.ruleset.kinds.values() if steps[0] in k.all_fields]
            rivals = {each for kind in kinds for each in self._spellings.called(kind, key.id)}
            is_clear = ":" in head or {each for each in rivals if each.id == key.id} == {key}
            if not is_clear or key in self._new_ids or "::" in head:
                head = f"{'+' * quote.signed}{key.kind}:{self.id_of(key)}"
        for index, step in enumerate(reversed(quote.path), 1):
            if isinstance(step, Ref):
                steps[-index] = self.id_of(step.key)
        return ".".join([head, *steps])

    def _condition(self, passage: Conditional) -> str:
        path, value = self._path(passage.subject), passage.value
        if not isinstance(value, Ref):
            return path + passage.written[len(passage.subject.written) - 2 :]
        return f"{path} {passage.comparison} {Writer(self.id_of, self.id_of).reference(value)}"

    def _link(self, written: str, link: Link, owner: Key) -> str:
        """As written, unless that would now mean something else."""
        target, bar, shown = written.partition("|")
        key = link.ref.key
        name = target.strip().removeprefix(f"{key.kind}:")
        kinds = self.ruleset.kinds if name == target.strip() else (key.kind,)
        name = re.sub(r"\s*\(.*|\s+[+-]?\d\S*$", "", name) if link.ref.args else name
        found = {each for kind in kinds for each in self._spellings.called(kind, name.strip('" '))}
        found = {each for each in found if self.ruleset[each].parameters or not link.ref.args}
        if key in found and found - {owner} == {key} - {owner}:
            return written
        by_id = Writer(self.id_of, self.id_of).reference(link.ref).replace('"', "")
        return f"{key.kind}:{by_id}{bar}{shown}"

    def _in_code(self, match: re.Match[str], pack: str, used: list[Key]) -> str:
        if match["id"] is None:
            return match[0]
        owner = match["owner"] or ""
        keys = [key for key in used if key.id == match["id"].lower()]
        if owner:
            keys = [key for key in keys if key.kind == (owner[:-1] if owner[-1] == "." else "die")]
        if not keys:
            return match[0]
        # A name means the entry of the latest pack that its writer, or its qualifier, can see.
        packs = [each.identifier for each in self.ruleset.packs]
        viewer = packs.index((match["pack"] or pack).replace("-", "_"))
        order = {key: packs.index(key.pack.replace("-", "_")) for key in keys}
        return owner + self.id_of(max(keys, key=lambda key: (order[key] <= viewer, order[key])))

    @cached_property
    def _new_ids(self) -> dict[Key, str]:
        if not self.ruleset.qualified:
            return {}
        taken = {key.id for key in self.ruleset.entries}
        ids = {}
        for key in sorted(self.ruleset.qualified):
            ids[key] = f"{key.pack.replace('-', '_')}_{key.id}"
            while ids[key] in taken:
                ids[key] += "_2"
            taken.add(ids[key])
        return ids
