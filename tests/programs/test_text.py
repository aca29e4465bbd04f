"""Playing by text: commands, `describe`, the page of rules and the shortcuts."""

import pytest
from support.runs import GAMES, commands_of, rules_of

from underlock import Forecast, Refused, forecast, new_game, observe, step


@pytest.mark.parametrize("game", ["descent", *GAMES])
def test_step_and_forecast_take_text(game):
    state, _ = new_game(rules_of(game), 1)
    for command in commands_of(game, 1)[:40]:
        typed = f" {str(command).upper()}\n"
        assert forecast(observe(state), typed) == forecast(observe(state), command)
        assert step(state, typed) == step(state, command)
        assert (step(state, "dance"), forecast(observe(state), "dance")) == ((state, (Refused("unknown"),)), Forecast())
        state, _ = step(state, command)
