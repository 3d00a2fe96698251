"""Random effects, written from nothing but what a system declares: events, facts, verbs, roles."""

from typing import NamedTuple

from rulewright.runtime import types


class Name(NamedTuple):
    """An entry that a random effect may name."""

    kind: str
    id: str
    rated: bool = False

    def bare(self):
        return f"{self.kind}.{self.id}"


def changeable_numbers(event):
    return [fact for fact in event.facts if fact.changeable and fact.type == types.INT]


def _counts_dice(path):
    """More dice make brute force slow, so they are added one at a time."""
    return any(word in path for word in ("dice", "d20s", "rolls", "locations"))


class Writer:
    """`known` holds the entries that effects may name, by kind."""

    def __init__(self, random, system, known):
        self.random = random
        self.system = system
        self.known = known
        self.already_set = set()
        self.may_ask = False

    def effect(self, event, label, later, others, rated):
        """`later` are the entries that it may bring in, and `others` those it may look for."""
        self.event, self.later, self.others, self.rated = event, later, others, rated
        random = self.random
        role = event.roles[0] if random.random() < 0.6 else random.choice(event.roles)
        when = f" when {self.condition()}" if random.random() < 0.3 else ""
        # An effect that grants may not also roll or ask.
        self.may_ask = not (event.grants and random.random() < 0.45)
        count = random.choice([1, 1, 2])
        body = [self.statement() if self.may_ask or n else self.grant() for n in range(count)]
        lines = "".join(f"    {line}\n" for line in body)
        return f"  on {event.name} as {role} named {label}{when} {{\n{lines}  }}\n"

    def reading(self, event, role):
        """An effect that only adds a few of the event's facts to some that it may change."""
        self.event, self.later, random = event, [], self.random
        facts = [fact for fact in event.facts if fact.only_in is None]
        own = [fact for fact in facts if fact.path.partition(".")[0] not in event.roles] or facts
        numbers = [fact for fact in facts if fact.type == types.INT] or facts
        # A number that can change is always kept, so the others are the ones that may be dropped.
        fixed = [fact for fact in numbers if not fact.changeable] or numbers
        own_fixed = [fact for fact in own if fact in fixed] or own
        among = random.choice([own, numbers, fixed, own_fixed, own_fixed])
        read = random.choices(among, k=random.randint(1, 4))
        total = " + ".join(self.number_from(fact.path, fact.type) for fact in read)
        changed = {fact.path for fact in random.choices(changeable_numbers(event), k=3)}
        lines = "".join(
            f"    {path} += {f'min(1, {total})' if _counts_dice(path) else total}\n"
            for path in sorted(changed)
        )
        return f"  on {event.name} as {role} {{\n{lines}  }}\n"

    def bringing(self, event, role, name, receiver):
        """An effect that only brings in `name`, or None if the event has no way to."""
        ways = [f"grant {self.rated_name(name)} to {receiver}"] * event.grants
        ways += [
            f"{verb.name} {self.rated_name(name)} to {receiver}"
            for verb in event.verbs
            if verb.rated and "to" in verb.clauses
            if isinstance(verb.subject, types.Reference) and name.kind in verb.subject.kinds
        ]
        return f"  on {event.name} as {role} {{ {self.random.choice(ways)} }}\n" if ways else None

    def statement(self):
        random, event = self.random, self.event
        choices = [self.change] * 4 * any(fact.changeable for fact in event.facts)
        choices += [self.verb] * 3 * bool(event.verbs)
        statement = random.choice(choices or [lambda: None])() or 'note "Nothing happens."'
        if self.may_ask and event.requests and random.random() < 0.08:
            return f"if {self.request()} {{ {statement} }}"
        return statement

    def grant(self):
        random, role = self.random, self.random.choice(self.event.roles)
        if not self.later:
            return self.statement()
        name = random.choice(self.later)
        if random.random() < 0.25:
            return f"suppress {name.bare()} from {role}"
        return f"grant {self.rated_name(name)} to {random.choice([role, 'bearer'])}"

    def change(self):
        random = self.random
        fact = random.choice([fact for fact in self.event.facts if fact.changeable])
        if fact.type not in (types.INT, types.DICE) or random.random() < 0.1:
            # Two rules that set one fact are refused, which tests little.
            value = fact.path not in self.already_set and self.value(fact.type)
            self.already_set.add(fact.path)
            return value and f"{fact.path} = {value}"
        number = f"min(1, {self.number()})" if _counts_dice(fact.path) else self.number()
        forms = [f"{fact.path} += {number}"] * 5 + [f"{fact.path} -= {number}"]
        if fact.type == types.INT:
            forms += [
                f"cap {fact.path} at {number}",
                f"floor {fact.path} at {number}",
                f"scale {fact.path} by {random.choice(['1/2', '3/2'])} rounded down",
            ]
        return random.choice(forms)

    def verb(self):
        random = self.random
        verbs = [verb for verb in self.event.verbs if verb.subject != types.TEXT]
        bringing = [v for v in verbs if v.rated and isinstance(v.subject, types.Reference)]
        if not verbs:
            return None
        verb = random.choice(verbs + bringing[:1] * 4)
        words = [verb.name, self.value(verb.subject, verb.rated)]
        for word, type in verb.clauses.items():
            if not isinstance(type, types.Maybe) or random.random() < 0.5:
                words += [word, self.value(type)]
        return " ".join(words) if all(words) else None

    def request(self):
        request = self.random.choice(self.event.requests)
        given = [each for each in request.parameters if each.required or self.random.random() < 0.4]
        values = ((each.name, self.value(each.type)) for each in given if each.name != "d20s")
        call = f"{request.name}({', '.join(f'{name}: {value}' for name, value in values)})"
        if request.returns == types.BOOL:
            return call
        member = self.random.choice(request.returns.members)
        return f"{call}.{member.name}{'' if member.type == types.BOOL else ' > 0'}"

    def value(self, type, rated=True):
        """Text for a value of the type, or None if there is none to name."""
        random = self.random
        match types.present(type):
            case types.INT:
                return f"({self.number()})"
            case types.BOOL:
                return f"({self.condition()})"
            case types.TEXT:
                return '"Why not?"'
            case types.PARTY:
                return random.choice(self.event.roles)
            case types.DURATION:
                return (
                    f"{random.choice([1, 1, 2, 2, -2])} {random.choice(self.system.duration_units)}"
                )
            case types.DICE:
                return "1d2"
            case types.Choice(options):
                return random.choice(options)
            case types.OneOf(options):
                return self.value(random.choice(options), rated)
            case types.ListOf(item):
                value = self.value(item, rated)
                return value and f"[{value}]"
            case types.Reference(kinds):
                own = [name for name in self.later if not kinds or name.kind in kinds]
                known = [name for kind in kinds for name in self.known.get(kind, ())]
                if names := own if own and random.random() < 0.8 else known:
                    name = random.choice(names)
                    return self.rated_name(name) if rated else name.bare()
        return None

    def rated_name(self, name):
        return f"{name.bare()}({self.random.randint(1, 2)})" if name.rated else name.bare()

    def number(self):
        random = self.random
        chance = random.random()
        if chance < 0.12:
            return "x" if self.rated else str(random.randint(1, 2))
        if chance < 0.15 and self.may_ask:
            return "roll(1d2).total"
        if chance < 0.22:
            role, name = random.choice(self.event.roles), random.choice(self.others)
            looks = [f"count({role}.rules)", f"(if {role} has {name.bare()} then 2 else 0)"]
            return random.choice(looks + looks[1:] * 2)
        # Facts about the parties far outnumber the event's own, which matter more.
        facts = [fact for fact in self.event.facts if fact.only_in is None]
        own = [fact for fact in facts if fact.path.partition(".")[0] not in self.event.roles]
        numbers = [f for f in (own if own and chance < 0.75 else facts) if f.type == types.INT]
        fact = random.choice(numbers if numbers and random.random() < 0.6 else own or facts)
        return self.number_from(fact.path, fact.type)

    def number_from(self, path, type):
        match type:
            case types.INT:
                return f"min({path}, 4)"
            case types.BOOL:
                return f"(if {path} then 2 else 0)"
            case types.Maybe(types.INT):
                return f"min({path} otherwise 1, 4)"
            case types.DICE:
                return f"{path}.count"
            case types.ListOf(types.INT):
                return f"max({path} + [0])"
            case types.ListOf():
                return f"count({path})"
            case types.MapOf(key, types.INT):
                if self.random.random() < 0.5 and (row := self.value(key, rated=False)):
                    return f"min({path}[{row}] otherwise 0, 4)"
                return f"min(sum({path}.values), 4)"
        simple = isinstance(types.present(type), types.Reference | types.Choice)
        later, self.later = self.later, []
        other = simple and self.value(type, rated=False)
        self.later = later
        if other:
            return f"(if {path} == {other} then 2 else 0)"
        return f"(if exists({path}) then 1 else 0)" if isinstance(type, types.Maybe) else "1"

    def condition(self):
        may_ask, self.may_ask = self.may_ask, False
        number = self.number()
        self.may_ask = may_ask
        return f"{number} {self.random.choice(['>', '>', '<=', '!='])} {self.random.randint(0, 1)}"
