"""The account of a finished run: its cause, its score and its morgue file."""

from collections.abc import Sequence

from msgspec.structs import asdict

from underlock.core.model.events import Died, Events, Won
from underlock.core.model.view import RoomView, View
from underlock.narration import describe
from underlock.narration.sketch import ladders, sketch
from underlock.narration.story import Line, killer
from underlock.narration.words import reworded
from underlock.text import harmless, plural

_SOURCES = {
    "depth": "Depth",
    "monsters": "Monsters",
    "rooms": "Rooms",
    "doors": "Doors",
    "finds": "Finds",
    "gold": "Gold",
    "escape": "Escape",
}


def cause(view: View, events: Events) -> str:
    """How the game ended, if these events ended it."""
    for event in events:
        if isinstance(event, Died):
            return f"Slain by {reworded(killer(event), view.stats.options)} on {describe.depth(view).lower()}"
        if isinstance(event, Won):
            return "Escaped"
    return ""


def itemised(view: View) -> list[tuple[str, int]]:
    return [
        (reworded(_SOURCES[source], view.stats.options), points)
        for source, points in asdict(view.hero.tally).items()
        if points
    ]


def share_line(game: str, day: str, view: View, slips: Sequence[int] = (), hints: int = 0) -> str:
    """A sign for each floor: # passed, + passed with a slip, x died. It names no floor, monster or relic."""
    last, won = view.floor.last or 0, view.phase == "won"
    cleared = view.hero.level - (not won)
    floors = "".join("+" if any(slips[floor : floor + 1]) else "#" for floor in range(cleared)) + ("" if won else "x")
    track = f" [{floors.ljust(last, '.')}]" if last else ""
    if view.stats.options.has_pencil:  # its runs are compared by hints, and not by turns
        outcome = f"{'escaped' if won else 'fell'}, {view.hero.score} points, {plural(hints, 'hint')}"
        return f"Underlock {game} {day}{track} {outcome}"
    outcome = "escaped" if won else f"fell on {describe.depth(view).lower()}"
    return f"Underlock {game} {day}{track} {outcome}, {view.hero.score} points, {plural(view.turn, 'turn')}"


def morgue(heading: list[str], view: View, rooms: Sequence[RoomView], log: Sequence[Line], review: list[str]) -> str:
    def label(room: RoomView) -> str:
        mark = {"start": "S", "stair": ">", "finish": ">", "exit": "X"}.get(room.place, "." if room.visited else "")
        mark = "@" if room.at == view.at else f"M{room.foe.threat}" if room.foe else mark
        return mark + ("*" if room.items or room.loot or room.interact else "") + ladders(room)

    sections = [
        [*heading, f"{describe.status(view)} {plural(view.turn, 'turn')}."],
        ["Points:", *(f"{source:<10}{points:>7}" for source, points in [*itemised(view), ("Total", view.hero.score)])],
        describe.inventory(view) + describe.build(view),
        *([review] if review else []),
        ["The last turns:", *(f"  {line.text}" for line in log[-25:])],
        [f"{view.floor.title}:", *sketch(rooms, label)],
        ["@ you  S start  > way down  X exit  M monster, with its threat  * left behind  . visited  D door"],
    ]
    return _text(sections)


def puzzle_morgue(heading: list[str], view: View, rooms: Sequence[RoomView], review: list[str]) -> str:
    def label(room: RoomView) -> str:
        mark = "!" if room.at in view.sheet.slips else "?" if room.at in view.sheet.guesses else ""
        return f"{room.foe.threat if room.foe else room.slain or '.'}{mark}"

    floor = [f"{view.floor.title}:", *sketch(rooms, label)]
    return _text(
        [heading, *([review] if review else []), floor, ["1 2 3 a monster's threat  . clear  ! slip  ? guess"]]
    )


def _text(sections: Sequence[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(map(harmless, section)) for section in sections) + "\n"
