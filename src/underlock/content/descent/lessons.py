"""The tutorial: each lesson is a small drawn floor, with as much of the descent's rules as it has introduced."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.lesson_map import read_map
from underlock.content.descent.library import Library
from underlock.content.descent.monsters import MonsterReader
from underlock.content.descent.rooms import ward_room
from underlock.content.descent.ruleset import descent
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry, folded
from underlock.core.model.level import Dealt
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.things import Monster
from underlock.core.puzzle.grid import room_name

PARTS = ("sums", "census", "oil", "health", "fights")
_WHENS = ("text", "in a fight", "while planning", "at a door", "in the dark", "if lost", "if won")


class Lesson(Struct, frozen=True):
    rules: Ruleset
    words: dict[str, str]  # what to say, by when, in the order of the file
    shows: frozenset[str] | None = None  # those of `PARTS` that have been introduced. None is the whole game.


def read_lessons(pack: Pack) -> list[Lesson]:
    """Read the lessons. They can be played only if the pack's report holds no errors."""
    base, entries = descent(pack), pack.own_entries("descent lessons") or pack.built_in_entries("descent lessons")
    if pack.report.errors:
        return []
    library = Library(pack)
    reader = MonsterReader(library)
    if all(kind.place != "ward" for kind in base.kinds):
        base = replace(base, kinds=(*base.kinds, ward_room(library)))
    return [_lesson(entry, f"{n} of {len(entries)}", base, reader) for n, entry in enumerate(entries, 1)]


def _lesson(entry: Entry, number: str, base: Ruleset, reader: MonsterReader) -> Lesson:
    shows = frozenset(entry.among("shows", part, PARTS) for part in entry.parts("shows")) or None
    # No cards, and no Turnkey until oil has been introduced: a lesson is about one thing.
    builds = base.options.builds and replace(base.options.builds, cards=())
    options = replace(base.options, hp=entry.number("hp", base.options.hp, low=1), builds=builds)
    options = options if shows and "oil" in shows else replace(options, turnkey=None)
    rules = replace(base, options=options, monsters=_monsters(entry, base, reader))
    rules = _pared(rules, shows) if shows else rules
    if entry.faulty or not (floor := read_map(entry, f"Lesson {number}: {entry.name}", rules)):
        return Lesson(base, {})
    plan, level = floor
    if shows:
        # A count that the player cannot see must prove nothing.
        cast = tuple(replace(each, withheld="census" not in shows) for each in level.cast)
        level = replace(level, cast=cast, charted=True)
    names = [room_name(room.at).lower() for room in level.rooms]
    facts = {f"{lead} {name}{how}" for lead in ("at", "after", "until") for name in names for how in ("", " marked")}
    joined = (when for when in entry.fields if set(when.split(" and ")) <= {*facts, "in the dark"})
    whens = {*_WHENS, *facts, *joined}
    words = {when: text for when in list(entry.fields) if when in whens and (text := entry.text(when))}
    for when in whens:
        entry.field(when)  # so that a misspelt key is matched with the right one
    entry.finish()
    return Lesson(replace(rules, stages=(plan,), dealt=(Dealt(None, 1, 0, level),)), words, shows)


def _pared(rules: Ruleset, shows: frozenset[str]) -> Ruleset:
    """With no rule at work that a lesson does not tell of."""
    options = replace(rules.options, traits=tuple(replace(each, text="", effects=()) for each in rules.options.traits))
    if options.lamp and "oil" not in shows:
        options = replace(options, lamp=replace(options.lamp, action_oil=0), wrong_ambush_oil=0)
    hero = rules.hero and replace(rules.hero, instruments=(), tools=rules.hero.tools if "fights" in shows else ())
    monsters = tuple(replace(monster, traits=()) for monster in rules.monsters)
    return replace(rules, options=options, hero=hero, monsters=monsters)


def _monsters(entry: Entry, base: Ruleset, reader: MonsterReader) -> tuple[Monster, ...]:
    named = {folded(monster.name): monster for monster in base.monsters}
    chosen = [named[entry.named("monsters", folded(name), named, "monster")] for name in entry.parts("monsters", None)]
    if not entry.faulty and len({monster.threat for monster in chosen}) < len(chosen):
        entry.error("monsters", "Name only one monster of each threat.")
    hp, habits = entry.number("monster hp", 0), entry.flag("habits")
    pattern = reader.pattern(entry, "pattern", strike=4) if entry.field("pattern") else ()
    return tuple(
        replace(each, hp=hp or each.hp, habit=each.habit if habits else None, pattern=pattern or each.pattern)
        for each in chosen
    )
