"""The chance of each threat in each unseen room, from the noise."""

from functools import cache

from underlock.core.model.view import View
from underlock.core.puzzle.clue import remainder
from underlock.core.space import Pos

Odds = tuple[float, ...]  # for no monster, and threats 1 to 3

USUAL: Odds = (0.62, 0.16, 0.10, 0.12)
CERTAIN: tuple[Odds, ...] = tuple(tuple(float(threat == n) for n in range(4)) for threat in range(4))


@cache
def _chance_of_sum(rooms: int, noise: int) -> float:
    if rooms == 0:
        return float(noise == 0)
    return sum(chance * _chance_of_sum(rooms - 1, noise - threat) for threat, chance in enumerate(USUAL))


def threat_odds(view: View) -> dict[Pos, Odds]:
    """Bayes' rule, taking each room that hears a suspect as separate evidence."""
    known = view.known
    odds: dict[Pos, Odds] = {}
    for clue in view.clues:
        left = remainder(clue, view.floor.voices, known)
        rest, suspects = left.totals[0], [room.at for room in left.rooms]
        for at in suspects:
            weights = [p * _chance_of_sum(len(suspects) - 1, rest - t) for t, p in enumerate(odds.get(at, USUAL))]
            total = sum(weights)
            odds[at] = tuple([weight / total for weight in weights]) if total else USUAL
    return odds | {at: CERTAIN[min(3, max(0, threat))] for at, threat in known.items()}
