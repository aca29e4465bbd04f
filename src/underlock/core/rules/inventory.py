"""Taking things, and letting them go."""

from msgspec.structs import replace

from underlock.core.model.events import Drank, Dropped, Left, Reason, Took
from underlock.core.model.things import Item
from underlock.core.rules import choose, lamp
from underlock.core.rules.survey import survey
from underlock.core.rules.turn import Turn


def stow(turn: Turn, item: Item) -> None:
    """Give the hero an item for which there is room."""
    hero = turn.hero
    if choose.is_worn(turn, item):
        choose.wear(turn, item)
        survey(turn)
    elif item.kind == "gold":
        turn.earn(item.value)
    elif item.kind == "oil":
        lamp.fill(turn, item.value)
    else:
        # Armor raises the current hit points only once, or dropping and taking it would heal.
        bonus = item.value if item.kind == "armor" and not item.held else 0
        turn.recompute_stats(replace(hero, inventory=(*hero.inventory, replace(item, held=True)), hp=hero.hp + bonus))
        lamp.relight(turn)
        survey(turn)


def remove(turn: Turn, slot: int) -> Item:
    held = turn.hero.inventory
    turn.recompute_stats(replace(turn.hero, inventory=held[:slot] + held[slot + 1 :]))
    return held[slot]


def use_potion(turn: Turn) -> None:
    remove(turn, [item.kind for item in turn.hero.inventory].index("potion"))


def drink(turn: Turn) -> None:
    use_potion(turn)
    turn.events.append(Drank(turn.heal(turn.stats.healing), emboldened=False))


def take_obstacle(turn: Turn, item: Item) -> Reason | None:
    if choose.is_worn(turn, item):
        return "held" if item.name in choose.held_names(turn) else None
    return "pack_full" if item.needs_slot and turn.stats.full else None


def take(turn: Turn, index: int) -> None:
    lying = turn.room.items
    collect(turn, (lying[index],), lying[:index] + lying[index + 1 :])


def collect(turn: Turn, found: tuple[Item, ...], staying: tuple[Item, ...] = ()) -> None:
    """Take the found items that fit in the pack. The others are left in the room, along with those in `staying`."""
    left = []
    for item in found:
        if (obstacle := take_obstacle(turn, item)) == "pack_full":
            left.append(item)
            turn.events.append(Left(item))
        elif not obstacle:  # a second of a tool or a relic is of no use
            turn.events.append(Took(item))
            stow(turn, item)
    items = (*left, *staying)
    if items != turn.room.items:
        turn.put_room(turn.here, replace(turn.room, items=items))


def drop(turn: Turn, slot: int) -> None:
    """Put an item down, and take in its place a new one that was waiting for a slot."""
    item = remove(turn, slot)
    turn.events.append(Dropped(item))
    lying = turn.room.items
    waiting = tuple([other for other in lying if not other.held])
    collect(turn, waiting, (*[other for other in lying if other.held], item))
