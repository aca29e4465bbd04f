"""The shape of a generated floor: its landmarks, walls, doors and ladders.

The start is on one side and the way on is on the side opposite. A spanning tree joins every room that is not
sealed, so a route always exists.
"""

from collections.abc import Callable

from underlock.core.dice import Dice
from underlock.core.floors.draft import Draft
from underlock.core.floors.pieces import Stamp, hang_piece_doors, stamp_piece
from underlock.core.model.ruleset import Recipe

# A `Compass` gives a cell from two distances: along the direction from the start to the way on, and across it.
Compass = Callable[[int, int], int]


def lay_out(recipe: Recipe, dice: Dice) -> Draft:
    draft = Draft(recipe, dice)
    cell, length, breadth = orient(draft)
    draft.start = cell(0, dice.below(breadth))
    draft.assign(draft.start, "start")
    draft.calm.update((draft.start, *draft.near[draft.start]))
    stair = None
    if recipe.boss is None:
        stair = draft.goal = seal(draft, cell(length - 1, dice.below(breadth)), "stair")
    else:
        _approach(draft, cell, length)
    # The vault is two cells clear of both ends, so that it never cuts off a corner.
    flank = cell(dice.roll(2, length - 3), dice.pick((0, breadth - 1)))
    vault = seal(draft, flank, "vault") if recipe.vault_locks else None
    stamp = stamp_piece(draft, recipe.pieces)
    loops = carve(draft, stamp)
    if stair is not None:
        draft.bar(porch(draft, stair), stair, recipe.main_locks, "stair")
    if vault is not None:
        draft.bar(porch(draft, vault), vault, recipe.vault_locks, "vault")
    if recipe.side_locks and loops:
        draft.bar(*dice.pick(loops), recipe.side_locks, "passage")
    hang_piece_doors(draft)
    add_ladders(draft, stair)
    return draft


def orient(draft: Draft) -> tuple[Compass, int, int]:
    width, height = draft.recipe.width, draft.recipe.height
    sideways = draft.draught in ("east", "west")
    length, breadth = (width, height) if sideways else (height, width)
    backwards, mirrored = draft.draught in ("north", "west"), draft.dice.chance(50)

    def cell(along: int, across: int) -> int:
        along = length - 1 - along if backwards else along
        across = breadth - 1 - across if mirrored else across
        return across * width + along if sideways else along * width + across

    return cell, length, breadth


def seal(draft: Draft, room: int, use: str) -> int:
    draft.sealed.add(room)
    draft.calm.add(room)
    draft.assign(room, use)
    return room


def _approach(draft: Draft, cell: Compass, length: int) -> None:
    """The lair, then three doors in a row along the far side, then the exit in the corner."""
    uses = ("lair", "hall", "hall", "exit")
    rooms = [seal(draft, cell(length - 1, 3 - number), use) for number, use in enumerate(uses)]
    draft.goal = rooms[0]
    draft.join(cell(length - 2, 3), rooms[0])
    locks = draft.dice.shuffled(draft.recipe.main_locks)
    for number in range(3):
        draft.bar(rooms[number], rooms[number + 1], (locks[number % len(locks)],), "exit")


def porch(draft: Draft, room: int) -> int:
    """The room from which a sealed one is entered: where it can be, one that may hold a guard."""
    rooms = [other for other in draft.near[room] if other not in draft.sealed]
    return draft.dice.pick([other for other in rooms if other not in draft.calm] or rooms)


def carve(draft: Draft, stamp: Stamp) -> list[tuple[int, int]]:
    """Open a spanning tree (Kruskal's way) and some more walls. Returns those extra passages."""
    sealed, dice = draft.sealed, draft.dice
    edges = [(a, b) for a, b in draft.ground.edges if a not in sealed and b not in sealed]
    free = dice.shuffled([(a, b) for a, b in edges if a not in stamp.rooms and b not in stamp.rooms])
    # A set piece's own walls come last, so they open only if they would cut the floor in two.
    walls = [(a, b) for a, b in edges if a in stamp.rooms or b in stamp.rooms] if stamp.rooms else []
    groups = [[room] for room in range(len(draft.at))]
    loops = []
    for a, b in stamp.passages:
        draft.join(a, b)
    for batch in (stamp.passages, free, walls):
        for a, b in batch:
            ours, theirs = groups[a], groups[b]
            if ours is not theirs:
                if len(ours) < len(theirs):
                    ours, theirs = theirs, ours
                ours += theirs
                for room in theirs:
                    groups[room] = ours
                draft.join(a, b)
            elif batch is free and dice.chance(draft.recipe.loops):
                draft.join(a, b)
                loops.append((a, b))
    return loops


def add_ladders(draft: Draft, stair: int | None) -> None:
    """Add a loft or a cellar. Noise does not carry between storeys, so no monster waits at either end of a ladder."""
    dice = draft.dice
    if stair is not None and dice.chance(draft.recipe.bypass) and _bypass(draft, stair):
        return
    storey, use = dice.pick(((1, "loft"), (-1, "cellar")))
    # A set piece's rooms are taken, and a ladder in the start room would crowd the shop.
    path = [dice.pick([cell for cell in range(len(draft.ground.at)) if cell not in draft.kinds])]
    for _ in range(dice.below(4)):
        if onward := [cell for cell in draft.ground.near[path[-1]] if cell not in path]:
            path.append(dice.pick(onward))
    rooms = _annex(draft, path, storey, use)
    draft.assign(rooms[-1], f"{use} find")
    if len(rooms) > 2:
        draft.threats[rooms[-2]] = dice.roll(1, 2)
        draft.assign(rooms[-1], "guarded")


def _bypass(draft: Draft, stair: int) -> bool:
    """Try to add a loft that comes down in the stair room, so that the hero can fight a monster instead of opening the
    door.

    Returns whether it was added.
    """
    near = draft.ground.near
    middle = draft.dice.pick(near[stair])
    feet = [cell for cell in near[middle] if cell not in draft.kinds]
    if feet:
        rooms = _annex(draft, [draft.dice.pick(feet), middle, stair], 1, "loft")
        draft.join(rooms[-1], stair)
        draft.threats[rooms[1]] = 1
        draft.assign(rooms[1], "loft find")
    return bool(feet)


def _annex(draft: Draft, path: list[int], storey: int, use: str) -> list[int]:
    """Rooms above or below a path of ground cells, with a ladder at the first."""
    rooms = [draft.add_room((*draft.at[cell][:2], storey)) for cell in path]
    kinds = draft.dice.shuffled(draft.pools[use])
    for cell, room, before in zip(path, rooms, [path[0], *rooms], strict=False):
        draft.join(before, room)
        draft.kinds[room] = kinds[room % len(kinds)]
        draft.near[room] = tuple([rooms[path.index(c)] for c in draft.ground.near[cell] if c in path])
    draft.calm.update((path[0], *rooms))
    return rooms
