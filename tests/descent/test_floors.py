"""Floors that can be reasoned out: the solver, the generator, ambush, the Turnkey and the stair."""

import random
from functools import cache

import pytest
from msgspec.structs import replace
from support.command_line import underlock, write_pack
from support.descent import check_floors, compare_with_oracle, descent_rules, opening, roam, threats_of, with_hero
from support.proofs import sticking_points
from support.routes import stood_at
from support.runs import of_type, refusal
from support.second_release import kept_rules
from support.sweeps import sized

from underlock import HEROES, Ambushed, Caught, Hunted, deduce, forecast, load_rules, new_game, observe, parse_command
from underlock.core.engine import restore
from underlock.core.knowledge.deduce import NEEDS
from underlock.testing import Game, monster, scene


@cache
def roamed():
    """This hero is not shown the walls, so some rooms are not on the map at all."""
    return [(state, view, deduce(view)) for state, view in list(roam("Poacher", 1))[::2]]


@pytest.mark.parametrize("seed", range(sized(2, len(HEROES))))
def test_along_any_route_of_a_kept_pack_no_proof_is_false_and_no_guess_is_forced(seed):
    assert check_floors(seed, hints=True) > 20


def test_the_solver_rules_out_nothing_that_the_oracle_finds_possible():
    positions, impossible, found = compare_with_oracle([each[:2] for each in roamed()[3::8]])
    assert positions and found > 0.8 * impossible


def test_every_depth_of_reasoning_is_used():
    """Three sums are seldom needed. These floors need them, and their tables never change."""
    assert {each.needs for _, view in roam(None, 0, kept_rules()) for each in deduce(view)} == set(NEEDS)


def test_the_view_and_its_deductions_do_not_change_when_hidden_monsters_change_places():
    dice, swaps = random.Random(0), 0
    for state, view, deductions in roamed():
        rooms = list(state.world.rooms)
        heard = {near for room in rooms if room.visited for clue in (room, *room.asked) for near in clue.near}
        hidden = [index for index, room in enumerate(rooms) if not room.known and index not in heard]
        for index, foe in zip(hidden, dice.sample([rooms[index].foe for index in hidden], len(hidden)), strict=True):
            rooms[index] = replace(rooms[index], foe=foe, ways=())
        other = observe(restore(state.rules, replace(state.world, seed="?", rooms=tuple(rooms))))
        assert (other, deduce(other)) == (view, deductions)
        swaps += len(hidden)
    assert swaps > 100


def test_the_map_marks_only_the_rooms_around_a_silence():
    assert any(view.deduced for _, view, _ in roamed())
    for _, view, deductions in roamed():
        assert {each.at for each in view.deduced} <= {each.at for each in deductions if each.needs == "quiet"}


def beside_a_monster(threat):
    foe = monster(hp=30, threat=threat, pattern="strike 2, jab 1, strike 3") if threat else None
    return scene("@ m" if foe else "@ n", "descent", hp=20, oil=20, **{"m": foe} if foe else {})


def test_a_right_ambush_costs_the_monster_its_first_move():
    game = beside_a_monster(2)
    ambushed, walked = game.play("ambush east 2"), game.play("east")
    assert (ambushed.view.hero.oil, of_type(ambushed, Ambushed)) == (19, [Ambushed(2, 2, 0)])
    assert (ambushed.play("sword").view.hero.hp, walked.play("sword").view.hero.hp) == (20, 18)
    assert ambushed.play("sword").view.foe.moves == walked.play("sword").view.foe.moves


@pytest.mark.parametrize("threat", [0, 2])
def test_a_wrong_ambush_costs_the_oil_that_was_shown(threat):
    game = beside_a_monster(threat)
    ahead, wrong = forecast(game.view, parse_command("ambush east 3")), game.play("ambush east 3")
    assert (ahead.oil, wrong.view.hero.oil) == (1, 19 - ahead.wrong_oil) and ahead.wrong_oil
    assert not wrong.view.foe or not wrong.view.foe.status.stunned


def test_an_ambush_needs_an_unvisited_room_a_threat_and_a_light():
    game = scene("@ n 1", "descent")
    assert refusal(game.play("east"), "ambush west 1") == "visited"
    assert refusal(game, "ambush east 4") == "no_such"
    assert refusal(Game(with_hero(game.state, oil=0)), "ambush east 1") == "no_oil"


@pytest.fixture
def dark():
    """The lamp has just gone out, two rooms from the start."""
    return scene("s-n-n", "descent", hp=20, oil=2, gold=99).play("east east")


def test_the_turnkey_enters_at_the_start_and_goes_where_he_was_shown(dark):
    start, turnkey, rule = dark.view.rooms[0].at, dark.view.turnkey, dark.view.stats.options.turnkey
    assert (of_type(dark, Hunted), turnkey.at, turnkey.harm) == ([Hunted(True)], start, rule.harm)
    ahead, caught = forecast(dark.view, parse_command("west")), dark.play("west")
    assert (turnkey.next, ahead.hp, of_type(caught, Caught)) == (caught.view.at, rule.harm, [Caught(rule.harm)])
    assert (caught.view.hero.hp, caught.view.turnkey.at) == (20 - rule.harm, start)
    assert caught.view.turnkey.harm == rule.harm + rule.growth > rule.harm


def test_the_turnkey_can_kill_and_says_so_first(dark):
    weak = Game(with_hero(dark.state, hp=dark.view.turnkey.harm))
    assert forecast(weak.view, parse_command("west")).fatal
    assert (weak.play("west").view.phase, "Turnkey" in weak.play("west").text) == ("dead", True)


def test_oil_drives_the_turnkey_off(dark):
    shopping = dark.play("west west")
    buy = f"buy {1 + [ware.item.kind for ware in shopping.view.shop].index('flask')}"
    assert shopping.view.turnkey.next == shopping.view.at and forecast(shopping.view, buy).hp == 0
    lit = shopping.play(buy)
    assert (lit.view.turnkey, of_type(lit, Hunted), lit.view.hero.hp) == (None, [Hunted(False)], shopping.view.hero.hp)


def offered_floors(**changes):
    """At the first stair, with the roll call given up."""
    state = opening(descent_rules())
    stair = next(room.at for room in observe(state).rooms if room.place == "stair")
    call = Game(with_hero(stood_at(state, stair), **changes)).play("down")
    return call.play(call.view.commands[-1])


def test_a_stair_offers_two_floors_with_their_true_census_and_can_be_declined():
    offered = offered_floors()
    *floors, stay = offered.view.choice.options
    assert (offered.view.phase, len(floors), stay.kind) == ("choice", 2, "decline")
    assert refusal(offered, "north") == "choosing"
    assert (offered.play("choose 3").view.phase, offered.play("choose 3").view.hero.level) == ("explore", 1)
    for number, card in enumerate(floors, 1):
        below = offered.play(f"choose {number}").view
        assert (below.floor.title, below.census, below.hero.level) == (card.name, card.census, 2)
        assert [bool(each.item) for each in below.choice.options] == [True, True, True, False]


def test_one_seed_hero_and_choice_of_floors_give_one_dungeon(fresh_floors):
    a, b = (game.play("choose 1").state.world for game in (offered_floors(), offered_floors(hp=3, gold=0, oil=1)))
    assert (a.rooms, a.doors, a.stock, a.choices) == (b.rooms, b.doors, b.stock, b.choices)


def test_a_floor_whose_monsters_cannot_live_there_is_told_of_by_check_and_is_dealt_fairly_all_the_same(tmp_path):
    write_pack(
        tmp_path / "p" / "descent",
        Floors="[The Crush]\nmonsters: 0, 0, 12\noil: 30\nforce: 5\nloops: 0",
        Bestiary="[Ogre]\nthreat: 3\nhabit: loner",
    )
    done = underlock("check", tmp_path / "p")
    assert (done.returncode, "The Crush cannot be made fair" in done.stderr, "line 2" in done.stderr) == (1, True, True)
    state = new_game(load_rules("descent", tmp_path / "p"), 1)[0]
    (ogres,) = observe(state).census
    assert (ogres.rule, ogres.total) == (None, list(threats_of(state).values()).count(3))
    assert ogres.total > 5 and sticking_points(state) is not None
