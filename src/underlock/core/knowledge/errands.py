"""Whether a room is worth the walk: what it would hear, where it leads, and whether an instrument would do instead."""

from collections.abc import Iterator, Mapping

from underlock.core.knowledge.position import Position
from underlock.core.knowledge.routes import route
from underlock.core.knowledge.would_hear import heard_from, would_hear
from underlock.core.model.commands import Listen
from underlock.core.model.view import View
from underlock.core.puzzle.clue import bounds
from underlock.core.puzzle.hearing import turned
from underlock.core.puzzle.solver import TWO_CLUES
from underlock.core.puzzle.sums import Sum
from underlock.core.space import COMPASS, Direction, Pos, toward

LONG_WALK = 3  # oil


def may_hear(view: View, at: Pos) -> list[Pos]:
    """The rooms that an unvisited one would hear. On a floor with no wards, walls that are not known may hide some."""
    hears, (x, y, z) = view.floor.hears, at
    if hears and view.wards and not z:
        return [each.at for each in heard_from(view, at)]
    return [(x + dx, y + dy, z) for dx, dy, _ in turned(hears, view.floor.draught)] if hears else []


def walk_oil(view: View, steps: Mapping[Pos, tuple[Pos, Direction]], at: Pos) -> int:
    """What the walk into a room would burn. It is 0 with no lamp, or with no open way there."""
    if view.hero.oil is None or at not in steps:
        return 0
    is_new = not any(room.at == at and room.visited for room in view.rooms)
    return (len(route(steps, at)) - is_new) * view.stats.retrace_oil + is_new * view.stats.action_oil


def leads_on(view: View, position: Position, unsettled: int, at: Pos) -> bool:
    """Whether a room, or any that may lie beyond it, would hear something unknown or open a new way to a goal."""
    shape, rooms = position.shape, {room.at: room for room in view.rooms}
    if view.hero.oil is None or not view.wards or at[2]:
        return True
    visited = {room.at for room in view.rooms if room.visited}
    at_hand = visited | {way.to for each in visited for way in rooms[each].ways}

    def beside(here: Pos) -> Iterator[Pos]:
        # A floor shows all of its walls or only those of the rooms that have been visited.
        ways = [way.to for way in rooms[here].ways] if here in rooms else []
        return (each for each in ways or [toward(here, way) for way in COMPASS] if each in shape.cells)

    queue = [at]
    for here in queue:
        threats = position.threats(position.solved, here)
        is_goal = threats[-1] > 3 or (here in rooms and rooms[here].place in ("stair", "exit"))
        if is_goal or (threats[0] < 3 and unsettled & shape.mask([here, *may_hear(view, here)])):
            return True
        if threats[0] < 3:
            queue += [each for each in beside(here) if each not in (*queue, *at_hand, *view.wards)]
    return False


def sure_listen(view: View, position: Position, less_than: int) -> Listen | None:
    """The cheapest use of an instrument, for less than this much oil, that settles a room whatever its answer."""

    def oil(command: Listen) -> int:
        return view.hero.instruments[command.number - 1].oil

    uses = sorted([each for each in view.commands if isinstance(each, Listen) and oil(each) < less_than], key=oil)
    return next((each for each in uses if _is_sure(view, position, each)), None)


def _is_sure(view: View, position: Position, command: Listen) -> bool:
    clue = would_hear(view, view.hero.instruments[command.number - 1], command.direction)
    shape, board, adds = position.shape, position.solved, clue.adds(position.facts.voices)
    weights, unsettled = {shape.cells[room.at]: room.weight for room in clue.rooms}, shape.open(board)
    if not unsettled & shape.mask(room.at for room in clue.rooms):
        return False
    low, high = bounds(weights.values(), adds)
    answers = ([*position.sums, Sum(weights, adds, (total,))] for total in range(low, high + 1))
    # An answer that cannot be given leaves no board.
    boards = (position.solver.settle(board, sums, TWO_CLUES) for sums in answers)
    return all(not after or shape.open(after) != unsettled for after in boards)
