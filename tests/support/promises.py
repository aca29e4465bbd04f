"""The delve's four promises, checked for one seed."""

import zlib

import msgspec
from msgspec.structs import replace

from support.runs import rules_of, solve, wander
from underlock import Try, forecast, legal_commands, observe, step
from underlock.core.floors import build_level


def no_unwarned_harm(before, command, after):
    view = observe(before)
    ahead, lost = forecast(view, command), view.hero.hp - observe(after).hero.hp
    assert lost <= ahead.hp + ahead.blow[1] - ahead.heals, (command, ahead, lost)
    assert not ahead.fatal or observe(after).phase == "dead"


def _reachable(rooms, start, barred=()):
    reached = [start]
    for room in reached:
        reached += [way.to for way in rooms[room].ways if way.to not in reached and way.to not in barred]
    return reached


def no_dead_end(state):
    """Every room can be reached, and a door always takes tries, so it opens whatever has been spent."""
    world, view = state.world, observe(state)
    assert len(_reachable(world.rooms, world.here)) == len(world.rooms)
    assert any(state.rules.kinds[room.kind].place in ("stair", "exit") for room in world.rooms)
    legal = {str(command) for command in view.commands}
    if view.door:
        assert legal >= {"leave", *(f"try {n + 1}" for n in range(len(view.door.options)))}
    elif not view.over:
        assert legal >= ({"sword"} if view.foe else {way.direction for way in view.room.ways})


def _goods(state):
    hero = observe(state).hero
    return hero.hp, hero.gold, hero.oil, hero.score


def _circumstances(state):
    """All but the hero's goods, the clock and the dice. A loop comes back to the same."""
    world = state.world
    pack = sorted((item.name, item.value) for item in world.hero.inventory)
    stock = sorted(ware.item.name for ware in world.stock if ware.refund is None)
    # A monster's health and place in its pattern matter. How long it has been fought does not.
    rooms = tuple(
        replace(
            room,
            items=tuple(sorted((i.name, i.held) for i in room.items)),
            foe=room.foe and replace(room.foe, status=replace(room.foe.status, rounds=0)),
        )
        for room in world.rooms
    )
    hero = world.hero
    return (
        world.depth,
        world.here,
        world.phase,
        tuple(pack),
        tuple(stock),
        rooms,
        world.doors,
        world.choices,
        hero.relics,
    )


def _worth_trying(state):
    """Every legal command. But a lock may have a hundred wrong tries that all cost the same, so two stand for them."""
    door = observe(state).door
    right = Try(solve(door)) if door else None
    wrong = [command for command in legal_commands(state) if isinstance(command, Try) and command != right]
    return [command for command in legal_commands(state) if not (door and command in wrong[2:])]


def no_farming(state, depth=3):
    """Search the loops from here for one that gains something and costs nothing."""
    goods, circumstances = _goods(state), _circumstances(state)
    frontier = [state]
    for _ in range(depth):
        # Different orders that come to the same world are followed once.
        reached = (step(s, command)[0] for s in frontier for command in _worth_trying(s))
        frontier = list({s.world: s for s in reached}.values())
        for after in frontier:
            now = _goods(after)
            if now != goods and all(a >= b for a, b in zip(now, goods, strict=True)):
                assert _circumstances(after) != circumstances


def same_floor_by_any_route(before, after):
    if after.world.depth > before.world.depth:
        fresh = build_level(after.rules, after.world.seed, after.world.depth)
        rooms = tuple(replace(room, known=0, visited=False) for room in after.world.rooms)
        assert (rooms, after.world.doors, after.world.stock) == (fresh.rooms, fresh.doors, fresh.stock)


def check_seed(seed):
    steps = 0
    for slips in (1.0, 0.04):
        for before, command, after, _ in wander("delve", seed, 500, slips):
            no_unwarned_harm(before, command, after)
            no_dead_end(after)
            same_floor_by_any_route(before, after)
            view = observe(after)
            if view.turn % 60 == 0 or (view.shop and view.hero.level > observe(before).hero.level and seed % 3 == 0):
                no_farming(after)
            steps += 1
    for depth in range(1, 7):
        well_made(rules_of("delve"), str(seed), depth)
    return steps


def well_made(rules, seed, depth):
    level = build_level(rules, seed, depth)
    rooms = level.rooms
    assert len(_reachable(rooms, level.start)) == len(rooms) == len({room.at for room in rooms})
    assert not any(rooms[near].foe for near in (level.start, *rooms[level.start].near))
    worst = {i for i, room in enumerate(rooms) if room.foe and rules.monsters[room.foe.monster].threat == 3}
    safe = _reachable(rooms, level.start, barred=worst - {level.lair})
    assert any(rules.kinds[rooms[room].kind].place in ("stair", "exit") for room in safe)
    assert 2 <= len(level.doors) <= 3
    assert 1 <= sum(room.at[2] != 0 for room in rooms) <= 4
    assert all(door.tell != (door.note is not None) for door in level.doors)
    assert not any(room.foe for room in rooms for way in room.ways if way.direction in ("up", "down"))
    for room in rooms:
        if rules.kinds[room.kind].place in ("stair", "vault", "exit"):
            assert [way.door is not None for way in room.ways if way.direction != "up"] == [True]
    return level


def _door_facts(door):
    rest = msgspec.to_builtins(door)
    return rest.pop("lock") | rest


def digest(seed):
    levels = [build_level(rules_of("delve"), seed, depth) for depth in range(1, 7)]
    facts = [
        (level.start, list(map(_door_facts, level.doors)), [(room.at, room.kind, room.ways) for room in level.rooms])
        for level in levels
    ]
    holds = [
        [(room.foe and (room.foe.monster, room.foe.hp), [i.name for i in room.loot]) for room in level.rooms]
        for level in levels
    ]
    return f"{zlib.crc32(msgspec.json.encode([facts, holds])):08x}"
