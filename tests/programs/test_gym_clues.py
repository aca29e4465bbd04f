"""The environments stay within their spaces on floors with hearings, voices, wards and the roll call."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from support import reader
from support.warded import play_through, warded, write_warded

from underlock import HEARINGS, Try, describe, load_rules
from underlock.gym import ACTIONS, TextWrapper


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
    assert list(sections)[:9] == ["hero", "things", "offers", "foe", "census", "shop", "choice", "door", "map"]


def test_four_wards_have_their_actions(tmp_path):
    floors = write_warded(tmp_path) / "descent" / "Floors.txt"
    floors.write_text(floors.read_text("utf-8").replace("wards: 3", "wards: 4"), "utf-8")
    env, most = gymnasium.make("Underlock/Descent-v0"), 0
    env.reset(seed=1, options={"pack": tmp_path})
    for _, command, _, _ in play_through(load_rules("descent", tmp_path), 1):
        seen, _, _, _, info = env.step(ACTIONS.index(command))
        assert seen in env.observation_space and info["action_mask"].sum() == len(env.unwrapped.view.commands)
        if (view := env.unwrapped.view).door and view.door.kind == "wards":
            most = len(view.door.options)
            a, b, c, d = (f"{'ABCDEF'[x]}{y + 1}" for x, y, _ in view.wards)
            assert f"the number is 1 + 1 times {d} + 4 times {c} + 16 times {b} + 64 times {a}" in describe(view)
            assert view.door.options[1 + 4 * 2 + 16 * 3 + 64 * 0] == "0 3 2 1"
    assert most == 256


def test_the_first_actions_keep_their_numbers():
    assert [str(ACTIONS[n]) for n in (0, 6, 17, 18, 30, 34, 39, 78, 197)] == [
        *("north", "ambush north 1", "ambush west 3", "sword", "use 1", "choose 1", "buy 1", "try 1", "try 120")
    ]


@pytest.mark.parametrize("hearing", ["marble", "tally", "balance", "liar", "muffled", "hush"])
def test_a_puzzle_s_observation_holds_every_clue(hearing):
    env = gymnasium.make("Underlock/Puzzle-v0", grade=1, hearing="around")
    env.reset(seed=1, options={"hearing": hearing})
    sections = env.unwrapped.sections
    for _, command, _, _ in play_through(load_rules("puzzle", grade=1, hearing=hearing), 1):
        seen, _, _, _, info = env.step(ACTIONS.index(command))
        view = env.unwrapped.view
        assert seen in env.observation_space
        rows = [list(row) for row in seen[sections["clues"]].reshape(64, 43) if row[0]]
        for row, clue in zip(rows, view.clues, strict=True):
            assert row[:7] == [-1, *clue.at[:2], clue.counts, clue.totals[0], clue.totals[-1], len(clue.totals)]
            heard = {(cell % 6, cell // 6, 0): weight for cell, weight in enumerate(row[7:]) if weight}
            assert heard == {room.at: room.weight for room in clue.rooms}
        marks = {(cell % 6, cell // 6, 0): row for cell, row in enumerate(seen[sections["marks"]].reshape(36, 3))}
        assert {at for at, row in marks.items() if row[0]} == set(view.floor.tiles)
        assert {at: row[1] for at, row in marks.items() if row[1] >= 0} == view.known
        assert {at: row[2] for at, row in marks.items() if row[2] >= 0} == dict(view.sheet.answers)
    assert list(seen[sections["floor"]][:6]) == [1 + HEARINGS.index(hearing), 1, 2, *view.floor.voices[1:]]
    assert info["is_success"]


def test_a_puzzle_that_ends_with_slips_is_won_but_is_no_success():
    env = gymnasium.make("Underlock/Puzzle-v0", grade=1)
    env.reset(seed=1)
    for _, command, _, _ in play_through(load_rules("puzzle", grade=1), 1, slips=0.3):
        *_, info = env.step(ACTIONS.index(command))
    assert (info["outcome"], info["is_success"]) == ("won", False)
    with pytest.raises(ValueError, match="cannot reach grade 5"):
        gymnasium.make("Underlock/Puzzle-v0", grade=5, hearing="around")


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
def test_a_text_agent_solves_a_puzzle_by_shortcuts_whose_rewards_add_up():
    env = TextWrapper(gymnasium.make("Underlock/Puzzle-v0", hearing="marble"))
    check_env(env, skip_render_check=True)
    (text, info), total, answers = env.reset(seed=1), 0, 0
    while not info["outcome"] and answers < 25:
        text, reward, _, _, info = env.step(reader.answer(text))
        total, answers = total + reward, answers + 1
    assert (info["is_success"], total, "Roll call" in info["text"]) == (True, env.unwrapped.view.hero.score, True)


def test_answers_that_do_nothing_count_towards_the_limit():
    env = TextWrapper(gymnasium.make("Underlock/Puzzle-v0", max_episode_steps=2))
    env.reset(seed=1)
    steps = [env.step("call"), env.step("call")]
    assert [(cut, "at the stair" in info["refusal"]) for *_, cut, info in steps] == [(False, True), (True, True)]


def test_a_vector_of_environments_gathers_their_infos():
    envs = gymnasium.make_vec("Underlock/Puzzle-v0", 2, vectorization_mode="sync", grade=1)
    _, info = envs.reset(seed=1)
    *_, info = envs.step([ACTIONS.index(Try(1)), info["action_mask"][1].argmax()])
    assert list(info["refusal"]) == ["You are not at a door.", None]


def test_only_the_documented_games_are_registered():
    names = {name for name in gymnasium.registry if name.startswith("Underlock/")}
    assert names == {f"Underlock/{game}-v0" for game in ("Descent", "Puzzle", "Delve", "Dungeon", "Maze", "Escape")}
