"""No slip of the hand spoils a run, and no key is met with silence."""

from contextlib import suppress

import pytest
from support.board import on_screen
from support.command_line import underlock, write_pack
from support.pilot import Pilot, keyboard_of, open_app
from support.runs import GAMES, careful_game, commands_of, solve
from support.second_release import write_kept

from underlock import Sell, observe
from underlock.storage.settings import load_settings, settings_path, store_choice
from underlock.testing import relic, scene
from underlock.ui.screens.menus import Menu
from underlock.ui.screens.title import show_title

EVERY_GAME = ("descent", *GAMES)


def hold(app, key, seconds=4, first=0.4, gap=0.033):
    app.press(key, 100.0)
    for count in range(int(seconds / gap)):
        app.press(key, 100.0 + first + count * gap)


def reached(game, condition):
    for seed in range(9):
        steps = careful_game(game, seed)
        if (turn := next((n for n, (state, *_) in enumerate(steps) if condition(observe(state))), None)) is not None:
            app = open_app(game, seed, animation="off")
            for command in commands_of(game, seed)[:turn]:
                app.screens[0].perform(command)
            return app
    raise AssertionError("It never happened.")


def in_an_easy_fight(game, tmp_path):
    """A careful player catches the descent's 1s, so there it is a kept pack's."""
    if game != "descent":
        return reached(game, lambda view: view.foe and view.foe.threat == 1)
    app = open_app(game, 17, write_kept(tmp_path / "kept"), animation="off")
    Pilot(app).press("left", "left", "a", "down", "2")
    return app


@pytest.mark.parametrize("first", [0.033, 0.4])
@pytest.mark.parametrize("game", ["descent", "delve", "dungeon"])
def test_enter_held_in_a_fight_stops_when_the_fight_does(game, first, tmp_path):
    app = in_an_easy_fight(game, tmp_path)
    at, commands = app.session.view.at, len(app.session.replay().commands)
    hold(app, "enter", first=first)
    assert (app.session.view.at, app.session.view.foe) == (at, None)
    assert set(app.session.replay().commands[commands:]) == {"sword"}


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("key", ["enter", "1", "p"])
def test_a_key_held_outside_a_fight_plays_two_commands_at_most(game, key):
    app = open_app(game, 1)
    hold(app, key)
    assert app.session.view.turn <= 2


def test_an_arrow_held_walks_on_through_a_dungeon_and_a_new_press_is_obeyed(tmp_path):
    app = open_app("dungeon", 1, write_pack(tmp_path / "p", Map1="snnnnnnmf"))
    hold(app, "right")
    assert app.session.view.foe
    app.press("enter", 200)
    assert app.session.replay().commands == ["east"] * 7 + ["sword"]


@pytest.mark.parametrize("game", ["descent", "delve", "dungeon", "maze"])
def test_capitals_and_the_keypad_walk(game):
    direction = open_app(game, 1).session.view.room.ways[0].direction
    digit, final = {"north": "8x", "south": "2r", "west": "4t", "east": "6v"}[direction]
    for sent in (direction[0].upper(), digit, f"\x1bO{final}"):
        app = open_app(game, 1)
        (key,) = keyboard_of(app).feed(sent.encode(), 0)
        app.press(key)
        assert app.session.replay().commands == [direction]
    assert f"You go {direction}" in underlock(game, "--seed", 1, "--new", typed=f"{direction[0].upper()}\n").stdout


@pytest.mark.parametrize("game", EVERY_GAME)
def test_on_every_screen_an_unknown_key_gets_a_hint_and_the_help_and_log_open(game):
    for keys in ([], ["escape" if game == "escape" else "enter"], ["o"], ["v"], ["tab"], ["h"], ["z"], None):
        app = open_app(game, 1)
        show_title(app) if keys is None else [app.press(key) for key in keys]
        before = app.frame().text()
        app.press("k")
        assert '"k" does nothing here. ? is help.' in app.frame().text()
        for key, title in (("?", "Help"), ("z", "Log"))[: 1 if keys == ["z"] else 2]:
            app.press(key)
            assert title in app.frame().text().splitlines()[0]
            app.press("escape")
        assert app.frame().text().splitlines()[:-1] == before.splitlines()[:-1]
        app.close()


@pytest.mark.parametrize("game", ["descent", "delve", "dungeon"])
def test_two_enters_never_sell_two_things(game):
    app = open_app(game, 1) if game != "dungeon" else reached(game, lambda view: view.hero.pack[1:])
    if game == "dungeon":
        app.screens[0].actions.travel(app.session.view.rooms[0].at)
    else:
        app = reached(game, lambda view: view.shop and view.hero.pack[1:])
    held = len(app.session.view.hero.pack)
    app.press("b")
    Pilot(app).pick(lambda option: getattr(option.run, "args", ()) == (Sell(1),))
    app.press("enter")
    assert len(app.session.view.hero.pack) == held - 1
    assert not isinstance(app.screens[-1], Menu)


def test_a_selected_choice_that_is_not_available_shows_both_marks():
    app = on_screen(scene("s n", "descent", gold=0).state)
    app.press("b")
    assert ">×" in app.frame().text()


def test_a_bare_word_in_the_settings_is_read_and_a_broken_line_spoils_only_itself(home):
    home.mkdir()
    settings_path().write_text('theme = dark # cosy\nkeys = "vi\nglyphs = "ascii"\n[bindings]\nloot = y\n')
    settings = load_settings()
    assert [settings.choices[name] for name in ("theme", "keys", "glyphs")] == ["dark", "compass", "ascii"]
    assert (settings.bindings, settings.problems) == ({"loot": "y"}, ["line 2 is not valid TOML, so it is ignored"])
    with pytest.raises(OSError, match="not valid TOML"):
        store_choice("theme", "light")


def test_a_setting_is_written_through_a_link_and_a_quoted_key_is_not_doubled(home, tmp_path):
    home.mkdir()
    (tmp_path / "dotfile").write_text('"theme" = "dark"\n')
    with suppress(OSError):
        settings_path().symlink_to(tmp_path / "dotfile")
    if not settings_path().is_symlink():
        pytest.skip("This system does not allow links.")
    store_choice("theme", "light")
    assert (tmp_path / "dotfile").read_text() == '"theme" = "light"\n'


def test_quick_presses_that_then_stop_are_all_played():
    app = open_app("maze", 1)
    for step in range(4):
        app.press("enter", 100 + step * 0.05)
    assert app.session.view.turn == 1
    app.tick(101)
    assert app.session.view.turn == 2


def test_a_whole_order_of_pins_can_be_typed_over_another(tmp_path):
    app = open_app("escape", 1, write_pack(tmp_path / "p", Escape="[A]\ndoor: pins 2\n[B]"))
    door = app.session.view.door
    for key in (*"ibtrg", *(pin[0] for pin in door.options[solve(door) - 1].split()), "enter"):
        app.press(key)
    assert app.session.view.phase == "won"


def test_the_ambush_key_works_on_a_room_whose_threat_the_map_gives():
    grass = relic("Grass", "When you catch a monster: the map shows 1 hidden monster.")
    app = on_screen(scene("@ 1 2", "descent", relics=[grass]).play("ambush east 1").state)
    assert app.session.view.shown[2, 0, 0] == 2
    for key in ("a", "right", "3"):
        app.press(key)
    assert app.session.view.foe.status.stunned
