"""Offering cards, and taking a tool or a relic. The answer to a choice is in `decide.py`."""

from msgspec.structs import replace

from underlock.core.floors.choices import cards
from underlock.core.model.ruleset import CardSource
from underlock.core.model.state import Pending
from underlock.core.model.things import Item, Tool
from underlock.core.rules.turn import Turn


def held_names(turn: Turn) -> list[str]:
    return [thing.name for things in (turn.hero.tools, turn.hero.relics) for thing in things]


def offer_cards(turn: Turn, source: CardSource) -> None:
    if dealt := cards(turn.rules, turn.seed, turn.depth, source, held_names(turn)):
        turn.choices += (Pending("reward", dealt),)


def offer_trophy(turn: Turn) -> None:
    """The cards for the monster that has just been slain or caught, if it is a boss or the floor's first 3."""
    hard = [room for room in turn.rooms if room.slain == 3 and turn.rules.kinds[room.kind].place != "lair"]
    if turn.kind.place == "lair":
        if turn.depth != turn.floor.last:
            offer_cards(turn, "boss")
    elif hard == [turn.room]:
        offer_cards(turn, "monster")


def is_worn(turn: Turn, item: Item) -> bool:
    """Whether the item is a relic or tool that this game keeps apart from the pack."""
    return turn.rules.options.builds is not None and item.kind in ("relic", "tool")


def wear(turn: Turn, item: Item) -> None:
    hero, builds, most = turn.hero, turn.rules.options.builds, turn.stats.max_hp
    if item.tool is None:
        turn.recompute_stats(replace(hero, relics=(*hero.relics, item)))
        turn.heal(max(0, turn.stats.max_hp - most))
    elif builds and len(hero.tools) < builds.tool_slots:
        turn.recompute_stats(replace(hero, tools=(*hero.tools, item.tool), cooling=hero.cooling and (*hero.cooling, 0)))
    else:
        turn.choices = (Pending("swap", (item,)), *turn.choices)


def swap(turn: Turn, slot: int, tool: Tool) -> None:
    """The new tool is ready, whether or not the old one was."""
    hero, place = turn.hero, len(turn.rules.options.attacks) + slot
    cooling = tuple([0 if each == place else wait for each, wait in enumerate(hero.cooling)])
    tools = (*hero.tools[:slot], tool, *hero.tools[slot + 1 :])
    turn.recompute_stats(replace(hero, tools=tools, cooling=cooling if any(cooling) else ()))


def option_count(turn: Turn) -> int:
    """The number of options in the current choice, including the last one, which is to decline."""
    choice = turn.choices[0]
    if choice.kind == "roll call":
        return 1 + len(turn.floor.voices)
    return 1 + len(turn.hero.tools if choice.kind == "swap" else choice.items or choice.stages)
