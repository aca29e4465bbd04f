"""Catching, slips and guesses, the wards' lock and the roll call, through `step`."""

import pytest
from msgspec.structs import replace
from support.runs import of_type, refusal
from support.warded import play_through, warded

from underlock import (
    Advised,
    Ambush,
    Ambushed,
    Called,
    Captured,
    Choose,
    Force,
    Forecast,
    Hint,
    Opened,
    Slipped,
    Tried,
    Try,
    dump_state,
    forecast,
    load_rules,
    load_state,
    observe,
)
from underlock.testing import Game, door, monster, scene, ward

A1, B1, C1, D1 = ((x, 0, 0) for x in range(4))


def test_a_rightly_named_monster_is_caught_and_still_counts_in_the_clue():
    before = scene("s 1 2", warded())
    game = before.play("ambush east 1")
    view, (caught,) = game.view, of_type(game, Captured)
    assert (caught.foe, caught.threat) == (view.census[0].name, 1)
    assert (view.phase, view.room.slain, view.hero.hp) == ("explore", 1, before.view.hero.hp)
    assert view.hero.gold == before.view.hero.gold + 5
    assert (view.census[0].left, view.census[0].total) == (0, 1)
    assert (view.rooms[0].noise, view.clues[0].totals) == (0, (1,))


@pytest.mark.parametrize(
    ("drawing", "command", "slips"),
    [("s 1", "east", ()), ("s 1", "ambush east 2", (B1,)), ("s 2", "ambush east 2", ())],
)
def test_a_monster_that_is_unnamed_misnamed_or_too_strong_is_fought(drawing, command, slips):
    game = scene(drawing, warded()).play(command)
    assert (game.view.phase, of_type(game, Captured), game.view.sheet.slips) == ("fight", [], slips)


def test_a_caught_3_gives_its_trophy_but_a_boss_is_never_caught():
    rules = warded(catches=3)
    assert scene("s 3", rules).play("ambush east 3").view.choice.kind == "reward"
    descent = load_rules("descent")
    name = descent.monsters[next(each[0] for stage in descent.stages for _, each in stage.bosses)].name
    catching = replace(descent, stages=tuple(replace(stage, catches=3) for stage in descent.stages))
    lair = scene("s b", catching, b=monster(name))
    assert lair.play("ambush east 3").view.phase == "fight"


@pytest.mark.parametrize(("command", "named"), [("east", 0), ("ambush east 1", 1)])
def test_in_a_puzzle_a_misnamed_monster_is_a_slip_and_is_shown(command, named):
    game = scene("s 2 n", "puzzle").play(command)
    assert game.events == (Slipped(B1, named, 2),)
    assert (game.view.at, game.view.sheet.slips, game.view.shown[B1]) == (A1, (B1,), 2)
    later = game.play("east")
    assert (later.view.room.slain, later.view.sheet.slips) == (2, (B1,))


def test_in_a_puzzle_a_name_for_a_clear_room_is_a_slip():
    game = scene("s n", "puzzle").play("ambush east 1")
    assert (game.view.at, game.view.sheet.slips, of_type(game, Ambushed)[0].threat) == (B1, (B1,), 0)


def test_in_a_puzzle_a_3_is_only_pencilled():
    game = scene("s 3", "puzzle")
    assert refusal(game, "ambush east 3") == "too_strong"
    assert refusal(game.play("east"), "east") == "too_strong"


def test_a_right_name_with_no_proof_is_a_guess_that_is_told_only_at_the_end():
    lucky = scene("s 1\nn x", "puzzle", **{"1": monster("Eel", threat=1)}).play("ambush east 1")
    assert lucky.view.sheet.guesses == ()
    end = lucky.play("south exit").view
    assert (end.phase, end.sheet.guesses, end.sheet.called) == ("won", (B1,), False)
    assert scene("s 1 x", "puzzle").play("ambush east 1 east exit").view.sheet.guesses == ()


# The start hears one ward, the stair hears both, and nothing hears the room at the far end.
FLOOR = """
sD>-n-n

a   b
"""
A2, C2 = (0, 1, 0), (2, 1, 0)
RIGHT = Try(1 + 4 * 2 + 3)


def floor(game=None, **options):
    props = {"a": ward(2), "b": ward(3), "D": door("wards", force=None if game == "puzzle" else 10)}
    return scene(FLOOR, game or warded(), **props, **options)


def test_the_dials_are_in_the_order_of_the_wards_and_par_is_one_free_try():
    game = floor().play("east")
    lock = game.view.door
    assert (lock.kind, lock.par, lock.puzzle.wards, len(lock.options)) == ("wards", 1, (A2, C2), 16)
    assert lock.options[RIGHT.number - 1] == "2 3"
    assert [room.ways for room in game.view.rooms if room.place == "ward"] == [(), ()]
    assert forecast(game.view, RIGHT) == Forecast()
    opened = game.play(RIGHT)
    assert of_type(opened, Opened)[0].within_par
    assert (opened.view.at, opened.view.shown[A2], opened.view.shown[C2]) == (B1, 2, 3)


def test_a_miss_says_only_no_and_the_next_try_is_paid_for():
    start = floor().play("east")
    missed = start.play(Try(1 + 4 * 3 + 2))
    assert (of_type(missed, Tried)[0].clue, missed.view.hero, missed.view.shown) == (
        "no",
        start.view.hero,
        start.view.shown,
    )
    ahead, opened = forecast(missed.view, RIGHT), missed.play(RIGHT)
    assert (ahead.oil, ahead.hp) == (1, 4 * start.view.stats.overrun_hp)
    assert ahead.hp == start.view.hero.hp - opened.view.hero.hp > 0
    assert not of_type(opened, Opened)[0].within_par


def test_the_lock_never_takes_the_last_hit_point():
    game = floor(hp=1).play("east try 1")
    assert forecast(game.view, Try(2)) == Forecast(oil=1)
    assert game.play("try 2").view.hero.hp == 1
    assert refusal(game, "force") == "too_weak"


def test_a_try_is_fatal_only_when_the_turnkey_makes_it_so():
    game = floor(hp=1, oil=0).play("east")
    assert forecast(game.view, Try(1)).fatal
    end = game.play("try 1")
    assert (end.view.phase, end.view.door) == ("dead", None)
    assert load_state(dump_state(end.state)) == end.state


def test_forcing_hurts_and_tells_nothing_of_the_wards():
    game = floor().play("east")
    forced = game.play("force")
    assert forecast(game.view, Force()).hp == game.view.hero.hp - forced.view.hero.hp == 10
    assert (forced.view.at, A2 in forced.view.shown) == (B1, False)


def test_in_a_puzzle_a_miss_is_a_slip_and_there_is_no_forcing():
    game = floor("puzzle").play("east try 1 try 2")
    assert (game.view.sheet.slips, game.view.hero.hp, game.view.hero.oil) == ((B1, B1), 1, None)
    assert forecast(game.view, Try(3)) == Forecast()
    assert refusal(game, "force") == "not_allowed"


def test_a_hint_gives_the_combination_only_if_it_can_be_proved_and_forfeits_par():
    unproved = floor().play("east hint")
    assert "C2 cannot be proved yet" in of_type(unproved, Advised)[0].text
    game = scene("sD>\n\na", warded(), a=ward(2), D=door("wards")).play("east")
    assert forecast(game.view, Hint()) == Forecast()
    hinted = game.play("hint")
    assert of_type(hinted, Advised)[0].text.endswith("Set the dials to 2.")
    assert not of_type(hinted.play("try 3"), Opened)[0].within_par


ROLL = {C1: 0, D1: 0, A2: 2, C2: 3}


def calling(game=None, **options):
    return floor(game, **options).play("east", RIGHT, "down")


def answers(**wrong):
    return [Choose(1 + threat) for threat in (ROLL | {D1: wrong.get("d1", 0)}).values()]


def test_the_roll_is_called_a_room_at_a_time_and_nothing_is_confirmed_early():
    game = start = calling()
    assert [card.name for card in game.view.choice.options] == ["Clear", "A 1", "A 2", "A 3", "Give up"]
    for at in list(ROLL)[:-1]:
        assert (game.view.choice.kind, game.view.choice.at) == ("roll call", at)
        assert {forecast(game.view, command) for command in game.view.commands} == {Forecast()}
        game = game.play("choose 2")
        assert (game.events, game.view.rooms, game.view.sheet.slips) == ((), start.view.rooms, ())
    assert game.view.sheet.answers == ((C1, 1), (D1, 1), (A2, 1))


def test_a_perfect_call_earns_a_relic_before_the_next_floor():
    game = calling().play(answers())
    assert of_type(game, Called) == [Called(4, 4, True)]
    assert [card.kind for card in game.view.choice.options] == ["relic"] * 3 + ["decline"]
    taken = game.play("choose 1").view
    assert (len(taken.hero.relics), taken.choice.kind) == (1, "floor")


def test_a_wrong_call_uncovers_the_floor_and_cannot_be_made_again():
    game = calling().play(answers(d1=1))
    assert of_type(game, Called) == [Called(3, 4, False)]
    assert (game.view.choice.kind, game.view.sheet.slips, game.view.sheet.called) == ("floor", (D1,), True)
    assert {at: game.view.shown[at] for at in ROLL} == ROLL
    assert game.play(game.view.commands[-1], "down").view.choice.kind == "floor"


def test_a_wrong_ambush_spoils_a_call_that_is_all_right():
    game = floor().play("east", RIGHT, Ambush("east", 1), "west down").play(answers()[1:])
    assert (of_type(game, Called), game.view.choice.kind) == ([Called(3, 3, False)], "floor")


def test_giving_up_tells_nothing_and_the_call_can_be_begun_again():
    start = calling()
    game = start.play("choose 2 choose 5")
    assert (of_type(game, Called), game.view.rooms, game.view.sheet) == ([], start.view.rooms, start.view.sheet)
    assert (game.view.choice.kind, game.view.hero.gold) == ("floor", start.view.hero.gold)
    assert game.play(game.view.commands[-1], "down").view.choice.at == C1
    assert game.play("choose 1").view.hero.level == 2


@pytest.mark.parametrize(("game", "level"), [(None, 2), ("puzzle", 1)])
def test_on_the_last_floor_the_call_ends_the_game(game, level):
    start = calling(game, level=level)
    perfect, wrong, given_up = (start.play(each).view for each in (answers(), answers(d1=2), "choose 5"))
    assert [(view.phase, view.sheet.called) for view in (perfect, wrong, given_up)] == [
        ("won", True),
        ("won", True),
        ("won", False),
    ]
    assert (perfect.hero.relics, perfect.hero.score > wrong.hero.score) == ((), True)


def test_the_next_floor_has_a_blank_sheet():
    game = calling().play(answers(d1=1), "choose 1")
    assert game.view.sheet == floor().view.sheet


@pytest.mark.parametrize("rules", [warded(), warded("hush", 2), load_rules("puzzle", grade=1)], ids=range(3))
def test_outside_a_fight_no_harm_or_death_comes_that_was_not_forecast(rules):
    for seed in range(3):
        for before, command, after, events in play_through(rules, seed, slips=0.3, most=200):
            was, now = observe(before), observe(after)
            ahead = forecast(was, command)
            assert ahead.fatal == (now.phase == "dead")
            if not was.foe and not now.foe:
                assert was.hero.hp - now.hero.hp <= ahead.hp, Game(after, events).text
            if not was.foe and not now.foe and was.hero.oil:
                assert was.hero.oil - now.hero.oil <= ahead.oil + ahead.wrong_oil, Game(after, events).text
