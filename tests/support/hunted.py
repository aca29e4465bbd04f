"""A short descent of feeble monsters with a boss to hunt, and a player of plain mode who knows where they all are."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from support.command_line import write_pack
from support.plain import truth_of, typing
from underlock import load_rules
from underlock.core.knowledge.routes import safe_steps
from underlock.core.puzzle.grid import room_name

_FLOOR = """
[Pit {depth}]
depths: {depth}
size: 5x5
monsters: 4, 2, 1
oil: 99
force: 5
vault door: pins 1
"""
_WARDED = "hearing: around\ngrade: 1\nwards: 3\ncatches: 1\n"
_BESTIARY = """
[Mite]
threat: 1
hp: 1
pattern: jab 1

[Show-off]
threat: 2
hp: 1
pattern: gloat, jab 1

[Lout]
threat: 3
hp: 1
pattern: jab 1

[Governor]
boss on floor: {boss}
voice: 7
hp: 12
pattern: strike 1, snatch 1, lunge 1
guards take: lunge, snatch
"""


def write_hunted(folder, floors=1, boss=1, wards=True):
    """With no wards, the boss has a lair."""
    tables = "".join(_FLOOR.format(depth=depth) + _WARDED * wards for depth in range(1, floors + 1))
    write_pack(folder / "descent", Floors=tables, Bestiary=_BESTIARY.format(boss=boss))
    return folder


@cache
def hunted(floors=1, boss=1, wards=True, sentence=0):
    with TemporaryDirectory() as folder:
        return load_rules("descent", write_hunted(Path(folder), floors, boss, wards), sentence=sentence)


def boss_room(game):
    return next(at for at, threat in truth_of(game).items() if threat == 4)


def settle(game):
    """Fight with the weapon, and decline any cards. Returns what was said."""
    said = ""
    while (view := game.view).foe or (view.choice and view.choice.kind == "reward"):
        said += typing(game, "a" if view.foe else str(len(view.choice.options)))[0]
    return said


def enter(game, at):
    """Name a room rightly and go in. Returns what was said."""
    threat = truth_of(game)[at]
    return "".join(typing(game, f"open {room_name(at)} {threat}", *["2"] * (threat >= 3)))


def clear_all_but_the_boss(game):
    """Every room that can be reached, and then the wards' lock if that can. Returns what was said."""
    said, truth = "", truth_of(game)
    while True:
        visited = {room.at for room in game.view.rooms if room.visited}
        at = next((at for at in safe_steps(game.view) if at not in visited and truth[at] != 4), None)
        if at is None:
            break
        said += enter(game, at) + settle(game)
    marks = " ".join(f"{room_name(at)} {threat}" for at, threat in truth.items() if at not in game.view.known)
    return said + "".join(typing(game, f"mark {marks}", "open stair", "try")) + settle(game)
