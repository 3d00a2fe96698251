"""Random entries that bring each other into play."""

from homebrew.generator import Name, changeable_numbers


def chain(writer, prefix, kinds, events, fields, starts=(0,)):
    """Entries of these kinds, each of which may bring in those after it; and their text.

    `events` are in the order in which they happen. `starts` gives the positions of the entries
    that are in play for the first role from the beginning.
    """
    random = writer.random
    by_name = {event.name: event for event in writer.system.events}
    events = [by_name[name] for name in events]
    names = [
        Name(kind, f"{prefix}_{kind}_{n}", n > 2 and random.random() < 0.3)
        for n, kind in enumerate(kinds)
    ]
    if random.random() < 0.5 and any(map(changeable_numbers, events)):
        effects = _one_path(writer, names, events, random.choice(starts))
    else:
        effects = _many_effects(writer, names, events)
    return names, "".join(
        f"{name.kind} {name.id}{'(x: int)' * name.rated} "
        f"{{\n  {fields(name, names[n + 1 :])}\n{effects.get(name, '')}}}\n"
        for n, name in enumerate(names)
    )


def _many_effects(writer, names, events):
    random, effects = writer.random, {}
    for n, name in enumerate(names):
        # Later entries lean towards later events, so that what is brought in gets to act.
        start = n * len(events) // (2 * len(names))
        chosen = random.choices(events[start:], k=random.choice([1, 2, 2, 3]))
        effects[name] = "".join(
            writer.effect(event, f"effect_{i}", names[n + 1 :], names, name.rated)
            for i, event in enumerate(chosen)
        )
    return effects


def _one_path(writer, names, events, start):
    """Each entry brings in the next, and only the last one reads anything.

    Among many effects, one that reads a fact would hide that the fact is dropped for another.
    """
    random, effects, seat, earliest = writer.random, {}, 0, 0
    last = random.choice([n for n, event in enumerate(events) if changeable_numbers(event)])
    links = min(random.choice([0, 1, 1, 1, 2]), len(names) - 3)
    holder = names[start]
    for name in sorted(random.sample(names[3:], links), key=names.index):
        receiver = random.randrange(2)
        ways = [
            (n, writer.bringing(event, _role(event, seat), name, _role(event, receiver)))
            for n, event in enumerate(events[:last])
            if n >= earliest and event is not events[last]
        ]
        if ways := [(n, effect) for n, effect in ways if effect]:
            # The later a rule arrives, the more the engine has already had to decide.
            n, effects[holder] = max(random.choices(ways, k=3))
            holder, seat, earliest = name, receiver, n + 1
    return effects | {holder: writer.reading(events[last], _role(events[last], seat))}


def _role(event, seat):
    return event.roles[seat % len(event.roles)]
