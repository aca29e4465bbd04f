"""The one list of what is legal. `step` accepts exactly this."""

from functools import cache

from underlock.core.commands import (
    ATTACKS,
    DRINK,
    EXIT,
    FLEE,
    FORCE,
    GO,
    INTERACT,
    LEAVE,
    LOOT,
    Buy,
    Command,
    Drop,
    Numbered,
    Sell,
    Try,
)
from underlock.core.doors import MECHANISMS
from underlock.core.rules import fight, offers, trade, unlock
from underlock.core.turn import Turn


def list_legal(turn: Turn) -> tuple[Command, ...]:
    if turn.phase == "explore":
        commands = _exploring(turn)
    elif turn.phase == "fight":
        commands = _fighting(turn)
    elif turn.phase == "door":
        return tuple(_unlocking(turn))
    else:
        return ()
    if turn.powers.potions and turn.hero.hp < turn.powers.max_hp:
        commands.append(DRINK)
    return tuple(commands)


def _exploring(turn: Turn) -> list[Command]:
    room = turn.rooms[turn.here]
    kind, terms, pack = turn.rules.kinds[room.kind], turn.rules.terms, turn.hero.pack
    commands: list[Command] = [GO[way.direction] for way in room.ways]
    if kind.place == "stair":
        commands.append(GO["down"])
    elif kind.place == "exit":
        commands.append(EXIT)
    if (kind.loot or room.items) and offers.loot_obstacle(turn) is None:
        commands.append(LOOT)
    if kind.interact and offers.interact_obstacle(turn) is None:
        commands.append(INTERACT)
    if trade.shop_is_open(kind.place, turn.stock, terms, turn.known):
        for buy, ware in zip(_counted(Buy, len(turn.stock)), turn.stock, strict=True):
            if trade.obstacle(turn, ware) is None:
                commands.append(buy)
        commands += _counted(Sell, len(pack))
    if terms.dropping:
        commands += _counted(Drop, len(pack))
    return commands


def _fighting(turn: Turn) -> list[Command]:
    oil = turn.hero.oil + turn.powers.spare_oil
    dark = turn.powers.terms.lamp is not None and not oil
    commands: list[Command] = [
        ATTACKS[weapon.name]
        for weapon in turn.powers.weapons
        # In the dark there are no spells, not even one that a relic has made free.
        if weapon.name == "sword" or (weapon.oil <= oil and not dark)
    ]
    if fight.retreats(turn):
        commands.append(FLEE)
    return commands


def _unlocking(turn: Turn) -> list[Command]:
    _, door = unlock.faced(turn)
    commands = list(_counted(Try, len(MECHANISMS[door.kind].options(door.size))))
    if unlock.force_obstacle(turn) is None:
        commands.append(FORCE)
    if turn.kind.place != "lobby":
        commands.append(LEAVE)
    return commands


@cache
def _counted(verb: type[Numbered], count: int) -> tuple[Command, ...]:
    return tuple(verb(number) for number in range(1, count + 1))
