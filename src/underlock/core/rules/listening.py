"""The clues that a room gives: its noise, and the answers to what has been asked there."""

from functools import lru_cache

from underlock.core.model.level import Question, Room
from underlock.core.puzzle.clue import NOISE, Clue, Heard, bounds, heads, remainder
from underlock.core.puzzle.hearing import totals_shown
from underlock.core.rules.turn import Turn
from underlock.core.space import Pos


@lru_cache(maxsize=512)
def _heard(places: tuple[Pos, ...], weights: tuple[int, ...]) -> tuple[Heard, ...]:
    return tuple(map(Heard, places, weights or (1,) * len(places)))


def noise_of(turn: Turn, room: Room) -> Clue:
    floor, rooms, total = turn.floor, turn.rooms, 0
    assert floor.hears
    heard = _heard(tuple([rooms[index].at for index in room.near]), room.weights)
    counts = floor.hears.counts_from(room.at in floor.tiles)
    adds = heads(floor.voices) if counts else floor.voices
    for place, index in enumerate(room.near):
        if (other := rooms[index]).foe or other.slain:
            total += heard[place].weight * adds[turn.threat_in(other)]
    if floor.hears.shown == "exact":
        return Clue(room.at, heard, (total,), NOISE, counts)
    totals = totals_shown(floor.hears, total, bounds([each.weight for each in heard], adds), room.leans)
    return Clue(room.at, heard, totals, NOISE, counts)


def answer_to(turn: Turn, room: Room, question: Question) -> Clue:
    """An answer is always exact, however the floor shows its noises."""
    rooms, adds = turn.rooms, heads(turn.floor.voices) if question.counts else turn.floor.voices
    heard = _heard(tuple([rooms[index].at for index in question.near]), question.weights)
    total = sum([each.weight * adds[turn.threat_in(rooms[i])] for each, i in zip(heard, question.near, strict=True)])
    return Clue(room.at, heard, (total,), question.source, question.counts)


def heard_in(turn: Turn, room: Room) -> tuple[int, tuple[Clue, ...]]:
    """The number that a visited room shows, and its clues."""
    own, rooms, voices = noise_of(turn, room), turn.rooms, turn.floor.voices
    slain = {rooms[index].at: rooms[index].slain for index in room.near if rooms[index].slain}
    noise = (remainder(own, voices, slain) if slain else own).totals[0]
    clues = (own, *[answer_to(turn, room, question) for question in room.asked])
    if not turn.stats.hears_apart:
        return noise, clues
    source = next(each.name for each in turn.stats.sources if any(e.when == "hears_apart" for e in each.effects))
    apart = [Clue(room.at, (Heard(rooms[i].at),), (voices[turn.threat_in(rooms[i])],), source) for i in room.near]
    return noise, (*clues, *apart)
