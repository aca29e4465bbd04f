"""Taking things, and letting them go."""

from msgspec.structs import replace

from underlock.core.events import Dropped, Left, Took
from underlock.core.rules import lamp
from underlock.core.rules.survey import survey
from underlock.core.things import Item
from underlock.core.turn import Turn


def stow(turn: Turn, item: Item) -> None:
    """Give the hero an item for which there is room."""
    hero = turn.hero
    if item.kind == "gold":
        turn.earn(item.value)
    elif item.kind == "oil":
        lamp.fill(turn, item.value)
    else:
        # Only the first time, or dropping and taking it would heal.
        bonus = item.value if item.kind == "armor" and not item.held else 0
        turn.refit(replace(hero, pack=(*hero.pack, replace(item, held=True)), hp=hero.hp + bonus))
        lamp.pour(turn)
        survey(turn)


def remove(turn: Turn, slot: int) -> Item:
    pack = turn.hero.pack
    turn.refit(replace(turn.hero, pack=pack[:slot] + pack[slot + 1 :]))
    return pack[slot]


def collect(turn: Turn, found: tuple[Item, ...], staying: tuple[Item, ...] = ()) -> None:
    """Take what fits. The rest lies in the room, with `staying`."""
    left = []
    for item in found:
        if item.needs_slot and turn.powers.full:
            left.append(item)
            turn.events.append(Left(item))
        else:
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
