"""`imagine` keeps what the player knows, and takes nothing from what they do not."""

import random

import pytest
from support.descent import as_a_giant, no_false_proof, no_forced_guess
from support.runs import GAMES, mixed, rules_of
from support.sweeps import sized

from underlock import (
    HEROES,
    Attack,
    Choose,
    deduce,
    dump_state,
    imagine,
    legal_commands,
    load_rules,
    load_state,
    make_bot,
    new_game,
    observe,
    step,
)  # fmt: skip
from underlock.testing import door, monster, scene

EVERY_GAME = ("descent", *GAMES)


def check_imagining(state, seed):
    view, other = observe(state), imagine(state, seed)
    assert observe(other) == view
    # The two differ in all that is hidden, so this fails if any of that is used.
    assert imagine(other, "again") == imagine(state, "again")
    if view.census and not view.over:
        no_false_proof(other, view, deduce(view))
    dice = random.Random(seed)
    for _ in range(15):
        if commands := legal_commands(other):
            other = step(other, dice.choice(commands))[0]
    return other


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_view_is_equal_and_the_result_does_not_depend_on_what_was_hidden(game):
    # The descent is slow to imagine, and the tests of its secrets take each of its situations in turn.
    seeds, every = ([1], sized(54, 27)) if game == "descent" else (range(2), 9)
    for number, (_, _, state, _) in enumerate(mixed(game, seeds)):
        if number % every == 0 or (state.choice and not state.choice.at and number % 2):
            later = check_imagining(state, number)
            assert number % 54 or load_state(dump_state(later)) == later


@pytest.mark.parametrize("game", ["dungeon", "escape"])
def test_two_real_games_that_look_alike_are_imagined_alike(game):
    by_view = {}
    for seed in range(40):
        state = new_game(rules_of(game), seed)[0]
        by_view.setdefault(observe(state), []).append(state)
    alike = max(by_view.values(), key=len)
    assert len(alike) > 1
    assert len({dump_state(imagine(state, 7)) for state in alike}) == 1


def test_fifty_fireballs_roll_differently():
    state = scene("s m", "delve", m=monster(hp=99)).play("east").state
    assert len({observe(step(imagine(state, seed), Attack("fireball"))[0]).foe.hp for seed in range(50)}) == 6


def test_a_secret_is_drawn_from_those_that_fit_the_clues():
    game = scene("sDn", "delve", D=door("combo", 9)).play("east try 6")
    assert {imagine(game.state, seed).world.doors[0].lock.secret[0] for seed in range(60)} == {7, 8, 9, 10}


@pytest.mark.parametrize("game", ["descent", "delve", "dungeon"])
def test_the_hidden_monsters_move(game):
    state = new_game(rules_of(game), 1)[0]
    assert len({tuple(r.at for r in imagine(state, seed).world.rooms if r.foe) for seed in range(10)}) > 7


@pytest.mark.parametrize("hero", sized(HEROES[2:3], HEROES[::2]))
def test_a_game_that_is_imagined_again_and_again_is_fair_and_keeps_its_word(hero):
    state, bot = new_game(as_a_giant(load_rules("descent", hero=hero)), 5)[0], make_bot("careful", 1)
    while not (view := observe(state)).over and view.hero.level <= sized(3, 6):
        state = imagine(state, view.turn) if view.turn % 25 == 0 or view.choice else state
        command = bot(view)
        state = step(state, command)[0]
        if view.choice and view.choice.kind == "floor" and isinstance(command, Choose):
            card = view.choice.options[command.number - 1]
            assert [(c.name, c.left) for c in observe(state).census] == [(c.name, c.left) for c in card.census]
            assert all(line.name in view.floor.omen for line in card.census if line.is_boss)
        if view.phase == "explore" and view.turn % 5 == 0:
            no_forced_guess(view, deduce(view))
    assert view.hero.level >= 3


@pytest.mark.parametrize("game", ["delve", "dungeon", "maze", "escape"])
def test_an_imagined_game_can_be_played_to_its_end(game):
    state, bot = imagine(new_game(rules_of(game), 2)[0], 1), make_bot("careful", 1)
    while not (view := observe(state)).over:
        assert view.turn < 3000
        state = step(state, bot(view))[0]
