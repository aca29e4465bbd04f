"""The mouse can do everything, and is always given back."""

import signal
from collections import Counter

import pytest
from support.hunted import hunted, write_hunted
from support.mouse import Mouser
from support.pilot import Pilot, open_app
from support.runs import commands_of, winning_seed
from support.sweeps import sized
from support.terminal import Terminal
from support.warded import play_through

from underlock.ui.mouse import Mouse, Target, room_target

ON, OFF = b"\x1b[?1000h", b"\x1b[?1000l"


def a_win(game, tmp_path):
    """A seed, a pack and the commands that win. The sample's descent has two floors, and a boss on the second."""
    if sized(game == "descent", False):
        commands = [command for _, command, _, _ in play_through(hunted(floors=2, boss=2), 1)]
        return 1, write_hunted(tmp_path / "pack", floors=2, boss=2), commands
    return winning_seed(game), None, commands_of(game, winning_seed(game))


def on_a_terminal(game, seed, pack, tmp_path):
    options = ["--pack", pack] if pack else []
    return Terminal(game, "--seed", seed, *options, env={"UNDERLOCK_HOME": str(tmp_path / "other")})


@pytest.mark.parametrize("game", ["descent", "maze", "escape", *sized([], ["delve"])])
def test_a_whole_game_is_won_on_a_terminal_by_the_mouse_alone(game, tmp_path):
    seed, pack, commands = a_win(game, tmp_path)
    mouser = Mouser(open_app(game, seed, pack)).play(commands)
    with on_a_terminal(game, seed, pack, tmp_path) as terminal:
        assert (
            str(mouser.app.session.view.hero.score) in terminal.ready().press(*mouser.reports).see("You escaped").text
        )


def test_a_whole_descent_is_won_on_a_terminal_by_arrows_and_enter_alone(tmp_path):
    seed, pack, commands = a_win("descent", tmp_path)
    pilot = Pilot(open_app("descent", seed, pack)).play(commands)
    with on_a_terminal("descent", seed, pack, tmp_path) as terminal:
        assert str(pilot.app.session.view.hero.score) in terminal.ready().type(pilot.keys).see("You escaped").text


@pytest.mark.parametrize("game", ["descent", "delve"])
def test_the_mouse_gives_every_kind_of_command_of_a_whole_game(game):
    """It gives the first two of each kind, and every choice. The rest are played with no frame drawn."""
    given = Counter()

    class Sparing(Mouser):
        def give(self, command):
            view = self.app.session.view
            given[kind := (type(command), view.phase, view.door and view.door.kind)] += 1
            if given[kind] <= 2 or view.choice or str(command) in ("down", "exit"):
                super().give(command)
            else:
                self.app.screens[0].perform(command)

    seed = winning_seed(game)
    assert Sparing(open_app(game, seed, animation="off")).play(commands_of(game, seed)).app.session.view.phase == "won"


def test_hovering_explains_a_room_a_monster_and_a_tool_and_costs_no_turn():
    mouser = Mouser(open_app("descent", 1))
    view = mouser.app.session.view
    line = next(line for line in view.census if line.habit)
    hidden = next(room.at for room in view.rooms if room.at not in view.known)
    assert "Right-click to mark it" in mouser.at(room_target(hidden), "hover")
    assert f"It is {line.habit}" in mouser.at(Target("ask", f"{line.threat} {line.name}"), "hover")
    tool = view.hero.tools[-1]
    assert tool.text[:20] in mouser.at(Target("ask", tool.name))
    assert mouser.app.session.view is view


def test_the_wheel_scrolls_a_menu_and_never_walks():
    app = open_app("descent", 1)
    app.point(Mouse("wheel down", 5, 5))
    assert app.session.view.turn == 0
    app.press("enter")
    app.point(Mouse("wheel down", 5, 5))
    assert app.screens[-1].index == 1


@pytest.mark.parametrize(("answer", "left"), [("\x1b[?1007;2$y", b"l"), ("\x1b[?1007;1$y", b"h"), ("", b"h")])
def test_with_the_mouse_off_the_wheel_is_kept_from_the_arrows_and_then_left_as_it_was(home, answer, left):
    home.mkdir()
    (home / "settings.toml").write_text('mouse = "off"')
    with Terminal("dungeon") as terminal:
        assert b"\x1b[?1007l" in terminal.ready().raw
        assert ON not in terminal.raw
        assert terminal.raw.index(b"\x1b[?1007$p") < terminal.raw.index(b"\x1b[?1007l")
        terminal.send(answer + "q").ended()
    assert terminal.raw.rpartition(b"\x1b[?1007")[2][:1] == left


def test_with_the_mouse_on_the_wheel_s_mode_is_never_touched():
    with Terminal("dungeon") as terminal:
        terminal.ready().press("q").ended()
    assert b"?1007" not in terminal.raw


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "SIGTSTP"])
def test_the_mouse_is_given_back(ending):
    with Terminal("dungeon") as terminal:
        assert ON in terminal.ready().raw
        terminal.child.kill(getattr(signal, ending))
        assert terminal.until(lambda: OFF in terminal.raw)
