"""A puzzle's floor as the file that an author would have drawn.

A hearing or a habit that is not built in is written out in full, so the file can be played without its pack.
"""

from underlock.content.descent.habits import Habits, rule_text
from underlock.content.descent.hearings import read_hearings
from underlock.content.descent.library import Library
from underlock.content.pack import Pack
from underlock.content.sketches import floor_map
from underlock.content.sketches.floor_map import DrawnRoom, map_rows
from underlock.content.sketches.sketch import sides_of_way_on
from underlock.core.floors.choices import fair_stages
from underlock.core.model.level import Level, Room
from underlock.core.model.ruleset import Ruleset
from underlock.core.puzzle.grid import room_name
from underlock.core.puzzle.hearing import Hearing, totals_shown
from underlock.core.space import Direction, toward

_MARKS = {"stair": floor_map.STAIR, "landmark": floor_map.LANDMARK}


def puzzle_text(rules: Ruleset, level: Level) -> str:
    """The text of a file from which `read_puzzle` gives the same puzzle. The rooms' scenery is not kept."""
    floor, hearing, library = level.floor, level.floor.hears, Library(Pack(None))
    assert hearing
    lines, appended = [f"[{floor.title}]", f"hearing: {hearing.name}"], []
    if hearing not in [each.hearing for each in read_hearings(library).values()]:
        appended += _hearing_entry(hearing)
    intro = fair_stages(rules)[0].intro
    lines += [f"intro: {intro}"] if intro != hearing.text else []
    lines.append(f"grade: {floor.grade}")  # a dealt floor may be harder than the grade that it shows
    usual_habits = {habit: name for name, habit in Habits(library).named.items()}
    for dweller in level.cast:
        monster = rules.monsters[dweller.monster]
        lines.append(f"name {monster.threat}: {monster.name}")
        if (habit := monster.habit) and not dweller.roams:
            name = usual_habits.get(habit, f"that of the {monster.threat}")
            lines.append(f"habit {monster.threat}: {name}")
            own = ["", f"[habit: {name}]", f"rule: {rule_text(habit)}", f"text: {habit.text}", f"brief: {habit.brief}"]
            appended += [] if habit in usual_habits else own
    stair = next(room for room in level.rooms if rules.kinds[room.kind].place == "stair")
    usual_side = sides_of_way_on(level.rooms[level.start].at, stair.at, floor.width, floor.height)[0]
    lines += [f"way on: {floor.draught}"] if hearing.turns or floor.draught != usual_side else []
    if totals_shown(hearing, 0, (-9, 9), True) != totals_shown(hearing, 0, (-9, 9), False):
        lines.append(f"leans high: {', '.join(room_name(room.at) for room in level.rooms if room.leans) or 'none'}")
    return "\n".join([*lines, "map:", *(f"  |{row}" for row in rows_of(rules, level)), *appended, ""])


def rows_of(rules: Ruleset, level: Level) -> list[str]:
    places = {room.at: rules.kinds[room.kind].place for room in level.rooms}

    def is_walled(room: Room, side: Direction) -> bool:
        """The outer wall and a ward's bricks go without saying."""
        plain = "ward" not in (places[room.at], places.get(toward(room.at, side), "ward"))
        return plain and all(way.direction != side for way in room.ways)

    def drawn(room: Room) -> DrawnRoom:
        mark = str(rules.monsters[room.foe.monster].threat) if room.foe else floor_map.CLEAR
        mark = floor_map.START if room is level.rooms[level.start] else _MARKS.get(places[room.at], mark)
        signs = {
            floor_map.GIVEN: room.told and places[room.at] not in _MARKS,
            floor_map.TILE: room.at in level.floor.tiles,
            floor_map.WALL_BELOW: is_walled(room, "south"),
            floor_map.WALL_AFTER: is_walled(room, "east"),
        }
        return DrawnRoom(mark, places[room.at] == "ward", "".join(sign for sign, has in signs.items() if has))

    return map_rows([drawn(room) for room in level.rooms], level.floor.width)


def _hearing_entry(hearing: Hearing) -> list[str]:
    said = [f"{key}: {value}" for key, value in hearing_keys(hearing).items()]
    return ["", f"[hearing: {hearing.name}]", *said, "map:", *(f"  |{row}" for row in pattern_rows(hearing))]


def hearing_keys(hearing: Hearing) -> dict[str, str]:
    """The keys of its entry that have something to say, but for its map."""
    voices = dict(hearing.voices)
    keys = {
        "text": hearing.text,
        "trick": hearing.trick,
        "reach": hearing.reach,
        "shown": hearing.shown.replace("N", str(hearing.figure)),
        "turns": "yes" * hearing.turns,
        "counts heads": "yes" * hearing.counts,
        "tiles": hearing.tiles,
        "tile share": f"{hearing.tile_share}%" * bool(hearing.tiles),
        "tile weight": str(hearing.tile_weight) * bool(hearing.tiles),
        "tiles count heads": "yes" * hearing.tiles_count,
        "voices": ", ".join(str(voices.get(threat, threat)) for threat in (1, 2, 3)) * bool(voices),
        "grades": ", ".join(map(str, hearing.grades)),
    }
    return {key: value for key, value in keys.items() if value}


def pattern_rows(hearing: Hearing) -> list[str]:
    marks = {(x, y): str(weight) for x, y, weight in hearing.pattern} | {(0, 0): "@"}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    width = max(map(len, marks.values()))
    return [" ".join(marks.get((x, y), ".").rjust(width) for x in columns) for y in rows]
