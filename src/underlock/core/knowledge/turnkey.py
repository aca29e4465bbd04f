"""Whether a command lets the Turnkey catch the hero. The rules and the forecast both ask here."""

from collections.abc import Sequence

from underlock.core.model.commands import Ambush, Buy, Choose, Command, Exit, Go, Hint, Interact, Leave, Loot
from underlock.core.model.ruleset import Ware
from underlock.core.model.space import toward
from underlock.core.model.view import RoomView, TurnkeyView


def takes_time(room: RoomView, command: Command) -> bool:
    """Whether the Turnkey takes a step for this command. Going up to a door, the stair and a choice take no time."""
    if isinstance(command, Go | Ambush):
        way = room.way(command.direction)
        return way is not None and way.door is None
    return not isinstance(command, Leave | Choose | Exit | Hint)


def brings_oil(room: RoomView, shop: Sequence[Ware] | None, command: Command) -> bool:
    """Whether the command is sure to light the lamp, which drives the Turnkey off before he can step."""
    if isinstance(command, Buy) and shop:
        return shop[command.number - 1].item.kind in ("oil", "flask")
    offer = room.interact if isinstance(command, Interact) else room.loot if isinstance(command, Loot) else None
    return bool(offer and offer.gives and offer.gives.oil)


def catches(turnkey: TurnkeyView, room: RoomView, shop: Sequence[Ware] | None, command: Command) -> bool:
    """The Turnkey catches a hero who walks into his room, or who ends the action in the room that he enters next."""
    if not takes_time(room, command) or brings_oil(room, shop, command):
        return False
    if isinstance(command, Go | Ambush):
        return toward(room.at, command.direction) in (turnkey.at, turnkey.next)
    return room.at == turnkey.next
