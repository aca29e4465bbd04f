"""Floors that can be reasoned out: the solver, the generator, ambush, the Turnkey and the stair."""

import random

import pytest
from msgspec.structs import replace
from support.command_line import underlock, write_pack
from support.descent import check_floors, compare_with_oracle, descent_rules, roam, threats_of, with_hero
from support.proofs import sticking_points
from support.runs import of_type, refusal

from underlock import HEROES, Ambushed, Caught, Hunted, deduce, forecast, load_rules, new_game, observe, parse_command
from underlock.core.engine import restore
from underlock.testing import Game


@pytest.mark.parametrize("seed", range(12))
def test_along_any_route_no_proof_is_false_and_no_guess_is_forced(seed):
    assert check_floors(seed, hints=True) > 20


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_rules_out_nothing_that_the_oracle_finds_possible(seed):
    positions, impossible, found = compare_with_oracle(seed, every=20)
    assert positions and found > 0.8 * impossible


def test_every_depth_of_reasoning_is_used():
    needs = {each.needs for _, view in roam(HEROES[0], 3) for each in deduce(view)}
    assert needs == {"quiet", "one sum", "two sums", "habit", "census"}


def test_the_view_and_its_deductions_do_not_change_when_hidden_monsters_change_places():
    dice, swaps = random.Random(0), 0
    for state, view in roam(HEROES[0], 1):
        rooms = list(state.world.rooms)
        heard = {near for room in rooms if room.visited for near in room.near}
        hidden = [index for index, room in enumerate(rooms) if not room.known and index not in heard]
        for index, foe in zip(hidden, dice.sample([rooms[index].foe for index in hidden], len(hidden)), strict=True):
            rooms[index] = replace(rooms[index], foe=foe, ways=())
        other = observe(restore(state.rules, replace(state.world, seed="?", rooms=tuple(rooms))))
        assert (other, deduce(other)) == (view, deduce(view))
        swaps += len(hidden)
    assert swaps > 100


def test_the_map_marks_only_the_rooms_around_a_silence():
    for _, view in roam(HEROES[0], 2):
        quiet = {each.at for each in deduce(view) if each.needs == "quiet"}
        assert {each.at for each in view.deduced} <= quiet


def beside_a_monster(threat):
    """A game, and the way from the hero to an unvisited room of this threat."""
    for state, view in roam(HEROES[0], 5):
        visited = {room.at for room in view.rooms if room.visited}
        for way in view.room.ways:
            if way.to not in visited and not way.door and threats_of(state)[way.to] == threat:
                return Game(
                    restore(descent_rules(), replace(state.world, hero=replace(state.world.hero, hp=30, oil=20)))
                ), way.direction
    raise AssertionError


def test_a_right_ambush_costs_the_monster_its_first_move():
    game, way = beside_a_monster(2)
    ambushed, walked = game.play(f"ambush {way} 2"), game.play(way)
    assert (ambushed.view.hero.oil, of_type(ambushed, Ambushed)) == (19, [Ambushed(2, 2, 0)])
    assert (ambushed.play("sword").view.hero.hp, walked.play("sword").view.hero.hp < 30) == (30, True)
    assert ambushed.play("sword").view.foe.moves == walked.play("sword").view.foe.moves


@pytest.mark.parametrize("threat", [0, 2])
def test_a_wrong_ambush_costs_the_oil_that_was_shown(threat):
    game, way = beside_a_monster(threat)
    ahead, wrong = forecast(game.view, parse_command(f"ambush {way} 3")), game.play(f"ambush {way} 3")
    assert (ahead.oil, ahead.wrong_oil, wrong.view.hero.oil) == (1, 4, 15)
    assert not wrong.view.foe or not wrong.view.foe.status.stunned


def test_an_ambush_needs_an_unvisited_room_a_threat_and_a_light():
    game = Game(*new_game(descent_rules(), 1))
    assert refusal(game.play("west"), "ambush east 1") == "visited"
    assert refusal(game, "ambush west 4") == "no_such"
    assert refusal(Game(with_hero(game.state, oil=0)), "ambush west 1") == "no_oil"


@pytest.fixture
def dark():
    """The lamp has just gone out, two rooms from the start."""
    return Game(with_hero(new_game(descent_rules(), 1)[0], oil=2)).play("south west")


def test_the_turnkey_enters_at_the_start_and_goes_where_he_was_shown(dark):
    start, turnkey = dark.view.rooms[0].at, dark.view.turnkey
    assert (of_type(dark, Hunted), turnkey.at, turnkey.harm) == ([Hunted(True)], start, 6)
    ahead, caught = forecast(dark.view, parse_command("east")), dark.play("east")
    assert (turnkey.next, ahead.hp, of_type(caught, Caught)) == (caught.view.at, 6, [Caught(6)])
    assert (caught.view.hero.hp, caught.view.turnkey.at, caught.view.turnkey.harm) == (22, start, 10)


def test_the_turnkey_can_kill_and_says_so_first(dark):
    weak = Game(with_hero(dark.state, hp=6))
    assert forecast(weak.view, parse_command("east")).fatal
    assert (weak.play("east").view.phase, "Turnkey" in weak.play("east").text) == ("dead", True)


def test_oil_drives_the_turnkey_off(dark):
    shopping = dark.play("east north")
    assert forecast(shopping.view, parse_command("buy 2")).hp == 0
    lit = shopping.play("buy 2")
    assert (lit.view.turnkey, of_type(lit, Hunted), lit.view.hero.hp) == (None, [Hunted(False)], shopping.view.hero.hp)


def at_the_stair(seed, **changes):
    state = new_game(descent_rules(), seed)[0]
    world = state.world
    stair = next(i for i, room in enumerate(world.rooms) if state.rules.kinds[room.kind].place == "stair")
    rooms = tuple(replace(room, visited=True) if i == stair else room for i, room in enumerate(world.rooms))
    return Game(with_hero(restore(state.rules, replace(world, here=stair, rooms=rooms)), **changes))


def test_a_stair_offers_two_floors_with_their_true_census_and_can_be_declined():
    offered = at_the_stair(4).play("down")
    *floors, stay = offered.view.choice.options
    assert (offered.view.phase, len(floors), stay.kind, refusal(offered, "north")) == (
        "choice",
        2,
        "decline",
        "choosing",
    )
    assert (offered.play("choose 3").view.phase, offered.play("choose 3").view.hero.level) == ("explore", 1)
    for number, card in enumerate(floors, 1):
        below = offered.play(f"choose {number}").view
        assert (below.floor.title, below.census, below.hero.level) == (card.name, card.census, 2)
        assert [each.kind for each in below.choice.options] == ["tool", "tool", "tool", "decline"]


def test_one_seed_hero_and_choice_of_floors_give_one_dungeon():
    a, b = (game.play("down choose 1").state.world for game in (at_the_stair(4), at_the_stair(4, hp=3, gold=0, oil=1)))
    assert (a.rooms, a.doors, a.stock, a.choices) == (b.rooms, b.doors, b.stock, b.choices)


def test_ten_floors_each_have_their_own_look_and_cast():
    rules = descent_rules()
    casts = [{monster for rank in stage.ranks for monster in rank.monsters} for stage in rules.stages]
    assert len({stage.colour for stage in rules.stages}) == len(rules.stages) == 10
    assert sum(map(len, casts)) == len(set().union(*casts)) >= 40
    assert len({monster.habit for monster in rules.monsters} - {None}) >= 8
    assert {view.floor.title for seed in range(12) for _, view in roam(HEROES[0], seed)} == {
        s.title for s in rules.stages
    }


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
