"""What can be done now, each with its cost and effect. Every front end builds its menus from this."""

from msgspec import Struct

from underlock.core.commands import (
    ATTACKS,
    DRINK,
    EXIT,
    FLEE,
    FORCE,
    GO,
    INTERACT,
    LEAVE,
    LOOT,
    Buy,
    Command,
    Drop,
    Sell,
    Try,
)
from underlock.core.forecast import Forecast, forecast, kills
from underlock.core.view import DoorView, FoeView, View
from underlock.narration import doors
from underlock.narration.things import WEAPONS, goods, item_label, item_text, span


class Choice(Struct, frozen=True):
    command: Command
    label: str
    cost: str = ""
    effect: str = ""
    risk: str = ""  # in a fight, what the hero loses
    about: str = ""
    legal: bool = True
    fatal: bool = False


def price(ahead: Forecast) -> str:
    parts = ((ahead.oil, "oil"), (ahead.hp, "HP"), (ahead.gold, "gold"))
    return ", ".join(f"{amount} {unit}" for amount, unit in parts if amount)


def _choice(view: View, command: Command, label: str, effect: str = "", about: str = "") -> Choice:
    return Choice(command, label, price(forecast(view, command)), effect, "", about, command in view.commands)


def fight_choices(view: View, foe: FoeView) -> list[Choice]:
    named: list[tuple[Command, str]] = [(ATTACKS[w.name], WEAPONS[w.name]) for w in view.powers.weapons]
    named += [(DRINK, "Drink")] * bool(view.powers.potions) + [(FLEE, "Run")]
    choices = []
    for command, label in named:
        ahead = forecast(view, command)
        low, high = ahead.blow[0] + ahead.hp, ahead.blow[1] + ahead.hp
        risk = span((low, high))
        deadly = kills(view, low - ahead.heals)
        if ahead.blow[1] and ahead.damage[1] >= foe.hp:
            risk = f"{ahead.hp} or {'DEATH' if deadly else risk}" if low == high else span((ahead.hp, high))
        effect = span(ahead.damage) if ahead.damage[1] else f"+{ahead.heals} HP" if command == DRINK else ""
        about = "slays it" if ahead.damage[0] >= foe.hp else f"stops its {foe.moves[0].name}" * ahead.interrupts
        cost = f"{ahead.oil} oil" * bool(ahead.oil)
        choices.append(Choice(command, label, cost, effect, risk, about, command in view.commands, ahead.fatal))
    return choices


def try_choice(view: View, door: DoorView, option: int) -> Choice:
    return _choice(view, Try(option), doors.action(door.kind, door.size, option).capitalize())


def other_door_choices(view: View, door: DoorView) -> list[Choice]:
    choices = [_choice(view, FORCE, "Force it")] if door.force is not None else []
    return choices + [_choice(view, LEAVE, "Step back")] * (LEAVE in view.commands)


def room_choices(view: View) -> list[Choice]:
    """What this room offers, with its ladders and its stair."""
    room, choices = view.room, []
    for command, offer in ((LOOT, room.loot), (INTERACT, room.interact)):
        if offer:
            choices.append(_choice(view, command, offer.label, goods(offer.gives) if offer.gives else ""))
    if not room.loot and LOOT in view.commands:
        choices.append(_choice(view, LOOT, f"Pick up {room.items[0].name}"))
    if EXIT in view.commands:
        choices.append(_choice(view, EXIT, "Leave by the exit", about="This ends the game."))
    if room.place == "stair":
        lost = forecast(view, GO["down"]).oil
        gain = f"level up, new oil{f'; {lost} spills' * bool(lost)}"
        about = f"You gain {view.powers.terms.level_hp} max HP and the next floor's oil. Little of this carries over."
        choices.append(Choice(GO["down"], "Take the stair", "", gain, about=about))
    for way in room.ways:
        if way.direction in ("up", "down"):
            choices.append(_choice(view, GO[way.direction], f"Climb {way.direction}"))
    return choices


def walk_choices(view: View) -> list[Choice]:
    return [
        _choice(view, GO[way.direction], f"Go {way.direction}", doors.NAMES[way.door.kind].lower() if way.door else "")
        for way in view.room.ways
        if way.direction not in ("up", "down")
    ]


def drink_choices(view: View) -> list[Choice]:
    if DRINK not in view.commands:
        return []
    return [_choice(view, DRINK, "Drink a potion", f"{forecast(view, DRINK).heals} HP")]


def buy_choices(view: View) -> list[Choice]:
    choices = []
    for number, ware in enumerate(view.shop or (), 1):
        label = f"{'Buy' if ware.refund is None else 'Take back'} {item_label(ware.item)}"
        choices.append(_choice(view, Buy(number), label, about=item_text(ware.item, view.powers)))
    return choices


def sell_choices(view: View) -> list[Choice]:
    return [
        _choice(view, Sell(slot), f"Sell {item_label(item)}", f"{item.value} gold", item_text(item, view.powers))
        for slot, item in enumerate(view.hero.pack if view.shop else (), 1)
    ]


def drop_choices(view: View) -> list[Choice]:
    waiting = next((item for item in view.room.items if not item.held), None)
    return [
        _choice(
            view, Drop(slot), f"Drop {item_label(item)}", waiting.name if waiting else "", item_text(item, view.powers)
        )
        for slot, item in enumerate(view.hero.pack, 1)
        if Drop(slot) in view.commands
    ]


def all_choices(view: View) -> list[Choice]:
    if view.foe:
        return fight_choices(view, view.foe)
    if view.door:
        tries = [try_choice(view, view.door, option) for option in range(1, len(view.door.options) + 1)]
        return tries + other_door_choices(view, view.door)
    if view.over:
        return []
    groups = (walk_choices, room_choices, drink_choices, buy_choices, sell_choices, drop_choices)
    return [choice for group in groups for choice in group(view)]


def terms(choice: Choice) -> str:
    """Its cost and effect as one phrase."""
    if choice.risk:
        deals = f"deals {choice.effect}" if choice.effect[:1].isdigit() else choice.effect
        parts = [choice.cost, deals, choice.about, f"HP lost: {choice.risk}", "certain death" * choice.fatal]
        return ", ".join(filter(None, parts))
    return trade(choice, " for ")


def trade(choice: Choice, joint: str) -> str:
    """What is paid and what is got. An amount that costs nothing gets a plus sign."""
    effect = f"+{choice.effect}" if choice.effect[:1].isdigit() and not choice.cost else choice.effect
    return joint.join(filter(None, (choice.cost, effect)))
