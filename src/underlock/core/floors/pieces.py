"""Stamping a set piece into a generated floor."""

from collections.abc import Sequence

from msgspec import Struct

from underlock.core.floors.draft import Draft
from underlock.core.model.ruleset import DoorSpec, Plan
from underlock.core.space import Pos, toward

_ATTEMPTS = 8


class Stamp(Struct):
    rooms: list[int]
    passages: list[tuple[int, int]]
    doors: list[tuple[int, int, tuple[DoorSpec, ...]]] = []


def stamp_piece(draft: Draft, pieces: Sequence[Plan]) -> Stamp:
    dice = draft.dice
    if pieces and dice.chance(draft.recipe.piece_chance):
        plan = dice.pick(pieces)
        for _ in range(_ATTEMPTS):
            if stamp := _place(draft, plan):
                for room, site in zip(stamp.rooms, plan.sites, strict=True):
                    draft.kinds[room] = site.kind
                    if site.threat:
                        draft.threats[room] = site.threat
                    if site.monster is not None:
                        draft.named[room] = site.monster
                draft.calm.update(stamp.rooms)
                draft.piece_doors = stamp.doors
                return stamp
    return Stamp([], [])


def _place(draft: Draft, plan: Plan) -> Stamp | None:
    """Try one position and mirroring. It must be clear, and each opening must lead somewhere."""
    width, height, dice = draft.recipe.width, draft.recipe.height, draft.dice
    left, top = dice.below(width), dice.below(height)
    # Growing from the corner towards the middle keeps it on the floor more often.
    sx, sy = (1 if 2 * left < width else -1), (1 if 2 * top < height else -1)

    def cell(at: Pos) -> int:
        x, y = left + sx * at[0], top + sy * at[1]
        return y * width + x if 0 <= x < width and 0 <= y < height else -1

    rooms = [cell(site.at) for site in plan.sites]
    if -1 in rooms or not draft.calm.isdisjoint(rooms):
        return None
    passages = [(rooms[passage.a], rooms[passage.b]) for passage in plan.passages]
    doors = [(rooms[passage.a], rooms[passage.b], passage.locks) for passage in plan.passages if passage.locks]
    for room, site in zip(rooms, plan.sites, strict=True):
        doors += [(cell(toward(site.at, direction)), room, locks) for direction, locks in site.doors]
        for direction in site.openings:
            outside = cell(toward(site.at, direction))
            if outside == -1 or outside in draft.sealed:
                return None
            passages.append((room, outside))
    return Stamp(rooms, passages, doors)


def hang_piece_doors(draft: Draft) -> None:
    for before, behind, locks in draft.piece_doors:
        draft.bar(before, behind, locks, "passage")
