"""Lofts and cellars. Noise does not carry between storeys, so no monster waits at either end of a ladder."""

from underlock.core.floors.draft import Draft


def add_ladders(draft: Draft, stair: int | None) -> None:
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
