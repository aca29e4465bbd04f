"""The shop."""

from msgspec.structs import replace

from underlock.core.model.events import Bought, Gained, Reason, Sold
from underlock.core.model.ruleset import Options
from underlock.core.model.things import Place, Ware
from underlock.core.rules import inventory
from underlock.core.rules.turn import Turn


def shop_is_open(place: Place, stock: tuple[Ware, ...], options: Options, known_rooms: int) -> bool:
    # A hero who knows a second room must have left the start and come back.
    return place == "start" and bool(stock) and (options.shop_opens_on_arrival or known_rooms > 1)


def obstacle(turn: Turn, ware: Ware) -> Reason | None:
    if turn.stats.price(ware) > turn.hero.gold:
        return "no_gold"
    return inventory.take_obstacle(turn, ware.item)


def buy(turn: Turn, index: int) -> None:
    ware = turn.stock[index]
    item, price = ware.item, turn.stats.price(ware)
    if not ware.endless:
        following = (replace(ware, price=ware.later[0], later=ware.later[1:]),) if ware.later else ()
        turn.stock = turn.stock[:index] + following + turn.stock[index + 1 :]
    if item.needs_slot and item.value > price:
        item = replace(item, value=price)  # nothing sells for more than it cost
    turn.earn(-price)
    turn.events.append(Bought(item, price))
    inventory.stow(turn, item)
    turn.heal(ware.refund or 0)
    builds = turn.rules.options.builds
    if turn.choices and turn.choices[0].kind == "swap" and builds and builds.refunds:
        turn.choices = (replace(turn.choices[0], ware=ware), *turn.choices[1:])


def back_out(turn: Turn, ware: Ware) -> None:
    """Undo the purchase of a tool or an instrument for which the hero would give nothing up."""
    price, place = turn.stats.price(ware), sum(each.refund is None for each in turn.stock)
    turn.stock = (*turn.stock[:place], ware, *turn.stock[place:])
    turn.earn(price)
    turn.events.append(Gained("gold", price))


def sell(turn: Turn, slot: int) -> None:
    hp = turn.hero.hp
    item = inventory.remove(turn, slot)
    turn.earn(item.value)
    turn.events.append(Sold(item, item.value))
    if turn.rules.options.sales_can_be_undone:
        turn.stock += (Ware(item, item.value, refund=hp - turn.hero.hp),)


def close_sales(turn: Turn) -> None:
    """Leaving the room makes every sale final."""
    if turn.stock and turn.stock[-1].refund is not None:
        turn.stock = tuple(ware for ware in turn.stock if ware.refund is None)
