"""The walls, doors and ladders of the unknown part of a generated floor."""

from collections.abc import Mapping

from underlock.core.dice import Dice
from underlock.core.floors.draft import Draft
from underlock.core.floors.layout import add_ladders, carve, orient, porch, seal
from underlock.core.floors.pieces import Stamp
from underlock.core.model.facts import DoorPurpose
from underlock.core.model.ruleset import DoorSpec, FairRecipe, Recipe
from underlock.core.model.view import RoomView, View
from underlock.core.space import Pos, around, toward


def sketch_around(recipe: Recipe, view: View, known: Mapping[Pos, int], dice: Dice) -> Draft:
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
