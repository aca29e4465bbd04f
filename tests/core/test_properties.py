"""What holds for every state of every game, over seeded random play."""

import copy
import random

import msgspec
import pytest
from msgspec.structs import replace
from support.runs import GAMES, mixed

from underlock import Refused, legal_commands, observe, parse_command, step
from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS
from underlock.core.engine import restore
from underlock.core.model.state import World
from underlock.core.model.things import Item

WORDS = "north south east west up down loot interact exit sword missile fireball thunderclap drink flee force leave"
EVERY = [
    *WORDS.split(),
    *(f"{verb} {n}" for verb in ("try", "buy", "sell", "drop", "take", "use") for n in (0, 1, 2, 5, 6, 31)),
    "",
    "x",
]
JUNK = Item("Junk", "treasure", 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_step_is_pure(game):
    for before, command, after, events in mixed(game, range(3)):
        encoded = msgspec.json.encode(before.world)
        assert step(before, command) == (after, events)
        assert msgspec.json.encode(before.world) == encoded
        assert observe(after).turn == observe(before).turn + 1
    assert hash(after) == hash(copy.deepcopy(after))  # so nothing in it can be changed


@pytest.mark.parametrize("game", GAMES)
def test_exactly_the_legal_commands_are_accepted_and_a_refusal_changes_nothing(game):
    for state, *_ in mixed(game, range(2)):
        legal = legal_commands(state)
        assert [parse_command(str(command).upper()) for command in legal] == list(legal)
        for command in map(parse_command, EVERY):
            after, events = step(state, command)
            refused = [event for event in events if isinstance(event, Refused)]
            assert (after is state, len(refused)) == ((False, 0) if command in legal else (True, 1))
            assert command in legal or len(events) == 1


@pytest.mark.parametrize("game", GAMES)
def test_hit_points_and_the_pack_stay_in_bounds(game):
    for *_, after, _ in mixed(game, range(6)):
        view = observe(after)
        assert 0 <= view.hero.hp <= view.hero.max_hp
        assert (view.hero.hp == 0) == (view.phase == "dead")
        assert min(view.hero.gold, view.hero.oil or 0) >= 0
        assert len(view.hero.pack) <= 5 or game == "maze"
        assert bool(view.commands) != view.over
        assert (view.foe is not None, view.door is not None) == (view.phase == "fight", view.phase == "door")


@pytest.mark.parametrize("game", GAMES)
def test_what_the_state_keeps_for_speed_is_what_would_be_worked_out_afresh(game):
    for *_, after, _ in mixed(game, range(4)):
        world = msgspec.json.decode(msgspec.json.encode(after.world), type=World)
        assert restore(after.rules, world) == after


def scrambled(state, dice):
    """The same game as far as the player can tell."""
    rules, world = state.rules, state.world
    heard = {near for room in world.rooms if room.visited for near in room.near}
    foes = [room.foe for room in world.rooms if room.foe]

    def room_of(index, room):
        foe = room.foe and replace(room.foe, item=JUNK)
        if not room.visited:
            alike = [f for f in foes if foe and rules.monsters[f.monster].threat == rules.monsters[foe.monster].threat]
            told = index in heard or rules.kinds[room.kind].place == "lair"
            foe = dice.choice((alike or [None]) if told else [None, *foes])
            room = replace(room, items=(JUNK,) * dice.randrange(2))
        if not room.known:
            room = replace(room, kind=dice.randrange(len(rules.kinds)), ways=())
        return replace(room, foe=foe, loot=(JUNK,), gift=())

    def door_of(door):
        lock = door.lock
        shows = door.tell or door.hinted or lock.kind == "levers"
        return (
            door if shows else replace(door, lock=MECHANISMS[lock.kind].generate(Dice(dice.getrandbits(64)), lock.size))
        )

    rooms = tuple(room_of(*pair) for pair in enumerate(world.rooms))
    return restore(rules, replace(world, seed="?", dice=7, rooms=rooms, doors=tuple(map(door_of, world.doors))))


@pytest.mark.parametrize("game", GAMES)
def test_the_view_does_not_change_when_everything_hidden_is_scrambled(game):
    dice = random.Random(0)
    for state, *_ in mixed(game, range(4)):
        other = scrambled(state, dice)
        assert other.world != state.world
        assert observe(other) == observe(state)
