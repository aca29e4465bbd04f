"""The promises of the built-in descent, checked on one floor against the oracle."""

import random
from itertools import islice, takewhile

from msgspec.structs import replace

from support.descent import SENTENCES, as_a_giant, descent_rules, with_hero, with_random_build
from support.proofs import check_deductions, check_hints, is_its_grade, sticking_points, truth_of
from support.runs import of_type, solve
from support.thorough import floor_of, thorough
from underlock import HEROES, Force, Opened, Try, observe
from underlock.core.engine import reopen, settle
from underlock.core.rules.arrive import visit
from underlock.testing import Game

PUZZLING = [number for number, each in enumerate(SENTENCES, 1) if each.changes_the_puzzle]
STAGES = descent_rules().stages
BOSS_DEPTHS = sorted({depth for stage in STAGES for depth, _ in stage.bosses})


def floor_numbered(number):
    """The numbers go round every floor, and then through its depths, the heroes and the sentences."""
    rounds, stage = divmod(number, len(STAGES))
    sentences, depths = range(len(SENTENCES) + 1), STAGES[stage].depths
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
    for door in state.world.doors:
        if door.purpose == "vault":
            check_vault(state, door)


def check_vault(state, door):
    """It cannot be forced, its tries burn oil, and reason opens it within par."""
    rooms, (outside, inside) = list(state.world.rooms), door.rooms
    rooms[outside] = replace(rooms[outside], foe=None)
    visit(turn := reopen(state.rules, replace(state.world, rooms=tuple(rooms), here=outside)))
    game = Game(with_hero(settle(turn), oil=30))
    game = game.play(next(way.direction for way in rooms[outside].ways if way.to == inside))
    assert game.view.door.kind in ("pins", "heads", "pipes", "bars") and Force() not in game.view.commands
    while game.view.door:
        game = game.play(Try(solve(game.view.door)))
    assert of_type(game, Opened)[0].within_par and game.view.hero.oil < 29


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
