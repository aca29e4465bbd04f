"""No forced guess, no false proof and no floor below its grade, by a SAT solver that shares no code with the game."""

import random
from itertools import islice

import pytest
from msgspec.structs import replace
from support.dealing import UNALIKE, dealt, descent_with, puzzle_rules, some_puzzles, whole_view
from support.descent import roam
from support.oracle import Oracle, easiest_walk, has_grade, has_social_habit
from support.proofs import check_deductions, check_hints, check_sentence, is_its_grade, sticking_points, truth_of
from support.routes import check_route
from support.sweeps import sized

from underlock import HEARINGS, observe

ODD_HEARINGS = """
[parity]
text: Only odd or even.
map:
  |1 1 1
  |1 @ 1
  |1 1 1
shown: odd or even

[heads]
text: Only how many.
map:
  |1 1 1
  |1 @ 1
  |1 1 1
counts heads: yes
"""
SILENT = """
[Mute]
threat: 1
voice: 0
habit: wall hugger

[Twin]
threat: 2
habit: paired

[Ogre]
threat: 3
habit: rival
"""
# Each is the descent of release 2, with its vaults and set pieces, and these lines on every floor.
PACKS = {
    "social habits": {"lines": "wards: 3"},
    "grade 1": {"lines": "grade: 1"},
    "grade 2": {"lines": "grade: 2\nhearing: marble"},
    "odd or even": {"lines": "wards: 2\nhearing: parity", "Hearings": ODD_HEARINGS},
    "counts heads": {"lines": "wards: 3\nhearing: heads", "Hearings": ODD_HEARINGS},
    "a silent voice": {"lines": "wards: 3", "Bestiary": SILENT},
}
BOSS_FLOORS = (11, 8)  # seeds that `dealt` puts at depths 3 and 6


@pytest.mark.parametrize(("hearing", "grade"), some_puzzles())
def test_a_puzzle_is_the_grade_that_was_asked_for_and_forces_no_guess(hearing, grade):
    state = dealt(puzzle_rules(hearing, grade), 1)
    assert observe(state).floor.grade == grade and is_its_grade(state)


@pytest.mark.parametrize("pack", PACKS)
def test_a_packs_floor_with_a_boss_and_a_vault_keeps_every_promise(pack):
    rules = descent_with(**PACKS[pack])
    for seed in sized(BOSS_FLOORS[:1], BOSS_FLOORS):
        state = dealt(rules, seed)
        view, truth = observe(state), truth_of(state)
        assert {"vault", "ward"} <= {room.place for room in view.rooms}
        assert any(line.is_boss for line in view.census) or "Bestiary" in PACKS[pack]
        assert view.floor.grade == rules.stages[0].grade and is_its_grade(state)
        check_deductions(view, truth)


@pytest.mark.parametrize("pack", [pack for pack in PACKS if sized(pack != "odd or even", True)])  # it is slow to deal
def test_along_a_careless_route_through_a_pack_no_proof_is_false_and_no_guess_is_forced(pack):
    dice, positions = random.Random(0), list(islice(roam(None, 2, descent_with(**PACKS[pack])), 3, 52, 16))
    assert len({view.hero.level for _, view in positions}) > 1
    for state, view in positions:
        sticking_points(state)
        check_deductions(view, truth_of(state))
        check_hints(view, truth_of(state), dice)


def test_a_graded_floor_keeps_no_habit_about_other_monsters_even_if_it_asks_for_every_habit():
    def social(lines):
        return sum(has_social_habit(observe(dealt(descent_with(lines), seed))) for seed in range(1, 9))

    assert social("grade: 1\nhabits: 3") == 0
    assert social("wards: 3") > 2


@pytest.mark.parametrize("hearing", sized(UNALIKE, HEARINGS))
def test_along_a_careless_route_through_a_puzzle_no_proof_is_false_and_the_guesses_are_counted_exactly(hearing):
    state, dice = dealt(puzzle_rules(hearing, 1), 2), random.Random(hearing)
    assert any(check_route(state, dice, rooms) for rooms in (10, 5)), "no route had a guess to count"


def test_the_oracle_finds_a_forced_guess_and_a_floor_below_its_grade():
    state = dealt(puzzle_rules("around", 3), 1)
    view, whole = observe(state), whole_view(state)
    deaf = tuple(replace(room, clues=(replace(room.clues[0], rooms=(), totals=(0,)),)) for room in whole.rooms)
    assert easiest_walk(view, replace(whole, rooms=deaf)) is None
    truth = truth_of(state)
    told = tuple(replace(room, threat=truth[room.at]) if room.place != "ward" else room for room in view.rooms)
    assert not has_grade(easiest_walk(replace(view, rooms=told), whole), 3)


@pytest.mark.parametrize(
    "sentence",
    [
        "{start} has 1 left, for {first} and {second}, so {first} is clear.",
        "{start} has 0 left, for {first} and {second}, so {first} is a 1.",
        "{start} has 0 left, for {first} and {second}. Without {first}, the rest can make only 2, so {first} is clear.",
    ],
)
def test_the_oracle_finds_a_false_sentence(sentence):
    state = dealt(puzzle_rules("around", 1), 1)
    view = observe(state)
    rooms = [view.at, *(room.at for room in view.clues[0].rooms)]
    names = dict(zip(("start", "first", "second"), (f"{'ABCDEF'[x]}{y + 1}" for x, y, _ in rooms), strict=False))
    evidence = view, truth_of(state), Oracle(view).possible()
    check_sentence("{start} has 0 left, for {first} and {second}, so {first} is clear.".format(**names), *evidence)
    with pytest.raises(AssertionError):
        check_sentence(sentence.format(**names), *evidence)
