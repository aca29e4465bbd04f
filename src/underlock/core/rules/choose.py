"""Offering cards, and taking a tool, an instrument or a relic. The answer to a choice is in `decide.py`."""

from msgspec.structs import replace

from underlock.core.floors.cards import cards, decks_of
from underlock.core.model.ruleset import CardSource
from underlock.core.model.state import Pending
from underlock.core.model.things import Item
from underlock.core.puzzle.grid import BOSS
from underlock.core.rules.survey import recount_catches, survey
from underlock.core.rules.turn import Turn


def held_names(turn: Turn) -> list[str]:
    hero = turn.hero
    return [thing.name for things in (hero.tools, hero.instruments, hero.relics) for thing in things]


def offer_cards(turn: Turn, source: CardSource) -> None:
    if dealt := cards(turn.rules, turn.seed, turn.depth, source, held_names(turn), turn.hero.offered):
        turn.choices += (Pending("reward", dealt),)
        # Upgrades depend on the hero's tools and not on a place in a deck, so only a record can keep them from
        # repeating.
        if "upgrade" in decks_of(turn.rules, source):
            turn.hero = replace(turn.hero, offered=(*turn.hero.offered, *[item.name for item in dealt]))


def offer_trophy(turn: Turn) -> None:
    """The cards for the monster that has just been slain or caught, if it is a boss or the floor's first 3."""
    hard = [room for room in turn.rooms if room.slain == 3 and turn.rules.kinds[room.kind].place != "lair"]
    if turn.kind.place == "lair" or turn.room.slain == BOSS:
        if turn.depth != turn.floor.last:
            offer_cards(turn, "boss")
    elif hard == [turn.room]:
        offer_cards(turn, "monster")


def pay_for_harder_floor(turn: Turn) -> None:
    if turn.stats.relic_slots:
        turn.recompute_stats(replace(turn.hero, more_slots=turn.hero.more_slots + 1))
    offer_cards(turn, "harder floor")


def is_worn(turn: Turn, item: Item) -> bool:
    """Whether the item is a relic, tool or instrument that this game keeps apart from the pack."""
    return turn.rules.options.builds is not None and item.kind in ("relic", "tool", "instrument")


def wear(turn: Turn, item: Item) -> None:
    hero, builds = turn.hero, turn.rules.options.builds
    assert builds
    names = [tool.name for tool in hero.tools]
    if item.replaces in names:
        swap(turn, names.index(item.replaces), item)
    elif item.tool and len(hero.tools) < builds.tool_slots:
        turn.recompute_stats(replace(hero, tools=(*hero.tools, item.tool), cooling=hero.cooling and (*hero.cooling, 0)))
    elif item.instrument and len(hero.instruments) < builds.instrument_slots:
        turn.recompute_stats(replace(hero, instruments=(*hero.instruments, item.instrument)))
    elif item.tool or item.instrument or turn.stats.relics_full:
        turn.choices = (Pending("swap", (item,)), *turn.choices)
    else:
        _put_on(turn, item)


def _put_on(turn: Turn, relic: Item) -> None:
    most = turn.stats.max_hp
    turn.recompute_stats(replace(turn.hero, relics=(*turn.hero.relics, relic)))
    turn.heal(max(0, turn.stats.max_hp - most))


def rivals(turn: Turn, item: Item) -> list[Item]:
    """The hero's tools, instruments or relics, one of which must make way for this."""
    if item.kind == "relic":
        return list(turn.hero.relics)
    if item.instrument:
        return [Item(each.name, "instrument", 0, each.text, instrument=each) for each in turn.hero.instruments]
    return [Item(tool.name, "tool", 0, tool.text, tool=tool) for tool in turn.hero.tools]


def swap(turn: Turn, slot: int, item: Item) -> None:
    """A new tool is ready, whether or not the old one was."""
    hero, place = turn.hero, len(turn.rules.options.attacks) + slot
    if item.instrument:
        instruments = (*hero.instruments[:slot], item.instrument, *hero.instruments[slot + 1 :])
        turn.recompute_stats(replace(hero, instruments=instruments))
    elif item.tool:
        cooling = tuple([0 if each == place else wait for each, wait in enumerate(hero.cooling)])
        tools = (*hero.tools[:slot], item.tool, *hero.tools[slot + 1 :])
        turn.recompute_stats(replace(hero, tools=tools, cooling=cooling if any(cooling) else ()))
    else:
        # The old one goes first, so that losing its drawback heals nothing. It is never offered again.
        kept, offered = (*hero.relics[:slot], *hero.relics[slot + 1 :]), (*hero.offered, hero.relics[slot].name)
        caught = turn.stats.more_caught
        turn.recompute_stats(replace(hero, relics=kept, offered=offered))
        _put_on(turn, item)
        if caught != turn.stats.more_caught:
            recount_catches(turn)
        survey(turn)


def option_count(turn: Turn) -> int:
    """The number of options in the current choice, including the last one, which is to decline."""
    choice = turn.choices[0]
    if choice.kind == "roll call":
        return 1 + len(turn.floor.voices)
    return 1 + len(rivals(turn, choice.items[0]) if choice.kind == "swap" else choice.items or choice.stages)
