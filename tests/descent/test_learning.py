"""Monsters that learn: how they open, when they are wary, and what the help says of it."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from support.command_line import write_pack
from support.plain import typing
from support.runs import of_type

from underlock import Interrupted, describe, describe_rules, forecast, load_rules, plan_fight
from underlock.cli.json_view import frame
from underlock.narration.plans import beats
from underlock.play.played_game import PlayedGame
from underlock.storage.snapshot import Notes
from underlock.testing import monster, scene, tool

WEDGE, TRIP = tool("Wedge", cancels=True), tool("Trip", effect="When you use it: delay its move.")
either_way = pytest.mark.parametrize("learns", [True, False])


@cache
def rules(learn="yes", wards=3):
    with TemporaryDirectory() as folder:
        write_pack(
            Path(folder) / "descent",
            Floors=f"[Hall]\nsize: 5x5\nmonsters: 3, 2, 0\noil: 60\nforce: 3\nwards: {wards}\ncatches: 0",
            Heroes="[Porter]\nhp: 200\nweapon: Key\ndamage: 10",
            Numbers=f"[descent]\nmonsters learn: {learn}\nfirst round takes: 0%",
        )
        return load_rules("descent", folder)


def hall(drawing, learns=True, **legend):
    return scene(drawing, rules("yes" if learns else "no"), tools=[WEDGE, TRIP], **legend)


def dog(pattern="strike 5, jab 3, hex 4", hp=100):
    return monster("Dog", threat=2, hp=hp, pattern=pattern)


def harm(game, *commands):
    """What each command costs the hero, which must be what was forecast."""
    costs = []
    for command in commands:
        before, game = game.view, game.play(command)
        costs.append(before.hero.hp - game.view.hero.hp)
        assert forecast(before, command).blow == (costs[-1], costs[-1])
    return costs


def openings(game):
    """The first move of each monster along a corridor, which the census must have shown before it was met."""
    moves = []
    while game.view.room.way("east"):
        met = game.play("east")
        (line,) = [line for line in game.view.census if line.name == met.view.foe.name]
        assert line.foe.moves == met.view.foe.moves
        moves.append(met.view.foe.moves[0].name)
        game = met.play("sword")
    return moves


@either_way
def test_each_monster_opens_a_move_later_than_the_last_of_its_kind(learns):
    opened = openings(hall("@ m m m m", learns, m=dog(hp=1)))
    assert opened == (["strike", "jab", "hex", "strike"] if learns else ["strike"] * 4)


def test_one_kind_learns_nothing_from_another():
    rat = monster("Rat", threat=1, hp=1, pattern="jab 1, hex 1, strike 1")
    assert openings(hall("@ m r m r", m=dog(hp=1), r=rat)) == ["strike", "jab", "jab", "hex"]


def test_no_monster_opens_on_a_blow_that_must_be_readied():
    opened = openings(hall("@ m m m m", m=dog("jab 2, wind up, crush 9, hex 3", hp=1)))
    assert opened == ["jab", "wind up", "hex", "jab"]


def test_a_monster_that_was_run_from_opens_as_it_did():
    met = hall("@ a m", a=dog(hp=1), m=dog(hp=1)).play("east sword east")
    assert met.view.foe.moves[0].name == "jab"
    again = met.play("use 1 flee east").view.foe
    assert (again.moves, again.status.wary) == (met.view.foe.moves, False)


@either_way
@pytest.mark.parametrize(("stop", "second_blow"), [("use 1", 3), ("use 2", 5)], ids=["cancelled", "put off"])
def test_a_monster_whose_move_was_stopped_is_wary_for_one_round(learns, stop, second_blow):
    fight = hall("@ m", learns, m=dog()).play("east")
    once = fight.play(stop)
    assert (fight.view.foe.status.wary, once.view.foe.status.wary) == (False, learns)
    assert frame(once.view, ())["foe"]["status"]["wary"] == learns == ("wary" in once.screen().lower())
    for again in ("use 1", "use 2"):
        assert harm(fight, stop, again) == [0, second_blow * learns]
        assert forecast(once.view, again).interrupts == bool(of_type(once.play(again), Interrupted)) != learns
    assert harm(fight, stop, stop, stop)[2] == harm(fight, stop, "sword", stop)[2] == 0


def test_a_wary_monster_s_chant_is_not_broken_by_the_weapon():
    fight = hall("@ m", m=dog("chant 4, chant 6, chant 8")).play("east")
    assert harm(fight, "sword", "sword", "sword") == [0, 6, 0]


def test_an_ambush_does_not_make_a_monster_wary():
    assert harm(hall("@ m", m=dog()).play("ambush east 2"), "use 1", "use 1", "use 1") == [0, 0, 4]


@either_way
def test_an_ambushed_monster_still_strikes_a_hero_who_runs(learns):
    assert harm(hall("@ m", learns, m=dog()).play("ambush east 2"), "flee") == [5 * learns]


def test_running_from_an_ambush_is_forecast_as_fatal_if_it_is():
    fight = hall("@ m", hp=5, m=dog()).play("ambush east 2")
    assert (forecast(fight.view, "flee").fatal, fight.play("flee").view.phase) == (True, "dead")


@pytest.mark.parametrize(("learn", "wards", "learns"), [("yes", 3, True), ("no", 3, False), ("yes", 0, False)])
def test_monsters_learn_only_on_floors_with_wards_and_the_help_says_so_only_there(learn, wards, learns):
    game = scene("@ m m", rules(learn, wards), m=dog(hp=1))
    assert openings(game) == ["strike", "jab" if learns else "strike"]
    (floor_s_help,) = typing(PlayedGame(game.state, Notes()), "rules")
    for text in (" ".join(floor_s_help.split()), describe_rules(rules(learn, wards))):
        assert "Running takes the announced blow" in text
        assert [words in text for words in ("Monsters learn", "is wary", "even after an ambush")] == [learns] * 3


def test_the_rules_of_a_wary_monster_say_why_its_wind_up_cannot_be_stopped():
    game = hall("s d >", d=dog("jab 1, wind up, crush 9")).play("east", "use 1")
    assert "while it is wary, it cannot be stopped" in describe(game.view)


def test_a_plan_says_why_a_snatch_does_double():
    view = hall("s d >", d=dog("snatch 4")).play("east").view
    plan = plan_fight(view, ["sword", "use 1", "use 2"])
    assert ["double" in " ".join(beat.notes) for beat in beats(view, plan)] == [False, False, True]
