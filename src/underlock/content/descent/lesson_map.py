"""A lesson's floor, from the map that its author drew."""

from textwrap import dedent

from msgspec.structs import replace

from underlock.content.locks import read_locks
from underlock.content.reading.entries import Entry
from underlock.core.doors.wards import MOST_WARDS, lock_for
from underlock.core.floors import build_level
from underlock.core.floors.choices import fair_stages
from underlock.core.model.facts import DoorPurpose
from underlock.core.model.level import Door, Level
from underlock.core.model.ruleset import DoorSpec, Passage, Plan, Ruleset, Site
from underlock.core.model.things import Item, Monster, Place
from underlock.core.puzzle.facts import Facts, Kind
from underlock.core.puzzle.grid import bit, room_name, shape_of
from underlock.core.space import Pos
from underlock.text import excerpt

_PLACES: dict[str, Place] = {">": "exit", "S": "stair", "~": "landmark"}
_WAYS_ON = ">S"
# A plan cannot ask for the wards' lock, so this one holds its place until the floor is built.
_ANY_LOCK = (DoorSpec("basic", 2),)


def read_map(entry: Entry, title: str, rules: Ruleset) -> tuple[Plan, Level] | None:
    """The floor is inhabited by the monsters of `rules`. None if the entry is at fault."""
    field = entry.field("map")
    lines = dedent("\n".join(field.art if field else [])).splitlines()
    marks = {(x, y): mark for y, line in enumerate(lines) for x, mark in enumerate(line) if mark != " "}
    letters = {(x // 2, y // 2, 0): mark for (x, y), mark in marks.items() if not x % 2 and not y % 2}
    if not _is_whole(letters, {str(monster.threat) for monster in rules.monsters}):
        shape = "Draw a full rectangle of at most 6 by 6 rooms"
        entry.error("map", f'{shape}: one @, one > or S, and ".", ",", "~", "o" or a threat of its monsters.')
        return None
    named = {room_name(at).lower(): at for at in letters}
    wards = {named[entry.among("wards", name.lower(), named, "room")] for name in entry.parts("wards")}
    sites = [
        Site(at, _kind(rules, "ward" if at in wards else _PLACES.get(mark, "anywhere"), cell), _threat(mark))
        for cell, (at, mark) in enumerate(letters.items())
    ]
    cells, locks, passages = list(letters), _ANY_LOCK if wards else read_locks(entry, "door"), []
    for (x, y), mark in marks.items():
        ends = (x // 2, y // 2, 0), ((x + 1) // 2, (y + 1) // 2, 0)
        if (x + y) % 2 and ends[0] in letters and ends[1] in letters:
            passages.append(Passage(cells.index(ends[0]), cells.index(ends[1]), locks if mark == "D" else ()))
    start = list(letters.values()).index("@")
    plan = Plan(title, tuple(sites), tuple(passages), start, "wood", entry.text("intro"))
    plan = replace(plan, monsters=tuple(range(len(rules.monsters))), oil=entry.number("oil", 13, low=1))
    oil, catches = Item("Cruse of Oil", "oil", entry.number("oil found", 6, low=1)), entry.number("catches", 0, high=3)
    _check_ways(entry, marks, plan, has_lock=bool(locks))
    _check_habits(entry, letters, rules.monsters)
    if wards and not entry.faulty:
        _check_wards(entry, letters, plan, wards)
    if entry.faulty:
        return None
    level = build_level(replace(rules, stages=(plan,)), "lesson", 1)
    rooms = tuple(
        replace(room, told=room.told or letters[room.at] in ",S", items=(oil,) * (letters[room.at] == "o"))
        for room in level.rooms
    )
    level = replace(level, floor=replace(level.floor, catches=catches), rooms=rooms)
    if wards:
        lock = lock_for({at: _threat(mark) for at, mark in letters.items() if at in wards})
        before, behind = sorted(level.doors[0].rooms, key=lambda cell: letters[cells[cell]] in _WAYS_ON)
        purpose: DoorPurpose = "stair" if letters[cells[behind]] == "S" else "exit"
        level = replace(level, doors=(Door(lock, (before, behind), purpose),))
    return plan, level


def _threat(letter: str) -> int:
    return int(letter) if letter.isdigit() else 0


def _is_whole(letters: dict[Pos, str], threats: set[str]) -> bool:
    width, height = (1 + max((at[axis] for at in letters), default=0) for axis in (0, 1))
    marks = list(letters.values())
    once = marks.count("@") == sum(mark in _WAYS_ON for mark in marks) == 1
    return once and len(marks) == width * height and max(width, height) <= 6 and set(marks) <= {*"@>S.,~o", *threats}


def _check_ways(entry: Entry, marks: dict[tuple[int, int], str], plan: Plan, *, has_lock: bool) -> None:
    rooms = {site.at for site in plan.sites}
    for (x, y), mark in marks.items():
        joins = (x + y) % 2 and ((x + 1) // 2, (y + 1) // 2, 0) in rooms
        if (x % 2 or y % 2) and not (joins and mark in "-|D"):
            where = f"in row {y + 1} and column {x + 1} of the map"
            entry.error("map", f'The {excerpt(mark)} {where} is not a "-", "|" or "D" between two rooms.')
    if "D" in marks.values() and not has_lock:
        entry.error("map", 'The map has a door, D, so the lesson needs a line such as "door: pins 1".')
    reached = [plan.start]
    for cell in reached:
        ends = [way.a + way.b - cell for way in plan.passages if cell in (way.a, way.b)]
        reached += [end for end in ends if end not in reached]
    if not any(marks[2 * plan.sites[cell].at[0], 2 * plan.sites[cell].at[1]] in _WAYS_ON for cell in reached):
        way_on = "S" if "S" in marks.values() else ">"
        entry.error("map", f'There is no way from the @ to the {way_on}. Join the rooms between them with "-" or "|".')


def _check_wards(entry: Entry, letters: dict[Pos, str], plan: Plan, wards: set[Pos]) -> None:
    ends = [({plan.sites[way.a].at, plan.sites[way.b].at}, bool(way.locks)) for way in plan.passages]
    # For each door, and each way into the stair: whether it is both.
    doors = [
        is_door and leads_on
        for rooms, is_door in ends
        if (leads_on := any(letters[at] in _WAYS_ON for at in rooms)) or is_door
    ]
    if len(wards) > MOST_WARDS:
        entry.error("wards", f"A floor has at most {MOST_WARDS} wards.")
    elif any(letters[at] not in ".123" for at in wards) or any(rooms & wards for rooms, _ in ends):
        entry.error("wards", 'A ward is a "." or a monster, and is joined to no other room.')
    elif doors != [True]:
        entry.error("wards", "With wards, the map needs one door, D, as the only way into its stair or exit.")


def _check_habits(entry: Entry, letters: dict[Pos, str], monsters: tuple[Monster, ...]) -> None:
    """The census tells the player that a habit is always true, so the map must keep to it."""
    shape = shape_of(*(1 + max(at[axis] for at in letters) for axis in (0, 1)))

    def cells(wanted: str) -> int:
        return shape.mask(at for at, mark in letters.items() if mark in wanted)

    placing = sum(bit(shape.cells[at], _threat(mark)) for at, mark in letters.items())
    for monster in monsters:
        if habit := monster.habit:
            kinds = tuple(
                Kind(threat, threat, None, habit if threat == monster.threat else None) for threat in (1, 2, 3)
            )
            if Facts(shape, kinds, cells("~"), cells(_WAYS_ON)).out_of_place(placing):
                fault = f"The map breaks the habit of the {monster.name}, which is {habit.text}."
                entry.error("map", f'{fault} Move the {monster.threat}, or leave out "habits: yes".')


def _kind(rules: Ruleset, place: Place, cell: int) -> int:
    """A room of the first floor with nothing to take."""
    pools = dict(next(iter(fair_stages(rules).values())).kinds)
    pool = pools.get("plain" if place == "anywhere" else place) or [
        index for index, kind in enumerate(rules.kinds) if kind.place == place
    ]
    bare = [index for index in pool if not rules.kinds[index].loot and not rules.kinds[index].interact] or list(pool)
    return bare[cell % len(bare)]
