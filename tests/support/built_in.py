"""The promises of the built-in descent, checked on one floor against the oracle."""

import random
from itertools import islice, takewhile

from support.descent import SENTENCES, as_a_giant, descent_rules, with_random_build
from support.proofs import check_deductions, check_hints, is_its_grade, sticking_points, truth_of
from support.thorough import floor_of, thorough
from underlock import HEROES, observe

PUZZLING = [number for number, each in enumerate(SENTENCES, 1) if each.changes_the_puzzle]
STAGES = descent_rules().stages
BOSS_DEPTHS = sorted({depth for stage in STAGES for depth, _ in stage.bosses})


def floor_numbered(number):
    """The numbers go round every floor, and then through its depths, the heroes and the sentences that matter."""
    rounds, stage = divmod(number, len(STAGES))
    sentences, depths = (0, *PUZZLING), STAGES[stage].depths
    rules = descent_rules(HEROES[(rounds + stage) % len(HEROES)], sentences[(rounds // 4 + stage) % len(sentences)])
    return floor_of(as_a_giant(rules), number, depths[(rounds + rounds // 28 + stage) % len(depths)], stage)


def check_as_dealt(state):
    view, truth = observe(state), truth_of(state)
    assert is_its_grade(state), "it is not the grade that it shows"
    assert view.floor.grade and len(view.wards) >= 3
    assert not {at for at in truth if truth[at] == 4 or at in view.wards} & set(view.shown), "a secret is on the map"
    assert view.floor.hunts == (view.hero.level in BOSS_DEPTHS)
    assert list(truth.values()).count(4) == view.floor.hunts
    locks = [(door.purpose, lock.kind) for door in state.world.doors for lock in (door.lock, *door.following)]
    assert [purpose for purpose, kind in locks if kind != "wards"] in ([], ["vault"])
    assert [purpose for purpose, kind in locks if kind == "wards"] in (["stair"], ["exit"])
    assert not {"note", "lair"} & {state.rules.kinds[room.kind].place for room in state.world.rooms}


def check_careless_route(state, seed, stops=(6, 14)):
    """One with a random build enters rooms in any order, and asks at random. Returns how many answers were had."""
    dice, depth, answers = random.Random(seed), state.world.depth, 0
    steps = takewhile(lambda each: each.after.world.depth == depth, thorough(with_random_build(state, dice), dice))
    exploring = (each.after for each in steps if each.after.world.phase == "explore")
    for number, now in enumerate(islice(exploring, max(stops) + 1)):
        if number in stops:
            view, truth = observe(now), truth_of(now)
            check_deductions(view, truth)
            check_hints(view, truth, dice)
            answers = sum(clue.source != "noise" for clue in view.clues)
    sticking_points(now)
    return answers
