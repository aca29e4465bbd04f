"""A floor that is to be reasoned out, in sentences: its census, its noise and what the player has pencilled."""

from collections.abc import Iterable, Mapping

from underlock.core.knowledge.grid import HEARD, room_name, shape_of
from underlock.core.knowledge.hints import Proof
from underlock.core.knowledge.noise import known_threats
from underlock.core.knowledge.pencil import Reckoning, reckon
from underlock.core.model.space import COMPASS, Pos, distance, toward
from underlock.core.model.view import CensusLine, FoeView, RoomView, View
from underlock.narration.doors import door_title
from underlock.narration.things import move_label
from underlock.narration.words import reworded
from underlock.text import listed, plural


def census_sentence(line: CensusLine) -> str:
    return f"{line.name}: threat {line.threat}, {line.left} left, {line.habit}."


def foe_summary(foe: FoeView) -> str:
    """What it would be to fight one."""
    moves = ", ".join(map(move_label, foe.moves))
    return " ".join([f"{foe.max_hp} HP: {moves}.", *(f"{trait.name}: {trait.text}" for trait in foe.traits)])


def _names(places: Iterable[Pos]) -> str:
    return listed(sorted(map(room_name, places)))


def noise_sentence(reckoning: Reckoning, room: RoomView, *, naming: bool = False) -> str:
    """With `naming`, it lists the rooms that could make what is left."""
    if room.noise is None:
        return ""
    if room.at in reckoning.faults:
        return f"Noise {room.noise}. {reckoning.faults[room.at]}"
    if not room.noise:
        return "Noise 0: all quiet."
    left, unmarked = reckoning.left[room.at], reckoning.unmarked[room.at]
    where = _names(unmarked) if naming or len(unmarked) < 5 else plural(len(unmarked), "room")
    if not left:
        return f"Noise {room.noise}, all explained" + (f": none is left for {where}." if unmarked else ".")
    return f"Noise {left}, from {where}." if left == room.noise else f"Noise {room.noise}: {left} is left, for {where}."


def standing(view: View, reckoning: Reckoning, at: Pos) -> str:
    """What is known or pencilled of a room, in a few words."""
    room = next((room for room in view.rooms if room.at == at), None)
    if room and room.foe:
        return room.foe.name
    if room and (room.visited or room.place in ("stair", "exit", "vault", "landmark", "lair")):
        return room.name if room.visited or room.place == "landmark" else room.place
    if at in reckoning.known:
        return f"a {reckoning.known[at]}" if reckoning.known[at] else "clear"
    if at in reckoning.marks:
        return f"marked {reckoning.marks[at] or 'clear'}"
    return "unknown"


def turnkey_sentence(view: View) -> str:
    if view.turnkey is None:
        return ""
    at, onward = room_name(view.turnkey.at), room_name(view.turnkey.next)
    where = reworded(f"The Turnkey is at {at}, and will be at {onward} next.", view.stats.options)
    return f"{where} Being caught costs {view.turnkey.harm} HP."


def floor_lines(view: View, marks: Mapping[Pos, int]) -> list[str]:
    """All that the map shows."""
    floor, reckoning = view.floor, reckon(view, marks)
    last = room_name((floor.width - 1, floor.height - 1, 0))
    lines = [
        f"{floor.title}: from A1 in the north-west to {last} in the south-east. You are at {room_name(view.at)}.",
        f"Noise is the sum of the threats in {HEARD[view.stats.options.hearing or 'around']}.",
        *map(census_sentence, view.census),
    ]
    for room in sorted(view.rooms, key=lambda room: (room.visited, room.at)):
        role = {"start": "shop", "anywhere": "", "guarded": ""}.get(room.place, room.place)
        ways = [room_name(way.to) + (f" ({door_title(way.door)})" if way.door else "") for way in room.ways]
        facts = [
            f"{room_name(room.at)}: {room.name}" + (f" ({role})." if role else "."),
            "" if room.visited else f"A {room.threat} is here." if room.threat else "Not visited.",
            "It holds no monster." if room.threat == 0 else "",
            f"The {room.foe.name} (threat {room.foe.threat}) is here." if room.foe else "",
            f"A {room.slain} was slain here." if room.slain else "",
            noise_sentence(reckoning, room, naming=True),
            "There is something to take." if room.visited and (room.loot or room.interact or room.items) else "",
            f"Ways to {listed(ways)}.",
        ]
        lines.append(" ".join(filter(None, facts)))
    if quiet := [each.at for each in view.deduced if not each.threat]:
        lines.append(f"Clear, by a silence: {_names(quiet)}.")
    doors = {way.door.note: way.door for room in view.rooms for way in room.ways if way.door and way.door.note}
    lines += [f"The note for the {door_title(door)} is at {room_name(at)}." for at, door in doors.items() if at]
    if pencilled := [f"{room_name(at)} {mark or 'clear'}" for at, mark in sorted(reckoning.marks.items())]:
        lines.append(f"Your marks: {', '.join(pencilled)}.")
    faults = dict.fromkeys(fault for at, fault in reckoning.faults.items() if at in reckoning.marks)
    return [*lines, *faults, *filter(None, [turnkey_sentence(view), reworded(floor.omen, view.stats.options)])]


def proof_lines(view: View, marks: Mapping[Pos, int], proof: Proof | None) -> list[str]:
    if proof and proof.corrects:
        return [f"Your mark on {room_name(proof.at)} cannot be right.", *proof.why]
    if proof and len(proof.threats) == 1:
        return list(proof.why)
    # Only listening somewhere new can settle more, so say where that can be done.
    known, visited = known_threats(view) | dict(marks), {room.at for room in view.rooms if room.visited}
    ahead = {way.to for room in view.rooms if room.visited for way in room.ways if not way.door} - visited
    sure = sorted((known[at], distance(view.at, at), at) for at in ahead if known.get(at, 3) < 3)
    lead = "No more rooms can be settled until you listen from a new one."
    if sure:
        threat, _, at = sure[0]
        return [f"{lead} You can {'ambush' if threat else 'walk into'} {room_name(at)}."]
    if proof is None:
        return [lead]
    return [lead, *proof.why, f"So {room_name(proof.at)} holds no 3, and is a fair place to go next."]


def room_named(view: View, text: str) -> Pos | None:
    """The room that a player means by a name such as c3, or by a direction."""
    for at in shape_of(view.floor.width, view.floor.height).at:
        if text == room_name(at).lower() or any(text == d and toward(view.at, d) == at for d in COMPASS):
            return at
    return None
