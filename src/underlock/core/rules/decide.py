"""Answering a choice: a card, a tool to give up, a room of the roll call, or the next floor."""

from underlock.core.model.events import Chose, Gained
from underlock.core.rules import arrive, choose, inventory, roll_call, trade
from underlock.core.rules.turn import Turn


def decide(turn: Turn, index: int) -> None:
    declined = index == choose.option_count(turn) - 1
    choice, turn.choices, turn.phase = turn.choices[0], turn.choices[1:], "explore"
    if declined:
        turn.events.append(Chose("decline", "purchase" if choice.ware else choice.kind))
    if choice.kind == "roll call" and declined:
        roll_call.give_up(turn)
    elif choice.kind == "roll call":
        roll_call.answer(turn, index)
    elif declined and choice.ware:
        trade.back_out(turn, choice.ware)
    elif declined:
        builds = turn.rules.options.builds
        if choice.kind != "floor" and builds and builds.declining_gold:
            turn.earn(builds.declining_gold)
            turn.events.append(Gained("gold", builds.declining_gold))
    elif choice.kind == "floor":
        turn.route += (choice.stages[index],)
        arrive.next_level(turn)
        choose.offer_cards(turn, "stair")
    elif choice.kind == "reward":
        turn.events.append(Chose(choice.items[index].kind, choice.items[index].name))
        inventory.stow(turn, choice.items[index])
    else:
        turn.events.append(Chose("swap", choose.rivals(turn, choice.items[0])[index].name))
        choose.swap(turn, index, choice.items[0])
