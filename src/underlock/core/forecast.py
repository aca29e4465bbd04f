"""What a command will cost and do, worked out from the view alone. No harm comes that this did not give."""

from msgspec import Struct

from underlock.core.commands import (
    Attack,
    Buy,
    Command,
    Drink,
    Drop,
    Flee,
    Force,
    Go,
    Interact,
    Loot,
    Sell,
    Try,
)
from underlock.core.view import FoeView, View

Span = tuple[int, int]


class Forecast(Struct, frozen=True):
    oil: int = 0
    gold: int = 0
    hp: int = 0  # paid for certain
    blow: Span = (0, 0)  # from the monster, unless it is slain first
    damage: Span = (0, 0)  # to the monster
    heals: int = 0
    interrupts: bool = False
    fatal: bool = False  # certain to end the game


def forecast(view: View, command: Command) -> Forecast:
    hero, powers = view.hero, view.powers
    toll = powers.dark_toll(hero.oil or 0, hero.hp)
    if view.foe and isinstance(command, Attack | Drink | Flee):
        return _round(view, view.foe, command, toll)
    match command:
        case Go(direction):
            way = view.room.way(direction)
            if way is None:  # the stair
                return Forecast(oil=(hero.oil or 0) - powers.kept_oil(hero.oil or 0))
            if way.door:
                return Forecast()
            retraced = bool(powers.perks.retrace) and any(r.at == way.to and r.visited for r in view.rooms)
            return Forecast(oil=powers.step_oil(retraced) if hero.oil else 0, hp=toll)
        case Try() if view.door:
            free = powers.waives(len(view.door.tries)) or not hero.oil
            return Forecast(oil=0 if free else powers.burn, hp=toll)
        case Force() if view.door:
            return Forecast(hp=toll + powers.force_hp(view.door.force or 0))
        case Loot() if view.room.loot:
            costs = view.room.loot.costs
            return Forecast(oil=costs.oil + powers.burn, gold=costs.gold, hp=costs.hp)
        case Interact() if view.room.interact:
            costs = view.room.interact.costs
            return Forecast(oil=costs.oil, gold=costs.gold, hp=costs.hp + toll)
        case Drink():
            return Forecast(heals=_healing(view))
        case Buy(number) if view.shop:
            return Forecast(gold=powers.price(view.shop[number - 1]))
        case Sell(number) | Drop(number) if hero.pack[number - 1].kind == "armor":
            return Forecast(hp=max(0, hero.hp - hero.max_hp + hero.pack[number - 1].value))
    return Forecast()


def kills(view: View, loss: int) -> bool:
    return loss >= view.hero.hp and not view.powers.perks.revive


def _healing(view: View) -> int:
    return min(view.powers.healing, view.hero.max_hp - view.hero.hp)


def _round(view: View, foe: FoeView, command: Attack | Drink | Flee, toll: int) -> Forecast:
    powers, move = view.powers, foe.moves[0]
    blow, damage, oil, heals, interrupts = (move.low, move.high), (0, 0), 0, 0, False
    if isinstance(command, Attack):
        weapon = powers.weapon(command.weapon)
        low, high = (powers.damage(roll, weapon, move, foe.off_guard) for roll in (weapon.low, weapon.high))
        damage, oil, interrupts = (low, high), weapon.oil, powers.interrupts(weapon, move)
        if interrupts or low >= foe.hp:
            blow = (0, 0)
    elif isinstance(command, Drink):
        toll, heals = 0, _healing(view)
    elif not powers.parting_blow():
        blow = (0, 0)
    fatal = damage[1] < foe.hp and kills(view, blow[0] + toll - heals)
    return Forecast(oil, 0, toll, blow, damage, heals, interrupts, fatal)
