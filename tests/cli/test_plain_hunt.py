"""Hunting a boss and using instruments, in plain mode."""

import re

import pytest
from support.descent import with_hero
from support.hunted import boss_room, clear_all_but_the_boss, enter, hunted, settle, write_hunted
from support.plain import in_hand, truth_of, typing
from support.sittings import parked, sitting

from underlock.core.model.things import Instrument
from underlock.core.puzzle.grid import room_name
from underlock.core.space import is_around
from underlock.play.played_game import PlayedGame
from underlock.storage.snapshot import Notes
from underlock.testing import scene


def at_the_way_out(rules):
    """The boss lives, and the wards are open. On some seeds it stands in the way."""
    for seed in range(20):
        game = in_hand(rules, seed)
        said = clear_all_but_the_boss(game)
        if game.view.room.place in ("stair", "exit"):
            return game, said
    pytest.fail("The boss barred the way on every seed.")


def test_a_pencilled_4_says_what_the_boss_would_lose_and_naming_it_bears_that_out():
    game, said = at_the_way_out(hunted())
    at = boss_room(game)
    guards = 1 + sum(bool(room.slain) and is_around(room.at, at) for room in game.view.rooms)
    lost = "lunge" if guards == 1 else "lunge and snatch"
    assert re.search(f"If the Governor is at {room_name(at)}, {guards} guards? .* lose its {lost}\\.", said)
    met = enter(game, at)
    assert re.search(f"With {guards} guards? dealt with, it has lost its {lost}\\.", met)
    assert "Falter: it is what is left of a move that went with a guard." in met
    assert f"First round: it loses at most {game.view.foe.first_round} HP." in met


def test_no_guard_is_counted_before_a_4_is_pencilled():
    _, said = at_the_way_out(hunted())
    before = said[: said.index("is marked 4")]
    assert "comes quietly" in before
    assert not re.search(r"guards? (is |are )?dealt with|would lose|a guard", before)


def test_the_last_floor_ends_on_its_boss_and_its_exit_only_offers_the_roll_call():
    game, _ = at_the_way_out(hunted())
    turn, called = typing(game, "", "call")
    assert "Call the roll" in turn
    assert not re.search("ends the game|leave the floor", turn)
    assert re.search(r"Roll call: (\d+) of \1 right. Perfect!", called)
    assert "Rightly called a 4" in called
    assert not game.view.over
    enter(game, boss_room(game))
    assert re.search("Governor is slain.*nobody left to stop you", settle(game))
    assert game.view.phase == "won"


def test_the_stair_is_barred_while_the_boss_lives():
    game, _ = at_the_way_out(hunted(floors=2))
    turn, *refused = typing(game, "", "call", "down")
    assert "barred by the boss" in turn
    assert "Type call" not in turn
    assert all("Nobody leaves while" in each for each in refused)
    enter(game, boss_room(game))
    settle(game)
    assert "Type call to leave the floor" in typing(game, "go stair")[0]


def test_a_boss_that_has_been_met_is_no_longer_said_to_need_naming():
    game, _ = at_the_way_out(hunted())
    at = boss_room(game)
    enter(game, at)
    for said in typing(game, "run", "boss", "rules", "map")[1:]:
        assert f"the boss, is at {room_name(at)}" in said
        assert not re.search("work out its room|Its guards are", said)


def test_the_next_floor_s_boss_is_read_with_its_moves():
    said = typing(in_hand(hunted(floors=2, boss=2), 1), "boss")[0]
    assert "On the next floor you must hunt the Governor" in said
    assert "strike 1, snatch 1, lunge 1" in said
    assert "lunge, then snatch" in said


def test_the_pencil_takes_a_4_only_where_a_boss_could_be():
    game = in_hand(hunted(), 1)
    ward = game.view.wards[0]
    at = next(at for at in truth_of(game) if at not in game.view.known and at not in game.view.wards)
    name = room_name(at)
    assert "never in one" in typing(game, f"mark {room_name(ward)} 4")[0]
    game.pencil(ward, 4)
    assert game.marks == {}
    assert f"{name} is marked not 3" in typing(game, f"mark {name} not 3")[0]
    assert game.doubts == {at: (0, 1, 2, 4)}
    typing(game, "suppose", f"mark {name} 4", "drop")
    assert (game.marks, game.doubts) == ({}, {at: (0, 1, 2, 4)})
    game = in_hand(hunted(floors=2, boss=2), 1)
    assert all("from 0 to 3" in each for each in typing(game, "mark c3 4", "open c3 4"))
    assert (game.marks, game.view.turn) == ({}, 0)


def test_a_4_is_there_when_the_run_is_resumed(tmp_path):
    pack = str(write_hunted(tmp_path / "pack"))
    lobby, session = sitting("descent", pack=pack)
    at = boss_room(session)
    session.pencil(at, 4)
    session.close()
    lobby.close()
    assert parked("descent", pack=pack).marks == {at: 4}


ROD = Instrument("Long Rod", "Hear the row.", 2, ((1, 0, 1), (2, 0, 1), (3, 0, 1)))
SCOPE = Instrument("Spy Glass", "Hear one way.", 3, ((1, 0, 1), (2, 0, 1)), aimed=True)


def with_instruments():
    state = scene("@-n-1-2\n| | | |\nn-n-n-n\n| | | |\n3-n-n->", "descent", oil=20).state
    return PlayedGame(with_hero(state, instruments=(ROD, SCOPE)), Notes())


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("listen 1", "listen 1"),
        ("listen with the long rod", "listen 1"),
        ("listen 2 south", "listen 2 south"),
        ("listen glass s", "listen 2 south"),
        ("listen south", "listen 2 south"),
        ("listen 2 a2", "listen 2 south"),
    ],
)
def test_an_instrument_goes_by_its_number_or_its_name(text, command):
    game = with_instruments()
    typing(game, text)
    assert str(game.last_command) == command
    assert game.view.hero.oil < 20


@pytest.mark.parametrize("text", ["", " 2", " 1 east", " 3", " spoon", " 2 north", " 2 c3", " the"])
def test_no_oil_is_spent_on_a_question_or_a_slip_of_the_keys(text):
    game = with_instruments()
    assert typing(game, f"listen{text}")[0]
    assert game.view.hero.oil == 20


def test_an_instrument_s_clue_is_live_beside_the_others_with_its_remainder():
    game = with_instruments()
    offered, _, marked, _, clues, both = typing(
        game, "listen", "listen 1", "mark c1 1", "undo", "clues", "compare a1 rod a1"
    )
    assert "listen 1: C1 and D1." in offered
    assert "listen 2 south: A3." in offered
    assert "The Long Rod at A1: 2 left for D1." in marked
    assert "The Long Rod at A1 hears 3, from C1 and D1." in clues
    assert "The Long Rod at A1: 3 left for C1 and D1." in both


def test_a_monster_that_the_map_gives_away_is_told_of():
    game = with_instruments()
    game = PlayedGame(with_hero(game._state, instruments=(Instrument("Pin", "Far.", 1, ((3, 0, 1),)),)), Notes())
    assert "The map now shows a 2 at D1." in typing(game, "listen 1")[0]
