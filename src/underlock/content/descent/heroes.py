"""Who goes down, under what sentence, and the tools and relics that they may come by."""

from msgspec import Struct

from underlock.content.descent.library import Library
from underlock.content.descent.monsters import read_trait
from underlock.content.discover import DESCENT
from underlock.content.effects import read_effects, read_tool, rules_text
from underlock.content.pack import Pack
from underlock.content.reading.entries import folded
from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import HeroKind
from underlock.core.model.things import Item, Tool
from underlock.core.puzzle.grid import Relation
from underlock.core.puzzle.hearing import USUAL_ROOMS

_HEARINGS: dict[str, Relation] = {"around": "around", "beside": "beside", "along rows and columns": "cross"}


class ChosenHero(Struct, frozen=True):
    kind: HeroKind
    weapon: Tool
    rule: Trait
    hp: int
    hearing: Relation


def read_tools(library: Library) -> tuple[Item, ...]:
    price, tools = library.numbers.game(DESCENT).number("tool price"), []
    for entry in library.entries("tools"):
        entry.text("text")
        tool = read_tool(entry, entry.name)
        tools.append(Item(tool.name, "tool", price, tool.text, tool=tool))
    return tuple(tools)


def read_worn_relics(library: Library) -> tuple[Item, ...]:
    price, relics = library.numbers.game(DESCENT).number("relic price"), []
    for entry in library.entries("relics"):
        effects = read_effects(entry)
        entry.text("text")
        relics.append(Item(entry.name, "relic", price, rules_text(effects), effects))
        entry.finish()
    return tuple(relics)


def read_heroes(library: Library, pool: tuple[Item, ...]) -> list[ChosenHero]:
    tools = {folded(item.name): item.tool for item in pool if item.tool}
    numbers, heroes = library.numbers.game(DESCENT), []
    for entry in library.entries("heroes"):
        names = [folded(name) for name in entry.parts("tools")]
        if not library.is_own(entry):
            # A pack may have done away with a built-in hero's tools, and then any of its own will do.
            names = list(dict.fromkeys([*(name for name in names if name in tools), *tools]))[: len(names)]
        if len(names) > numbers.number("tool slots", low=1, high=4) and not numbers.faulty:
            entry.error("tools", f"A hero holds at most {numbers.number('tool slots')} tools.")
        kit = tuple(tools[entry.among("tools", name, tools)] for name in names) if tools else ()
        damage, effects = entry.number("damage", 3, low=1), read_effects(entry, "hero", required=False)
        hearing = _HEARINGS[entry.choice("hears", _HEARINGS, "around")]
        hears = "" if hearing == "around" else f"Noise is the sum of {USUAL_ROOMS[hearing]}."
        text = f"{hears} {rules_text(effects)}".strip()
        weapon = Tool(entry.text("weapon", "Sword"), damage, damage, "sword", weapon=True, text=f"Deal {damage}.")
        kind = HeroKind(entry.name, entry.text("text"), library.gallery.of(entry, "any physical"), kit)
        hp = entry.number("hp", numbers.number("hp", low=1), low=1)
        heroes.append(ChosenHero(kind, weapon, Trait(entry.name, text, effects), hp, hearing))
        entry.finish()
    return heroes


def read_sentences(library: Library) -> list[Trait]:
    return [read_trait(entry, "sentence") for entry in library.entries("sentences")]


def hero_names(path: str | None) -> list[str]:
    """The names of the heroes in a pack, or in the built-in content.

    Faults in the pack are reported later, when its rules are read.
    """
    return [entry.name for entry in Pack(path).entries("descent heroes")] or [""]


def roster() -> tuple[list[ChosenHero], list[Trait]]:
    """The built-in heroes and sentences, for the menu."""
    library = Library(Pack(None))
    return read_heroes(library, read_tools(library)), read_sentences(library)
