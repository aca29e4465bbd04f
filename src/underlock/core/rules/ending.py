"""The two ways in which a game ends, and the final score."""

from underlock.core.model.events import Died, Won
from underlock.core.rules.turn import Turn


def win(turn: Turn) -> None:
    _count_gold(turn)
    turn.score("escape", turn.hero.tally.total * turn.rules.options.points.escape // 100)
    turn.phase = "won"
    # A run that ends on its boss is told by the way out, wherever the hero stands.
    kinds = [turn.rules.kinds[room.kind] for room in turn.rooms] if turn.floor.hunts else []
    way_out = next((kind for kind in kinds if kind.place == "exit"), turn.kind)
    turn.events.append(Won(way_out.ending, turn.hero.tally.total))


def die(turn: Turn, foe: str, move: str) -> None:
    _count_gold(turn)
    turn.phase, turn.facing = "dead", None
    turn.events.append(Died(foe, move))


def _count_gold(turn: Turn) -> None:
    turn.score("gold", turn.hero.gold * turn.rules.options.points.gold)
