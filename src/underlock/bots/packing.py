"""What a bot carries, buys and sells."""

from underlock.bots.style import Style
from underlock.bots.worth import item_worth, slot_price
from underlock.core.model.commands import DRINK, Buy, Command, Drop, Sell
from underlock.core.model.view import View


def tidy(view: View, style: Style) -> Command | None:
    """Drink when it is time, and make room for something better."""
    hero, pack = view.hero, view.hero.pack
    waiting = [item for item in view.room.items if not item.held]
    if DRINK in view.commands:
        missing = hero.max_hp - hero.hp
        low = hero.hp < hero.max_hp * (0.5 if style.fight_drinks and view.stats.options.drinking_distracts else 1)
        shopping = view.shop and style.shop and hero.gold >= view.stats.price(view.shop[0])
        if (
            (missing >= view.stats.healing and (low or shopping))
            or (waiting and missing >= 10)
            or hero.hp * 4 < hero.max_hp
        ):
            return DRINK
    if not view.stats.options.can_drop or not pack:
        return None
    worths = [item_worth(item, view, style) for item in pack]
    worst = worths.index(min(worths))
    if not worths[worst] or any(item_worth(item, view, style) > worths[worst] for item in waiting):
        return Drop(worst + 1)
    return None


def trade(view: View, style: Style) -> Command | None:
    if not view.shop or not style.shop:
        return None
    hero, stats = view.hero, view.stats
    for slot, item in enumerate(hero.pack, 1):
        if item.kind != "potion" and item_worth(item, view, style) <= item.value:
            return Sell(slot)
    hurt = hero.max_hp - hero.hp >= stats.healing
    last = hero.level == view.floor.last
    sold = {ware.item.name for ware in view.shop if ware.refund is not None}
    best, choice = 0.0, None
    for number, ware in enumerate(view.shop, 1):
        price, item = stats.price(ware), ware.item
        if item.name in sold or price > hero.gold:
            continue
        if item.kind == "oil":
            worth = item.value * (3.2 if last or (hero.oil or 0) < 45 else 2.6)
        elif item.kind == "potion" and hurt:
            worth = stats.healing * (3 if hero.hp * 2 < hero.max_hp else 1.6)
        else:
            worth = item_worth(item, view, style) + (item.value if item.kind == "armor" else 0)
        if stats.full and item.needs_slot:
            worths = [item_worth(held, view, style) for held in hero.pack]
            slot = worths.index(slot_price(view, style))
            worth -= worths[slot] - hero.pack[slot].value
            if hero.pack[slot].kind == item.kind == "potion" or worth <= hero.pack[slot].value:
                continue
            command: Command = Sell(slot + 1)
        else:
            command = Buy(number)
        if worth / max(1, price) > max(0.2 if last else 0.4 if hero.gold > 120 else 1, best):
            best, choice = worth / max(1, price), command
    return choice
