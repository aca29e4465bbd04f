"""States as text, and runs read back."""

import json

import pytest
from support.command_line import lines, underlock
from support.runs import GAMES, commands_of, mixed
from support.sweeps import sized

from underlock import dump_state, load_state, new_game, observe, read_run, step
from underlock.testing import scene


@pytest.mark.parametrize("game", ["descent", *GAMES])
def test_a_dumped_state_is_the_same_state(game):
    for _, _, state, _ in list(mixed(game, [1]))[:: sized(150, 60)]:
        text = dump_state(state)
        assert load_state(text) == load_state(json.dumps(json.loads(text), indent=1, sort_keys=True)) == state
        assert dump_state(load_state(text)) == text


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text[:-9],
        lambda text: "[]",
        lambda text: text.replace('"here":0', '"here":9'),
        lambda text: text.replace('"format":3', '"format":99'),
    ],
)
def test_anything_else_is_a_value_error(change):
    with pytest.raises(ValueError, match="not a state"):
        load_state(change(dump_state(scene("s n").state)))


@pytest.mark.parametrize(("game", "turns", "folder"), [("descent", 30, "saves"), ("escape", 99, "replays")])
def test_a_save_or_a_replay_is_read_back_as_its_commands(home, game, turns, folder):
    commands = commands_of(game, 1)[:turns]
    underlock(game, "--seed", 1, typed=lines(commands))
    (path,) = (home / folder).glob("*.json")
    run = read_run(path)
    state = new_game(run.rules, run.seed)[0]
    for command in run.commands:
        state = step(state, command)[0]
    assert (list(run.commands), observe(state).turn) == (commands, len(commands))
    assert underlock("replay", path).returncode == 0
    with pytest.raises(ValueError, match="cannot be read"):
        read_run(home / "gone.json")
