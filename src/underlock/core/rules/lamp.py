"""Oil. The lamp is never empty while the pack holds a flask."""

from msgspec.structs import replace

from underlock.core.effects.scope import burnt
from underlock.core.model.events import Stumbled
from underlock.core.rules.turn import Turn


def pay_for_action(turn: Turn, oil: int) -> None:
    """Pay for an action: in oil, or in hit points when there is none."""
    if turn.hero.oil:
        burn(turn, oil)
    elif toll := turn.stats.dark_toll(0, turn.hero.hp):
        turn.hurt(toll)
        turn.events.append(Stumbled(toll))


def burn(turn: Turn, oil: int) -> None:
    if turn.hero.oil > oil:
        turn.hero = replace(turn.hero, oil=turn.hero.oil - oil)
    elif turn.hero.oil:
        _run_dry(turn, oil)


def fill(turn: Turn, oil: int) -> None:
    turn.hero = replace(turn.hero, oil=turn.hero.oil + oil)


def relight(turn: Turn) -> None:
    """Pour a flask that has been found in the dark."""
    if not turn.hero.oil and turn.stats.spare_oil:
        _run_dry(turn, 0)


def _run_dry(turn: Turn, oil: int) -> None:
    oil, flasks = burnt(turn.stats, turn.hero.oil, turn.stats.flasks, oil, turn.events)
    turn.put_fighter(replace(turn.fighter(), oil=oil, flasks=flasks))
