"""Naming what is in a room: keeping the sheet of slips and guesses, and catching a monster without a fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from underlock.core.effects.resolve import by_trigger
from underlock.core.knowledge.position import Position
from underlock.core.model.events import Captured, Proved, Slipped
from underlock.core.model.level import Room
from underlock.core.puzzle.solver import ONE_CLUE
from underlock.core.rules import choose, inventory, survey
from underlock.core.rules.turn import Turn
from underlock.core.space import Pos


def slip(turn: Turn, at: Pos) -> None:
    turn.sheet = replace(turn.sheet, slips=(*turn.sheet.slips, at))


def _unproved(turn: Turn, rooms: Iterable[Room]) -> list[Pos]:
    """Those of these rooms that the player could not have proved."""
    if not turn.seen or not (hidden := [room for room in rooms if not room.told]):
        return []
    position = Position(turn.seen)
    return [room.at for room in hidden if not position.is_certain(room.at, turn.threat_in(room))]


def note_guesses(turn: Turn, rooms: Iterable[Room]) -> None:
    """Of these rightly named rooms, put on the sheet each that the player could not have proved."""
    if turn.rules.options.counts_guesses:
        turn.sheet = replace(turn.sheet, guesses=(*turn.sheet.guesses, *_unproved(turn, rooms)))


def missed_as_guesses(turn: Turn, rooms: Iterable[Room]) -> list[Pos]:
    """Those of these rightly named rooms that count as wrong, under a sentence that allows no guess."""
    return _unproved(turn, rooms) if turn.rules.options.guesses_miss else []


def note_proof(turn: Turn, room: Room) -> None:
    """Report a rightly named room that the player had worked out, if any effect waits for that."""
    if by_trigger(turn.stats.sources).keys() & {"proved", "proved_together"} and turn.seen and turn.cast:
        position = Position(turn.seen)
        if position.threats(position.marked, room.at)[1:] and position.is_certain(room.at, turn.threat_in(room)):
            alone = position.threats(position.settle(position.marked, ONE_CLUE), room.at)
            turn.events.append(Proved(room.at, together=len(alone) > 1))


def is_turned_back(turn: Turn, index: int, named: int) -> bool:
    """In a game with no fights, a monster that is not rightly named is shown, and the hero stays where they are."""
    room = turn.rooms[index]
    if turn.rules.options.has_fights or not room.foe or room.told or named == turn.threat_in(room):
        return False
    slip(turn, room.at)
    survey.tell_of(turn, index)
    turn.events.append(Slipped(room.at, named, turn.threat_in(room)))
    return True


def can_be_caught(turn: Turn) -> bool:
    """Whether the hero's room has a monster that naming it would catch. A boss must always be fought."""
    return bool(turn.room.foe) and turn.threat_in(turn.room) <= turn.floor.catches and turn.kind.place != "lair"


def catch(turn: Turn) -> None:
    """Take the monster in the hero's room, and its purse."""
    room = turn.room
    assert room.foe
    monster = turn.rules.monsters[room.foe.monster]
    turn.put_room(turn.here, replace(room, foe=None, slain=monster.threat))
    turn.events.append(Captured(monster.name, monster.threat))
    turn.score("monsters", turn.rules.options.points.monster * monster.threat * turn.depth)
    if room.foe.item.value:
        inventory.collect(turn, (room.foe.item,), room.items)
    choose.offer_trophy(turn)
