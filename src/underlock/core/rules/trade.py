"""The shop."""

from msgspec.structs import replace

from underlock.core.events import Bought, Reason, Sold
from underlock.core.rules import pack
from underlock.core.ruleset import Terms, Ware
from underlock.core.things import Place
from underlock.core.turn import Turn


def shop_is_open(place: Place, stock: tuple[Ware, ...], terms: Terms, known_rooms: int) -> bool:
    # Whoever knows a second room has been away, and so is coming back.
    return place == "start" and bool(stock) and (terms.shop == "always" or known_rooms > 1)


def obstacle(turn: Turn, ware: Ware) -> Reason | None:
    if turn.powers.price(ware) > turn.hero.gold:
        return "no_gold"
    return "pack_full" if turn.powers.full and ware.item.needs_slot else None


def buy(turn: Turn, index: int) -> None:
    ware = turn.stock[index]
    item, price = ware.item, turn.powers.price(ware)
    if not ware.endless:
        following = (replace(ware, price=ware.later[0], later=ware.later[1:]),) if ware.later else ()
        turn.stock = turn.stock[:index] + following + turn.stock[index + 1 :]
    if item.needs_slot and item.value > price:
        item = replace(item, value=price)  # nothing sells for more than it cost
    turn.earn(-price)
    turn.events.append(Bought(item, price))
    pack.stow(turn, item)
    turn.heal(ware.refund or 0)


def sell(turn: Turn, slot: int) -> None:
    hp = turn.hero.hp
    item = pack.remove(turn, slot)
    turn.earn(item.value)
    turn.events.append(Sold(item, item.value))
    if turn.rules.terms.refunds:
        turn.stock += (Ware(item, item.value, refund=hp - turn.hero.hp),)


def close_sales(turn: Turn) -> None:
    """Leaving the room makes every sale final."""
    if turn.stock and turn.stock[-1].refund is not None:
        turn.stock = tuple(ware for ware in turn.stock if ware.refund is None)
