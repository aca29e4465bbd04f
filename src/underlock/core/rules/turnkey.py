"""The Turnkey, who comes for a hero whose lamp is out. He keeps to visited rooms, so his steps give nothing away."""

from collections.abc import Callable

from msgspec.structs import replace

from underlock.core.effects.resolve import open_scope, survives
from underlock.core.knowledge.forecast import catches, takes_time
from underlock.core.model.commands import Command, Drink
from underlock.core.model.events import Caught, Hunted
from underlock.core.model.state import State, World
from underlock.core.model.stats import Stats
from underlock.core.model.view import TurnkeyView
from underlock.core.rules import arrive, ending
from underlock.core.rules.turn import Turn


def turnkey_view(world: World, stats: Stats) -> TurnkeyView | None:
    rule = stats.options.turnkey
    if world.turnkey is None or rule is None:
        return None
    at, onward = world.turnkey
    harm = max(1, rule.harm + rule.growth * world.hero.caught + stats.catch_hp)
    return TurnkeyView(world.rooms[at].at, world.rooms[onward].at, harm)


def race(turn: Turn, state: State, command: Command, act: Callable[[Turn, Command], None]) -> None:
    """Play the hero's command with `act`, and the Turnkey's step if he is on the floor, in their right order."""
    if turn.turnkey is None:
        act(turn, command)
    elif isinstance(command, Drink):  # a potion heals before he can strike
        act(turn, command)
        _take_a_step(turn, state, command)
    else:
        _take_a_step(turn, state, command)
        if turn.phase != "dead":
            act(turn, command)


def _take_a_step(turn: Turn, state: State, command: Command) -> None:
    """Move the Turnkey, or let him catch the hero."""
    seen, room = turnkey_view(state.world, state.stats), state.chart[turn.room.known - 1]
    assert seen and turn.turnkey
    way = room.way(turn.facing.direction) if turn.facing else None
    door = way.door if way else None
    if catches(seen, room, turn.stock, command, door):
        _catch(turn, seen.harm)
        turn.turnkey = (_entrance(turn),) * 2
    elif takes_time(room, command, door):
        turn.turnkey = (turn.turnkey[1],) * 2


def _catch(turn: Turn, harm: int) -> None:
    scope = open_scope(turn.stats, turn.fighter())
    scope.hurt(harm, "")
    alive = survives(scope)
    turn.events += [Caught(harm), *scope.events]
    turn.put_fighter(replace(scope.fighter(), hp=max(0, scope.hp)), scope.broken)
    turn.hero = replace(turn.hero, caught=turn.hero.caught + 1)
    if not alive:
        ending.die(turn, "Turnkey", "grip")


def keep_watch(turn: Turn) -> None:
    """After every command, bring the Turnkey in if the lamp is out, or remove him if it is lit.

    While he is on the floor, choose his next room.
    """
    if turn.rules.options.turnkey is None or turn.phase in ("won", "dead"):
        return
    if turn.hero.oil:
        if turn.turnkey:
            turn.turnkey = None
            turn.events.append(Hunted(begun=False))
        return
    if turn.turnkey is None:
        turn.events.append(Hunted(begun=True))
    at = turn.turnkey[0] if turn.turnkey else _entrance(turn)
    turn.turnkey = at, _towards_hero(turn, at)


def _entrance(turn: Turn) -> int:
    return next(index for index, room in enumerate(turn.rooms) if room.known == 1)


def _towards_hero(turn: Turn, origin: int) -> int:
    nearer = {turn.here: turn.here}
    queue = [turn.here]
    for room in queue:
        if origin in nearer:
            break
        for way in turn.rooms[room].ways:
            if way.to not in nearer and turn.rooms[way.to].visited and not arrive.is_shut(turn, way):
                nearer[way.to] = room
                queue.append(way.to)
    return nearer.get(origin, origin)
