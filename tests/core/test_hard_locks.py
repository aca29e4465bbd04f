"""What grades 4 and 5 need, shown by solvers that each know one trick and read only a lock's public JSON."""

import hashlib
from collections import Counter
from itertools import combinations, permutations, product

import pytest
from core.test_locks import KINDS, facing, fewest_slides, fewest_turns, head_cases, pin_orders, public, without_each
from support.sweeps import sized

from underlock.core.dice import stream
from underlock.core.doors import MECHANISMS


def by_believing(puzzle):
    """The trick at pins: believe the lines, and search for the order that fits them."""
    return pin_orders(puzzle, puzzle["statements"])


def by_counting_liars(puzzle):
    """The trick at heads: for each keyhole, settle every head that one claim or the count settles. Those left."""
    names = [head["name"] for head in puzzle["heads"]]
    every = [set(liars) for count in range(len(names) + 1) for liars in combinations(names, count)]

    def could_say(head, hole, liars):
        among = head["keyhole_among"]
        true = hole in among if among else len(liars & set(head["about"])) == head["liars_among"]
        return true != (head["name"] in liars)

    def stands(hole):
        rules = [[liars for liars in every if could_say(head, hole, liars)] for head in puzzle["heads"]]
        rules.append([liars for liars in every if len(liars) == puzzle["liars"]])
        lying, maybe = set(), set(names)
        for rule in rules * (len(names) + 1):
            if not (left := [liars for liars in rule if lying <= liars <= maybe]):
                return False
            lying, maybe = set.intersection(*left), set.union(*left)
        return True

    return [hole for hole in range(1, puzzle["keyholes"] + 1) if stands(hole)]


def by_settling_gossips(puzzle):
    """Its opposite: settle the heads by what they say of each other, and then heed those that are settled."""
    cases = head_cases(puzzle, [head for head in puzzle["heads"] if head["about"]])
    holes = set(range(1, puzzle["keyholes"] + 1))
    for head in [head for head in puzzle["heads"] if head["keyhole_among"]]:
        if len(lies := {head["name"] in liars for _, liars in cases}) == 1:
            holes = holes - set(head["keyhole_among"]) if True in lies else holes & set(head["keyhole_among"])
    return holes


def false_leads(game):
    """The bolts that cannot be oiled in their own fewest turns with tiles that par turns."""
    puzzle, turning = public(game), set()
    while shown := game.view.door:
        option = MECHANISMS["pipes"].solve(shown)
        turning.add(shown.puzzle.moves[option - 1].tile)
        game = game.play(f"try {option}")
    useful = [move for move in puzzle["moves"] if move["tile"] in turning]
    alone = [puzzle | {"bolts": [bolt]} for bolt in puzzle["bolts"]]
    return sum(fewest_turns(one) < fewest_turns(one | {"moves": useful}) for one in alone)


def check_reasoning(kind, grade, seed):
    game = facing(kind, grade, seed)
    puzzle, par = public(game), game.view.door.par
    if kind == "bars":
        assert par in ((8, 9) if grade == 4 else (10, 11, 12))
        assert fewest_slides(puzzle, most_setbacks=grade - 4) != par
    elif kind == "pipes":
        assert (par, false_leads(game)) == (grade + 1, grade - 2)
    elif kind == "heads":
        assert len(by_counting_liars(puzzle)) >= grade - 2
        assert len(by_settling_gossips(puzzle)) > 1
    else:
        lines = puzzle["statements"]
        assert not by_believing(puzzle)
        assert any(not pin_orders(puzzle, pair) for pair in combinations(lines, 2)) == (grade == 4)


@pytest.mark.parametrize(("kind", "grade"), list(product(KINDS, (4, 5))))
def test_a_hard_lock_needs_the_reasoning_of_its_grade(kind, grade):
    for seed in range(sized(3, 8)):
        check_reasoning(kind, grade, seed)


def test_the_tricks_do_open_the_lower_grades():
    assert all(len(by_believing(public(facing("pins", 3, seed)))) == 1 for seed in range(10))
    assert sum(len(by_counting_liars(public(facing("heads", 3, seed)))) == 1 for seed in range(20)) > 10


@pytest.mark.parametrize("grade", [4, 5])
def test_the_false_line_is_not_given_away_by_its_wording(grade):
    wordings, boldest = Counter(), 0
    for seed in range(40):
        puzzle = public(facing("pins", grade, seed))
        lines = puzzle["statements"]
        (false,) = [line for line, rest in zip(lines, without_each(lines), strict=True) if pin_orders(puzzle, rest)]
        wordings[false["rule"]] += 1
        boldest += false == min(lines, key=lambda line: len(pin_orders(puzzle, [line])))
    assert len(wordings) >= 5
    assert max(boldest, *wordings.values()) < 16


def test_a_miss_is_never_blamed_on_the_false_line():
    game = facing("pins", 4, 0)
    puzzle, lock = public(game), game.state.world.doors[0].lock
    for option, order in enumerate(permutations(puzzle["pins"]), 1):
        if number := MECHANISMS["pins"].clue(lock, [option]):
            assert order not in pin_orders(puzzle, [puzzle["statements"][number - 1]])
            assert not pin_orders(puzzle, without_each(puzzle["statements"])[number - 1])


@pytest.mark.parametrize(
    ("kind", "digest"),
    [
        ("pins", "635c5f21dcdea50a"),
        ("heads", "78cb36a2a6f9badc"),
        ("pipes", "59cfb4da8fc2cfad"),
        ("bars", "0769c702f16961c1"),
    ],
)
def test_grades_1_to_3_give_the_locks_that_stored_runs_were_played_on(kind, digest):
    mechanism, made = MECHANISMS[kind], []
    for grade, seed in product((1, 2, 3), range(40)):
        lock = mechanism.generate(dice := stream(str(seed), kind), grade)
        made.append((grade, lock.secret, lock.layout, mechanism.hint(lock), mechanism.options(lock, ()), dice.state))
    assert hashlib.sha256(repr(made).encode()).hexdigest()[:16] == digest
