"""Drawing the unknown part of a level: its walls, doors and ladders, and monsters that fit every clue.

The known rooms are only placeholders here, until `with_known_rooms` sets them in.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from msgspec.structs import replace

from underlock.core.dice import Dice
from underlock.core.doors.mechanism import options_done
from underlock.core.doors.wards import option_for, wards_of
from underlock.core.floors.draft import Draft
from underlock.core.floors.drawn import from_grid
from underlock.core.floors.fair_furnish import fair_foe, supplies_in
from underlock.core.floors.furnish import furnish
from underlock.core.floors.layout import add_ladders, carve, orient, porch, seal
from underlock.core.floors.level import lattice
from underlock.core.floors.pieces import Stamp
from underlock.core.floors.populate import leave_notes, place_finds
from underlock.core.knowledge.position import Position
from underlock.core.model.facts import DoorPurpose
from underlock.core.model.level import Level, Room
from underlock.core.model.ruleset import DoorSpec, FairRecipe, Grid, Recipe, Ruleset
from underlock.core.model.state import World
from underlock.core.model.view import RoomView, View
from underlock.core.puzzle.search import Order, by_chance, complete
from underlock.core.puzzle.solver import TWO_CLUES
from underlock.core.rules.foes import unhurt
from underlock.core.rules.survey import is_veiled
from underlock.core.rules.turn import Turn
from underlock.core.space import Pos, around, toward

_FIRST_BUDGET = 40  # values tried in one search, which is about one for each room


def grid_around(grid: Grid, rules: Ruleset, world: World, view: View, dice: Dice) -> Level:
    """The letters of the map that have not been walked on are shuffled."""
    width, height, known = view.floor.width, view.floor.height, {room.at: room for room in view.rooms}
    written = {(x, y, 0): letter for y, row in enumerate(grid.rows) for x, letter in enumerate(row)}
    cells = lattice(width, height).at
    deck = sorted(written.get(at, "n").replace("s", "n") for at in cells if at not in known)
    deck = dice.shuffled(deck if "f" in deck else ["f", *deck[1:]])
    letters = "".join(("m" if known[at].foe else "s") if at in known else deck.pop() for at in cells)
    rows = tuple(letters[top : top + width] for top in range(0, len(letters), width))
    level = from_grid(replace(grid, rows=rows), rules, dice, world.depth)
    # Only a test's scene has offers here, and what they give is not drawn by dice.
    offers = {room.at: (room.loot, room.gift) for room in world.rooms if room.known}
    rooms = (replace(r, loot=offers[r.at][0], gift=offers[r.at][1]) if r.at in known else r for r in level.rooms)
    return replace(level, rooms=tuple(rooms))


def floor_around(recipe: Recipe, turn: Turn, view: View, dice: Dice) -> Level:
    rules, known = turn.rules, {room.at: room.kind for room in turn.rooms if room.known}
    veiled = {room.at for room in turn.rooms if room.known and is_veiled(rules, turn.route, room)}
    found = {use: sum(kind in pool for at, kind in known.items() if at not in veiled) for use, pool in recipe.kinds}
    recipe = replace(
        recipe,
        width=view.floor.width,
        height=view.floor.height,
        finds=max(0, recipe.finds - found.get("find", 0)),
        guarded=max(0, recipe.guarded - found.get("guarded", 0)),
    )
    draft = _sketch_around(recipe, view, known, dice)
    draft.kinds = {room: kind for room, kind in draft.kinds.items() if draft.at[room] not in veiled}
    ground = len(draft.ground.at)
    usual = [recipe.threats.count(threat) / ground for threat in range(4)]
    drawn = _draw_threats(view, [draft.at[room] for room in draft.calm], usual, dice)
    threats = [drawn.get(at, draft.threats.get(room, 0)) for room, at in enumerate(draft.at)]
    slain = [room.at for room in view.rooms if room.slain]
    draft.threats = {room: threat for room, threat in enumerate(threats) if threat and draft.at[room] not in slain}
    free = dice.shuffled(room for room in range(len(draft.at)) if room not in draft.kinds)
    leave_notes(draft, free, lambda door: not door.tell)
    place_finds(draft, free)
    if isinstance(recipe, FairRecipe):
        return _by_the_census(draft, turn, view)
    lairs = [room for room in draft.threats if rules.kinds[draft.kinds[room]].place == "lair"]
    draft.recipe, draft.goal = replace(recipe, boss=recipe.boss if lairs else None), max(lairs, default=0)
    return furnish(draft, rules, turn.seed, turn.depth)


def _draw_threats(view: View, calm: list[Pos], usual: list[float], dice: Dice) -> dict[Pos, int]:
    """A threat for every room that could be heard, to fit the clues, the habits, the census and the wards' lock."""
    position = Position(view)
    order = by_chance(position.solver, dice, usual, position.shape.mask(calm))
    doors = (way.door for room in view.rooms for way in room.ways if way.door and wards_of(way.door))
    missed = {option for door in doors for option in options_done(door.tries)}
    for board in _boards(position, missed, dice):
        if placing := _complete_with_restarts(position, board, order):
            threats = {at: position.threats(placing, at)[0] for at in position.shape.at}
            if option_for([threats[at] for at in view.wards]) not in missed:
                return threats
    raise ValueError("No placing of monsters fits what this state shows.")


def _complete_with_restarts(position: Position, board: int, order: Order) -> int:
    """A placing that suits the board, or 0 if there is none.

    A random search that goes wrong early can take very long to find that out. So it is cut short and begun again, with
    half as much again to spend each time.
    """
    budget = left = _FIRST_BUDGET

    def while_it_lasts(board: int, cell: int) -> Sequence[int]:
        nonlocal left
        left -= 1
        return order(board, cell) if left >= 0 else ()

    while not (placing := complete(position.solver, board, position.sums, while_it_lasts)) and left < 0:
        budget = left = budget * 3 // 2
    return placing


def _boards(position: Position, missed: set[int], dice: Dice) -> Iterator[int]:
    """The board as it is shown, and then with the wards set to each combination that has not been tried.

    Drawing freely until the wards suit the lock could take for ever, once the likely combinations have all missed.
    """
    start, wards = position.settle(position.shown, TWO_CLUES), position.view.wards
    yield start
    for threats in dice.shuffled(product(*(position.threats(start, at) for at in wards))):
        if option_for(threats) not in missed:
            board = start
            for at, threat in zip(wards, threats, strict=True):
                board = position.naming(board, at, threat)
            yield board


def _by_the_census(draft: Draft, turn: Turn, view: View) -> Level:
    rules, rooms = turn.rules, []
    met = Counter(room.foe.monster for room in turn.rooms if room.foe and room.visited)
    counts = zip(turn.cast, view.census, strict=True)
    hidden = draft.dice.shuffled(
        each
        for each, line in counts
        for _ in range(len(draft.at) if line.left is None else line.left - met[each.monster])
    )
    seen = {room.at: room.foe for room in turn.rooms if room.visited}
    for index, at in enumerate(draft.at):
        kind, foe = rules.kinds[draft.kinds[index]], seen.get(at)
        if index in draft.threats and at not in seen:
            fitting = [each for each in hidden if rules.monsters[each.monster].threat == draft.threats[index]]
            dweller = min(fitting, key=lambda each: each.is_boss != (kind.place == "lair"))
            hidden.remove(dweller)
            foe = unhurt(turn, fair_foe(draft, rules, dweller))
        loot, gift = supplies_in(draft, kind.loot), supplies_in(draft, kind.interact)
        rooms.append(
            Room(at, draft.kinds[index], draft.ways(index), (), foe, (), loot, gift, leans=draft.dice.chance(50))
        )
    return Level(view.floor, "", tuple(rooms), 0, tuple(draft.doors))


def _sketch_around(recipe: Recipe, view: View, known: Mapping[Pos, int], dice: Dice) -> Draft:
    """`known` gives the kind of each known room. Those rooms are sealed here, since their ways are already fixed."""
    draft = Draft(recipe, dice)
    ways = [way for room in view.rooms for way in room.ways]
    heard = [room.at for clue in view.clues for room in clue.rooms]
    for at in sorted({at for at in (*known, *heard, *(way.to for way in ways)) if at[2]}):
        draft.add_room(at)
    cells = {at: cell for cell, at in enumerate(draft.at)}
    for at, cell in cells.items():
        if at[2]:
            draft.near[cell] = tuple(cells[other] for other in around(at) if other in cells)
        if at in known:
            draft.kinds[cell] = known[at]
            draft.sealed.add(cell)
        elif at[2]:
            draft.assign(cell, "loft find" if at[2] > 0 else "cellar find")
    uses = {room.place for room in view.rooms} | _promised_rooms(draft, view, cells)
    # A room that a known one opens into cannot be one that lies behind a door of its own.
    entered = {way.to for way in ways}
    closed = [cell for cell, at in enumerate(draft.ground.at) if at not in entered]
    hidden = [] if isinstance(recipe, FairRecipe) else _hidden_rooms(draft, view, uses, closed)
    loops = carve(draft, Stamp([], []))
    for room, purpose, locks in hidden:
        if any(other not in draft.sealed for other in draft.near[room]):
            draft.bar(porch(draft, room), room, locks, purpose)
    if recipe.side_locks and loops and not any(way.door and way.door.purpose == "passage" for way in ways):
        draft.bar(*dice.pick(loops), recipe.side_locks, "passage")
    if "loft" in draft.pools and len(draft.at) == len(draft.ground.at) > len(draft.kinds):
        add_ladders(draft, None)
    return draft


def _promised_rooms(draft: Draft, view: View, cells: Mapping[Pos, int]) -> set[str]:
    """Place what the known doors tell of: the rooms behind them, and their notes. Returns the uses placed."""
    uses = set[str]()
    for room in view.rooms:
        for way in room.ways:
            if way.door and way.door.note and cells[way.door.note] not in draft.kinds:
                draft.assign(cells[way.door.note], "note")
                draft.calm.add(cells[way.door.note])
            use = way.door.purpose if way.door else ""
            if use in ("stair", "vault") and room.place != use and cells[way.to] not in draft.kinds:
                uses.add(use)
                seal(draft, cells[way.to], use)
        if room.place == "lair" and "hall" in draft.pools:
            _halls(draft, view, room, cells)
        if room.place == "lair" and not room.visited and not room.threat:
            draft.calm.add(cells[room.at])
        if room.place == "start":
            draft.calm.update(draft.near[cells[room.at]])
    return uses


def _halls(draft: Draft, view: View, lair: RoomView, cells: Mapping[Pos, int]) -> None:
    """Two halls and the exit lie in a line from the lair, with a door before each."""
    places = {room.at: room.place for room in view.rooms}
    onward = (way for way in lair.ways if places.get(way.to) == "hall" or (way.door and way.door.purpose == "exit"))
    if (way := next(onward, None)) is None:
        return
    before = lair.at
    for use in ("hall", "hall", "exit"):
        at = toward(before, way.direction)
        if at in cells and at not in places:
            seal(draft, cells[at], use)
            if before not in places:
                draft.bar(cells[before], cells[at], draft.recipe.main_locks, "exit")
        before = at if at in cells else before


def _hidden_rooms(
    draft: Draft, view: View, uses: set[str], closed: list[int]
) -> list[tuple[int, DoorPurpose, tuple[DoorSpec, ...]]]:
    """Place the stair and the vault, if nothing has been seen of them. Returns the doors that they need."""
    recipe, hidden = draft.recipe, list[tuple[int, DoorPurpose, tuple[DoorSpec, ...]]]()
    draft.draught = view.floor.draught or draft.draught
    cell, length, breadth = orient(draft)
    far = [cell(length - 1, across) for across in range(breadth)]
    flanks = [cell(along, across) for along in range(2, length - 2) for across in (0, breadth - 1)]
    free = [room for room in range(len(draft.ground.at)) if room not in draft.kinds]
    if recipe.boss is None and "stair" not in uses:
        spots = [room for room in far if room in free and room in closed] or [room for room in far if room in free]
        if spots:
            hidden.append((seal(draft, draft.dice.pick(spots), "stair"), "stair", recipe.main_locks))
    spots = [room for room in flanks if room in closed and room not in draft.kinds]
    if recipe.vault_locks and "vault" not in uses and spots:
        hidden.append((seal(draft, draft.dice.pick(spots), "vault"), "vault", recipe.vault_locks))
    return hidden
