"""Who goes down, and what with."""

from collections.abc import Collection
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.gear import read_instruments, read_tools, read_worn_relics
from underlock.content.descent.hearings import read_hearing
from underlock.content.descent.library import Library
from underlock.content.descent.sentences import read_sentences
from underlock.content.discover import DESCENT
from underlock.content.effects import read_effects, rules_text
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry, folded
from underlock.core.model.effect import Trait
from underlock.core.model.ruleset import FairRecipe, HeroKind, Ruleset
from underlock.core.model.things import Item, Tool
from underlock.core.puzzle.grid import Relation
from underlock.core.puzzle.hearing import USUAL_ROOMS, Hearing
from underlock.text import excerpt

T = TypeVar("T")
_MOST_RELICS = 9

_HEARINGS: dict[str, Relation] = {"around": "around", "beside": "beside", "along rows and columns": "cross"}


class ChosenHero(Struct, frozen=True):
    kind: HeroKind
    weapon: Tool
    rule: Trait
    hp: int
    hearing: Relation
    hears: Hearing | None  # a hearing of the table, in place of that


def read_heroes(library: Library, pool: tuple[Item, ...]) -> list[ChosenHero]:
    """`pool` is the tools, the instruments and the relics."""
    tools = {folded(item.name): item.tool for item in pool if item.tool}
    instruments = {folded(item.name): item.instrument for item in pool if item.instrument}
    relics = {folded(item.name): item for item in pool if item.kind == "relic"}
    numbers, heroes = library.numbers.game(DESCENT), []
    sorts: dict[str, Collection[str]] = {"tools": tools, "instruments": instruments, "relics": relics}
    for entry in _entries(library.pack):
        kit = _kit(library, entry, "tools", tools, sorts, numbers.number("tool slots", low=1, high=4))
        held = _kit(
            library, entry, "instruments", instruments, sorts, numbers.number("instrument slots", low=1, high=2)
        )
        worn = _kit(library, entry, "relics", relics, sorts, _MOST_RELICS)
        damage, effects = entry.number("damage", 3, low=1), read_effects(entry, "hero", required=False)
        hearing, hears = _hearing(library, entry)
        usual = "" if hearing == "around" else f"Noise is the sum of {USUAL_ROOMS[hearing]}."
        text = entry.text("says") or f"{usual} {rules_text(effects)}".strip()
        weapon = Tool(entry.text("weapon", "Sword"), damage, damage, "sword", weapon=True, text=f"Deal {damage}.")
        kind = HeroKind(entry.name, entry.text("text"), library.gallery.of(entry, "any physical"), kit, held, worn)
        hp = entry.number("hp", numbers.number("hp", low=1), low=1)
        heroes.append(ChosenHero(kind, weapon, Trait(entry.name, text, effects), hp, hearing, hears))
        entry.finish()
    return heroes


def heroes_of(library: Library, rules: Ruleset) -> list[ChosenHero]:
    return read_heroes(library, rules.tools + rules.instruments + rules.relics)


def _entries(pack: Pack) -> list[Entry]:
    """A pack's own heroes come first, so that one of them goes down when none is named."""
    return sorted(pack.entries("descent heroes"), key=lambda entry: entry.source.built_in)


def _kit(
    library: Library, entry: Entry, key: str, pool: dict[str, T], sorts: dict[str, Collection[str]], slots: int
) -> tuple[T, ...]:
    names = [folded(name) for name in entry.parts(key)]
    if not library.is_own(entry):
        # A pack may have done away with a built-in hero's things, and then any of its own will do.
        names = list(dict.fromkeys([*(name for name in names if name in pool), *pool]))[: len(names)]
    for name in [name for name in names if name not in pool]:
        if sort := next((sort for sort, known in sorts.items() if name in known), None):
            entry.error(key, f'{excerpt(name)} is one of the {sort}, so it belongs under "{sort}:".')
            names.remove(name)
    if len(names) > slots and not library.numbers.game(DESCENT).faulty:
        entry.error(key, f"A hero holds at most {slots} {key}.")
    if key != "tools" and len(set(names)) < len(names):
        entry.error(key, f"Give each of the {key} once.")
    return tuple(pool[entry.named(key, name, pool, key[:-1])] for name in names) if pool else ()


def _hearing(library: Library, entry: Entry) -> tuple[Relation, Hearing | None]:
    hearings = library.merged("hearings")
    name = entry.named("hears", entry.text("hears", "around"), list(dict.fromkeys([*_HEARINGS, *hearings])), "hearing")
    return (_HEARINGS[name], None) if name in _HEARINGS else ("around", read_hearing(hearings[name]).hearing)


def heard_by(rules: Ruleset, hero: ChosenHero) -> Ruleset:
    """The rules with this hero's way of hearing on every floor that has none of its own."""
    stages = tuple(
        replace(stage, hearing=stage.hearing or hero.hears) if isinstance(stage, FairRecipe) else stage
        for stage in rules.stages
    )
    return replace(rules, stages=stages, options=replace(rules.options, hearing=hero.hearing))


def hero_names(path: str | None) -> list[str]:
    """The names of the heroes in a pack, or in the built-in content.

    Faults in the pack are reported later, when its rules are read.
    """
    return [entry.name for entry in _entries(Pack(path))] or [""]


def roster() -> tuple[list[ChosenHero], list[Trait]]:
    """The built-in heroes and sentences, for the menu."""
    library = Library(Pack(None))
    pool = read_tools(library) + read_instruments(library) + read_worn_relics(library)
    return read_heroes(library, pool), [each.trait for each in read_sentences(library)]
