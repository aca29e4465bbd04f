"""From the entries of a drawn puzzle to its ruleset."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.choices import PUZZLE
from underlock.content.descent.habits import Habits
from underlock.content.descent.hearings import Listed, read_hearing, read_hearings
from underlock.content.descent.library import Library
from underlock.content.descent.ruleset import descent
from underlock.content.pack import Pack
from underlock.content.puzzle import puzzle_rules
from underlock.content.reading.entries import Entry, folded, labelled, read_entries
from underlock.content.reading.source import Source
from underlock.content.sketches.floor_map import LANDMARK, FloorMap, read_map
from underlock.content.sketches.proving import graded
from underlock.content.sketches.sketch import read_sketch
from underlock.core.dice import stream
from underlock.core.floors.choices import fair_stages
from underlock.core.floors.fair_furnish import furnish_fair
from underlock.core.floors.sketched import drawing_of
from underlock.core.model.level import Dealt, Dweller
from underlock.core.model.ruleset import Ruleset, Sketch
from underlock.core.model.things import Monster

THREATS = (1, 2, 3)
_LONGEST_NAME = 40


class Proved(Struct, frozen=True):
    rules: Ruleset
    grade: int  # the file may ask to be shown as less
    points: tuple[int, ...]  # for each sticking point of the easiest walk, how many clues it needs


def read_drawn(source: Source, pack: Pack) -> Proved | None:
    """None after reporting, to the pack's report, why it cannot be played."""
    base, library = descent(pack), Library(pack)
    if pack.report.errors:
        return None
    entries = read_entries(source)
    own_hearings, own_habits = _own(entries, "hearing"), _own(entries, "habit")
    puzzles = [entry for entry in entries if entry not in (*own_hearings, *own_habits)]
    if entries and not puzzles:
        source.error(None, 'The file has no puzzle. That is a [heading] with its title, and then a line "map:".')
    for extra in puzzles[1:2]:
        extra.error("", f"A file holds one puzzle, and [{puzzles[0].name}] is the first. Give this a file of its own.")
    if not puzzles:
        return None
    entry, hearings = puzzles[0], read_hearings(library) | {each.name: read_hearing(each) for each in own_hearings}
    usual = own_hearings[0].name if own_hearings else next(iter(hearings))
    chosen = hearings[entry.choice("hearing", hearings, usual)]
    floor, rules = read_map(entry), puzzle_rules(base, library, chosen, 0)
    monsters = _monsters(entry, rules, base, Habits(library, own_habits))
    for key in ("intro", "grade", "way on", "leans high"):
        entry.field(key)
    entry.finish()
    if floor is None or pack.report.errors:
        return None
    rules = _fitted(replace(rules, monsters=monsters), entry, floor, chosen)
    sketch = read_sketch(entry, floor, chosen.hearing)
    proved = _proved(rules, entry, floor, sketch) if sketch and not pack.report.errors else None
    return None if pack.report.errors else proved


def _own(entries: list[Entry], label: str) -> list[Entry]:
    """The entries headed `[label: name]`, which are then known by the name alone."""
    found = labelled(entries, label)
    for name, entry in found.items():
        entry.name = name
    return list(found.values())


def _monsters(entry: Entry, rules: Ruleset, base: Ruleset, habits: Habits) -> tuple[Monster, ...]:
    """One for each threat. A name from the bestiary brings its looks, but only a habit that the file gives holds."""
    monsters, known = list[Monster](), {folded(monster.name): monster for monster in base.monsters}
    names = {threat: entry.text(f"name {threat}") for threat in THREATS}
    for threat, name in names.items():
        habit, taken = habits.read(entry, f"habit {threat}"), [folded(each) for each in names.values()]
        usual = min(
            (monster for monster in rules.monsters if monster.threat == threat),
            key=lambda monster: (folded(monster.name) in taken, monster.habit != habit),
        )
        if name and (len(name) > _LONGEST_NAME or folded(name) in taken[: threat - 1]):
            entry.error(f"name {threat}", f"Give each threat its own name, of at most {_LONGEST_NAME} characters.")
        looks = known.get(folded(name), Monster(name, "", 1, usual.kind)) if name else usual
        if looks.threat == threat and folded(looks.name) in known and not looks.phases:
            monsters.append(replace(looks, habit=habit, traits=(), voice=None))
        else:
            shown = {"name": looks.name, "quip": looks.quip, "text": looks.text, "picture": looks.picture}
            monsters.append(replace(usual, habit=habit, **shown))
    return tuple(monsters)


def _fitted(rules: Ruleset, entry: Entry, floor: FloorMap, chosen: Listed) -> Ruleset:
    """The puzzle's ruleset, with a recipe that tells of this floor."""
    recipe = fair_stages(rules)[0]
    recipe = replace(
        recipe,
        title=recipe.title if folded(entry.name) == PUZZLE else entry.name,
        intro=entry.text("intro", chosen.hearing.text),
        width=floor.width,
        height=floor.height,
        threats=tuple(sorted(room.threat for room in floor.rooms if room.threat)),
        ranks=tuple(replace(rank, monsters=(index,)) for index, rank in enumerate(recipe.ranks)),
        landmarks=len(floor.marked(LANDMARK)),
        wards=floor.wards.bit_count(),
        habits=len(THREATS),
    )
    return replace(rules, stages=(recipe,))


def _cast(entry: Entry, floor: FloorMap) -> tuple[Dweller, ...]:
    counts = {threat: len(floor.marked(str(threat))) for threat in THREATS}
    return tuple(Dweller(each - 1, count) for each, count in counts.items() if count or entry.text(f"name {each}"))


def _proved(rules: Ruleset, entry: Entry, floor: FloorMap, sketch: Sketch) -> Proved | None:
    recipe = fair_stages(rules)[0]
    drawing = drawing_of(rules, recipe, sketch, _cast(entry, floor), stream("drawn", "scenery", floor.placing))
    if (found := graded(entry, floor, drawing)) is None:
        return None
    grade, shown, points = found
    drawing.plot.draft.recipe = recipe = replace(recipe, grade=shown)
    rules = replace(rules, stages=(recipe,))
    level = furnish_fair(replace(drawing, grade=shown), rules, "", 1, None, shown)
    return Proved(replace(rules, dealt=(Dealt(None, 1, 0, level),)), grade, points)
