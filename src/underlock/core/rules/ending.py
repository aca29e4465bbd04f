"""The two ways in which a game ends, and the final score."""

from underlock.core.model.events import Died, Won
from underlock.core.rules.turn import Turn


def win(turn: Turn) -> None:
    _count_gold(turn)
    turn.score("escape", turn.hero.tally.total * turn.rules.options.points.escape // 100)
    turn.phase = "won"
    turn.events.append(Won(turn.kind.ending, turn.hero.tally.total))


def die(turn: Turn, foe: str, move: str) -> None:
    _count_gold(turn)
    turn.phase, turn.facing = "dead", None
    turn.events.append(Died(foe, move))


def _count_gold(turn: Turn) -> None:
    turn.score("gold", turn.hero.gold * turn.rules.options.points.gold)
