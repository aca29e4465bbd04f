"""The tools, instruments and relics of the descent."""

from msgspec.structs import replace

from underlock.content.descent.hearings import read_pattern
from underlock.content.descent.library import Library
from underlock.content.discover import DESCENT
from underlock.content.effects import read_effects, read_tool, rules_text
from underlock.content.reading.entries import Entry, folded
from underlock.core.model.things import Deck, Instrument, Item

_SORTS: dict[str, Deck | None] = {"common": None, "bargain": "bargain", "rare": "rare"}


def read_tools(library: Library) -> tuple[Item, ...]:
    price, entries, tools = library.numbers.game(DESCENT).number("tool price"), library.entries("tools"), []
    plain = {folded(entry.name): entry.name for entry in entries if not entry.text("upgrade of")}
    for entry in entries:
        entry.text("text")
        says, base = entry.text("says"), entry.text("upgrade of")
        if base and not plain:
            entry.error("upgrade of", "Every tool is an upgrade, so there is none to begin from.")
        replaces = plain[entry.named("upgrade of", folded(base), plain, "tool")] if base and plain else ""
        tool = read_tool(entry, entry.name)
        tool = replace(tool, text=says or tool.text)
        tools.append(
            Item(tool.name, "tool", price, tool.text, tool=tool, deck="upgrade" if base else None, replaces=replaces)
        )
    return tuple(tools)


def read_instruments(library: Library) -> tuple[Item, ...]:
    return tuple(read_instrument(entry, library) for entry in library.entries("instruments"))


def read_instrument(entry: Entry, library: Library) -> Item:
    next_room, counts = entry.flag("hears the next room"), entry.flag("counts heads")
    aimed = entry.flag("aimed", next_room)
    if next_room:
        for key, is_idle in (("map", entry.field("map")), ("counts heads", counts), ("aimed", not aimed)):
            if is_idle:
                why = "is aimed at it, and hears as the floor does"
                entry.error(key, f'An instrument that hears the next room {why}. Remove "{key}:".')
    text, oil = entry.text("text", None), entry.number("oil", low=1, high=99)
    pattern, picture = () if next_room else read_pattern(entry), library.gallery.of(entry, "any instrument")
    entry.finish()
    instrument = Instrument(entry.name, text, oil, pattern, aimed, counts, picture)
    price = library.numbers.game(DESCENT).number("instrument price")
    return Item(entry.name, "instrument", price, text, instrument=instrument)


def read_worn_relics(library: Library) -> tuple[Item, ...]:
    price, relics = library.numbers.game(DESCENT).number("relic price"), []
    for entry in library.entries("relics"):
        effects, deck = read_effects(entry), _SORTS[entry.choice("sort", _SORTS, "common")]
        entry.text("text")
        relics.append(Item(entry.name, "relic", price, entry.text("says") or rules_text(effects), effects, deck=deck))
        entry.finish()
    return tuple(relics)
