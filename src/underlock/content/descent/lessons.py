"""The tutorial: each lesson is a small drawn floor, with the descent's own rules and monsters."""

from textwrap import dedent

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.descent.ruleset import descent
from underlock.content.locks import read_locks
from underlock.content.pack import Pack
from underlock.content.reading.entries import Entry, folded
from underlock.core.floors.choices import fair_stages
from underlock.core.knowledge.grid import room_name
from underlock.core.model.ruleset import Passage, Plan, Ruleset, Site
from underlock.core.model.space import Pos
from underlock.core.model.things import Monster, Place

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


def _monsters(entry: Entry, base: Ruleset) -> tuple[Monster, ...]:
    named = {folded(monster.name): monster for monster in base.monsters}
    chosen = [named[entry.among("monsters", folded(name), named)] for name in entry.parts("monsters", None)]
    if len({monster.threat for monster in chosen}) < len(chosen):
        entry.error("monsters", "Name only one monster of each threat.")
    hp, habits = entry.number("monster hp", 0), entry.flag("habits")
    return tuple(replace(monster, hp=hp or monster.hp, habit=monster.habit if habits else None) for monster in chosen)


def _kind(base: Ruleset, place: Place, cell: int) -> int:
    """A room of the first floor with nothing to take."""
    pool = dict(next(iter(fair_stages(base).values())).kinds)["plain" if place == "anywhere" else place]
    bare = [index for index in pool if not base.kinds[index].loot and not base.kinds[index].interact] or list(pool)
    return bare[cell % len(bare)]
