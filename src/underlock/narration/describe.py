"""What is known of the hero, a room, a monster, a door and the map, in sentences."""

from underlock.core.model.view import DoorView, FoeView, RoomView, View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import COMPASS, Pos, toward
from underlock.narration.builds import (
    announced_notes,
    build_entries,
    capital,
    coming_moves,
    foe_rules,
    statuses,
    tumbler_line,
)
from underlock.narration.doors import door_stakes, door_title, looks_of
from underlock.narration.things import goods, item_label, item_text, move_label, pattern
from underlock.narration.words import reworded
from underlock.text import listed, plural


def living_threats(view: View) -> dict[Pos, int]:
    """What the map knows of each room, with the slain left out."""
    return view.known | {room.at: 0 for room in view.rooms if room.slain}


def bearing(origin: Pos, at: Pos) -> str:
    axes = zip(at, origin, (("west", "east"), ("north", "south"), ("down", "up")), strict=True)
    return " ".join(f"{abs(to - here)} {names[to > here]}" for to, here, names in axes if to != here) or "here"


def whereabouts(view: View, at: Pos) -> str:
    """A room by its name on the map, where the map has names. Its bearing is needed where clues do not use them."""
    if view.stats.options.has_pencil:
        return room_name(at)
    return f"{room_name(at)}, {bearing(view.at, at)}" if view.floor.hears else bearing(view.at, at)


def destination(view: View, name: str, at: Pos, *, on_board: bool = False) -> str:
    """Two rooms may have one title, so where the map has names for them, an entry of a list leads with that."""
    if view.stats.options.has_pencil or (on_board and not at[2] and view.floor.width <= 26):
        return f"{room_name(at)} {name}"
    return f"{name}, {bearing(view.at, at) if on_board else whereabouts(view, at)}"


def depth(view: View) -> str:
    if view.floor.last:
        return f"Floor {view.hero.level} of {view.floor.last}"
    return f"Level {view.hero.level}" if view.stats.options.has_fights else ""


def status(view: View, hidden: frozenset[str] = frozenset()) -> str:
    """`hidden` is what a lesson has yet to introduce."""
    hero, fights = view.hero, view.stats.options.has_fights
    if view.stats.options.has_pencil and not fights:
        return f"{view.floor.title}, grade {view.floor.grade}. {plural(len(view.sheet.slips), 'slip')}."
    parts = [
        "" if hidden else depth(view),
        f"HP {hero.hp}/{hero.max_hp}" if fights and "health" not in hidden else "",
        f"Oil {hero.oil}" if hero.oil is not None and "oil" not in hidden else "",
    ]
    parts += [] if hidden else [f"Gold {hero.gold}" if fights else "", f"Score {hero.score}"]
    return reworded(" ".join(f"{part}." for part in parts if part), view.stats.options)


def pack_name(view: View) -> str:
    return "Pack" if view.stats.options.slots else "Inventory"


def build(view: View) -> list[str]:
    return [f"{name}: {text}" for name, text in build_entries(view)] if view.stats.options.builds else []


def inventory(view: View) -> list[str]:
    pack, slots = view.hero.pack, view.stats.options.slots
    if not pack:
        return ["Your pack is empty." if slots else "Your inventory is empty."]
    head = f"Your pack holds {len(pack)} of {slots}:" if slots else "You carry:"
    return [head, *(f"{item_label(item)}. {item_text(item, view.stats)}" for item in pack)]


def ways_out(room: RoomView) -> str:
    ways = [way.direction + (" (barred)" if way.barred else " (door)" if way.door else "") for way in room.ways]
    return f"Ways out: {', '.join(ways + ['down (stair)'] * (room.place == 'stair')) or 'none'}."


def noise(view: View, room: RoomView) -> str:
    if room.noise is None:
        return ""
    if not room.noise:
        return "Noise 0: all quiet."
    threats = living_threats(view)
    placed = [f"{threat} {side}" for side in COMPASS if (threat := threats.get(toward(room.at, side)))]
    return f"Noise {room.noise}" + (f": threat {listed(placed)}." if placed else ".")


def announcement(view: View, foe: FoeView) -> str:
    notes = announced_notes(view, foe)
    return f"Next: {move_label(foe.moves[0])}{f' ({notes})' if notes else ''}."


def foe_lines(view: View, foe: FoeView) -> list[str]:
    threat = f", threat {foe.threat}" if view.stats.options.hearing else ""
    if view.stats.options.exact_fights:
        facts = [*foe_rules(view, foe), *statuses(view)]
        head = [
            f"{foe.name}, {foe.kind}{threat}, HP {foe.hp}/{foe.max_hp}.",
            f"Next: {', then '.join(coming_moves(foe))}.",
        ]
        tumblers = [f"Its tumblers: {tumbler_line(foe)}."] if foe.status.tumblers else []
        return [*head, *tumblers, *(f"{capital(name)}: {text}" for name, text in facts)]
    after = pattern(foe.moves)
    lines = [
        f"{foe.name}, {foe.kind}{threat}, HP {foe.hp}/{foe.max_hp}.",
        foe.text,
        reworded(announcement(view, foe), view.stats.options),
        f"Then: {after}." if after else "",
        f"Off guard: your next attack does {view.stats.options.off_guard_multiplier} times the damage."
        if foe.off_guard
        else "",
    ]
    return list(filter(None, lines))


def note_line(view: View, door: DoorView) -> str:
    if door.hint is not None:
        return f"Note: {looks_of(door.kind).hint(door.size, door.hint)}."
    return f"Its note is at {room_name(door.note)}, {bearing(view.at, door.note)}." if door.note else ""


def tries_line(door: DoorView) -> str:
    return f"{plural(door.counted, 'try', 'tries')}, par {door.par}"


def door_lines(view: View, door: DoorView) -> list[str]:
    past = [f"{what.rstrip(':')}: {clue}" for what, clue in looks_of(door.kind).history(door)[-12:]]
    lines = [
        f"{door_title(door).capitalize()}. {tries_line(door)}.",
        looks_of(door.kind).tell(door),
        *looks_of(door.kind).state(door),
        door_stakes(door, view.stats),
        note_line(view, door),
        f"Tried {'; '.join(past)}." if past else "",
    ]
    return list(filter(None, lines))


def contents(view: View, room: RoomView) -> list[str]:
    """What can still be had in a room, or must be faced there."""
    lines = foe_lines(view, room.foe) if room.foe else []
    lines += [f"Lying here: {item_label(item)}. {item_text(item, view.stats)}" for item in room.items]
    for offer in (room.loot, room.interact):
        if offer:
            costs, gives = goods(offer.costs), goods(offer.gives) if offer.gives else ""
            terms = (f": {gives}" if gives else "") + (f", for {costs}" if costs else "")
            lines.append(f"{offer.label}{reworded(terms, view.stats.options)}.")
    for way in room.ways:
        if way.door:
            first, *rest = door_lines(view, way.door)
            lines += [f"{way.direction.capitalize()}: {first}", looks_of(way.door.kind).examine(way.door.size), *rest]
    return lines


def unknown_room(view: View, at: Pos) -> str:
    threat = living_threats(view).get(at)
    if any(room.at == at and room.threat for room in view.rooms):
        return f"This is the lair of a monster of threat {threat}."
    if threat is None:
        return "You have not been here."
    return f"By the noise, a monster of threat {threat} is here." if threat else "By the noise, no monster is here."


def known_map(view: View) -> list[str]:
    """Every known room, and every way that has not been taken, by its bearing from the hero."""
    floor, threats = view.floor, living_threats(view)
    lines = [
        f"{floor.title}: {floor.width} by {floor.height} rooms.",
        f"You are in column {view.at[0] + 1}, row {view.at[1] + 1}.",
    ]
    lines += [f"The way on is on the {floor.draught} side."] if floor.draught else []
    for room in view.rooms:
        facts = [
            ways_out(room),
            f"Noise {room.noise}." if room.noise is not None else "",
            "Not visited." if not room.visited else "",
        ]
        role = {"start": " (shop)", "stair": " (stair)", "exit": " (exit)"}.get(room.place, "")
        lines.append(
            " ".join(filter(None, [f"{bearing(view.at, room.at)}: {room.name}{role}.", *facts, *contents(view, room)]))
        )
    visited = {room.at for room in view.rooms if room.visited}
    for label, wanted in (("Quiet", False), ("Monsters", True)):
        places = [
            bearing(view.at, at) + (f" (threat {threat})" if wanted else "")
            for at, threat in threats.items()
            if at not in visited and bool(threat) == wanted
        ]
        lines += [f"{label}, by the noise: {'; '.join(places)}."] if places else []
    return lines
