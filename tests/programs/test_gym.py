"""The Gymnasium environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support.runs import GAMES, commands_of, rules_of

from underlock import Buy, Refused, describe, describe_rules, imagine, load_rules, new_game, observe, read_run, step
from underlock.gym import ACTIONS, TextWrapper
from underlock.gym.observer import Observer
from underlock.testing import Game

pytestmark = [pytest.mark.parametrize("game", ["descent", "puzzle", *GAMES]), pytest.mark.filterwarnings("error")]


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
        (state, events), total = step(state, command), total + reward
        assert (info["events"], info["refusal"], info["outcome"] is None) == (events, None, not ended)
        assert seen in env.observation_space
    assert (ended, total) == (True, observe(state).hero.score)
    assert (info["outcome"], info["is_success"]) == (observe(state).phase, observe(state).phase == "won")
    assert env.render() == Game(state, events).screen()
    # On a floor with wards, the score gives way to the warnings of a dark lamp.
    hero = observe(state).hero
    assert {"puzzle": "Around", "descent": f"Gold {hero.gold}"}.get(game, f"Score {hero.score}") in env.render()
    assert np.array_equal(env.reset(seed=2)[0], make(game).reset(seed=2)[0])


def test_nothing_hidden_is_observed_and_an_illegal_action_changes_nothing(game):
    env = make(game)
    seen, info = env.reset(seed=3)
    other = imagine(new_game(rules_of(game), 3)[0], 9)
    assert np.array_equal(seen, Observer(other.rules).array_of(observe(other)))
    again, reward, ended, _, info = env.step(ACTIONS.index(Buy(12)))
    assert (np.array_equal(again, seen), reward, ended, type(*info["events"])) == (True, 0, False, Refused)
    assert info["refusal"].startswith(("There is no", "The door is in front of you"))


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


def test_careless_play_stays_within_the_bounds(game):
    env = make(game)
    env.action_space.seed(1)
    for seed in range(3):
        seen, info = env.reset(seed=seed)
        for _ in range(150):
            seen, _, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
            assert seen in env.observation_space
            if ended:
                break


def test_each_episode_is_recorded_as_a_replay_that_ends_alike(game, tmp_path):
    env, ends = make(game, record=tmp_path / "r"), []
    for commands in (commands_of(game, 1), commands_of(game, 1)[:2], commands_of(game, 1)[:1]):
        env.reset(seed=1)
        env.step(ACTIONS.index(Buy(12)))
        for command in commands:
            env.step(ACTIONS.index(command))
        ends.append(env.unwrapped.view)
    env.close()
    for path, end in zip(sorted((tmp_path / "r").iterdir()), ends, strict=True):
        run = read_run(path)
        state = new_game(run.rules, run.seed)[0]
        for command in run.commands:
            state = step(state, command)[0]
        assert observe(state) == end


def test_the_text_wrapper_plays_in_words_and_can_be_copied(game):
    env, state = TextWrapper(make(game)), new_game(rules_of(game), 1)[0]
    text, info = env.reset(seed=1)
    assert (text, info["rules"]) == (describe(observe(state)), describe_rules(state.rules))
    again, reward, _, _, info = env.step("dance")
    refusal = 'That is not a command. The line that was read is "dance".'
    assert (again, reward, info["refusal"]) == (text, 0, refusal)
    for number, command in enumerate(commands_of(game, 1)[:30]):
        env = (copy.deepcopy(env), pickle.loads(pickle.dumps(env)))[number] if number < 2 else env
        assert str(command) in info["commands"]
        text, _, _, _, info = env.step(str(command))
        state = step(state, command)[0]
        assert (text, info["refusal"], text in env.observation_space) == (describe(observe(state)), None, True)
