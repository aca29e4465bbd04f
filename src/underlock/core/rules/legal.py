"""The one list of what is legal. `step` accepts exactly this."""

from underlock.core.combat.round import fight_commands
from underlock.core.doors import MECHANISMS
from underlock.core.doors.mechanism import options_done
from underlock.core.model.commands import (
    AMBUSHES,
    BOSS_AMBUSHES,
    DRINK,
    EXIT,
    FLEE,
    FORCE,
    GO,
    HINT,
    INTERACT,
    LEAVE,
    LOOT,
    Buy,
    Choose,
    Command,
    Drop,
    Sell,
    Take,
    Try,
    numbered,
)
from underlock.core.rules import asking, choose, explore, fight, inventory, offers, roll_call, trade, unlock
from underlock.core.rules.offers import barred_ways
from underlock.core.rules.turn import Turn


def list_legal(turn: Turn) -> tuple[Command, ...]:
    if turn.phase == "explore":
        commands = _exploring(turn)
    elif turn.phase == "fight":
        commands = _fighting(turn)
    elif turn.phase == "door":
        return tuple(_unlocking(turn))
    elif turn.phase == "choice":
        return numbered(Choose, choose.option_count(turn))
    else:
        return ()
    if turn.stats.potions and turn.hero.hp < turn.stats.max_hp:
        commands.append(DRINK)
    return tuple(commands)


def _exploring(turn: Turn) -> list[Command]:
    room = turn.rooms[turn.here]
    kind, options, held = turn.rules.kinds[room.kind], turn.rules.options, turn.hero.inventory
    ways = room.ways if options.has_fights else [way for way in room.ways if not explore.is_too_strong(turn, way)]
    commands: list[Command] = [GO[way.direction] for way in ways]
    if options.has_pencil:
        hunting = turn.boss_at_large
        for way in ways:
            if not turn.rooms[way.to].visited and explore.ambush_obstacle(turn, way) is None:
                commands += AMBUSHES[way.direction][: None if options.has_fights else turn.floor.catches]
                if hunting:
                    commands.append(BOSS_AMBUSHES[way.direction])
        commands += asking.listenings(turn)
    if kind.place in ("stair", "exit") and not roll_call.is_barred(turn):
        commands.append(GO["down"] if kind.place == "stair" else EXIT)
    if kind.barriers:
        barred = barred_ways(turn, kind)
        commands = [command for command in commands if str(command) not in barred]
    if (kind.loot or room.items) and offers.loot_obstacle(turn) is None:
        commands.append(LOOT)
    if kind.interact and offers.interact_obstacle(turn) is None:
        commands.append(INTERACT)
    if trade.shop_is_open(kind.place, turn.stock, options, turn.known):
        for buy, ware in zip(numbered(Buy, len(turn.stock)), turn.stock, strict=True):
            if trade.obstacle(turn, ware) is None:
                commands.append(buy)
        commands += numbered(Sell, len(held))
    if options.can_drop:
        commands += numbered(Drop, len(held))
    if room.items:
        commands += [Take(n) for n, item in enumerate(room.items, 1) if inventory.take_obstacle(turn, item) is None]
    return commands


def _fighting(turn: Turn) -> list[Command]:
    foe = turn.room.foe
    assert foe
    commands = fight_commands(turn.stats, turn.fighter(), foe.status)
    if fight.retreats(turn):
        commands.append(FLEE)
    return commands


def _unlocking(turn: Turn) -> list[Command]:
    _, door = unlock.faced(turn)
    commands = list(numbered(Try, len(MECHANISMS[door.lock.kind].options(door.lock, options_done(door.tries)))))
    if unlock.force_obstacle(turn) is None:
        commands.append(FORCE)
    if not turn.kind.faces_door:
        commands.append(LEAVE)
    if unlock.can_advise(turn):
        commands.append(HINT)
    return commands
