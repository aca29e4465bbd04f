"""Ways, exits and offers that need the hero to carry certain things."""

from underlock.core.model.things import RoomKind
from underlock.core.rules.turn import Turn


def carries(turn: Turn, names: tuple[str, ...]) -> bool:
    return all(any(item.name == name for item in turn.hero.inventory) for name in names)


def barred_ways(turn: Turn, kind: RoomKind) -> dict[str, str]:
    """Each direction, or "exit", that is barred to the hero now, with what they are told there."""
    return {barrier.way: barrier.hints for barrier in kind.barriers if not carries(turn, barrier.needs)}
