"""The step function: a state and a command give a new state and what happened."""

from underlock.core.chart import update_chart
from underlock.core.commands import (
    Attack,
    Buy,
    Command,
    Drink,
    Drop,
    Exit,
    Flee,
    Force,
    Go,
    Interact,
    Leave,
    Loot,
    Sell,
    Try,
)
from underlock.core.dice import stream
from underlock.core.events import Events
from underlock.core.legal import list_legal
from underlock.core.powers import powers_of
from underlock.core.refusals import refusal
from underlock.core.rules import arrive, ending, explore, fight, offers, pack, trade, unlock
from underlock.core.ruleset import Ruleset
from underlock.core.state import Hero, State, World
from underlock.core.turn import Turn
from underlock.core.view import FloorView
from underlock.text import storable

# Raised whenever the same content, seed and commands would give another game. Replays carry it.
EDITION = 1


def new_game(rules: Ruleset, seed: str | int) -> tuple[State, Events]:
    """Begin a game. The same rules and seed always give the same one."""
    seed = storable(str(seed))
    hero = Hero(level=1, hp=rules.terms.hp, gold=rules.terms.gold)
    nowhere = FloorView("", "", 0, 0)
    world = World(seed, stream(seed, "play").state, 0, "explore", hero, nowhere, (), (), (), 0, None)
    turn = Turn(rules, world, powers_of(rules.terms, 1, 0, ()), ())
    arrive.begin_level(turn)
    return settle(turn), tuple(turn.events)


def step(state: State, command: Command) -> tuple[State, Events]:
    """Play one command. One that is not legal gives the same state and a single `Refused`."""
    if command not in state.commands:
        return state, (refusal(state, command),)
    turn = Turn(state.rules, state.world, state.powers, state.chart)
    turn.number += 1
    match command:
        case Go():
            explore.go(turn, command.direction)
        case Attack():
            fight.attack(turn, command.weapon)
        case Drop():
            pack.drop(turn, command.number - 1)
        case Loot():
            offers.loot(turn)
        case Try():
            unlock.attempt(turn, command.number)
        case Flee():
            fight.flee(turn)
        case Drink():
            fight.drink(turn)
        case Interact():
            offers.interact(turn)
        case Buy():
            trade.buy(turn, command.number - 1)
        case Sell():
            trade.sell(turn, command.number - 1)
        case Force():
            unlock.force(turn)
        case Leave():
            unlock.leave(turn)
        case Exit():
            ending.win(turn)
    return settle(turn), tuple(turn.events)


def legal_commands(state: State) -> tuple[Command, ...]:
    """Exactly the commands that `step` accepts."""
    return state.commands


def reopen(rules: Ruleset, world: World) -> Turn:
    """A turn on a world that comes with nothing worked out, such as one from a save."""
    hero = world.hero
    turn = Turn(rules, world, powers_of(rules.terms, hero.level, hero.vigour, hero.pack), ())
    turn.stale.update(range(len(world.rooms)))
    turn.known = sum(1 for room in world.rooms if room.known)
    return turn


def restore(rules: Ruleset, world: World) -> State:
    return settle(reopen(rules, world))


def settle(turn: Turn) -> State:
    if turn.stale:
        update_chart(turn)
    return State(turn.rules, turn.world(), turn.powers, turn.chart, list_legal(turn))
