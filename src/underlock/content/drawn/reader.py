"""From the entries of a drawn puzzle to its ruleset."""

import re

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.habits import Habits
from underlock.content.descent.hearings import Listed, read_hearing, read_hearings
from underlock.content.descent.library import Library
from underlock.content.descent.ruleset import descent
from underlock.content.drawn.floor_map import GIVEN, LANDMARK, STAIR, START, TILE, FloorMap, read_map
from underlock.content.drawn.proving import passages, proved_walk
from underlock.content.pack import Pack
from underlock.content.puzzle import PUZZLE, puzzle_rules
from underlock.content.reading.entries import Entry, folded, labelled, read_entries
from underlock.content.reading.source import Source
from underlock.core.dice import stream
from underlock.core.floors.choices import fair_stages
from underlock.core.floors.draft import Draft
from underlock.core.floors.fair_furnish import furnish_fair
from underlock.core.floors.fair_layout import Drawing, Plot, facts_for
from underlock.core.floors.layout import seal
from underlock.core.model.level import Dealt, Dweller
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.things import Monster
from underlock.core.puzzle.grade import GRADES, Site, grade_of
from underlock.core.puzzle.grid import bit, cells_in, mask_of
from underlock.core.puzzle.hearing import Acoustics, Hearing
from underlock.core.space import COMPASS, Direction, Pos, toward
from underlock.text import excerpt, listed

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
    plot = _plot(rules, entry, floor, chosen.hearing)
    proved = _proved(rules, entry, floor, plot) if plot and not pack.report.errors else None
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


def _plot(rules: Ruleset, entry: Entry, floor: FloorMap, hearing: Hearing) -> Plot | None:
    if (pairs := passages(floor)) is None:
        return None
    recipe = fair_stages(rules)[0]
    draft = Draft(recipe, stream("drawn", "scenery", floor.placing))
    (draft.start,), (stair,) = floor.marked(START), floor.marked(STAIR)
    draft.goal = seal(draft, stair, "stair")
    draft.assign(draft.start, "start")
    for cell in cells_in(floor.wards):
        seal(draft, cell, "ward")
    for cell in floor.marked(LANDMARK):
        draft.assign(cell, "landmark")
    for pair in pairs:
        draft.join(*pair)
    sides = sides_of_way_on(draft.at[draft.start], draft.at[stair], floor.width, floor.height)
    draft.draught = entry.choice("way on", COMPASS, sides[0])
    if draft.draught not in sides and not entry.faulty:
        entry.error("way on", f"The stair lies {listed(tuple(sides))} of the start, and not {draft.draught}.")
    tiles, landmarks = floor.signed(TILE), mask_of(floor.marked(LANDMARK))
    for cell in cells_in(0 if hearing.tiles else tiles)[:1]:
        floor.error(cell, f"{floor.name(cell)} has a {TILE}, but the hearing {hearing.name} has no special rooms.")
    counts = {threat: recipe.threats.count(threat) for threat in THREATS}
    cast = tuple(Dweller(each - 1, count) for each, count in counts.items() if count or entry.text(f"name {each}"))
    for threat, count in counts.items():
        if not count and (key := next((k for k in (f"habit {threat}", f"name {threat}") if entry.text(k)), None)):
            entry.warn(key, f"The map has no {threat}.")
    facts = facts_for(rules, recipe, cast, landmarks, bit(stair))
    acoustics = Acoustics(facts.shape, [mask_of(joins) for joins in draft.joins], floor.wards, tiles, draft.draught)
    site = Site(facts, hearing, acoustics, draft.start, stair, leans=_leans(entry, floor, hearing))
    return Plot(draft, cast, site, landmarks | bit(stair) | floor.signed(GIVEN), 0, {}, facts)


def sides_of_way_on(start: Pos, stair: Pos, width: int, height: int) -> list[Direction]:
    """The directions in which the stair lies from the start. The first is taken unless the file names another."""

    def merit(side: Direction) -> tuple[bool, int]:
        (east, south, _), (x, y, _) = toward((0, 0, 0), side), toward(stair, side)
        return not (0 <= x < width and 0 <= y < height), east * (stair[0] - start[0]) + south * (stair[1] - start[1])

    return sorted((side for side in COMPASS if merit(side)[1] > 0), key=merit, reverse=True)


def _leans(entry: Entry, floor: FloorMap, hearing: Hearing) -> int:
    """The hidden coins. Unless they are given, the title tosses them, so that a change to the map leaves them be."""
    cells = {floor.name(cell).lower(): cell for cell in range(len(floor.rooms))}
    if not entry.field("leans high"):
        dice = stream(folded(entry.name), "leans")
        return mask_of(cell for cell in cells.values() if dice.chance(50)) if hearing.shown != "exact" else 0
    names = [name for name in re.findall(r"[^\s,;.]+", folded(entry.text("leans high"))) if name not in ("none", "and")]
    for name in [name for name in names if name not in cells][:1]:
        last = floor.name(len(cells) - 1)
        entry.error("leans high", f"The map has no room {excerpt(name.upper())}. Its rooms are A1 to {last}.")
    if hearing.shown == "exact":
        entry.warn("leans high", f"The hearing {hearing.name} is exact, so no room leans.")
        return 0
    return mask_of(cells[name] for name in names if name in cells)


def _proved(rules: Ruleset, entry: Entry, floor: FloorMap, plot: Plot) -> Proved | None:
    if (walk := proved_walk(floor, plot.site, plot.shown)) is None:
        return None
    grade = grade_of(plot.site, floor.placing, plot.shown, walk)
    shown = entry.number("grade", grade, high=max(GRADES))
    if shown > grade:
        entry.warn("grade", f"The puzzle is only grade {grade}, and is shown as that.")
        shown = grade
    if 3 in walk.points and not GRADES[shown][1]:
        entry.warn("map", f"One step needs three clues together, which a player would not expect at grade {shown}.")
    plot.draft.recipe = replace(fair_stages(rules)[0], grade=shown)
    rules = replace(rules, stages=(plot.draft.recipe,))
    level = furnish_fair(Drawing(plot, floor.placing, plot.shown, True, shown), rules, "", 1, None, shown)
    return Proved(replace(rules, dealt=(Dealt(None, 1, 0, level),)), grade, tuple(walk.points))
