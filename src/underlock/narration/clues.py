"""Clues in sentences: what one room hears, how two compare, and what has changed since the player was last told."""

from collections.abc import Iterable, Sequence

from underlock.core.knowledge.hints import Doubts
from underlock.core.knowledge.pencil import Reckoning, homes
from underlock.core.model.view import View
from underlock.core.puzzle.clue import Clue, Heard, in_terms
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Pos
from underlock.narration.floor import (
    NO_DOUBTS,
    census_sentence,
    clue_sentence,
    left_for,
    live_clues,
    marked_as,
    room_line,
    room_names,
    standing,
)
from underlock.narration.hunt import prospect
from underlock.text import listed, sentence


def remainder_sentence(view: View, reckoning: Reckoning, clue: Clue) -> str:
    """Only what is left of a clue, for a player who has been told its whole sum."""
    left = reckoning.left[clue]
    if not left.totals or not left.rooms:
        return clue_sentence(view, reckoning, clue)
    return sentence(f"{clue.name}: {left_for(clue, left)}")


def changes(view: View, before: Reckoning, now: Reckoning) -> list[str]:
    """New clues and new remainders, then the clues that have gone quiet, then what the map has found out."""
    live = live_clues(view, now)
    new = [clue for clue in now.left if clue not in before.left]
    changed = [clue for clue, left in before.left.items() if now.left.get(clue, left) != left]
    told = [clue for clue in live if clue in new] + [c for c in new if c not in live and c.at == view.at]
    lines = [clue_sentence(view, now, clue) for clue in told]
    lines += [remainder_sentence(view, now, clue) for clue in live if clue in changed]
    if quiet := [clue.name for clue in (*changed, *new) if clue not in live and clue not in told]:
        lines.append(f"Now explained: {listed(quiet)}.")
    shown = view.shown
    if clear := [at for at, threat in now.known.items() if not threat and at not in before.known and at not in shown]:
        lines.append(f"Now known to be clear: {room_names(clear)}.")
    # A relic or a clue of one room may give a monster away, and the wards' lock gives theirs.
    visited = {room.at for room in view.rooms if room.visited}
    found = [
        f"a {threat} at {room_name(at)}"
        for at, threat in sorted(now.known.items())
        if threat and at not in before.known and at not in visited and before.marks.get(at) != threat
    ]
    if found and not view.sheet.called:
        lines.append(f"The map now shows {listed(found)}.")
    lines += dict.fromkeys(
        fault for at, fault in now.faults.items() if at in now.marks and before.faults.get(at) != fault
    )
    return lines


def look_lines(view: View, reckoning: Reckoning, at: Pos, doubts: Doubts = NO_DOUBTS) -> list[str]:
    """All that bears on one room: what it hears and, until it is known, the clues that hear it."""
    name, room = room_name(at), next((room for room in view.rooms if room.at == at), None)
    hears = view.floor.hears
    lines = [(room_line(view, room) if room else "") or f"{name}: {standing(view, reckoning, at, doubts)}."]
    lines += [f"It is {hears.tiles}."] if hears and at in view.floor.tiles else []
    for clue in room.clues if room else ():
        if clue.rooms != reckoning.left[clue].rooms:
            lines.append(sentence(f"{clue.name} listens to {in_terms(clue.rooms)}"))
        lines.append(clue_sentence(view, reckoning, clue))
    if at not in reckoning.known:
        hearers = [clue for clue in view.clues if any(heard.at == at for heard in clue.rooms)]
        lines.append(
            f"It is heard by {listed([clue.name for clue in hearers])}." if hearers else "No clue hears it yet."
        )
        lines += [clue_sentence(view, reckoning, clue) for clue in hearers]
        kinds = [f"a {line.threat}" for line in view.census if at in homes(view, line)]
        lines.append(f"The census allows {listed(kinds, 'or') or 'no monster'} there.")
    if reckoning.marks.get(at) == BOSS:
        lines += filter(None, [prospect(view, at)])
    if room and room.ways:
        lines.append(f"It opens into {room_names(way.to for way in room.ways)}.")
    return lines


def comparison(view: View, reckoning: Reckoning, first: Clue, second: Clue) -> list[str]:
    """The unmarked rooms that two clues share, and those that each has alone. The reasoning is left to the player."""
    ours, theirs = (reckoning.left[clue].rooms for clue in (first, second))
    shared = {room.at for room in ours} & {room.at for room in theirs}
    alike = [room for room in ours if room in theirs]
    unlike = shared - {room.at for room in alike}

    def among(rooms: Sequence[Heard], places: Iterable[Pos]) -> str:
        return in_terms([room for room in rooms if room.at in places])

    lines = [remainder_sentence(view, reckoning, clue) for clue in (first, second)]
    if not shared:
        return [*lines, "They share no unmarked room."]
    lines += [f"Both hear {in_terms(alike)}."] if alike else []
    if unlike:
        lines.append(
            f"Shared, but with other weights: {first.name} hears {among(ours, unlike)},"
            f" and {second.name} hears {among(theirs, unlike)}."
        )
    for clue, rooms in ((first, ours), (second, theirs)):
        alone = among(rooms, {room.at for room in rooms} - shared)
        lines.append(f"Only {clue.name} hears {alone}." if alone else sentence(f"{clue.name} hears nothing else"))
    return lines


def census_changes(view: View, reckoning: Reckoning, threats: Iterable[int]) -> list[str]:
    """The lines of the census for these threats."""
    return [
        census_sentence(line, marked_as(view, reckoning, line), brief=True)
        for line in view.census
        if line.threat in threats and (view.floor.hunts or not line.is_boss)
    ]
