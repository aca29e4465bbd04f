"""What changes on the way down: the oil, the monsters' strength and the vaults' locks, on a small pack."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from support.command_line import write_pack
from support.descent import with_hero
from support.routes import stood_at
from support.thorough import floor_of

from underlock import load_rules, new_game, observe
from underlock.testing import Game

LOCKS = ["bars", "heads", "pins", "pipes"]
FLOOR = "[{}]\ndepths: {}\nsize: 5x5\nmonsters: 3, 2, 0\noil: 40\nforce: 3\nwards: {}\nvault door: {}\n"
BESTIARY = """
[Rat]
threat: 1
hp: 100
pattern: strike 20

[Dog]
threat: 2

[Bailiff]
boss on floor: 2

[Governor]
boss on floor: 4
"""
NUMBERS = "[descent]\nhunt oil: 7\noil kept: 5\nmonsters grow: 10%\nmonsters grow after a boss: 50%"


@cache
def rules(wards=3, locks=tuple(LOCKS)):
    """The Hall is at depths 1 to 3, and the Pit at 4 and 5."""
    doors = ", ".join(f"{kind} 1" for kind in locks)
    floors = "".join(FLOOR.format(*floor, wards, doors) for floor in (("Hall", "1-3"), ("Pit", "4-5")))
    with TemporaryDirectory() as folder:
        heroes = "[Porter]\nhp: 200\nweapon: Key\ndamage: 10"
        write_pack(Path(folder) / "descent", Floors=floors, Bestiary=BESTIARY, Heroes=heroes, Numbers=NUMBERS)
        return load_rules("descent", folder)


@cache
def floors(seed=1, **pack):
    """Each as it begins, for a hero who brings no oil."""
    return [floor_of(rules(**pack), seed, depth, int(depth > 3)) for depth in range(1, 6)]


def vault_locks(seed, **pack):
    return [door.lock.kind for state in floors(seed, **pack) for door in state.world.doors if door.purpose == "vault"]


def test_a_floor_gives_more_oil_only_if_its_boss_is_hunted():
    assert [observe(state).hero.oil for state in floors()] == [40, 47, 40, 47, 40]
    assert [observe(state).hero.oil for state in floors(wards=0)] == [40] * 5


@pytest.mark.parametrize(("left", "kept"), [(3, 3), (5, 5), (30, 5)])
def test_only_so_much_oil_is_kept_on_the_stair(left, kept):
    state = new_game(rules(), 1)[0]
    stair = next(room.at for room in observe(state).rooms if room.place == "stair")
    call = Game(with_hero(stood_at(state, stair), oil=left)).play("down")
    below = call.play(call.view.commands[-1], "choose 1").view
    assert (below.hero.level, below.hero.oil) == (2, 47 + kept)


def test_monsters_grow_past_their_floor_s_first_depth_and_after_each_boss():
    rats = [observe(state).census[0].foe for state in floors()]
    assert [rat.hp for rat in rats] == [100, 110, 170, 150, 210]
    assert [rat.moves[0].high for rat in rats] == [20, 22, 34, 30, 42]
    for state, rat in zip(floors(), rats, strict=True):
        assert {room.foe.hp for room in state.world.rooms if room.foe and not room.foe.monster} == {rat.hp}


def test_monsters_do_not_grow_on_floors_with_no_wards():
    assert [observe(state).census[0].foe.hp for state in floors(wards=0)] == [100] * 5


def test_the_kinds_of_vault_lock_take_turns_in_an_order_that_the_seed_gives():
    orders = [vault_locks(seed) for seed in (1, 2, 3)]
    assert all(sorted(order[:4]) == LOCKS and order[4] == order[0] for order in orders)
    assert len(set(map(tuple, orders))) > 1


def test_a_floor_that_lacks_the_kind_whose_turn_it_is_has_one_of_its_own():
    own = ("pins", "bars")
    for in_turn, hung in zip(vault_locks(1), vault_locks(1, locks=own), strict=True):
        assert hung == in_turn if in_turn in own else hung in own
