"""What a scene needs to be a floor to reason through: a true census, a hearing, and what its map shows at once."""

from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from underlock.core.floors.choices import fair_stages, voices_of
from underlock.core.floors.fair_furnish import hearing_these
from underlock.core.model.level import Dweller
from underlock.core.model.ruleset import Ruleset
from underlock.core.puzzle.facts import Facts, Habit, Kind
from underlock.core.puzzle.grid import BOSS, bit, shape_of
from underlock.core.puzzle.hearing import Acoustics, Hearing, earshot
from underlock.core.rules.foes import unhurt
from underlock.core.rules.survey import learn_of
from underlock.core.rules.turn import Turn
from underlock.testing.scene_warnings import warn_of_scene


def is_boss(rules: Ruleset, index: int) -> bool:
    bosses = (boss for stage in fair_stages(rules).values() for _, each in stage.bosses for boss in each)
    monster = rules.monsters[index]
    return monster.threat == BOSS or any(rules.monsters[boss].name == monster.name for boss in bosses)


def take_census(turn: Turn, asked_habits: Container[str]) -> None:
    rules = turn.rules
    for index, room in enumerate(turn.rooms):
        told = rules.kinds[room.kind].place in ("stair", "exit", "vault", "lair", "landmark")
        turn.put_room(index, replace(room, foe=room.foe and unhurt(turn, room.foe), told=told))
        if not room.known and (told or rules.kinds[room.kind].place == "ward"):
            learn_of(turn, index)
    counts = Counter(room.foe.monster for room in turn.rooms if room.foe)
    # With no monster the census still has a line, to say so.
    kinds = sorted(counts, key=lambda index: rules.monsters[index].threat) or [0]
    withheld = fair_stages(rules)[turn.route[-1]].withheld
    turn.cast = tuple(
        Dweller(index, counts[index], is_boss(rules, index), withheld=rules.monsters[index].threat == withheld)
        for index in kinds
    )
    for index in kinds:
        monster = rules.monsters[index]
        if monster.habit and not _keeps_habit(turn, index, monster.habit):
            if monster.name in asked_habits:
                warn_of_scene(
                    f"The {monster.name} loses its habit: the drawing breaks it, or another kind has its threat."
                )
            monsters = turn.rules.monsters
            turn.rules = replace(
                turn.rules, monsters=(*monsters[:index], replace(monster, habit=None), *monsters[index + 1 :])
            )


def set_hearing(turn: Turn, hearing: Hearing | None) -> None:
    """Hear in this way, or else as the game's first floor does. It needs the census."""
    recipe = fair_stages(turn.rules)[turn.route[-1]]
    recipe = replace(recipe, hearing=hearing or recipe.hearing)
    if turn.floor.tiles and not (recipe.hearing and recipe.hearing.tiles):
        raise ValueError("The drawing has a special room, but its hearing has none.")
    turn.floor = replace(turn.floor, voices=voices_of(turn.rules, recipe, turn.cast))
    if not recipe.hearing:
        return
    turn.floor = replace(turn.floor, hears=recipe.hearing)
    shape, rooms = shape_of(turn.floor.width, turn.floor.height), turn.rooms
    indices = {shape.cells[room.at]: index for index, room in enumerate(rooms)}
    ways = {room.at: shape.mask(rooms[way.to].at for way in room.ways) for room in rooms}
    wards = shape.mask(room.at for room in rooms if turn.rules.kinds[room.kind].place == "ward")
    tiles, draught = shape.mask(turn.floor.tiles), turn.floor.draught
    terms = earshot(recipe.hearing, Acoustics(shape, [ways.get(at, 0) for at in shape.at], wards, tiles, draught))
    for cell, index in indices.items():
        heard = tuple((indices[other], weight) for other, weight in terms[cell] if other in indices)
        turn.put_room(index, hearing_these(rooms[index], heard))
        if not rooms[index].known and (recipe.charted or recipe.hearing.reach == "along passages"):
            learn_of(turn, index)


def _keeps_habit(turn: Turn, index: int, habit: Habit) -> bool:
    rules, shape, threat = turn.rules, shape_of(turn.floor.width, turn.floor.height), turn.rules.monsters[index].threat
    if sum(rules.monsters[each.monster].threat == threat and not each.is_boss for each in turn.cast) > 1:
        return False  # a habit is known by its threat

    def places(*names: str) -> int:
        return shape.mask(room.at for room in turn.rooms if rules.kinds[room.kind].place in names)

    lair = places("lair")
    values = {room.at: turn.threat_in(room) for room in turn.rooms}
    placing = sum(
        bit(c, BOSS if lair & bit(c) and values.get(at) else values.get(at, 0)) for at, c in shape.cells.items()
    )
    kinds = (*(Kind(each, each, None, habit if each == threat else None) for each in (1, 2, 3, BOSS)),)
    kinds, lair = (kinds, shape.all) if BOSS in values.values() else ((*kinds[:-1], Kind(3, 3)), lair)
    return not Facts(shape, kinds, places("landmark"), places("stair", "exit"), lair).out_of_place(placing)
