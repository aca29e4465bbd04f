"""The tutorial: each lesson is a small drawn floor, with the descent's own rules and monsters."""

from textwrap import dedent

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.ruleset import descent
from underlock.content.locks import read_locks
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry, folded
from underlock.core.floors.choices import fair_stages
from underlock.core.model.ruleset import Passage, Plan, Ruleset, Site
from underlock.core.model.things import Monster, Place
from underlock.core.puzzle.facts import Facts, Kind
from underlock.core.puzzle.grid import bit, room_name, shape_of
from underlock.core.space import Pos
from underlock.text import excerpt

_PLACES: dict[str, Place] = {">": "exit", "~": "landmark"}


class Lesson(Struct, frozen=True):
    rules: Ruleset
    words: dict[str, str]  # what to say, by when: "text", "at b1", "at b1 marked", "in a fight" or "at a door"


def read_lessons(pack: Pack) -> list[Lesson]:
    """Read the lessons. They can be played only if the pack's report holds no errors."""
    base, entries = descent(pack), pack.own_entries("descent lessons") or pack.built_in_entries("descent lessons")
    return (
        []
        if pack.report.errors
        else [_lesson(entry, f"{n} of {len(entries)}", base) for n, entry in enumerate(entries, 1)]
    )


def _lesson(entry: Entry, number: str, base: Ruleset) -> Lesson:
    field = entry.field("map")
    lines = dedent("\n".join(field.art if field else [])).splitlines()
    marks = {(x, y): mark for y, line in enumerate(lines) for x, mark in enumerate(line) if mark != " "}
    letters = {(x // 2, y // 2, 0): mark for (x, y), mark in marks.items() if not x % 2 and not y % 2}
    monsters = _monsters(entry, base)
    if entry.faulty:
        return Lesson(base, {})
    if not _is_whole(letters, {str(monster.threat) for monster in monsters}):
        entry.error(
            "map",
            'Draw a full rectangle of at most 6 by 6 rooms: one @, one >, and ".", "~" or a threat of its monsters.',
        )
        return Lesson(base, {})
    sites = [
        Site(at, _kind(base, _PLACES.get(mark, "anywhere"), cell), int(mark) if mark.isdigit() else 0)
        for cell, (at, mark) in enumerate(letters.items())
    ]
    cells, locks, passages = list(letters), read_locks(entry, "door"), []
    for (x, y), mark in marks.items():
        ends = (x // 2, y // 2, 0), ((x + 1) // 2, (y + 1) // 2, 0)
        if (x + y) % 2 and ends[1] in letters:
            passages.append(Passage(cells.index(ends[0]), cells.index(ends[1]), locks if mark == "D" else ()))
    start = list(letters.values()).index("@")
    plan = Plan(f"Lesson {number}: {entry.name}", tuple(sites), tuple(passages), start, "wood", entry.text("intro"))
    plan = replace(plan, monsters=tuple(range(len(monsters))), oil=entry.number("oil", 13, low=1))
    _check_ways(entry, marks, plan)
    _check_habits(entry, letters, monsters)
    # No cards and no Turnkey: a lesson is about one thing.
    builds = base.options.builds and replace(base.options.builds, cards=())
    options = replace(base.options, hp=entry.number("hp", base.options.hp, low=1), builds=builds, turnkey=None)
    whens = [
        "text",
        "in a fight",
        "at a door",
        *(f"at {room_name(at).lower()}{s}" for at in letters for s in ("", " marked")),
    ]
    words = {when: text for when in whens if (text := entry.text(when))}
    entry.finish()
    return Lesson(replace(base, options=options, stages=(plan,), monsters=monsters), words)


def _is_whole(letters: dict[Pos, str], threats: set[str]) -> bool:
    width, height = (1 + max((at[axis] for at in letters), default=0) for axis in (0, 1))
    marks = list(letters.values())
    once = marks.count("@") == marks.count(">") == 1
    return once and len(marks) == width * height and max(width, height) <= 6 and set(marks) <= {*"@>.~", *threats}


def _check_ways(entry: Entry, marks: dict[tuple[int, int], str], plan: Plan) -> None:
    rooms = {site.at for site in plan.sites}
    for (x, y), mark in marks.items():
        joins = (x + y) % 2 and ((x + 1) // 2, (y + 1) // 2, 0) in rooms
        if (x % 2 or y % 2) and not (joins and mark in "-|D"):
            where = f"in row {y + 1} and column {x + 1} of the map"
            entry.error("map", f'The {excerpt(mark)} {where} is not a "-", "|" or "D" between two rooms.')
    if "D" in marks.values() and not entry.text("door"):
        entry.error("map", 'The map has a door, D, so the lesson needs a line such as "door: pins 1".')
    reached = [plan.start]
    for cell in reached:
        ends = [way.a + way.b - cell for way in plan.passages if cell in (way.a, way.b)]
        reached += [end for end in ends if end not in reached]
    if not any(marks[2 * plan.sites[cell].at[0], 2 * plan.sites[cell].at[1]] == ">" for cell in reached):
        entry.error("map", 'There is no way from the @ to the >. Join the rooms between them with "-" or "|".')


def _check_habits(entry: Entry, letters: dict[Pos, str], monsters: tuple[Monster, ...]) -> None:
    """The census tells the player that a habit is always true, so the map must keep to it."""
    shape = shape_of(*(1 + max(at[axis] for at in letters) for axis in (0, 1)))

    def cells(letter: str) -> int:
        return shape.mask(at for at, mark in letters.items() if mark == letter)

    placing = sum(bit(shape.cells[at], int(mark) if mark.isdigit() else 0) for at, mark in letters.items())
    for monster in monsters:
        if habit := monster.habit:
            kinds = tuple(
                Kind(threat, threat, None, habit if threat == monster.threat else None) for threat in (1, 2, 3)
            )
            if Facts(shape, kinds, cells("~"), cells(">")).out_of_place(placing):
                fault = f"The map breaks the habit of the {monster.name}, which is {habit.text}."
                entry.error("map", f'{fault} Move the {monster.threat}, or leave out "habits: yes".')


def _monsters(entry: Entry, base: Ruleset) -> tuple[Monster, ...]:
    named = {folded(monster.name): monster for monster in base.monsters}
    chosen = [named[entry.among("monsters", folded(name), named)] for name in entry.parts("monsters", None)]
    if not entry.faulty and len({monster.threat for monster in chosen}) < len(chosen):
        entry.error("monsters", "Name only one monster of each threat.")
    hp, habits = entry.number("monster hp", 0), entry.flag("habits")
    return tuple(replace(monster, hp=hp or monster.hp, habit=monster.habit if habits else None) for monster in chosen)


def _kind(base: Ruleset, place: Place, cell: int) -> int:
    """A room of the first floor with nothing to take."""
    pool = dict(next(iter(fair_stages(base).values())).kinds)["plain" if place == "anywhere" else place]
    bare = [index for index in pool if not base.kinds[index].loot and not base.kinds[index].interact] or list(pool)
    return bare[cell % len(bare)]
