"""What things are worth to a bot, and so what it carries, buys and sells. A hit point and a coin are worth one."""

from underlock.bots.delve.style import Style
from underlock.bots.effect_worth import worth_per_floor
from underlock.core.model.commands import DRINK, INTERACT, LOOT, Buy, Command, Drop, Sell
from underlock.core.model.effect import Effect
from underlock.core.model.things import Goods, Item
from underlock.core.model.view import OfferView, RoomView, View

# What each short word of a relic is worth over a whole run, at its usual strength.
_SHORT_WORDS = {
    "sword": 110, "pierce": 20, "missile": 110, "fireball": 90, "thunderclap": 70, "cheap_missile": 30,
    "cheap_fireball": 120, "cheap_thunderclap": 70, "slayer": 100, "thorns": 70, "ward": 70, "slip": 80,
    "revive": 55, "kill_hp": 90, "kill_oil": 110, "potion": 100, "retrace": 90, "night": 30, "carry": 25,
    "listen": 70, "survey": 50, "tries": 70, "force": 40, "discount": 90,
}  # fmt: skip
_DRAWS = {"potion": 25, "flask": 28, "armor": 30, "treasure": 30, "relic": 60}
OIL = 3.0
SPOILS = (0, 24, 46, 32)  # from a monster of each threat


def gold_worth(view: View) -> float:
    """The worth of one coin. It falls as the hero's gold grows, and is least on the last floor, with no shop ahead."""
    return 0.2 if view.hero.level == view.floor.last else max(0.5, min(1, 1.6 - view.hero.gold / 250))


def _effect_worth(effect: Effect) -> float:
    word = "revive" if effect.when == "death" else effect.group.replace(" ", "_")
    return _SHORT_WORDS.get(word) or 6 * worth_per_floor(effect)


def item_worth(item: Item, view: View, style: Style) -> float:
    """What keeping it in the pack is worth."""
    last = view.floor.last
    ahead = (last + 1 - view.hero.level) / last if last else 1
    if item.effects:
        if not style.relics:
            return 0
        worth = sum(map(_effect_worth, item.effects))
        twin = any(other is not item and other.name == item.name for other in view.hero.pack[:5])
        return item.value if twin else worth * (0.35 + 0.65 * ahead)
    if item.kind == "armor":
        return 12 + 2 * item.value
    if item.kind == "treasure":
        return item.value if style.shop and view.hero.level != last else 1
    return view.stats.healing + 10 if item.kind == "potion" else 10 * OIL


def slot_price(view: View, style: Style) -> float:
    """What has to be given up to carry one more thing."""
    return min(item_worth(item, view, style) for item in view.hero.pack) if view.stats.full else 0


def _offer_worth(offer: OfferView | None, view: View, style: Style, oil: float) -> float:
    if offer is None:
        return 0
    if offer.gives is None:
        return 20
    costs, hero = offer.costs, view.hero
    if costs.gold > hero.gold or (costs.hp and costs.hp > hero.hp * 0.4) or costs.oil >= (hero.oil or 1):
        return 0
    return _gain(offer.gives, view, style, oil) - costs.hp - costs.gold * gold_worth(view) - costs.oil * oil


def _gain(gives: Goods, view: View, style: Style, oil: float) -> float:
    hero = view.hero
    slot = slot_price(view, style) * 0.6
    draws = sum(max(5, _DRAWS[kind] - slot) for kind in gives.draws if style.relics or kind != "relic")
    gold = gives.gold * gold_worth(view) if style.shop else 0
    return min(gives.hp, hero.max_hp - hero.hp) + gives.oil * OIL + gold + 3 * gives.max_hp + draws + gives.map / 2


def offers_worth(view: View, room: RoomView, style: Style) -> dict[Command, float]:
    oil = oil_worth(view)
    worths: dict[Command, float] = {
        LOOT: _offer_worth(room.loot, view, style, oil) - oil * view.stats.action_oil,
        INTERACT: _offer_worth(room.interact, view, style, oil),
    }
    if room.place == "note" and room.interact:
        worths[INTERACT] = 1 if style.hints else 0
    return {command: worth for command, worth in worths.items() if worth > 0}


def oil_worth(view: View) -> float:
    if view.hero.oil is None:
        return 1
    oil = view.hero.oil + view.stats.spare_oil
    if view.room.place == "lair" and view.foe:
        return 2
    return (1.5 + 0.6 * view.hero.level) * (1.4 if oil < 12 else 1 if oil < 22 else 0.75)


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
