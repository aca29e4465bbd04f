"""A boss that must be hunted: what its guards are worth, and what a pencilled 4 would meet.

Nothing here reads where the boss really is, so no sentence can give its room away.
"""

from underlock.core.model.effect import Trait
from underlock.core.model.view import CensusLine, FoeView, View
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Pos, is_around
from underlock.narration.story import the
from underlock.text import listed, plural

GUARDS = "Its guards are the monsters in the eight rooms around it, and the wards' lock counts as one more."


def quarry(view: View) -> CensusLine | None:
    """The boss of this floor, if it is still to be hunted."""
    return next((line for line in view.census if line.threat == BOSS and line.left), None)


def trick_here(view: View) -> str:
    """The hearing's trick. A boss's voice and an instrument's clue are exceptions to some."""
    hears, boss = view.floor.hears, quarry(view)
    if not (hears and hears.trick):
        return ""
    if hears.tile_weight != 1 and view.stats.options.has_fights:
        return f"{hears.trick} An instrument's or a relic's own clue takes no notice of {hears.tiles}."
    return f"{hears.trick} Allow for the boss, who adds {boss.voice}." if boss and hears.voices else hears.trick


def found_at(view: View) -> Pos | None:
    """The boss's room, once the hero has met it there. It is then too late to name it."""
    return next((room.at for room in view.rooms if room.foe and room.foe.threat == BOSS), None)


def losses(foe: FoeView) -> list[tuple[int, str]]:
    """Each move that a boss can lose, after how many guards, in that order."""
    moves = [*foe.moves, *(move for phase in foe.phases for move in phase.pattern)]
    return sorted({(move.guard, move.name) for move in moves if move.guard})


def losses_sentence(foe: FoeView) -> str:
    """It is empty for a monster that has no move to lose."""
    if not (moves := [name for _, name in losses(foe)]):
        return ""
    return f"Each guard dealt with before you name it takes a move: {', then '.join(moves)}."


def warding(view: View) -> list[Trait]:
    """The traits that the boss at large has only until the wards are open."""
    return [trait for trait in boss.foe.traits if trait.until_wards] if (boss := quarry(view)) else []


def wards_worth(view: View) -> str:
    return " ".join(["Opening the wards costs the boss a move.", *(trait.text for trait in warding(view))])


def guards_down(view: View, at: Pos) -> int:
    """How many guards would have been dealt with, if the boss were in this room."""
    slain = sum(bool(room.slain) and is_around(room.at, at) for room in view.rooms)
    # A lock that opens is walked through, so the room behind it has been visited.
    unlocked = bool(view.wards) and any(room.visited and room.place in ("stair", "exit") for room in view.rooms)
    return slain + unlocked + view.stats.more_guards


def prospect(view: View, at: Pos) -> str:
    """What naming this room a 4 would do now, if the player is right."""
    if not (boss := quarry(view)) or found_at(view):
        return ""
    if view.sheet.miscalled(at, BOSS):
        return f"The roll call missed {the(boss.name)} at {room_name(at)}, so it is warned, and keeps every move."
    guards = guards_down(view, at)
    lost = [name for needed, name in losses(boss.foe) if needed <= guards]
    later = [name for needed, name in losses(boss.foe) if needed == guards + 1]
    down = f"{plural(guards, 'guard')} {'is' if guards == 1 else 'are'}" if guards else "no guard is"
    result = f"it would lose its {listed(lost)}" if lost else "it would keep every move"
    more = f" One more would take its {listed(later)}." if later else ""
    more += "".join(f" {trait.text}" for trait in warding(view))
    return f"If {the(boss.name)} is at {room_name(at)}, {down} dealt with, and {result}.{more}"


def goal(view: View) -> str:
    """What the boss means for leaving this floor. It is empty if none is at large."""
    if not (boss := quarry(view)):
        return ""
    stake = "Slay it, and the run is won." if view.hero.level == view.floor.last else "Nobody leaves while it lives."
    where = f"at {room_name(at)}" if (at := found_at(view)) else f"the {BOSS}: work out its room, and name it"
    return f"{the(boss.name, first=True)}, the boss, is {where}. {stake}"
