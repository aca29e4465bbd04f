"""Rulesets whose floors have grades: the puzzles, and a kept pack with the lines that ask for one."""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from support.second_release import TABLES, write_kept
from support.sweeps import sized
from underlock import HEARINGS, load_rules, new_game, observe
from underlock.core.engine import restore
from underlock.core.floors import build_level
from underlock.core.model.level import Dealt

# Between them: weights above 1 and below 0, heads, voices that are not threats, and totals that are not exact.
UNALIKE = ("marble", "balance", "tally", "hush", "liar", "muffled")


@cache
def puzzle_rules(hearing, grade=None):
    return load_rules("puzzle", hearing=hearing, grade=grade)


def grades_of(hearing):
    return puzzle_rules(hearing).stages[0].hearing.grades


def every_puzzle():
    return [(hearing, grade) for hearing in HEARINGS for grade in grades_of(hearing)]


def some_puzzles():
    """Every hearing, and every grade. The highest grades are slow to deal, so each is of one hearing."""
    usual = [(hearing, puzzle_rules(hearing).stages[0].grade) for hearing in HEARINGS]
    return sized([*usual, ("around", 1), ("around", 3), ("passages", 4), ("cross", 5)], every_puzzle())


@cache
def descent_with(lines, hero=None, **tables):
    """The descent of release 2 with these lines added to every floor, and with these other tables in the pack."""
    floors = TABLES["Floors"]
    tables["Floors"] = re.sub(r"^\[.*\]$", lambda heading: f"{heading[0]}\n{lines}", floors, flags=re.MULTILINE)
    with TemporaryDirectory() as pack:
        return load_rules("descent", write_kept(Path(pack), **tables), hero=hero)


def place_of(rules, seed):
    """A depth and a stage, such that the seeds go round every floor at each of its depths."""
    rounds, stage = divmod(seed, len(rules.stages))
    depths = rules.stages[stage].depths
    return depths[rounds % len(depths)], stage


def game_on(rules, level):
    """A game that begins on this floor, whatever its depth."""
    first = next(index for index, stage in enumerate(rules.stages) if 1 in stage.depths)
    return new_game(replace(rules, dealt=(Dealt(None, 1, first, level),)), 0)[0]


def dealt(rules, seed):
    return game_on(rules, build_level(rules, str(seed), *place_of(rules, seed)))


def whole_view(state):
    """The floor as it would look if every room had been entered."""
    rooms = tuple(replace(room, visited=True, known=place) for place, room in enumerate(state.world.rooms, 1))
    return observe(restore(state.rules, replace(state.world, rooms=rooms)))
