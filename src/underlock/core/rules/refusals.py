"""Why a command is not legal. This only explains; `legal.py` decides."""

from underlock.core.combat.round import attack_obstacle
from underlock.core.model.commands import (
    Ambush,
    Attack,
    Buy,
    Choose,
    Command,
    Drink,
    Drop,
    Exit,
    Flee,
    Force,
    Go,
    Hint,
    Interact,
    Leave,
    Listen,
    Loot,
    Sell,
    Take,
    Try,
    Unknown,
    Use,
    attack_commands,
    is_among,
    numbered,
)
from underlock.core.model.events import Reason, Refused
from underlock.core.model.state import State
from underlock.core.rules import asking, explore, inventory, offers, trade, unlock
from underlock.core.rules.offers import barred_ways
from underlock.core.rules.turn import Turn, turn_on


def refusal(state: State, command: Command) -> Refused:
    if isinstance(command, Unknown) or not isinstance(command, Command):
        return Refused("unknown")
    turn = turn_on(state)
    if turn.phase == "explore" and (hints := barred_ways(turn, turn.kind).get(str(command))):
        return Refused("needs", hints)
    reason = _reason(turn, command) or "not_allowed"
    if reason == "needs":
        offer = turn.kind.loot if isinstance(command, Loot) else turn.kind.interact
        return Refused(reason, offer.hints if offer else "")
    return Refused(reason, command.direction if reason == "no_way" and isinstance(command, Go | Ambush) else "")


def _reason(turn: Turn, command: Command) -> Reason | None:
    match turn.phase, command:
        case "won" | "dead", _:
            return "over"
        case "choice", _:
            return "no_such" if isinstance(command, Choose) else "choosing"
        case "door", Try():
            return "no_such"
        case "door", Force():
            return unlock.force_obstacle(turn)
        case "door", Leave() | Hint():
            return "not_allowed"
        case "door", _:
            return "at_door"
        case _, Drink():
            return "unhurt" if turn.stats.potions else "no_potion"
        case "fight", Attack() | Use():
            attacks = attack_commands(turn.stats.attacks)
            held = is_among(command, attacks)
            return attack_obstacle(turn.stats, turn.fighter(), attacks.index(command)) if held else "no_such"
        case "fight", Flee():
            return "cornered"
        case "fight", _:
            return "in_fight"
    return _while_exploring(turn, command)


def _while_exploring(turn: Turn, command: Command) -> Reason | None:
    match command:
        case Go("down") if turn.kind.place == "stair":
            return "boss"
        case Listen():
            return asking.listen_obstacle(turn, command) if isinstance(command.number, int) else "no_instrument"
        case Go(direction) | Ambush(direction):
            way = next((way for way in turn.room.ways if way.direction == direction), None)
            if way is None:
                return "no_way"
            if isinstance(command, Go) or explore.is_too_strong(turn, way):
                return "too_strong"
            return explore.ambush_obstacle(turn, way) or ("too_strong" if command.threat == 3 else "no_such")
        case Attack() | Use() | Flee():
            return "no_foe"
        case Try() | Force() | Leave() | Hint():
            return "no_door"
        case Loot():
            return offers.loot_obstacle(turn)
        case Interact():
            return offers.interact_obstacle(turn)
        case Exit():
            return "boss" if turn.kind.place == "exit" else "no_exit"
        case Drop() if not turn.rules.options.can_drop:
            return "not_allowed"
        case Buy() | Sell() if not trade.shop_is_open(turn.kind.place, turn.stock, turn.rules.options, turn.known):
            return "no_shop"
        case Buy(number) if is_among(command, numbered(Buy, len(turn.stock))):
            return trade.obstacle(turn, turn.stock[number - 1])
        case Take(number) if is_among(command, numbered(Take, len(turn.room.items))):
            return inventory.take_obstacle(turn, turn.room.items[number - 1])
    return "no_such"
