"""Proof that a maze can be finished, and that every thing that it needs can be had.

Ways run in both directions, doors always open and things are never used up. So it is enough to take every
offer that can be taken, until no more can.
"""

from underlock.content.reading.entries import Entry
from underlock.core.model.things import Offer, RoomKind


def prove(rooms: list[Entry], kinds: tuple[RoomKind, ...], reached: set[int]) -> None:
    exits = [room for room, kind in enumerate(kinds) if kind.place == "exit"]
    if not exits:
        rooms[0].source.error(None, 'The maze cannot be finished: no room has an "exit:" line.')
    elif exits[0] not in reached:
        rooms[exits[0]].error("exit", f"The maze cannot be finished: {kinds[exits[0]].name} cannot be reached.")
    for room in exits[1:]:
        rooms[room].error("exit", f"A second exit: {kinds[exits[0]].name} is one, and a maze has only one.")
    offers = [
        (room, verb, offer)
        for room, kind in enumerate(kinds)
        for verb, offer in (("loot", kind.loot), ("interact", kind.interact))
        if offer
    ]
    within = [offer for room, _, offer in offers if room in reached]
    held = _obtainable(within)
    for room, verb, offer in offers:
        rival = kinds[room].interact if verb == "loot" else kinds[room].loot
        exclusive = kinds[room].either and offer.needs in held
        if exclusive and offer.needs not in _obtainable([other for other in within if other is not rival]):
            rooms[room].error(
                f"{verb} needs", f"{offer.needs} comes only by the other choice here, which closes this one."
            )
    sources = {thing.name: kinds[room] for room, _, offer in offers for thing in offer.gives.things}
    for room, verb, offer in offers:
        source, entry = sources.get(offer.needs), rooms[room]
        if offer.needs and offer.needs not in held:
            why = f"it is in {source.name}, where it cannot be got first" if source else "no room gives it"
            entry.error(f"{verb} needs", f"{offer.needs} is needed here but cannot be reached: {why}.")
        elif source and source.either:
            message = f"{offer.needs} is needed here, and the other choice in {source.name} loses it."
            entry.source.warn(entry.line, message)


def _obtainable(offers: list[Offer]) -> set[str]:
    waiting: dict[str, list[Offer]] = {}
    for offer in offers:
        waiting.setdefault(offer.needs, []).append(offer)
    held = set()
    queue = waiting.pop("", [])
    for offer in queue:
        for thing in offer.gives.things:
            held.add(thing.name)
            queue += waiting.pop(thing.name, [])
    return held
