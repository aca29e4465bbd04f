"""Lining up moves in a fight, on the full screen and in plain mode."""

import random
import re

import pytest
from msgspec.structs import replace
from support.board import on_screen, press
from support.command_line import write_pack
from support.descent import facing, with_hero
from support.mouse import Mouser
from support.pilot import Pilot, open_app
from support.plain import typing
from support.second_release import kept_rules

from underlock import Go, Move, Tool, Trait, load_rules, new_game, read_run
from underlock.core.engine import restore
from underlock.glyphs import to_ascii
from underlock.play.played_game import PlayedGame
from underlock.storage.settings import mark_told
from underlock.storage.snapshot import Notes
from underlock.ui.mouse import Mouse

MAUL, WEDGE = Tool("Maul", 8, 8, oil=2, cooling=2), Tool("Wedge", oil=1, cooling=1, cancels=True)


def duel(foe_hp=14, hp=20):
    """A weapon of 3, against a monster that bites for 2 and then gores for 5."""
    state = facing("Quartermaster", rules=kept_rules())
    rules, world = state.rules, state.world
    room = world.rooms[world.here]
    beast = replace(
        rules.monsters[room.foe.monster], pattern=(Move("bite", 2, 2), Move("gore", 5, 5)), phases=(), traits=()
    )
    options = replace(
        rules.options, traits=(Trait("Plain", "No rule.", ()),), attacks=(Tool("Stick", 3, 3, "sword", weapon=True),)
    )
    foe = replace(room.foe, monster=len(rules.monsters), hp=foe_hp, max_hp=foe_hp, damage_percent=100)
    rooms = tuple(replace(room, foe=foe) if each is room else each for each in world.rooms)
    state = restore(replace(rules, monsters=(*rules.monsters, beast), options=options), replace(world, rooms=rooms))
    return with_hero(state, tools=(MAUL, WEDGE), hp=hp, oil=10, cooling=(), inventory=())


def timeline(text):
    """The words of the panel on the left, a row at a time."""
    return [" ".join(row.split("│")[1].split()) for row in text.split("\n") if row.startswith("│")]


def test_a_plan_shows_each_round_and_takes_no_turn():
    app = on_screen(duel())
    view = app.session.view
    assert press(app).count("l line up") == 2
    rows = timeline(press(app, "l", "1", "2", "a", "a"))
    assert rows[1:6] == [
        "now 14 20 10",
        "1 Maul -8 6 bite -2 18 8",
        "2 Wedge 6 stopped 18 7",
        "3 Stick -3 3 bite -2 16 7",
        "4 Stick -3 0 falls 16 7",
    ]
    assert "Slain in round 4, for 4 HP and 3 oil." in " ".join(rows)
    assert "Your plan" not in press(app, "escape") and app.session.view is view


def test_the_menu_is_that_of_the_end_of_the_plan():
    app = on_screen(duel())
    text = press(app, "l", "1")
    assert re.search(r"×1 Maul +2 +wait 2", text) and re.search(r"a Stick +3 +5", text) and "Next: gore 5" in text
    assert "Maul cannot be round 2: it must cool for 2 more rounds." in press(app, "1")
    assert re.search(r" 1 Maul +2 +8 +2", press(app, "backspace", "backspace"))


def test_playing_a_plan_is_typing_its_moves():
    planned, typed = on_screen(duel()), on_screen(duel())
    press(planned, "l", "a", "left", "down", "right", "2", "a", "a", "enter")
    press(typed, "1", "2", "a", "a")
    assert not planned.session.view.foe and len(planned.screens) == 1
    assert (planned.session.view, planned.session.log) == (typed.session.view, typed.session.log)


def test_each_round_of_a_plan_is_saved_and_the_tip_is_told_once(home, tmp_path):
    write_pack(
        tmp_path / "p" / "descent",
        Floors="[Hall]\nsize: 5x5\nmonsters: 0, 6, 0\noil: 60\nforce: 3\nwards: 3",
        Bestiary="[Ox]\nthreat: 2\nhp: 99\npattern: jab 1",
    )
    mark_told("first round"), mark_told("plan")  # a turn has one tip at most, and these would come first
    pilot, dice = Pilot(app := open_app("descent", 1, tmp_path / "p")), random.Random(0)
    while not app.session.view.foe:
        pilot.give(Go(dice.choice([way for way in app.session.view.room.ways if not way.door]).direction))
    press(app, "a", "a")  # the tip comes after a round, and never to one who has lined up a plan already
    turn = app.session.view.turn
    press(app, "l", "a", "a", "enter")
    saved = read_run(home / "saves" / "descent.json").commands
    assert [str(command) for command in saved[turn:]] == ["sword", "sword"]
    assert sum("Line up a plan" in line.text for entry in app.session.log for line in entry) == 1


def test_the_best_of_your_own_plans_is_kept_and_none_is_suggested():
    app = on_screen(duel())
    assert "best" not in press(app, "l", "a")
    assert "This is your best" in press(app, *"aaaa")
    assert "Your best: a a a a a for 14 HP." in timeline(press(app, "escape", "l"))
    press(app, *"12aa", "escape", "l", *"aa1")
    assert "Your best: 1 2 a a for 4 HP and 3 oil." in " ".join(timeline(press(app)))
    assert "Slain in round 4, for 4 HP" in press(app, "l")
    assert "Your best: 2 a a for 2 HP and 1 oil." in timeline(press(app, "escape", "1", "l"))
    assert "best" not in press(app, "escape", "a", "l")


def test_a_plan_that_kills_you_asks_first_and_an_empty_one_plays_nothing():
    app = on_screen(duel(hp=6))
    view = app.session.view
    assert "Nothing is lined up" in press(app, "l", "enter")
    assert "DEATH in round 2." in press(app, "a", "a")
    assert "certain to kill you" in press(app, "enter")
    assert "DEATH in round 2." in press(app, "enter") and app.session.view is view


def test_the_mouse_alone_makes_and_plays_a_plan():
    mouser = Mouser(app := on_screen(duel()))
    mouser.click("key", "l")
    for row in (1, 0, 0):
        mouser.click("pick", row)
    mouser.click("round", 2)
    mouser.click("pick", 2), mouser.click("pick", 0)
    app.point(Mouse("right", 5, 5))
    mouser.click("key", "enter")
    assert (app.session.view.foe.hp, app.session.view.hero.hp, app.session.view.hero.oil) == (6, 18, 7)


@pytest.mark.parametrize("size", [(80, 23), (80, 24), (100, 30), (200, 60)])
def test_a_long_plan_keeps_its_latest_rounds_and_its_end_in_sight(size):
    app = on_screen(duel(foe_hp=24))
    app.size = size
    rows = timeline(press(app, "l", *"a2" * 7, "a"))
    assert sum(bool(re.match(r"\d+ (Stick|Wedge)", row)) for row in rows) >= 9
    assert any(row.startswith("15 Stick -3 0") for row in rows) and "Slain in round 15" in " ".join(rows)
    assert to_ascii(press(app)).count("?") == press(app).count("?")


def test_plain_mode_tells_a_plan_and_then_plays_it():
    game = PlayedGame(duel(), Notes())
    turn = game.view.turn
    slow, unknown, cooling, nothing, plan, _ = typing(
        game, "plan a a a a a", "plan 1 x", "play 1 1", "status", "plan 1, wedge, 3 sword", "play"
    )
    assert "Round 2. Stick: it 11 to 8. Its gore: you 18 to 13. 10 oil left." in slow
    assert '"x" is not a move here' in unknown
    assert "Maul cannot be round 2" in cooling and "Your best so far: Stick, Stick" in cooling
    assert f"Turn {turn}." in nothing
    assert "Slain in round 4, for 4 HP and 3 oil." in plan
    assert (game.view.foe, game.view.turn, game.view.hero.hp) == (None, turn + 4, 16)


def test_plain_mode_asks_before_a_deadly_plan_and_has_none_outside_a_fight():
    game = PlayedGame(duel(hp=6), Notes())
    empty, asked, _ = typing(game, "play", "play 33", "no")
    assert "There is no plan yet" in empty and "certain to kill you" in asked and game.view.hero.hp == 6
    walking = PlayedGame(new_game(load_rules("descent"), 1)[0], Notes())
    assert "only in a fight" in typing(walking, "plan 1")[0]
