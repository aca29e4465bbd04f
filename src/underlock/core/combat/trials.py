"""Proving that two things work together, by fighting plain monsters with one and then with both."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from underlock.core.combat.round import FixedLuck, facing, fight_commands, open_fight, play_round
from underlock.core.dice import Dice, stream
from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.resolve import open_scope
from underlock.core.effects.scope import NOBODY, Fighter
from underlock.core.effects.standing import stats_of
from underlock.core.effects.synergy import Thing, fed_by, others_held
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.events import AnyEvent, Fired, Slew
from underlock.core.model.ruleset import Options
from underlock.core.model.stats import Stats
from underlock.core.model.things import FoeKind, Item, Move, Tool

_TRIALS, _FIGHTS, _ROUNDS = 60, 2, 6
_KINDS: tuple[FoeKind, ...] = ("physical", "magical")
_MOVES = (Move("jab", 1, 1), Move("strike", 7, 7), Move("chant", 4, 4, fragile=True), Move("wait", 0, 0))
_PLAIN_TOOL = Tool("", 3, 3, cooling=2)
_BETWEEN_FIGHTS = [name for name, trigger in TRIGGERS.items() if trigger.event]


def proven_partners(item: Item, stats: Stats) -> list[str]:
    """The names of those of the hero's things that make this one do more, or that it makes do more."""
    new, options = item.tool or item, replace(stats.options, traits=())
    return [old.name for old in others_held(new, stats) if _helps(new, old, options) or _helps(old, new, options)]


@lru_cache(maxsize=512)
def _helps(giver: Thing, taker: Thing, options: Options) -> bool:
    fed = fed_by(giver, taker)
    if not fed:
        return False
    idle = replace(giver, effects=(), cancels=False) if isinstance(giver, Tool) else replace(giver, effects=())
    both, alone = _equipped(options, giver, taker), _equipped(options, idle, taker)
    verbs = {action.verb for effect in fed for action in effect.actions}
    # The hero begins just short of any amount of oil or gold that the taker waits for.
    short = {condition.test: max(0, condition.number - 1) for effect in fed for condition in effect.conditions}
    hero = Fighter(options.hp, short.get("much_oil", 9), 0, short.get("rich", 0), (0,) * len(both.attacks), 0)

    def done(stats: Stats, trial: int) -> int:
        fired = _trial(stats, hero, stream(str(trial), "trial"))
        return sum([event.amount for event in fired if event.source == taker.name and event.action in verbs])

    return any((amount := done(both, trial)) and amount > done(alone, trial) for trial in range(_TRIALS))


def _equipped(options: Options, *things: Thing) -> Stats:
    tools = (_PLAIN_TOOL, *(thing for thing in things if isinstance(thing, Tool) and not thing.weapon))
    worn = tuple(Item(each.name, "relic", 0, effects=each.effects) for each in things if not isinstance(each, Tool))
    return stats_of(options, 1, 0, (), tools, worn)


def _trial(stats: Stats, hero: Fighter, dice: Dice) -> Iterator[Fired]:
    """The effects that act in a few random fights. The same dice give the same monsters, whatever the hero holds."""
    hero = replace(hero, hp=dice.pick((stats.max_hp, stats.max_hp - 1, stats.max_hp // 2)))
    for _ in range(_FIGHTS):
        scope = open_scope(stats, hero)
        for trigger in _BETWEEN_FIGHTS:
            if dice.chance(50):
                scope.fire(trigger)
        yield from _useful(scope.events, has_foe=False)
        hp, moves = dice.roll(2, 16), tuple(dice.shuffled(_MOVES))
        foe = replace(NOBODY, kind=dice.pick(_KINDS), hp=hp, max_hp=hp, threat=3, moves=moves)
        ambushed, picks = dice.chance(50), [dice.below(12) for _ in range(_ROUNDS)]
        foe = replace(foe, status=replace(foe.status, stunned=ambushed))
        outcome = open_fight(stats, foe, facing(scope.fighter(), foe), ["meet", "ambush"] if ambushed else ["meet"])
        yield from _useful(outcome.events, has_foe=True)
        for pick in picks:
            fight = outcome.fight
            if fight.foe_hp > 0 and fight.hero.hp:
                commands = fight_commands(stats, fight.hero, fight.status)
                outcome = play_round(stats, foe, fight, commands[pick % len(commands)], FixedLuck())
                yield from _useful(outcome.events, has_foe=True)
        hero = outcome.fight.hero
        if not hero.hp:
            return


def _useful(events: list[AnyEvent], has_foe: bool) -> Iterator[Fired]:
    """The effects that acted, but for any that acted on a monster when there was none standing."""
    for event in events:
        has_foe = has_foe and not isinstance(event, Slew)
        if isinstance(event, Fired) and (has_foe or ACTIONS[event.action].needs != "foe"):
            yield event
