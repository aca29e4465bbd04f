"""The environments stay within their spaces on floors with hearings, voices, wards and the roll call."""

import gymnasium
import pytest
from support.warded import play_through, warded, write_warded

from underlock import Try, load_rules
from underlock.gym import ACTIONS


@pytest.mark.parametrize("hearing", ["balance", "hush", "parity", "bellower"])
def test_a_warded_descent(hearing, tmp_path):
    env = gymnasium.make("Underlock/Descent-v0", pack=write_warded(tmp_path, hearing), render_mode="ansi")
    env.reset(seed=1)
    sections, noises, phases = env.unwrapped.sections, set(), set()
    for _, command, _, _ in play_through(warded(hearing), 1):
        seen, _, ended, _, info = env.step(ACTIONS.index(command))
        view = env.unwrapped.view
        assert seen in env.observation_space
        assert info["action_mask"].sum() == len(view.commands)
        assert seen[sections["map"]].reshape(8, 8, 16)[view.at[1], view.at[0], 7] == view.room.noise
        noises.add(view.room.noise)
        if view.choice and view.choice.at:
            assert list(seen[sections["choice"]][:4]) == [4, 0, *view.choice.at[:2]]
            phases.add("call" if env.render() else "")
        if view.door and view.door.kind == "wards":
            numbers = list(seen[sections["door"]])
            assert [numbers[0], *numbers[53:59]] == [12, *(n for at in view.wards for n in at[:2])]
            phases.add("wards" if env.render() else "")
    assert (ended, phases) == (True, {"call", "wards"})
    assert hearing != "balance" or min(noises) < -1
    assert list(sections) == ["hero", "things", "offers", "foe", "census", "shop", "choice", "door", "map"]


def test_four_wards_add_actions_after_the_usual_ones(tmp_path):
    floors = write_warded(tmp_path) / "descent" / "Floors.txt"
    floors.write_text(floors.read_text("utf-8").replace("wards: 3", "wards: 4"), "utf-8")
    env = gymnasium.make("Underlock/Descent-v0", pack=tmp_path)
    actions, played = env.unwrapped.actions, []
    assert (actions[: len(ACTIONS)], actions[-1], env.action_space.n) == (ACTIONS, Try(256), len(actions))
    for seed in range(4):
        env.reset(seed=seed)
        for _, command, _, _ in play_through(load_rules("descent", tmp_path), seed):
            seen, _, _, _, info = env.step(actions.index(command))
            assert seen in env.observation_space and info["action_mask"].sum() == len(env.unwrapped.view.commands)
            played.append(command)
        if set(played) - set(ACTIONS):
            break
    assert set(played) - set(ACTIONS)

    usual = gymnasium.make("Underlock/Descent-v0")
    assert usual.action_space.n == len(ACTIONS)
    usual.reset()
    with pytest.raises(ValueError, match="four wards"):
        usual.reset(options={"pack": tmp_path})


def test_only_the_documented_games_are_registered():
    names = {name for name in gymnasium.registry if name.startswith("Underlock/")}
    assert names == {f"Underlock/{game}-v0" for game in ("Descent", "Delve", "Dungeon", "Maze", "Escape")}
