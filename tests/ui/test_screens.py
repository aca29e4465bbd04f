"""What keys do on each screen."""

import random
import re

import pytest
import wcwidth
from support.command_line import write_pack
from support.pilot import Pilot, open_app
from support.runs import GAMES, commands_of
from support.sweeps import sized

from underlock.core.puzzle.grid import room_name
from underlock.play.lobby import Lobby, Request
from underlock.storage.settings import settings_path
from underlock.ui.cells import spelt
from underlock.ui.keys import SCHEMES
from underlock.ui.screens.title import show_title

ARROWS = ("up", "down", "left", "right")


def press(app, *keys):
    for key in keys:
        app.press(key)
    return app.frame().text()


def corridor(tmp_path, row, **settings):
    pack = write_pack(tmp_path / "p", Map1=row, Enemies="Ogre,Hm.,900,p", Items="Cap,5")
    return open_app("dungeon", 1, pack, **settings)


def played(game, seed, until, **settings):
    app = open_app(game, seed, **settings)
    for command in commands_of(game, seed):
        if until(app.session.view):
            break
        app.screens[0].perform(command)
    assert until(app.session.view)
    return app


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("phase", ["fight", "door", "over"])
def test_a_held_movement_key_never_attacks_guesses_confirms_or_dismisses(scheme, phase):
    app = played("delve", 1, lambda view: view.over if phase == "over" else view.phase == phase, keys=scheme)
    session, view, screen = app.session, app.session.view, app.screens[-1]
    letters = [SCHEMES[scheme][way] for way in ("north", "south", "east", "west", "up", "down")]
    press(app, *["enter"] * 5 * (phase == "over"), *(key for key in (*ARROWS, *letters) for _ in range(7)))
    assert (app.session, session.view, app.screens[-1]) == (session, view, screen)


@pytest.mark.parametrize(
    ("scheme", "keys", "footer"), [("compass", "sewn", "nsew"), ("vi", "jlhk", "hjkl"), ("wasd", "sdaw", "wasd")]
)
def test_each_scheme_moves_and_the_footer_follows_it(tmp_path, scheme, keys, footer):
    app = corridor(tmp_path, "s n\nn n\nn f", keys=scheme)
    assert [(press(app, key) and app.session.view.at[:2]) for key in keys] == [(0, 1), (1, 1), (0, 1), (0, 0)]
    assert f"{footer} move" in press(app)
    assert len(set(SCHEMES[scheme].values())) == len(SCHEMES[scheme])


def test_keys_are_rebound_in_the_settings_and_faults_there_are_named(tmp_path, home):
    home.mkdir()
    settings_path().write_text(
        'theme = "drak"\ncolor = 1\n[bindings]\neast = "k"\nloot = "n"\nfly = "y"\nlook = "ctrl"'
    )
    app = corridor(tmp_path, "s n f")
    log = " ".join(press(app, "z").replace("│", "").split())
    assert all(said in log for said in ('"drak"', '"color" is not', 'loot and north clash on "n"', '"fly"', '"ctrl"'))
    assert "nskw move" in press(app, "escape", "k")
    assert app.session.view.at == (1, 0, 0)
    assert "arrows nskw walk" in press(app, "?")


def test_settings_that_are_not_toml_are_named_and_the_game_still_starts(tmp_path, home):
    home.mkdir()
    settings_path().write_text("keys = = vi")
    assert "not valid TOML" in press(corridor(tmp_path, "s f"))


def test_settings_are_changed_in_the_game_and_the_rest_of_the_file_is_kept(tmp_path, home):
    home.mkdir()
    settings_path().write_text('# mine\ntheme = "dark"  # cosy\n[bindings]\nloot = "space"\n')
    app = corridor(tmp_path, "s f")
    press(app, "enter", "up", "enter", "down", "down", "enter", *["enter", "down"] * 4)
    assert app.settings == {"theme": "light", "glyphs": "unicode", "keys": "vi", "animation": "off", "mouse": "on"}
    assert re.fullmatch(
        '# mine\ntheme = "light"  # cosy\n.*\\[bindings]\nloot = "space"\n', settings_path().read_text(), re.DOTALL
    )
    app.close()
    assert corridor(tmp_path, "s f").settings == app.settings


def test_an_animation_ends_at_the_next_key_and_can_be_turned_off(tmp_path):
    app = corridor(tmp_path, "s m f")
    assert "//" in press(app, "right", "a")
    assert "//" not in press(app, "down")
    app.choose("animation", "off")
    assert "//" not in press(app, "a")


def test_only_certain_death_asks_first(tmp_path):
    app = open_app(
        "dungeon", 1, write_pack(tmp_path / "q", Map1="s m f", Enemies="Ogre,Hm.,900,p", Numbers="[dungeon]\nstrike: 9")
    )
    assert "Are you sure" not in press(app, "right", "a")
    assert "certain to kill you" in press(app, "a")
    assert "6/15" in press(app, "enter")
    assert "You died" in press(app, "a", "down", "enter")
    assert (press(app, "=") and app.session.seed, app.session.view.turn, app.session.ticket.origin) == ("1", 0, "retry")


def test_travel_shows_its_cost_first_and_stops_at_anything_new():
    app = played("delve", 1, lambda view: len(view.rooms) > 6 and view.phase == "explore")
    before = app.session.view
    option = press(app, "g") and app.screens[-1].options()[0]
    press(app, "enter")
    assert (option.label, app.session.view.room.place) == (f"{room_name(app.session.view.at)} Shop", "start")
    assert option.detail == f"{before.hero.oil - app.session.view.hero.oil} oil"


def test_travel_stops_where_something_is_picked_up(tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s i i i i i i n f", Items="Health Potion", Numbers="[dungeon]\nslots: 5")
    app = open_app("dungeon", 1, pack)
    press(app, *["right"] * 7, "g", "enter", "b", "down", "enter", "escape", "g", "end", "enter")
    assert (app.session.view.at, len(app.session.view.hero.pack)) == ((6, 0, 0), 5)


def test_looking_reads_a_known_room_or_monster_and_costs_no_turn(tmp_path):
    app = corridor(tmp_path, "s m\nm f")
    while app.session.view.turn < 2 or app.session.view.foe:
        press(app, "r" if app.session.view.foe else "right")
    view = app.session.view
    assert "Ogre, physical, HP 900/900." in press(app, "o", "right") or view.hero.level == 2
    assert "You have not been here" in press(app, "down", "down", "right")
    press(app, "escape")
    assert app.session.view is view


def test_the_pack_explains_each_item_and_an_empty_one_says_so(tmp_path):
    assert "Your inventory is empty." in press(open_app("maze", 1), "v")
    assert "+5 max HP" in press(corridor(tmp_path, "s i f"), "right", "v")


def test_the_log_scrolls_back():
    app = played("maze", 1, lambda view: view.turn == 60)
    intro = app.session.log[0][0].text[:30]
    assert intro not in press(app, "z")
    assert intro in press(app, "home")


def test_each_tip_is_told_once_when_it_first_matters():
    def tips(app):
        app.close()
        return [line.text for entry in app.session.log for line in entry if line.tone == "tip"]

    def far_enough(view):
        return view.turn > 45

    first = tips(played("delve", 1, far_enough))
    assert all(any(word in tip for tip in first) for word in ("burn oil", "Noise", "announces"))
    assert len(set(first)) == len(first)
    assert tips(played("delve", 1, far_enough)) == []


def test_a_large_map_scrolls(tmp_path):
    app = corridor(tmp_path, "\n".join(["s" + "n" * 59, *["n" * 60] * 38, "n" * 59 + "f"]))
    for key in ["right", "down"] * 39:
        assert any("@" in row[:40] for row in press(app, key).splitlines()[2:18])
    assert "more ←↑" in press(app)


def test_a_title_menu_leads_to_each_game_and_shows_what_can_be_resumed():
    app = open_app("maze", 1)
    show_title(app)
    assert "Resume the maze" in press(app, *["down"] * 8, "enter")
    assert not any("puzzle" in option.label.lower() for option in app.screens[-1].options())
    assert "Door 1 of 3" in press(app, *["down"] * 4, "enter")
    assert Lobby(Request("maze")).enter().seed == "1"


SIZES = [
    (80, 24),
    (80, 23),
    (81, 25),
    (99, 37),
    (100, 38),
    (140, 45),
    (300, 90),
    (80, 60),
    (200, 24),
    (79, 24),
    (20, 5),
    (1, 1),
]


@pytest.mark.parametrize("game", GAMES)
def test_no_frame_overflows_at_any_size_whatever_is_pressed(game, monkeypatch):
    dice, app = random.Random(1), open_app(game, 1)
    # The keys may leave this game and start another, whose seed would differ from run to run.
    for module in ("opening", "practice"):
        monkeypatch.setattr(f"underlock.play.{module}.random_seed", lambda: "1")
    keys = [*ARROWS * 6, *["enter"] * 8, "escape", "escape", "pgup", "pgdown", *"nsewudlixvogbz?amftprc123=", "Y"]
    for _ in range(sized(150, 600)):
        app.size = (80, 24)
        app.press(dice.choice(keys))
        app.size = width, height = dice.choice(SIZES)
        rows = [spelt(row) for row in app.frame().chars]
        assert (len(rows), {wcwidth.width(row) for row in rows}) == (height, {width})
        if width >= 80 and "╭ " in rows[1]:  # every panel's sides are whole
            # A tall card also starts on this row, but is narrower than the window.
            left, right = rows[1].index("╭"), len(rows[1].rstrip()) - len(rows[1]) - 1
            bottom = next(y for y, row in enumerate(rows) if y > 1 and row[left] != "│")
            assert rows[bottom][left] == "╰"
            assert {row[right] for row in rows[1 : bottom + 1]} <= set("╮│╯")


@pytest.mark.parametrize("game", ["delve", "maze"])
def test_the_smallest_window_shows_every_text_and_every_offer_whole(game):
    pilot = Pilot(open_app(game, 1, animation="off"))
    for command in commands_of(game, 1)[:-1]:
        pilot.give(command)
        view, screen = pilot.app.session.view, pilot.app.frame().text()
        panel = " ".join(" ".join(row[41:79] for row in screen.splitlines()[2:19]).split())
        if view.phase == "explore":
            assert all(offer.label in panel for offer in (view.room.loot, view.room.interact) if offer)
            assert view.room.text in panel or view.room.items, screen
