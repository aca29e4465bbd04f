"""The Gymnasium environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support.runs import GAMES, commands_of, rules_of

from underlock import imagine, load_rules, new_game, observe, step
from underlock.gym import ACTIONS
from underlock.gym.observer import Observer

pytestmark = [pytest.mark.parametrize("game", ["descent", *GAMES]), pytest.mark.filterwarnings("error")]


def make(game, **options):
    return gymnasium.make(f"Underlock/{game.title()}-v0", **options)


def test_it_passes_gymnasium_s_own_check(game):
    check_env(make(game, render_mode="ansi").unwrapped)


def test_a_whole_game_is_the_engine_s_and_its_rewards_add_up_to_the_score(game):
    env, state, total = make(game, render_mode="ansi"), new_game(rules_of(game), 1)[0], 0
    seen, info = env.reset(seed=1)
    for command in commands_of(game, 1):
        assert {ACTIONS[number] for number in np.flatnonzero(info["action_mask"])} == set(observe(state).commands)
        # A new observer has nothing left over from earlier steps, and has not been told the seed.
        assert observe(state).turn % 7 or np.array_equal(seen, Observer(state.rules).array_of(observe(state)))
        seen, reward, ended, _, info = env.step(ACTIONS.index(command))
        state, total = step(state, command)[0], total + reward
        assert seen in env.observation_space
    assert (ended, total) == (True, observe(state).hero.score)
    assert f"Score {observe(state).hero.score}" in env.render()
    assert np.array_equal(env.reset(seed=2)[0], make(game).reset(seed=2)[0])


def test_nothing_hidden_is_observed_and_an_illegal_action_changes_nothing(game):
    env = make(game)
    seen, info = env.reset(seed=3)
    other = imagine(new_game(rules_of(game), 3)[0], 9)
    assert np.array_equal(seen, Observer(other.rules).array_of(observe(other)))
    again, reward, ended, *_ = env.step(int(np.argmin(info["action_mask"])))
    assert (np.array_equal(again, seen), reward, ended, list(info)) == (True, 0, False, ["action_mask"])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_alike_and_apart(game, duplicate):
    env, actions = make(game), [ACTIONS.index(command) for command in commands_of(game, 1)][:40]
    assert np.array_equal(duplicate(env).reset(seed=1)[0], env.reset(seed=1)[0])
    env.step(actions[0])
    twin = duplicate(env)

    def played(each):
        steps = [each.step(action) for action in actions[1:]]
        return [(seen.tolist(), reward, ended) for seen, reward, ended, *_ in steps], each.reset()[0].tolist()

    assert played(twin) == played(env)


def test_reset_s_options_hold_for_one_episode_or_are_refused(game):
    env, options = make(game), {"hero": "Poacher", "sentence": 3}
    usual = env.reset(seed=1)[0]
    if game == "descent":
        assert np.array_equal(env.reset(seed=1, options=options)[0], make(game, **options).reset(seed=1)[0])
        assert env.unwrapped.view == observe(new_game(load_rules(game, **options), 1)[0])
    for bad, said in (({"heroine": "Poacher"}, "'heroine' is not an option"), ({"hero": "Nobody"}, "hero")):
        with pytest.raises(ValueError, match=said):
            env.reset(options=bad)
    assert np.array_equal(env.reset(seed=1)[0], usual)
