"""What is at stake at the descent's locks."""

import pytest
from support.pilot import open_app
from support.runs import of_type, solve

from underlock import Force, Hint, Opened, Spoiled, Try, forecast
from underlock.testing import door, room, scene
from underlock.ui.screens.title import show_title


def at_a_lock(**more):
    """The tenth of ten, so that the first tries all miss."""
    lock, hoard = door("combo", 10, size=10, **more), room("Hoard", loot_gives="9 gold")
    return scene("@Dv", "descent", oil=20, D=lock, v=hoard).play("east")


def misses(game):
    return [Try(number + 1) for number in range(game.view.door.par)]


def test_tries_within_par_are_free_and_those_past_it_cost_what_was_shown():
    game = at_a_lock()
    hero, at_par = game.view.hero, game.play(misses(game))
    assert (at_par.view.hero.hp, at_par.view.hero.oil) == (hero.hp, hero.oil)
    ahead, after = forecast(at_par.view, Try(9)), at_par.play(Try(9)).view.hero
    assert (hero.hp - after.hp, hero.oil - after.oil) == (ahead.hp, ahead.oil)
    assert min(ahead.hp, ahead.oil) > 0


@pytest.mark.parametrize("slip", [misses, lambda game: Hint()])
def test_a_vault_pays_only_within_par_and_cannot_be_forced(slip):
    game = at_a_lock(fuse=at_a_lock().view.door.par)
    assert Force() not in game.view.commands
    assert game.play(Try(10)).view.room.loot
    slipped = game.play(slip(game))
    assert Spoiled() in slipped.events
    opened = slipped.play(Try(10))
    assert (of_type(opened, Opened)[0].within_par, opened.view.room.loot) == (False, None)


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
