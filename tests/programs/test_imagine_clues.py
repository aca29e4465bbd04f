"""`imagine` is true to every clue, habit and miss, under every hearing, and keeps nothing that is hidden."""

import pytest
from msgspec.structs import replace
from support.runs import rules_of
from support.sweeps import sized
from support.warded import ODD_HEARINGS, play_through, warded

from underlock import HEARINGS, Try, imagine, load_rules, new_game, observe, step
from underlock.content.drawn_puzzle import first_puzzle
from underlock.core.engine import restore
from underlock.core.knowledge.position import Position
from underlock.testing import Game, door, relic, scene, ward
from underlock.testing.props import Content


def threats_in(state):
    return {r.at: state.rules.monsters[r.foe.monster].threat if r.foe else r.slain for r in state.world.rooms}


def check(state, seed):
    view, other = observe(state), imagine(state, seed)
    assert observe(other) == view
    assert imagine(other, "again") == imagine(state, "again")
    threats, voices = threats_in(other), view.floor.voices
    for clue in view.clues:
        adds = [bool(threats[room.at]) if clue.counts else voices[threats[room.at]] for room in clue.rooms]
        assert sum(room.weight * add for room, add in zip(clue.rooms, adds, strict=True)) in clue.totals
    position = Position(view)
    placing = position.facts.blank
    for at, threat in threats.items():
        placing = position.naming(placing, at, threat)
    assert not position.facts.out_of_place(placing)
    for lock in (each.lock for each in other.world.doors if each.lock.kind == "wards"):
        assert lock.secret == tuple(threats[at] for at in view.wards)
    return other


@pytest.mark.parametrize("hearing", HEARINGS)
def test_a_puzzle_under_any_hearing(hearing):
    rules = load_rules("puzzle", hearing=hearing)
    states = [after for _, _, after, _ in play_through(rules, 1, slips=0.1)]
    calling = Game(next(state for state in states if state.choice)).play("choose 1 choose 4")
    assert len(calling.view.sheet.answers) == 2
    for number, state in enumerate([*states[2 :: sized(40, 16)], calling.state, states[-1]]):
        other = check(state, number)
        # The rooms that have not been visited hear as the real ones will.
        assert [(r.near, r.weights) for r in other.world.rooms] == [(r.near, r.weights) for r in state.world.rooms]


@pytest.mark.parametrize("hearing", ["around", "passages", "marble", "liar"])
def test_a_drawn_puzzle_is_imagined_without_its_drawing(hearing):
    states = [after for _, _, after, _ in play_through(first_puzzle(hearing), 1)]
    assert observe(states[-1]).phase == "won"
    assert all(check(state, 1).rules.dealt == () for state in states[::4])


@pytest.mark.parametrize("hearing", ODD_HEARINGS[:: sized(2, 1)])
def test_a_descent_with_wards(hearing):
    for number, (_, _, state, _) in enumerate(play_through(warded(hearing), 1, slips=0.05)):
        if number % sized(46, 23) == 5 or (state.choice and state.choice.kind != "roll call"):
            check(state, number)


@pytest.mark.parametrize("hearing", ["around", "liar", "tally"])
def test_an_ear_trumpet(hearing):
    trumpet, state = relic("Ear Trumpet").made(Content(rules_of("delve"))), new_game(warded(hearing), 1)[0]
    state = restore(state.rules, replace(state.world, hero=replace(state.world.hero, relics=(trumpet,))))
    for number in range(8):
        state = step(state, state.commands[number % 2 if state.world.phase == "explore" else 0])[0]
        if number % sized(4, 1) == sized(3, 0):
            check(state, number)
    assert "Ear Trumpet" in {clue.source for clue in observe(state).clues}


def at_the_wards(*threats):
    props = dict(zip("abc", map(ward, threats), strict=True))
    return scene("sD>-n-a-b-c", "puzzle", D=door("wards"), **props).play("east")


def test_the_secret_of_the_wards_is_drawn_afresh():
    ours, theirs = at_the_wards(1, 0, 2), at_the_wards(0, 1, 2)
    assert ours.view == theirs.view
    assert len({check(ours.state, seed).world.doors[0].lock.secret for seed in range(20)}) > 3
    assert all(imagine(ours.state, seed).world == imagine(theirs.state, seed).world for seed in range(5))


def test_no_combination_that_has_missed_is_imagined_even_if_only_one_is_left():
    game = at_the_wards(1, 0, 2)
    options = game.view.door.options
    game = game.play(Try(number) for number, option in enumerate(options, 1) if option != "1 0 2")
    assert {check(game.state, seed).world.doors[0].lock.secret for seed in range(5)} == {(1, 0, 2)}


def test_guesses_coins_and_dealt_floors_are_not_carried_over():
    state = new_game(load_rules("puzzle", hearing="liar", grade=1), 1)[0]
    world = state.world
    rooms = tuple(room if room.visited else replace(room, leans=not room.leans) for room in world.rooms)
    world = replace(world, rooms=rooms, sheet=replace(world.sheet, guesses=((3, 3, 0),)))
    other = restore(replace(state.rules, dealt=(state.dealt,)), world)
    assert observe(other) == observe(state)
    imagined = imagine(other, 1)
    assert imagined == imagine(state, 1)
    assert (imagined.dealt, imagined.rules.dealt, imagined.world.sheet.guesses) == (None, (), ())


def test_the_floors_that_wait_behind_the_roll_call_s_reward_are_dealt_again():
    states = (after for seed in range(5) for _, _, after, _ in play_through(warded(), seed))
    state = next(each for each in states if [choice.kind for choice in each.world.choices] == ["reward", "floor"])
    offers = (Game(imagine(state, seed)).play("choose 1").view.choice.options for seed in range(8))
    assert len({tuple(card.name for card in cards) for cards in offers}) > 1
