"""Taking the stair while its floor is still being dealt. The dealing is held up by a gate, and nothing is timed."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace
from support.board import on_screen, press
from support.dealing import descent_with
from support.descent import descent_rules
from support.pilot import dealt, new_app, open_app
from support.runs import commands_of, winning_seed

from underlock import Choose, new_game, observe, read_run, step
from underlock.core import floors
from underlock.core.engine import restore
from underlock.core.model.state import Pending
from underlock.play.lobby import Lobby, Request
from underlock.ui.screens.title import enter


class Gate:
    def __init__(self, monkeypatch):
        self.opened, self.reached, self.stages, build = (
            threading.Event(),
            threading.Event(),
            [],
            floors.build_fair_floor,
        )

        def slowly(rules, seed, depth, stage, foretold):
            self.stages.append(stage)
            self.reached.set()
            assert self.opened.wait(60)
            return build(rules, seed, depth, stage, foretold)

        monkeypatch.setattr(floors, "build_fair_floor", slowly)


def at_the_stair(**settings):
    seed = winning_seed("descent")
    app = open_app("descent", seed, **settings)
    for command in commands_of("descent", seed):
        app.screens[-1].show(app.session.play(command))
        if (choice := app.session.view.choice) and choice.kind == "floor":
            break
    return app


def offering(rules):
    world = new_game(rules, 1)[0].world
    stages = tuple(index for index, stage in enumerate(rules.stages) if 2 in stage.depths)[:2]
    return restore(rules, replace(world, phase="choice", choices=(Pending("floor", stages=stages),)))


def saved(home):
    return read_run(home / "saves" / "descent.json").commands


@pytest.mark.parametrize("animation", ["on", "off"])
def test_the_stair_is_shown_at_once_and_keys_in_the_wait_do_nothing(animation, monkeypatch, home):
    app = at_the_stair(animation=animation)
    view, wanted = app.session.view, observe(step(app.session._state, Choose(2))[0])
    gate = Gate(monkeypatch)
    first = press(app, "2", "enter")
    assert "Down to floor 2" in first and view.choice.options[1].name in first
    app.screens[-1].tick()
    assert (press(app, "1", "enter", "right", "escape", "?") == first) == (animation == "off")
    app.size = 120, 40
    assert "Down to floor 2" in press(app) and app.session.view is view and len(saved(home)) == view.turn
    gate.opened.set()
    assert dealt(app).session.view == wanted and saved(home)[view.turn :] == (Choose(2),)
    assert len(gate.stages) == 1 and "Down to floor" not in press(app)


def test_quitting_in_the_wait_leaves_the_run_at_its_choice(monkeypatch):
    app = at_the_stair()
    view, gate = app.session.view, Gate(monkeypatch)
    press(app, "1", "enter", "q")
    assert app.done
    app.close()
    gate.opened.set()
    app.screens[-1].deal.done.wait()
    enter(again := new_app(), Lobby(Request("descent")))
    assert again.session.view == view


def test_the_turn_is_saved_while_the_animation_runs_and_a_key_only_ends_that(home):
    app = at_the_stair()
    turn = app.session.view.turn
    press(app, "1", "enter")
    app.screens[-1].deal.done.wait()
    app.screens[-1].tick()
    assert "Down to floor" in press(app) and len(saved(home)) == turn + 1
    for key, now in (("x", 10.0), ("1", 10.1), ("enter", 10.2)):
        app.press(key, now)
    assert "too soon" in press(app) and app.session.view.turn == turn + 1


def test_the_floors_are_dealt_once_each_while_the_player_chooses(monkeypatch):
    state = offering(descent_with("hearing: passages\ngrade: 1"))
    app, wanted, gate = on_screen(state), observe(step(state, Choose(2))[0]), Gate(monkeypatch)
    app.rest(), app.rest()
    assert gate.reached.wait(60) and "Which floor" in press(app, "2")
    assert state.choice.options[1].hearing.text[:30] in press(app, "enter")
    gate.opened.set()
    assert dealt(app).session.view == wanted
    assert sorted(gate.stages) == sorted(state.world.choices[0].stages)


def test_a_fault_in_dealing_is_raised_where_it_can_be_reported(monkeypatch):
    app = on_screen(offering(descent_rules()))
    monkeypatch.setattr(floors, "build_fair_floor", lambda *_: 1 / 0)
    press(app, "1", "enter")
    with pytest.raises(ZeroDivisionError):
        dealt(app)


def test_a_slow_first_floor_is_waited_for_on_the_stair(monkeypatch):
    rules, gate = descent_with("grade: 1"), Gate(monkeypatch)
    monkeypatch.setattr(Request, "read_rules", lambda _, cached: (rules, ()))
    enter(app := new_app(), Lobby(Request("descent", "1")))
    assert "Down to floor 1" in press(app, "right", "enter") and app.session is None
    gate.opened.set()
    assert dealt(app).session.view == observe(new_game(rules, 1)[0])


def test_floors_that_are_dealt_side_by_side_are_those_that_are_dealt_alone(fresh_floors):
    rules, seeds = descent_with("grade: 2"), ["a", "a", "b", "c"]
    with ThreadPoolExecutor(len(seeds)) as pool:
        together = list(pool.map(lambda seed: new_game(rules, seed)[0].world, seeds))
    assert together == [new_game(rules, seed)[0].world for seed in seeds]
