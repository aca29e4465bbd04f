"""What can be done now, each with its cost and effect. Every front end builds its menus from this."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.knowledge.forecast import Forecast, forecast, may_kill, price_of
from underlock.core.model.commands import (
    DRINK,
    EXIT,
    FLEE,
    FORCE,
    GO,
    HINT,
    INTERACT,
    LEAVE,
    LOOT,
    Ambush,
    Buy,
    Choose,
    Command,
    Drop,
    Listen,
    Sell,
    Take,
    Try,
    attack_commands,
)
from underlock.core.model.ruleset import Options
from underlock.core.model.view import ChoiceView, DoorView, FoeView, View
from underlock.core.puzzle.grid import BOSS, room_name
from underlock.core.space import Direction, Pos, toward
from underlock.narration.builds import round_sentence
from underlock.narration.cards import card_lines
from underlock.narration.doors import looks_of
from underlock.narration.hunt import goal, prospect, quarry
from underlock.narration.things import goods, item_label, item_text, offer_text, span
from underlock.narration.words import reworded
from underlock.text import plural


class Choice(Struct, frozen=True):
    command: Command
    label: str
    cost: str = ""
    effect: str = ""
    risk: str = ""  # in a fight, what the hero loses
    about: str = ""
    legal: bool = True
    fatal: bool = False
    wait: int = 0  # rounds until a tool has cooled
    exact: bool = False  # `about` tells all that the round will do


def price(ahead: Forecast, options: Options) -> str:
    if ahead.fatal:
        return "DEATH"
    parts = ((ahead.oil, "oil"), (ahead.hp, "HP"), (ahead.gold, "gold"))
    return reworded(", ".join(f"{amount} {unit}" for amount, unit in parts if amount), options)


def _choice(view: View, command: Command, label: str, effect: str = "", about: str = "") -> Choice:
    ahead, options = price_of(view, command), view.stats.options
    effect, about = reworded(effect, options), reworded(about, options)
    return Choice(command, label, price(ahead, options), effect, "", about, command in view.commands, ahead.fatal)


def fight_choices(view: View, foe: FoeView) -> list[Choice]:
    attacks = view.stats.attacks
    named = [(command, tool.name) for command, tool in zip(attack_commands(attacks), attacks, strict=True)]
    named += (
        [(Try(n), f"Try tumbler {n}") for n in range(1, 1 + len(foe.status.tumblers[0]))] if foe.status.tumblers else []
    )
    named += ([(DRINK, "Drink")] if view.stats.potions else []) + [(FLEE, "Run")]
    waits = dict(zip(attack_commands(attacks), view.hero.cooling, strict=True))
    choices = []
    for command, label in named:
        ahead = price_of(view, command)
        low, high = ahead.blow[0] + ahead.hp, ahead.blow[1] + ahead.hp
        risk = span((low, high))
        if ahead.blow[1] and ahead.damage[1] >= foe.hp:
            otherwise = "DEATH" if may_kill(view, foe, command) else risk
            risk = f"{ahead.hp} or {otherwise}" if low == high else span((ahead.hp, high))
        effect = f"+{ahead.heals} HP" if command == DRINK else span(ahead.damage) if ahead.damage[1] else ""
        about = (
            "slays it" if ahead.damage[0] >= foe.hp else (f"stops its {foe.moves[0].name}" if ahead.interrupts else "")
        )
        cost = price(Forecast(oil=ahead.oil), view.stats.options)
        if view.stats.options.exact_fights:
            label = f"{label} (ambush lost)" if "ambush" in ahead.forfeits else label
            effect = "" if command == FLEE and ahead.damage[0] < foe.hp else effect
            risk, about = str(high), round_sentence(view, foe, command) if command in view.commands else ""
        choices.append(
            Choice(
                command,
                label,
                cost,
                effect,
                risk,
                about,
                command in view.commands,
                ahead.fatal,
                waits.get(command, 0),
                view.stats.options.exact_fights,
            )
        )
    return choices


def try_choice(view: View, door: DoorView, option: int) -> Choice:
    return _choice(view, Try(option), looks_of(door.kind).action(door.options[option - 1]).capitalize())


def other_door_choices(view: View, door: DoorView) -> list[Choice]:
    choices = [_choice(view, FORCE, "Force it")] if door.force is not None else []
    return choices + ([_choice(view, LEAVE, "Step back")] if LEAVE in view.commands else [])


def room_choices(view: View) -> list[Choice]:
    """What this room offers, with its ladders and its stair."""
    room, choices = view.room, []
    for command, offer in ((LOOT, room.loot), (INTERACT, room.interact)):
        if offer:
            label = f"{offer.label} ({room.note_of} door)" if room.note_of and command == INTERACT else offer.label
            choices.append(_choice(view, command, label, goods(offer.gives) if offer.gives else ""))
    gathers = not room.loot and LOOT in view.commands
    if gathers:
        choices.append(_choice(view, LOOT, "Pick up all" if room.items[1:] else f"Pick up {room.items[0].name}"))
    for number, item in enumerate(room.items, 1):
        if Take(number) in view.commands and (room.items[1:] or not gathers):
            choices.append(_choice(view, Take(number), f"Pick up {item.name}", about=offer_text(item, view.stats)))
    if room.place in ("stair", "exit") and quarry(view):
        choices.append(_while_hunting(view))
    elif room.place == "exit" and view.phase == "explore":
        choices.append(_choice(view, EXIT, "Leave by the exit", about="This ends the game."))
    elif room.place == "stair" and view.hero.level == view.floor.last:
        choices.append(_stair(view, "", "You call the roll, and that ends it."))
    elif room.place == "stair" and view.stats.options.chooses_floors:
        about = f"You choose between floors, heal {view.stats.stair_healing} and are offered cards."
        about = f"First comes the roll call. {about}" if view.wards and not view.sheet.called else about
        choices.append(_stair(view, "", f"{about} At most {view.stats.oil_kept} oil is kept."))
    elif room.place == "stair":
        lost = forecast(view, GO["down"]).oil
        gain = f"level up, new oil; {lost} spills" if lost else "level up, new oil"
        about = (
            f"You gain {view.stats.options.hp_per_level} max HP and the next floor's oil. Little of this carries over."
        )
        choices.append(_stair(view, gain, about))
    for way in room.ways:
        if way.direction in ("up", "down"):
            choices.append(_choice(view, GO[way.direction], f"Climb {way.direction}"))
    return choices


def _while_hunting(view: View) -> Choice:
    """The way out is barred, but on the last floor the roll can still be called there."""
    command = EXIT if view.room.place == "exit" else GO["down"]
    if command in view.commands:
        return Choice(command, "Call the roll", about=f"A perfect roll call heals you fully. {goal(view)}")
    label = "Leave by the exit" if command == EXIT else "Take the stair"
    return Choice(command, label, effect="barred by the boss", about=goal(view), legal=False)


def _stair(view: View, gain: str, about: str) -> Choice:
    """The oil that spills is told in its words, so it is not shown as a cost."""
    return replace(_choice(view, GO["down"], "Take the stair", gain, about), cost="")


def walk_choices(view: View) -> list[Choice]:
    return [
        _choice(
            view, GO[way.direction], f"Go {way.direction}", looks_of(way.door.kind).name.lower() if way.door else ""
        )
        for way in view.room.ways
        if way.direction not in ("up", "down")
    ]


def ambush_choices(view: View) -> list[Choice]:
    wrong = f"you lose {view.stats.wrong_ambush_oil} more oil" if view.stats.options.lamp else "that is a slip"

    def about(ambush: Ambush) -> str:
        right = "is caught" if ambush.threat <= view.floor.catches else "loses its first move"
        proof = ", and could have proved it," if view.stats.options.guesses_miss else ""
        guards = prospect(view, toward(view.at, ambush.direction)) if ambush.threat == BOSS else ""
        return f"If you are right{proof} it {right}. If not, {wrong}. {guards}".rstrip()

    def label(ambush: Ambush) -> str:
        return f"Ambush {ambush.direction}: a {ambush.threat}" + ", the boss" * (ambush.threat == BOSS)

    return [
        _choice(view, command, label(command), about=about(command))
        for command in view.commands
        if isinstance(command, Ambush)
    ]


def listen_choices(view: View) -> list[Choice]:
    """Each use of an instrument that would tell something new."""
    choices = []
    for command in view.commands:
        if isinstance(command, Listen):
            instrument = view.hero.instruments[command.number - 1]
            label = f"{instrument.name} {command.direction or ''}".rstrip()
            if command.direction and instrument.hears_next_room:
                label += f", at {room_name(toward(view.at, command.direction))}"
            choices.append(_choice(view, command, label, about=instrument.text))
    return choices


def step_for(view: View, marks: Mapping[Pos, int], direction: Direction) -> Command:
    """Walking into a room that is marked with a threat, by the player or by the map, is the ambush."""
    if Ambush(direction, 1) in view.commands:
        to = toward(view.at, direction)
        # Where a 3 cannot be fought, this is refused, which is kinder than a slip.
        threat = view.known.get(to, marks.get(to, 0))
        # A 4 that is left on the map after the boss has fallen names nothing.
        if threat and (threat != BOSS or quarry(view)):
            return Ambush(direction, threat)
    return GO[direction]


def card_choices(view: View, choice: ChoiceView) -> list[Choice]:
    choices = []
    for number, card in enumerate(choice.options, 1):
        made = _choice(view, Choose(number), card.name, about=" ".join(card_lines(view, card)))
        choices.append(replace(made, cost=f"{made.cost} spills") if made.cost and card.kind == "floor" else made)
    return choices


def drink_choices(view: View) -> list[Choice]:
    if DRINK not in view.commands:
        return []
    return [_choice(view, DRINK, "Drink a potion", f"{forecast(view, DRINK).heals} HP")]


def _grouped(things: Sequence[Hashable]) -> list[tuple[int, int]]:
    """For each different thing, the number of the first one, and how many there are."""
    return [(things.index(thing) + 1, count) for thing, count in Counter(things).items()]


def buy_choices(view: View) -> list[Choice]:
    choices, wares = [], view.shop or ()
    for number, count in _grouped(wares):
        ware, several = wares[number - 1], f"one of {count}" * (count > 1)
        label = f"{'Buy' if ware.refund is None else 'Take back'} {item_label(ware.item)}"
        choices.append(_choice(view, Buy(number), label, several, offer_text(ware.item, view.stats)))
    return choices


def sell_choices(view: View) -> list[Choice]:
    choices = []
    for slot, count in _grouped(view.hero.pack if view.shop else ()):
        item = view.hero.pack[slot - 1]
        pays = f"{item.value} gold" + f" (have {count})" * (count > 1)
        choices.append(_choice(view, Sell(slot), f"Sell {item_label(item)}", pays, item_text(item, view.stats)))
    return choices


def drop_choices(view: View) -> list[Choice]:
    waiting = next((item for item in view.room.items if not item.held), None)
    return [
        _choice(
            view, Drop(slot), f"Drop {item_label(item)}", waiting.name if waiting else "", item_text(item, view.stats)
        )
        for slot, item in enumerate(view.hero.pack, 1)
        if Drop(slot) in view.commands
    ]


def all_choices(view: View) -> list[Choice]:
    if view.foe:
        return fight_choices(view, view.foe)
    if view.choice:
        return card_choices(view, view.choice)
    if view.door:
        tries = [try_choice(view, view.door, option) for option in range(1, len(view.door.options) + 1)]
        hint = [Choice(HINT, "Take a hint", effect="gives up par")] if HINT in view.commands else []
        return tries + other_door_choices(view, view.door) + hint
    if view.over:
        return []
    groups = (walk_choices, room_choices, drink_choices, buy_choices, sell_choices, drop_choices)
    return [choice for group in (*groups, listen_choices, ambush_choices) for choice in group(view)]


def terms(choice: Choice) -> str:
    """Its cost and effect as one phrase."""
    if choice.wait:
        return f"cooling for {plural(choice.wait, 'more round')}"
    if choice.exact:
        return ". ".join(filter(None, [choice.cost, choice.about]))
    if choice.risk:
        deals = f"deals {choice.effect}" if choice.effect[:1].isdigit() else choice.effect
        parts = [choice.cost, deals, choice.about, f"HP lost: {choice.risk}", "certain death" if choice.fatal else ""]
        return ", ".join(filter(None, parts))
    return trade(choice, " for ")


def trade(choice: Choice, joint: str) -> str:
    """What is paid and what is got. An amount that costs nothing gets a plus sign."""
    effect = f"+{choice.effect}" if choice.effect[:1].isdigit() and not choice.cost else choice.effect
    return joint.join(filter(None, (choice.cost, effect)))
