"""What is at stake at the descent's locks."""

import pytest
from support.pilot import open_app
from support.runs import commands_of, solve, wander, winning_seed

from underlock import Force, Hint, Opened, Spoiled, Try, forecast, observe, step
from underlock.ui.screens.title import show_title


def at_doors(purpose):
    """States in which a careful player has just come to such a door."""
    for seed in range(5):
        for _, _, after, _ in wander("descent", seed, 600, slips=0):
            door = observe(after).door
            if door and door.purpose == purpose and not door.tries:
                yield after


def solved(state):
    events = ()
    while not any(isinstance(event, Opened) for event in events):
        state, events = step(state, Try(solve(observe(state).door)))
    return state, next(event for event in events if isinstance(event, Opened))


def missed(state):
    door = observe(state).door
    return step(state, Try(solve(door) % len(door.options) + 1))


def test_tries_within_par_are_free_and_those_past_it_cost_what_was_shown():
    state = next(state for state in at_doors("vault") if observe(state).door.par == 1)
    hero = observe(state).hero
    state, _ = missed(state)
    assert (observe(state).hero.hp, observe(state).hero.oil) == (hero.hp, hero.oil)
    ahead = forecast(observe(state), Try(1))
    after = observe(missed(state)[0]).hero
    assert (hero.hp - after.hp, hero.oil - after.oil) == (ahead.hp, ahead.oil)
    assert min(ahead.hp, ahead.oil) > 0


@pytest.mark.parametrize("slip", [missed, lambda state: step(state, Hint())])
def test_a_vault_pays_only_within_par_and_cannot_be_forced(slip):
    state = next(state for state in at_doors("vault") if observe(state).door.par == 1)
    assert Force() not in observe(state).commands
    assert observe(solved(state)[0]).room.loot
    state, events = slip(state)
    assert Spoiled() in events
    state, opened = solved(state)
    assert (opened.within_par, observe(state).room.loot) == (False, None)


def test_the_last_door_is_three_different_locks_with_no_step_between():
    seed = winning_seed("descent")
    views = [observe(after) for _, _, after, _ in wander("descent", seed, len(commands_of("descent", seed)), 0)]
    last = [view for view in views if view.door and view.door.purpose == "exit"]
    assert len({view.at for view in last}) == 1
    assert len({(view.door.kind, view.door.more) for view in last}) == len({view.door.kind for view in last}) == 3


def test_a_lock_can_be_practised_again_and_again_and_pins_are_set_by_their_initials():
    app = open_app("maze", 1)
    show_title(app)
    title = app.screens[-1]
    title.index = [option.label for option in title.options()].index("Practise locks")
    for key in ("enter", "enter", "enter"):
        app.press(key)
    for count in (1, 2):
        door = app.screens[-1].practice.view.door
        for key in [name[0] for name in door.options[solve(door) - 1].split()]:
            app.press(key)
        assert f"{count - 1} opened" in app.frame().text()
        app.press("enter")
        assert f"{count} opened, {count} within par" in app.frame().text()


def test_every_lock_on_the_practice_menu_can_be_begun():
    def practice_menu():
        show_title(app)
        title = app.screens[-1]
        title.index = [option.label for option in title.options()].index("Practise locks")
        app.press("enter")
        return app.screens[-1]

    app, kinds = open_app("maze", 1), set()
    count = len(practice_menu().options())
    for index in range(count):
        practice_menu().index = index
        app.press("enter")
        app.press("enter")
        assert "0 opened" in app.frame().text()
        kinds.add(app.screens[-1].practice.view.door.kind)
    assert len(kinds) == count > 3
