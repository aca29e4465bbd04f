"""Deals the benchmark's puzzles. A set that has been published is never dealt again: raise `VERSION` for a new one.

`WORK SECONDS` deals into the file WORK for about that long, going on from what it holds, and writes the set once it is
whole. `check FIRST LAST` proves those puzzles of the stored set with the oracle.
"""

import gzip
import json
import secrets
import sys
import time
from pathlib import Path

import msgspec
from msgspec.structs import replace
from support.benchmark import InProcess
from support.dealing import every_puzzle
from support.proofs import is_its_grade

from underlock import Picture, load_rules, make_bot, new_game
from underlock.core.model.things import RoomKind
from underlock.play.benchmark.playing import play_puzzle
from underlock.play.benchmark.puzzles import SEED, Puzzle, read_set, set_file
from underlock.storage.migrations import current_format
from underlock.storage.rulesets import canonical

FOR_EACH_GRADE = 48
ROOMS = {"anywhere": "Room", "start": "Room", "landmark": "Landmark", "stair": "Stair", "ward": "Ward"}


def plan():
    """The grades take turns, and so do the hearings of each, so that the first few puzzles are a fair sample."""
    hearings = {grade: [name for name, each in every_puzzle() if each == grade] for grade in range(1, 6)}
    return [
        (names[(turn + 5 * (grade - 1)) % len(names)], grade)
        for turn in range(FOR_EACH_GRADE)
        for grade, names in hearings.items()
    ]


def bare(rules, dealt):
    """A ruleset with this one floor and no scenery. It keeps neither the seed nor anything that was not used."""
    level, recipe = dealt.level, rules.stages[0]
    kinds, places = tuple(RoomKind(name, place=place) for place, name in ROOMS.items()), list(ROOMS)
    cast = sorted(level.cast, key=lambda each: rules.monsters[each.monster].threat)
    numbers = {each.monster: number for number, each in enumerate(cast)}
    monsters = tuple(replace(rules.monsters[each], quip="", text="", picture=Picture()) for each in numbers)

    def plain(room):
        place = rules.kinds[room.kind].place
        foe = room.foe and replace(room.foe, monster=numbers[room.foe.monster])
        return replace(room, kind=places.index(place) if place in places else 0, foe=foe)

    level = replace(
        level,
        rooms=tuple(map(plain, level.rooms)),
        cast=tuple(replace(each, monster=numbers[each.monster]) for each in cast),
    )
    recipe = replace(
        recipe,
        ranks=tuple(replace(rank, monsters=(number,)) for number, rank in enumerate(recipe.ranks)),
        kinds=tuple((use, (places.index(use) if use in places else 0,)) for use, _ in recipe.kinds),
    )
    return replace(
        rules, stages=(recipe,), kinds=kinds, monsters=monsters, dealt=(replace(dealt, seed=None, level=level),)
    )


def deal(number, hearing, grade):
    """The puzzle, and how many were put aside before it because a bot with too few methods got through by luck."""
    rules, lucky = load_rules("puzzle", hearing=hearing, grade=grade), 0
    weak = ["careful-one-clue", *["careful-two-clues"] * (grade > 3)]
    while True:
        # The seed is not kept, so that no answer can be had by dealing the floor again.
        dealt = new_game(rules, secrets.token_hex(16))[0].dealt
        if dealt.level.floor.grade == grade:
            stored = msgspec.Raw(msgspec.json.encode(canonical(bare(rules, dealt))))
            puzzle = Puzzle(number, hearing, grade, current_format(), stored)
            if not any(play_puzzle(puzzle, InProcess(make_bot(name, 1)), False).solved for name in weak):
                return puzzle, lucky
            lucky += 1


def make(work, seconds):
    wanted, ends = plan(), time.monotonic() + seconds
    rows = [json.loads(line) for line in work.read_text().splitlines()] if work.exists() else []
    while len(rows) < len(wanted) and time.monotonic() < ends:
        puzzle, lucky = deal(len(rows) + 1, *wanted[len(rows)])
        rows.append({"grade": puzzle.grade, "lucky": lucky, "line": msgspec.json.encode(puzzle).decode()})
        with work.open("a") as file:
            print(json.dumps(rows[-1]), file=file)
    lucky = {grade: sum(row["lucky"] for row in rows if row["grade"] == grade) for grade in range(1, 6)}
    print(f"{len(rows)} of {len(wanted)} dealt. Put aside as solved by luck, by grade: {lucky}")
    if len(rows) == len(wanted):
        with set_file().open("xb") as file:
            file.write(gzip.compress("".join(row["line"] + "\n" for row in rows).encode(), mtime=0))


def check(first, last):
    puzzles = read_set().puzzles[first - 1 : last]
    faulty = [puzzle.number for puzzle in puzzles if not is_its_grade(new_game(puzzle.rules(), SEED)[0])]
    print(f"{len(puzzles)} puzzles checked in {time.process_time():.0f} s of CPU. Unfair or too easy: {faulty}")
    sys.exit(bool(faulty))


if __name__ == "__main__":
    check(*map(int, sys.argv[2:])) if sys.argv[1] == "check" else make(Path(sys.argv[1]), float(sys.argv[2]))
