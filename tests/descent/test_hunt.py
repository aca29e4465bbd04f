"""Hunted bosses and their guards, the first round's limit and the harder floor's pay, on a small pack."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from msgspec.structs import replace
from support.command_line import write_pack
from support.descent import with_hero
from support.proofs import truth_of
from support.routes import stood_at
from support.runs import of_type, refusal
from support.thorough import floor_of, naming, thorough

from underlock import Called, Captured, Choose, Try, Weakened, Won, forecast, imagine, load_rules, observe
from underlock.core.engine import restore
from underlock.core.floors.choices import floors_offered
from underlock.narration.hunt import prospect
from underlock.testing import Game, monster, relic, scene

FLOOR = "[{}]\ndepths: 1-2\ngrade: 1-2\nsize: 5x5\nmonsters: 4, 3, 1\noil: 60\nforce: 3\nhearing: {}\n"
BOSS = """
[{}]
boss on floor: {}
hp: 40
pattern: strike 5, jab 3, snatch 2, wind up, crush 9
guards take: crush, strike, jab
"""
BESTIARY = "".join(
    f"[{name}]\nthreat: {threat}\nhabit: shirker\nhp: 20\npattern: strike 1\n"
    for threat, name in enumerate(("Rat", "Dog", "Ogre"), 1)
)


@cache
def rules():
    with TemporaryDirectory() as folder:
        write_pack(
            Path(folder) / "descent",
            Floors="".join(FLOOR.format(*each) for each in [("Hall", "around"), ("Yard", "marble"), ("Pit", "ring")]),
            Bestiary=BESTIARY + BOSS.format("Bailiff", 1) + BOSS.format("Governor", 2),
            Heroes="[Porter]\nhp: 200\nweapon: Key\ndamage: 15",
            Numbers="[descent]\nfirst round takes: 25%\ngrades by depth: 1, 1\nmonsters grow: 10%\n"
            "monsters grow after a boss: 0%",
        )
        return load_rules("descent", folder)


@cache
def floor(depth):
    """The first that is offered there, which has the usual grade."""
    return floor_of(rules(), 1, depth, floors_offered(rules(), "1", depth, ())[0])


def lair_of(state):
    return next(at for at, threat in truth_of(state).items() if threat == 4)


def entered(state, rooms):
    """These rooms have been visited, and their monsters dealt with."""
    truth, world = truth_of(state), state.world
    rooms = [
        replace(room, visited=True, foe=None, slain=truth[room.at]) if room.at in rooms else room
        for room in world.rooms
    ]
    rooms = [replace(room, known=room.known or 99) if room.visited else room for room in rooms]
    order = sorted((room.known, room.at) for room in rooms if room.known)
    rooms = [replace(room, known=room.known and 1 + order.index((room.known, room.at))) for room in rooms]
    return restore(state.rules, replace(world, rooms=tuple(rooms)))


def beside(state, at):
    """The hero stands in a room that opens into this one, which is clear if one is. Also returns the way in."""
    truth, rooms = truth_of(state), state.world.rooms
    doors = [(room.at, way) for room in rooms for way in room.ways if rooms[way.to].at == at]
    here, way = min(doors, key=lambda door: truth[door[0]])
    return Game(stood_at(entered(state, [here]), here)), way


def guards_of(state):
    x, y, _ = lair_of(state)
    truth, wards = truth_of(state), observe(state).wards
    return [at for at in truth if max(abs(at[0] - x), abs(at[1] - y)) == 1 and truth[at] and at not in wards]


def slain_guards(game):
    return sum(bool(room.slain) for room in game.view.rooms if room.at in guards_of(game.state))


def named(state):
    game, way = beside(state, lair_of(state))
    return game.play(naming(way, 4))


def past_the_wards(state):
    way_on = next(room.at for room in observe(state).rooms if room.place in ("stair", "exit"))
    game, way = beside(state, way_on)
    at_door = game.play(way.direction)
    combination = " ".join(str(truth_of(state)[at]) for at in game.view.wards)
    return at_door.play(Try(1 + at_door.view.door.options.index(combination)))


def called(game, answers):
    while game.view.choice and game.view.choice.at:
        game = game.play(Choose(1 + answers.get(game.view.choice.at, 0)))
    return game


def test_the_boss_is_a_line_of_the_census_with_no_lair_and_is_read_a_floor_ahead():
    view, below = observe(floor(1)), observe(floor(2))
    assert [(line.name, line.threat, line.left) for line in view.census if line.is_boss] == [("Bailiff", 4, 1)]
    assert "lair" not in {room.place for room in view.rooms} and lair_of(floor(1)) not in view.known
    assert (view.boss_ahead, below.boss_ahead) == (below.census[-1], None)
    assert len(guards_of(floor(1))) >= 2


def test_each_guard_that_is_dealt_with_first_takes_one_move_and_other_monsters_take_none():
    state, counts = floor(1), set()
    guards, truth = guards_of(state), truth_of(state)
    others = [at for at in truth if 0 < truth[at] < 4 and at not in (*guards, *observe(state).wards)]
    assert others
    for count in range(len(guards) + 1):
        fight = named(entered(state, others + guards[:count]))
        lost = ("crush", "strike", "jab")[: slain_guards(fight)]
        assert of_type(fight, Weakened) == [Weakened("Bailiff", slain_guards(fight), lost)]
        whole = ["strike", "jab", "snatch", "wind up", "crush"]
        assert [move.name for move in fight.view.foe.moves] == ["falter" if name in lost else name for name in whole]
        counts.add(len(lost))
    assert len(counts) > 1


def test_the_wards_lock_is_one_more_guard_in_the_real_game_and_in_an_imagined_one():
    opened = past_the_wards(floor(1)).state
    for state in (opened, *[imagine(opened, seed) for seed in range(3)]):
        fight = named(state)
        assert of_type(fight, Weakened)[0].guards == slain_guards(fight) + 1


@pytest.mark.parametrize("threat", [0, 3])
def test_a_boss_that_is_not_rightly_named_keeps_every_move(threat):
    game, way = beside(entered(floor(1), guards_of(floor(1))), lair_of(floor(1)))
    fight = game.play(naming(way, threat))
    assert (of_type(fight, Weakened), fight.view.foe.moves) == ([], game.view.census[-1].foe.moves)


def test_a_boss_stays_weakened_after_the_hero_runs_from_it():
    game, way = beside(entered(floor(1), guards_of(floor(1))), lair_of(floor(1)))
    fight = game.play(naming(way, 4))
    assert fight.play("flee", way.direction).view.foe.moves == fight.view.foe.moves != game.view.census[-1].foe.moves


def test_the_stair_refuses_while_the_boss_lives_and_no_4_can_be_named_once_it_is_dead():
    stair = past_the_wards(floor(1))
    assert refusal(stair, "down") == "boss"
    slain = named(stair.state).play("sword sword sword")
    assert (slain.view.census[-1].left, slain.view.choice.kind) == (0, "reward")
    after = slain.play("choose 1").state
    assert Game(stood_at(after, stair.view.at)).play("down").view.choice.kind == "roll call"
    assert not [command for command in after.commands if getattr(command, "threat", 0) == 4]


def test_the_run_ends_on_its_last_boss_with_no_lock_after_it():
    won = named(floor(2)).play("sword sword sword")
    assert (won.view.phase, len(of_type(won, Won))) == ("won", 1)
    assert not any(door.open for door in won.state.world.doors)


@pytest.mark.parametrize(("perfect", "hp"), [(True, 104), (False, 7)])
def test_only_a_perfect_roll_call_heals_at_a_stair(perfect, hp):
    stair = next(each.before for each in thorough(floor(1)) if each.after.choice and each.after.choice.at)
    call = Game(with_hero(stair, hp=7)).play("down")
    truth = truth_of(call.state)
    assert called(call, truth if perfect else dict.fromkeys(truth, 1)).view.hero.hp == hp


def test_the_last_exit_offers_the_roll_call_once_and_a_perfect_one_heals():
    at_exit = Game(with_hero(past_the_wards(floor(2)).state, hp=7))
    call = at_exit.play("exit")
    assert [card.name for card in call.view.choice.options] == ["Clear", "A 1", "A 2", "A 3", "A 4", "Give up"]
    assert call.play("choose 6").view.phase == "explore"
    done = called(call, truth_of(call.state))
    assert (of_type(done, Called)[0].perfect, done.view.hero.hp, done.view.phase) == (True, 200, "explore")
    assert refusal(done, "exit") == "boss"
    assert of_type(named(done.state), Weakened)[0].moves


def test_a_roll_call_that_misses_the_boss_uncovers_it_but_is_not_as_good_as_a_hunt():
    done = called(past_the_wards(floor(2)).play("exit"), {})
    lair, fight = lair_of(done.state), named(done.state)
    assert done.view.shown[lair] == 4 and "keeps every move" in prospect(done.view, lair)
    assert (of_type(fight, Weakened)[0].moves, fight.view.foe.moves) == ((), done.view.census[-1].foe.moves)


def test_a_named_1_is_caught_and_a_2_or_a_3_is_ambushed():
    for threat in (1, 2, 3):
        game = scene(f"@ {threat}", rules()).play(f"ambush east {threat}")
        assert (len(of_type(game, Captured)), game.view.phase) == ((1, "explore") if threat == 1 else (0, "fight"))
        assert threat == 1 or game.view.foe.status.stunned


@pytest.mark.parametrize("effect", ["you hit: deal 9", "you hit: it burns 9", "you ambush a monster: deal 9"])
def test_a_first_round_takes_no_more_than_its_share_however_the_damage_comes(effect):
    fight = scene("@ 2", rules(), relics=[relic("Spur", f"When {effect}.")]).play("ambush east 2")
    first = fight.play("sword")
    assert (fight.view.foe.first_round, first.view.foe.hp) == (5, 15)
    assert forecast(fight.view, "sword").damage == (fight.view.foe.hp - 15,) * 2
    assert first.play("sword").view.foe is None


def test_a_relic_can_lift_the_first_rounds_limit():
    lifted = relic("Cheek", "When a first round would be limited: no limit.")
    assert scene("@ 2", rules(), relics=[lifted]).play("east sword").view.foe.hp == 5


def test_an_exposed_move_takes_double_and_a_countering_one_does_double_against_a_tool():
    def second_round(pattern, command):
        foe = monster(hp=100, pattern=f"wind up, {pattern}, jab 1")
        fight = scene("@ m", rules(), tools=["Magic Missile"], m=foe).play("east sword")
        after = fight.play(command).view
        return fight.view.foe.hp - after.foe.hp, fight.view.hero.hp - after.hero.hp

    assert (second_round("strike 3", "sword"), second_round("lunge 3", "sword")) == ((15, 3), (30, 3))
    assert (second_round("snatch 3", "sword")[1], second_round("snatch 3", "use 1")[1]) == (3, 6)


@cache
def at_the_stair():
    return Game(
        next(each.after for each in thorough(floor(1)) if each.after.choice and each.after.choice.kind == "floor")
    )


@pytest.mark.parametrize(("number", "misses", "pays"), [(1, 0, False), (2, 0, True), (2, 1, False)])
def test_the_harder_floor_is_stronger_and_pays_if_its_wards_open_at_the_first_try(number, misses, pays):
    below = at_the_stair().play(Choose(number))
    below = below.play(below.view.commands[-1])
    assert (below.view.floor.grade, below.view.census[0].foe.hp) == ((1, 22), (2, 24))[number - 1]
    state = below.state
    if misses:
        game, way = beside(state, next(room.at for room in below.view.rooms if room.place == "exit"))
        state = game.play(way.direction, Try(1), "leave").state
    after = past_the_wards(state).view
    assert (after.phase == "choice", after.hero.relic_slots) == (pays, below.view.hero.relic_slots + pays)
