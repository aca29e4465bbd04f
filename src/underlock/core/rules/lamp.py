"""Oil. The lamp is never empty while the pack holds a flask."""

from msgspec.structs import replace

from underlock.core.events import Darkened, Poured, Stumbled
from underlock.core.turn import Turn


def toil(turn: Turn, oil: int) -> None:
    """Pay for an action: in oil, or in hit points when there is none."""
    if turn.hero.oil:
        burn(turn, oil)
    elif toll := turn.powers.dark_toll(0, turn.hero.hp):
        turn.hurt(toll)
        turn.events.append(Stumbled(toll))


def burn(turn: Turn, oil: int) -> None:
    if not oil or not turn.hero.oil:
        return
    turn.hero = replace(turn.hero, oil=turn.hero.oil - oil)
    if turn.hero.oil <= 0:
        pour(turn)
    if turn.hero.oil <= 0:
        turn.hero = replace(turn.hero, oil=0)
        turn.events.append(Darkened())


def fill(turn: Turn, oil: int) -> None:
    turn.hero = replace(turn.hero, oil=turn.hero.oil + oil)


def pour(turn: Turn) -> None:
    lamp = turn.rules.terms.lamp
    while lamp and turn.hero.oil <= 0 and turn.powers.spare_oil:
        pack = list(turn.hero.pack)
        pack.remove(next(item for item in pack if item.kind == "flask"))
        turn.refit(replace(turn.hero, pack=tuple(pack), oil=turn.hero.oil + lamp.flask))
        turn.events.append(Poured(lamp.flask))
