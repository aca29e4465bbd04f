"""The step function: a state and a command give a new state and what happened."""

from msgspec.structs import replace

from underlock.core.census import boss_ahead, census_of, choice_view
from underlock.core.chart import chart_of
from underlock.core.dice import stream
from underlock.core.effects.resolve import open_scope, watchers
from underlock.core.floors.choices import floors_offered
from underlock.core.model.commands import (
    Ambush,
    Buy,
    Choose,
    Command,
    Drink,
    Drop,
    Exit,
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
    is_among,
    parse_command,
)
from underlock.core.model.events import Events
from underlock.core.model.facts import Floor
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.state import Hero, State, World
from underlock.core.rules import (
    arrive,
    asking,
    decide,
    explore,
    fight,
    inventory,
    offers,
    roll_call,
    survey,
    trade,
    turnkey,
    unlock,
)
from underlock.core.rules.legal import list_legal
from underlock.core.rules.refusals import refusal
from underlock.core.rules.turn import Turn, stats_for, turn_on
from underlock.text import storable

# Increase this whenever the same content, seed and commands would give a different game. Replays record it.
EDITION = 2


def new_game(rules: Ruleset, seed: str | int) -> tuple[State, Events]:
    """Begin a game. The same rules and seed always give the same one."""
    seed = storable(str(seed))
    hero = Hero(hp=rules.options.hp, gold=rules.options.gold)
    if rules.hero:
        hero = replace(hero, tools=rules.hero.tools, instruments=rules.hero.instruments, relics=rules.hero.relics)
    nowhere = Floor("", "", 0, 0)
    turn = reopen(rules, World(seed, stream(seed, "play").state, 0, "explore", hero, nowhere, (), (), (), 0, None, 1))
    turn.hero = replace(hero, hp=turn.stats.max_hp)
    turn.route = floors_offered(rules, seed, 1, ())[:1]
    arrive.begin_level(turn)
    answer_events(turn)
    return settle(turn), tuple(turn.events)


def step(state: State, command: Command | str) -> tuple[State, Events]:
    """Play one command, which may be text. One that is not legal gives the same state and a single `Refused`."""
    command = parse_command(command) if isinstance(command, str) else command
    if not is_among(command, state.commands):
        return state, (refusal(state, command),)
    turn = turn_on(state)
    turn.number += 1
    if turn.phase == "fight":
        fight.play(turn, command)
    else:
        turnkey.race(turn, state, command, _act)
    close_turn(turn)
    return settle(turn, state), tuple(turn.events)


def close_turn(turn: Turn) -> None:
    """What follows any command: the effects that answer it, a choice that is due, and the Turnkey."""
    if turn.stats.sources:
        answer_events(turn)
    if turn.choices and turn.phase == "explore":
        turn.phase = "choice"
    turnkey.keep_watch(turn)


def _act(turn: Turn, command: Command) -> None:
    match command:
        case Go():
            explore.go(turn, command.direction)
        case Ambush():
            explore.go(turn, command.direction, int(command.threat))
        case Listen():
            asking.listen(turn, command)
        case Choose():
            decide.decide(turn, command.number - 1)
        case Hint():
            unlock.advise(turn)
        case Drop():
            inventory.drop(turn, command.number - 1)
        case Take():
            inventory.take(turn, command.number - 1)
        case Loot():
            offers.loot(turn)
        case Try():
            unlock.attempt(turn, int(command.number))
        case Drink():
            inventory.drink(turn)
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
            roll_call.leave_floor(turn)


def legal_commands(state: State) -> tuple[Command, ...]:
    """Exactly the commands that `step` accepts."""
    return state.commands


def reopen(rules: Ruleset, world: World) -> Turn:
    """Make a `Turn` from a bare world, such as one from a save, working out its stats and known rooms afresh."""
    known = sum(1 for room in world.rooms if room.known)
    return Turn(rules, world, stats_for(rules, world.hero, world.depth), known)


def restore(rules: Ruleset, world: World) -> State:
    return settle(reopen(rules, world))


def settle(turn: Turn, before: State | None = None) -> State:
    """The state that a turn has come to. What has not changed since `before` is not worked out again."""
    chart, legal = chart_of(turn, before), list_legal(turn)
    census, choice = census_of(turn, before) if turn.cast else (), choice_view(turn) if turn.choices else None
    return State(
        turn.rules, turn.world(), turn.stats, chart, legal, census, choice, boss_ahead(turn, before), turn.dealt
    )


def answer_events(turn: Turn) -> None:
    if turn.phase in ("won", "dead"):
        return
    if due := watchers(turn.stats, turn.events):
        scope = open_scope(turn.stats, turn.fighter())
        for trigger in due:
            scope.fire(trigger)
        turn.events += scope.events
        turn.put_fighter(scope.fighter())
        survey.tell_of_monsters(turn, scope.reveals)
        asking.ask_for_effects(turn, scope.asks)
