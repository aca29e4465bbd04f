"""No forced guess, no false proof and no floor below its grade, on the built-in floors. The soak tries many more."""

from functools import cache

import pytest
from msgspec.structs import replace
from support.built_in import (
    BOSS_DEPTHS,
    PUZZLING,
    STAGES,
    check_as_dealt,
    check_careless_route,
    floor_numbered,
)
from support.dealing import whole_view
from support.descent import as_a_giant, descent_rules, the_forecast_is_the_round
from support.oracle import Oracle, easiest_walk
from support.promises import no_unwarned_harm
from support.proofs import truth_of
from support.thorough import floor_of, whole_run

from underlock import HEROES, observe

FLOORS = range(len(STAGES))
shared = cache(floor_numbered)


@cache
def boss_floor(depth):
    stage = next(index for index, stage in enumerate(STAGES) if depth in stage.depths)
    return floor_of(as_a_giant(descent_rules(HEROES[0], PUZZLING[-1])), 1, depth, stage)


@pytest.mark.parametrize("number", FLOORS)
def test_every_floor_is_its_grade_forces_no_guess_and_has_one_puzzle_lock_at_most(number):
    check_as_dealt(shared(number))


def test_those_floors_take_in_every_sentence_and_a_boss():
    views = [observe(shared(number)) for number in FLOORS]
    assert {view.hero.sentence for view in views} == set(range(11))
    assert any(view.floor.hunts for view in views)


@pytest.mark.parametrize("hero", HEROES)
@pytest.mark.parametrize("sentence", [0, PUZZLING[-1]])
def test_no_heros_own_hearing_makes_the_first_floor_unfair_or_easier_than_its_grade(hero, sentence):
    opener = next(index for index, stage in enumerate(STAGES) if 1 in stage.depths)
    check_as_dealt(floor_of(descent_rules(hero, sentence), 1, 1, opener))


@pytest.mark.parametrize("depth", BOSS_DEPTHS)
def test_a_boss_can_be_worked_out_under_every_sentence_at_once(depth):
    check_as_dealt(boss_floor(depth))


def test_whatever_is_asked_and_in_whatever_order_rooms_are_entered_no_proof_is_false():
    floors = [*map(shared, FLOORS[::4]), *map(boss_floor, BOSS_DEPTHS)]
    assert sum(check_careless_route(state, seed) for seed, state in enumerate(floors)) > 2 * len(floors)


@pytest.mark.parametrize("run", [(HEROES[0], 0), (HEROES[1], 10)])
def test_from_the_hatch_to_the_last_boss_no_harm_is_unwarned_and_the_forecast_is_the_round(run):
    for before, command, after, events in whole_run(*run):
        no_unwarned_harm(before, command, after)
        if observe(before).foe:
            the_forecast_is_the_round(before, command, after, events)
    assert observe(after).phase == "won"


def test_the_oracle_knows_a_boss_and_does_not_use_a_count_that_is_withheld():
    state = boss_floor(BOSS_DEPTHS[0])
    view, truth = observe(state), truth_of(state)
    oracle, (withheld,) = Oracle(view), [line.threat for line in view.census if line.total is None]
    (lair,) = [at for at in truth if truth[at] == 4]
    assert oracle.allows(truth) and not oracle.allows(truth | {lair: 0}, clues=())
    assert all(
        oracle.allows(truth | {at: 0}, clues=()) for at in truth if truth[at] == withheld and at not in view.shown
    )
    assert not any(oracle.allows({at: 4}, clues=()) for at in view.wards)
    whole = whole_view(state)
    walled = tuple(replace(room, ways=tuple(way for way in room.ways if way.to != lair)) for room in whole.rooms)
    assert easiest_walk(view, replace(whole, rooms=walled)) is None
