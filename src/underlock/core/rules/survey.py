"""Learning of rooms without entering them."""

from msgspec.structs import replace

from underlock.core.floors.choices import fair_stages
from underlock.core.model.events import Charted
from underlock.core.model.level import Room
from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.core.puzzle.grid import BOSS
from underlock.core.rules.turn import Turn
from underlock.core.space import distance


def learn_of(turn: Turn, index: int) -> None:
    turn.known += 1
    turn.put_room(index, replace(turn.rooms[index], known=turn.known))


def is_veiled(rules: Ruleset, route: tuple[int, ...], room: Room) -> bool:
    """Whether a map gives only this room's walls.

    Finds are put where no monster lives, or only a weak one, so on a floor that must be named in full their signs would
    give rooms away.
    """
    if room.visited or room.told or not route or not rules.options.has_fights:
        return False
    stage = rules.stages[route[-1]]
    return isinstance(stage, FairRecipe) and stage.wards > 0 and rules.kinds[room.kind].place in ("anywhere", "guarded")


def reveal(turn: Turn, most: int) -> None:
    """Chart the nearest unknown rooms."""
    at = turn.room.at
    unknown = sorted((distance(at, room.at), i) for i, room in enumerate(turn.rooms) if not room.known)
    for _, index in unknown[:most]:
        learn_of(turn, index)
    turn.events.append(Charted(min(most, len(unknown))))


def recount_catches(turn: Turn) -> None:
    if turn.route:
        usual = fair_stages(turn.rules)[turn.route[-1]].catches
        turn.floor = replace(turn.floor, catches=min(3, usual + turn.stats.more_caught))


def survey(turn: Turn) -> None:
    """Bring the floor into line with what the hero has."""
    if turn.stats.more_caught:
        recount_catches(turn)
    if turn.stats.surveys and turn.known < len(turn.rooms):
        reveal(turn, len(turn.rooms))


def tell_of_monsters(turn: Turn, count: int) -> None:
    """Put the nearest hidden monsters on the map. Those of the wards, and a boss, must still be worked out."""
    if count:
        hidden = [i for i, room in enumerate(turn.rooms) if room.foe and not room.visited and not room.told]
        hidden = [
            i
            for i in hidden
            if turn.threat_in(turn.rooms[i]) < BOSS and turn.rules.kinds[turn.rooms[i].kind].place != "ward"
        ]
        for index in sorted(hidden, key=lambda index: distance(turn.room.at, turn.rooms[index].at))[:count]:
            tell_of(turn, index)


def tell_of(turn: Turn, index: int) -> None:
    """Put a room's threat on the map."""
    turn.put_room(index, replace(turn.rooms[index], told=True))
    if not turn.rooms[index].known:
        learn_of(turn, index)
