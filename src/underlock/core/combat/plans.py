"""Looking ahead in a fight that has no dice: the cheapest line of commands that slays the monster.

It is a beam search. Each round, every kept line tries every command, and the most promising are kept again. A line is
judged by what it has cost so far, in hit points, and by a guess at what the monster's remaining health will cost.
"""

from collections.abc import Iterable
from functools import cache
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.combat.round import Fight, FixedLuck, fight_commands, phases_begun, play_round
from underlock.core.effects.scope import Fighter
from underlock.core.model.commands import DRINK, Command
from underlock.core.model.stats import Stats
from underlock.core.model.view import FoeView

_LUCK = FixedLuck()
_MOST_ROUNDS = 24
DEATH_COST = 1000.0


class Course(Struct, frozen=True):
    cost: float
    commands: tuple[Command, ...]
    foe: FoeView
    fight: Fight
    lost: int = 0  # hit points
    potions: int = 0  # drunk
    revived: bool = False


class Prices(Struct, frozen=True):
    """What other things are worth, in hit points."""

    oil: float = 0.45
    gold: float = 0.15
    cooling: float = 0.12  # a round that a tool must still wait
    stored: float = 0.35


def after_phases(foe: FoeView, fight: Fight) -> tuple[FoeView, Fight]:
    """A boss in whichever phase the last round has brought on."""
    if begun := foe.phases and phases_begun(foe.phases, fight.foe_hp):
        phase = foe.phases[begun - 1]
        return replace(foe, moves=phase.pattern, traits=phase.traits, phases=foe.phases[begun:]), replace(fight, beat=0)
    return foe, fight


def oil_spent(stats: Stats, before: Fighter, after: Fighter) -> int:
    flask = stats.options.lamp.flask_oil if stats.options.lamp else 0
    return before.oil - after.oil + flask * (before.flasks - after.flasks)


def _extended(stats: Stats, line: Course, command: Command, prices: Prices) -> Course:
    before, outcome = line.fight.hero, play_round(stats, line.foe, line.fight, command, _LUCK)
    (foe, fight), after = after_phases(line.foe, outcome.fight), outcome.fight.hero
    oil = oil_spent(stats, before, after)
    cost = before.hp - after.hp + prices.oil * oil + prices.gold * (before.gold - after.gold) + 0.02
    drank = command == DRINK
    if drank:  # the potion could have been kept
        cost += stats.healing + 1
    if outcome.broken or not after.hp:
        cost += DEATH_COST / 20 if after.hp else DEATH_COST + fight.foe_hp
    revived = line.revived or bool(outcome.broken)
    return Course(
        line.cost + cost, (*line.commands, command), foe, fight, line.lost + outcome.lost, line.potions + drank, revived
    )


def _promise(line: Course, prices: Prices, rate: float) -> float:
    """What the line has cost, and what finishing it may cost. `rate` is for each of the monster's hit points."""
    fight, status = line.fight, line.fight.status
    cooling = sum(fight.hero.cooling)
    if fight.foe_hp <= 0 or not fight.hero.hp:
        return line.cost + prices.cooling * cooling - prices.stored * fight.hero.stored
    coming = (
        status.mark
        + fight.hero.stored
        + 3 * (fight.off_guard + status.stunned)
        + min(6, status.burn * (status.burn + 1) / 2)
    )
    if status.tumblers:
        coming += 9 - 4 * _pulls_needed(status.tumblers[0])
    left = max(1, fight.foe_hp - 0.85 * coming)
    return line.cost + left * (rate + 0.15 * status.rage) + 2 * prices.cooling * cooling


@cache
def _pulls_needed(ups: tuple[int, ...]) -> int:
    if not ups:
        return 2  # a setting that has not been shown yet takes at least this many
    places = range(len(ups))
    solutions = (
        sum(pulls)
        for pulls in product((0, 1), repeat=len(ups))
        if all((ups[at] + sum(pulls[max(0, at - 1) : at + 2])) % 2 for at in places)
    )
    return min(solutions, default=len(ups))


def best_course(
    stats: Stats, foe: FoeView, fight: Fight, prices: Prices, width: int, rounds: int = _MOST_ROUNDS
) -> Course:
    """The cheapest line found, of at most so many rounds. Its cost includes a guess at whatever it leaves undone."""
    rate = sum(move.high for move in foe.moves) / len(foe.moves) / 5
    beam = [Course(0, (), foe, fight)]
    best: tuple[float, Course] | None = None
    for number in range(1, rounds + 1):
        reached: dict[Fight, tuple[float, Course]] = {}
        for line in beam:
            hero = line.fight.hero
            commands = fight_commands(stats, hero, line.fight.status)
            if line.potions < stats.potions and 2 * hero.hp < stats.max_hp:
                commands.append(DRINK)
            for command in commands:
                onward = _extended(stats, line, command, prices)
                judged = _promise(onward, prices, rate), onward
                if onward.fight.foe_hp <= 0 or not onward.fight.hero.hp or number == rounds:
                    best = judged if best is None or judged[0] < best[0] else best
                elif onward.fight not in reached or judged[0] < reached[onward.fight][0]:
                    reached[onward.fight] = judged
        ranked = sorted(reached.values(), key=lambda judged: judged[0])
        # The guess is rough, so a line is dropped only when it looks clearly worse than one that is finished.
        beam = [
            line for promise, line in ranked[:width] if best is None or max(line.cost, promise - width / 3) < best[0]
        ]
        if not beam:
            break
    assert best  # the last round finishes every line
    return replace(best[1], cost=best[0])


def loses_nothing(stats: Stats, foe: FoeView, fight: Fight, commands: Iterable[Command]) -> tuple[Command, ...]:
    """The commands up to the killing blow, if they are sure to slay the monster at no cost in hit points or gold.

    Otherwise the result is empty.
    """
    line = Course(0, (), foe, fight)
    for command in islice(commands, _MOST_ROUNDS):
        if command not in fight_commands(stats, line.fight.hero, line.fight.status):
            break
        line = _extended(stats, line, command, Prices())
        if line.lost or line.fight.hero.gold < fight.hero.gold:
            break
        if line.fight.foe_hp <= 0:
            return line.commands
    return ()
