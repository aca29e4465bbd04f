"""A floor that is to be reasoned out, in sentences: its census, its noise and what the player has pencilled."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from underlock.core.knowledge.hints import Doubts
from underlock.core.knowledge.pencil import Reckoning, reckon
from underlock.core.model.view import CensusLine, FoeView, RoomView, View
from underlock.core.puzzle.clue import NOISE, PLAIN_VOICES, Clue, Heard, Remainder, Voices, bounds, in_terms, spoken
from underlock.core.puzzle.grid import BOSS, room_name, shape_of
from underlock.core.puzzle.hearing import Hearing
from underlock.core.space import COMPASS, Pos, toward
from underlock.narration.doors import door_title
from underlock.narration.hunt import GUARDS, found_at, goal, losses_sentence, prospect
from underlock.narration.story import the
from underlock.narration.things import move_label
from underlock.narration.words import reworded
from underlock.text import listed, sentence

_ROLES = {"stair": "stair", "exit": "exit", "vault": "vault", "lair": "lair", "ward": "ward"}
WAYS_ON = ("stair", "exit")
NO_DOUBTS: Doubts = MappingProxyType({})


def census_sentence(line: CensusLine, marked: int = 0, *, brief: bool = False) -> str:
    """`marked` is how many of those that are left have been placed."""
    voice = "" if line.voice == line.threat or brief else f" with a voice of {line.voice}"
    habit = "" if brief else f", {line.habit}"
    name = f"{line.name}, the boss" if line.threat == BOSS and not brief else line.name
    if line.left is None:
        return f"{name}: threat {line.threat}{voice}, uncounted{f' ({marked} placed)' if marked else ''}{habit}."
    missing = line.left - marked
    rest = f"{missing} to find" if missing > 0 else f"{-missing} too many" if missing else "none to find"
    placed = f" ({marked} placed, {rest})" if marked else ""
    return f"{name}: threat {line.threat}{voice}, {line.left} left{placed}{habit}."


def marked_as(view: View, reckoning: Reckoning, line: CensusLine) -> int:
    """How many living monsters of a kind the pencil and the map have placed."""
    return 0 if line.is_boss and not view.floor.hunts else reckoning.placed(line.threat, alive=True)


def mark_words(mark: tuple[int, ...], threats: tuple[int, ...] = PLAIN_VOICES) -> str:
    """A mark or a doubt as it is typed: "2", "clear or 1", "not 3". `threats` are those of the floor."""
    if len(mark) == len(threats) - 1:
        return f"not {next(threat for threat in threats if threat not in mark) or 'clear'}"
    return " or ".join(str(threat or "clear") for threat in mark)


def foe_summary(foe: FoeView, *, is_met: bool = False) -> str:
    """What it would be to fight one. Once a boss is met, it is too late for its guards to matter."""
    moves = ", ".join(map(move_label, foe.moves))
    later = [f"From {phase.hp} HP: {', '.join(map(move_label, phase.pattern))}." for phase in foe.phases]
    traits = dict.fromkeys([*foe.traits, *(trait for phase in foe.phases for trait in phase.traits)])
    rules = [f"{trait.name}{'' if trait in foe.traits else ', later'}: {trait.text}" for trait in traits]
    return " ".join(
        filter(None, [f"{foe.max_hp} HP: {moves}.", *later, *rules, "" if is_met else losses_sentence(foe)])
    )


def boss_ahead_sentence(view: View, *, brief: bool = False) -> str:
    """The next floor's boss and, unless `brief`, all that can be read of its fight."""
    if not (boss := view.boss_ahead):
        return reworded(view.floor.omen, view.stats.options)
    who = f"On the next floor you must hunt {the(boss.name)}: threat {boss.threat}, voice {boss.voice}, {boss.habit}."
    return reworded(who if brief else f"{who} {foe_summary(boss.foe)}", view.stats.options)


def room_names(places: Iterable[Pos]) -> str:
    return listed(sorted(map(room_name, places)))


def heard_total(view: View, clue: Clue) -> str:
    """What a clue says, before anything is taken from it."""
    return spoken(clue.totals, bounds([room.weight for room in clue.rooms], clue.adds(view.floor.voices))[1])


def accounted_for(view: View, reckoning: Reckoning, clue: Clue) -> list[tuple[Pos, int, int]]:
    """Each monster that a clue hears and that is known or pencilled: its room, its threat and what it adds."""
    both, adds = reckoning.known | reckoning.marks, clue.adds(view.floor.voices)
    return [(room.at, both[room.at], room.weight * adds[both[room.at]]) for room in clue.rooms if both.get(room.at)]


def clue_sentence(view: View, reckoning: Reckoning, clue: Clue) -> str:
    """The sum written out: what was heard, what is accounted for, and what is left for which rooms."""
    left, taken, total = reckoning.left[clue], accounted_for(view, reckoning, clue), heard_total(view, clue)
    lead = sentence(
        f"{clue.name} {f'counts {total} head' + 's' * (total != '1') if clue.counts else f'hears {total}'}"
    )[:-1]
    if any(trait.name == clue.source for line in view.census for trait in line.foe.traits):
        what = "count" if clue.counts else "total"
        lead = f"The {clue.source} monster at {room_name(clue.at)} gave away a {what} of {total}"
    if not left.totals:
        return f"{lead}. {reckoning.faults[clue.at]}"
    if taken:
        lead += f", of which {listed([f'{room_name(at)} makes {adds}' for at, _, adds in taken])}"
    if not left.rooms:
        return f"{lead}: all quiet." if not taken and clue.totals == (0,) else f"{lead}: all explained."
    whole = not taken and any(room.weight > 0 for room in left.rooms)
    return f"{lead}, from {in_terms(left.rooms)}." if whole else f"{lead}: {left_for(clue, left)}."


def left_for(clue: Clue, left: Remainder) -> str:
    """What is left of a clue, and for which rooms. If they are all taken away, the signs are turned round."""
    if all(room.weight < 0 for room in left.rooms):
        rooms = tuple(Heard(room.at, -room.weight) for room in left.rooms)
        amount = spoken(sorted(-total for total in left.totals), -left.low)
        return f"{left.words} left, so {in_terms(rooms)} must make {amount}"
    heads = (" head" if left.totals == (1,) else " heads") if clue.counts else ""
    return f"{left.words}{heads} left for {in_terms(left.rooms)}"


def noise_sentence(view: View, reckoning: Reckoning, room: RoomView) -> str:
    """Every clue that was had in a room."""
    return " ".join(clue_sentence(view, reckoning, clue) for clue in room.clues)


def live_clues(view: View, reckoning: Reckoning) -> list[Clue]:
    """Those that still tell of an unmarked room, or that the marks contradict. The tightest come first."""
    live = [clue for clue, left in reckoning.left.items() if left.rooms or not left.totals]
    return sorted(live, key=lambda clue: (len(reckoning.left[clue].rooms), clue.source != NOISE, clue.at))


def standing(view: View, reckoning: Reckoning, at: Pos, doubts: Doubts = NO_DOUBTS) -> str:
    """What is known or pencilled of a room, in a few words."""
    room = next((room for room in view.rooms if room.at == at), None)
    if room and room.foe:
        return room.foe.name
    if room and (room.visited or room.place == "landmark"):
        return room.name
    role = _ROLES.get(room.place, "") if room else ""
    if role and role != "ward":
        return role
    if at in reckoning.known:
        state = f"a {reckoning.known[at]}" if reckoning.known[at] else "clear"
    else:
        mark = (reckoning.marks[at],) if at in reckoning.marks else doubts.get(at)
        state = f"marked {mark_words(mark, view.floor.threats)}" if mark else "unknown"
    return f"{role}, {state}" if role else state


def turnkey_sentence(view: View) -> str:
    if view.turnkey is None:
        return ""
    at, onward = room_name(view.turnkey.at), room_name(view.turnkey.next)
    where = reworded(f"The Turnkey is at {at}, and will be at {onward} next.", view.stats.options)
    return f"{where} His grab costs {view.turnkey.harm} HP."


def way_out(view: View) -> str:
    """What this floor's one way out is called."""
    places = [room.place for room in view.rooms if room.place in WAYS_ON]
    return (
        places[0]
        if places
        else "exit"
        if view.stats.options.has_fights and view.hero.level == view.floor.last
        else "stair"
    )


def hearing_lines(view: View) -> list[str]:
    floor = view.floor
    if not floor.hears:
        return []
    wind = f" The wind is from the {floor.draught}, where the {way_out(view)} is." if floor.hears.turns else ""
    tiles = [f"The {floor.hears.tiles} rooms are {room_names(floor.tiles)}."] if floor.tiles else []
    return [f"{floor.hearing_text}{wind} {what_is_added(floor.hears, floor.voices)}", *tiles]


def threats_up_to(most: int) -> str:
    return listed([f"a {threat}" for threat in range(1, most + 1)], "or")


def what_is_added(hearing: Hearing, voices: Voices) -> str:
    if hearing.counts:
        return "Each monster adds 1."
    own = [f"a {threat} adds {voices[threat]}" for threat in range(1, len(voices)) if voices[threat] != threat]
    return f"Each monster adds its threat, {f'but {listed(own)}' if own else f'1 to {len(voices) - 1}'}."


def floor_lines(
    view: View, marks: Mapping[Pos, int], doubts: Doubts = NO_DOUBTS, *, walls: bool = True, census: bool = True
) -> list[str]:
    """All that the map shows, with the clues that are still of use first."""
    floor, reckoning = view.floor, reckon(view, marks)
    last, grade = room_name((floor.width - 1, floor.height - 1, 0)), f", grade {floor.grade}" if floor.grade else ""
    names = listed(list(map(room_name, view.wards)))
    wards = f"The wards are {names}. The {way_out(view)} opens to their threats, in that order."
    lines = [
        f"{floor.title}{grade}: A1 in the north-west to {last} in the south-east. You are at {room_name(view.at)}.",
        *hearing_lines(view),
        *(clue_sentence(view, reckoning, clue) for clue in live_clues(view, reckoning)),
        *(census_sentence(line, marked_as(view, reckoning, line)) for line in view.census if census),
        *([wards] if view.wards else []),
        *([hunt if found_at(view) else f"{hunt} {GUARDS}"] if (hunt := goal(view)) else []),
        *filter(None, (prospect(view, at) for at, mark in reckoning.marks.items() if mark == BOSS)),
    ]
    lines += filter(
        None, (room_line(view, room) for room in sorted(view.rooms, key=lambda room: (room.visited, room.at)))
    )
    visited = {room.at for room in view.rooms if room.visited}
    if quiet := [at for at, threat in reckoning.known.items() if not threat and at not in visited]:
        lines.append(f"Known to be clear: {room_names(quiet)}.")
    marked = sorted((at, threat) for at, threat in reckoning.known.items() if threat and at not in view.shown)
    lines += [f"{room_name(at)}: A clue hears it alone. A {threat} is here." for at, threat in marked]
    lines += [f"Visited: {room_names(visited)}.", *(_walls(view) if walls else [])]
    doors = {way.door.note: way.door for room in view.rooms for way in room.ways if way.door and way.door.note}
    lines += [f"The note for the {door_title(door)} is at {room_name(at)}." for at, door in doors.items() if at]
    lines += filter(None, [pencil_line(view, reckoning, doubts)])
    faults = dict.fromkeys(fault for at, fault in reckoning.faults.items() if at in reckoning.marks)
    return [*lines, *faults, *filter(None, [turnkey_sentence(view), boss_ahead_sentence(view)])]


def pencil_line(view: View, reckoning: Reckoning, doubts: Doubts) -> str:
    every = {at: (mark,) for at, mark in reckoning.marks.items()} | dict(doubts)
    marks = [
        f"{room_name(at)} {mark_words(mark, view.floor.threats)}"
        for at, mark in sorted(every.items())
        if at not in reckoning.known
    ]
    return f"Your marks: {', '.join(marks)}." if marks else ""


def room_line(view: View, room: RoomView) -> str:
    """It is empty for a room of which there is nothing to say but its walls."""
    start = "shop" if view.stats.options.builds else ""
    role = {"start": start, "anywhere": "", "guarded": ""}.get(room.place, room.place)
    beyond_doors = {other.at for other in view.rooms if other.place in ("stair", "exit", "vault")}
    facts = [
        f"A {room.threat} is here." if room.threat else "",
        f"{the(room.foe.name, first=True)} (threat {room.foe.threat}) is here." if room.foe else "",
        f"A {room.slain} lived here." if room.slain else "",
        "There is something to take." if room.visited and (room.loot or room.interact or room.items) else "",
        *(
            f"It is entered from {room_name(way.to)}, by the {door_title(way.door)}."
            for way in room.ways
            if way.door and not room.visited and way.to not in beyond_doors
        ),
    ]
    if not any(facts) and role in ("", "ward"):
        return ""
    return " ".join(
        filter(
            None,
            [
                f"{room_name(room.at)}: {room.name}" + (f" ({role})." if role not in ("", room.name.lower()) else "."),
                *facts,
            ],
        )
    )


def _walls(view: View) -> list[str]:
    """The walls of the known rooms. A ward's are left out, since it has nothing else."""
    shape, wards = shape_of(view.floor.width, view.floor.height), view.wards
    walls = {
        tuple(sorted((room.at, other)))
        for room in view.rooms
        for direction in COMPASS
        if (other := toward(room.at, direction)) in shape.cells
        and not room.way(direction)
        and room.at not in wards
        and other not in wards
    }
    return (
        [f"Walls stand between: {', '.join('|'.join(map(room_name, pair)) for pair in sorted(walls))}."]
        if walls
        else []
    )


def room_named(view: View, text: str) -> Pos | None:
    """The room that a player means by a name such as c3, by a direction, or by the word stair."""
    if text in WAYS_ON:
        return next((room.at for room in view.rooms if room.place in WAYS_ON), None)
    for at in shape_of(view.floor.width, view.floor.height).at:
        if text == room_name(at).lower() or any(text == d and toward(view.at, d) == at for d in COMPASS):
            return at
    return None
