"""A round: the hero acts, and a monster that is left makes the move that it announced.

It is pure, and reads only what the player can see. The engine gives it real dice, the forecast its extreme rolls, and
the bots search it.
"""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import astuple

from underlock.core.effects.resolve import Sources, open_scope, survives
from underlock.core.effects.scope import Fighter, Scope
from underlock.core.model.commands import Command, Flee, Try, attack_commands, numbered
from underlock.core.model.events import (
    AnyEvent,
    Attacked,
    Drank,
    Fired,
    Interrupted,
    Reason,
    Slew,
    Struck,
    Stumbled,
    Tumbled,
)
from underlock.core.model.facts import Status
from underlock.core.model.stats import Stats
from underlock.core.model.things import BossPhase, Item, Move, Tool
from underlock.core.model.view import FoeView, View


class Fight(Struct, frozen=True):
    """All that can change in a fight."""

    hero: Fighter
    foe_hp: int
    beat: int  # the index of the next move in the monster's `moves`, which repeat
    off_guard: bool
    status: Status


class Outcome(Struct, frozen=True):
    fight: Fight
    events: list[AnyEvent]
    broken: tuple[Item, ...]  # relics that were used up
    killer: str  # the move or effect that last hurt the hero
    dealt: int
    lost: int
    healed: int
    reveals: int
    asks: tuple[tuple[str, str], ...]


class Luck(Protocol):
    def attack(self, tool: Tool) -> int: ...

    def blow(self, move: Move) -> int: ...


class FixedLuck(Struct, frozen=True):
    """Fixed rolls.

    The hero rolls `above` more than the minimum, and the monster its maximum if `worst_blow`, or else its minimum.
    """

    above: int = 0
    worst_blow: bool = True

    def attack(self, tool: Tool) -> int:
        return min(tool.high, tool.low + self.above)

    def blow(self, move: Move) -> int:
        return move.high if self.worst_blow else move.low


def facing(hero: Fighter, foe: FoeView) -> Fight:
    return Fight(hero, foe.hp, 0, foe.off_guard, foe.status)


def fighter_in(view: View) -> Fighter:
    hero = view.hero
    return Fighter(hero.hp, hero.oil or 0, view.stats.flasks, hero.gold, hero.cooling, hero.stored)


def attack_obstacle(stats: Stats, hero: Fighter, slot: int) -> Reason | None:
    tool, lamp = stats.attacks[slot], stats.options.lamp
    if hero.cooling[slot]:
        return "cooling"
    oil = hero.oil + hero.flasks * lamp.flask_oil if lamp else 0
    # Unless the options say otherwise, the dark leaves only the weapon, even if a relic has made a spell free.
    return None if tool.weapon or (tool.oil <= oil and (oil or not lamp or stats.options.works_in_dark)) else "no_oil"


def fight_commands(stats: Stats, hero: Fighter, status: Status) -> list[Command]:
    """The attacks that can be made now, and the tumblers that can be tried."""
    commands = [c for slot, c in enumerate(attack_commands(stats.attacks)) if not attack_obstacle(stats, hero, slot)]
    return [*commands, *numbered(Try, len(status.tumblers[0]))] if status.tumblers else commands


def phases_begun(phases: tuple[BossPhase, ...], hp: int) -> int:
    """How many of a boss's coming phases a round has brought on, by leaving it with these hit points."""
    return sum([0 < hp <= phase.hp for phase in phases])


def open_fight(stats: Stats, foe: FoeView, fight: Fight, triggers: Iterable[str]) -> Outcome:
    """What effects do as a monster is met, before the first round."""
    scope = _scope(stats, foe, fight, foe.traits)
    for trigger in triggers:
        scope.fire(trigger)
    # The monster must survive, since its death could hurt the hero with no forecast to warn of it.
    scope.foe_hp = max(1, scope.foe_hp)
    return _outcome(scope)


def play_round(stats: Stats, foe: FoeView, fight: Fight, command: Command, luck: Luck) -> Outcome:
    """The command is an attack, a drink, running, or trying a tumbler of a monster that is a lock."""
    commands = attack_commands(stats.attacks)
    slot = commands.index(command) if command in commands else None
    others: Sources = foe.traits
    if slot is not None and stats.attacks[slot].effects:
        others += (stats.attacks[slot],)
    scope = _scope(stats, foe, fight, others)
    scope.in_round, running = True, isinstance(command, Flee)
    scope.repeating, scope.last = slot is not None and slot == scope.last, slot
    if slot is not None:
        _attack(scope, slot, luck)
    elif running:
        _pay(scope, 0)
        # Otherwise an ambush and a retreat would buy any room's noise with no fight.
        scope.stunned = scope.stunned and not foe.learns
    elif isinstance(command, Try):
        _tumble(scope, command.number)
    else:
        _drink(scope)
    if survives(scope, others) and scope.foe_hp > 0 and (stats.parting_blow or not running):
        _answer(scope, luck, others)
    if scope.hp > 0 and scope.foe_hp > 0 and not running:
        scope.fire("round_end")
    if survives(scope, others) and scope.foe_hp <= 0:
        scope.events.append(Slew(foe.name))
        scope.fire("kill")
        survives(scope, others)
    if not running and any(scope.cooling):
        scope.cooling = tuple([wait and wait - 1 for wait in scope.cooling])
    scope.rounds += 1
    return _outcome(scope)


def _scope(stats: Stats, foe: FoeView, fight: Fight, others: Sources) -> Scope:
    scope = open_scope(stats, fight.hero, others)
    scope.foe, scope.kind, scope.threat = foe, foe.kind, foe.threat
    scope.foe_hp, scope.beat, scope.off_guard = fight.foe_hp, fight.beat, fight.off_guard
    (
        scope.stunned, scope.burn, scope.mark, scope.rage, scope.rounds, scope.has_hurt, scope.spent, scope.last,
        scope.tumblers, scope.wary,
    ) = astuple(fight.status)  # fmt: skip
    return scope


def _outcome(scope: Scope) -> Outcome:
    scope.hp = max(0, scope.hp)
    status = Status(
        scope.stunned,
        scope.burn,
        scope.mark,
        scope.rage,
        scope.rounds,
        scope.has_hurt,
        scope.spent,
        scope.last,
        scope.tumblers,
        scope.wary,
    )
    fight = Fight(scope.fighter(), scope.foe_hp, scope.beat, scope.off_guard, status)
    return Outcome(
        fight,
        scope.events,
        scope.broken,
        scope.killer,
        scope.dealt,
        scope.lost,
        scope.healed,
        scope.reveals,
        scope.asks,
    )


def _pay(scope: Scope, oil: int) -> None:
    if scope.oil:
        scope.burn_oil(oil)
    elif toll := scope.stats.dark_toll(0, scope.hp):
        scope.hurt(toll, "dark")
        scope.events.append(Stumbled(toll))


def _attack(scope: Scope, slot: int, luck: Luck) -> None:
    tool = scope.tool = scope.stats.attacks[slot]
    if tool.cooling:  # one more, because the end of this round counts too
        scope.cooling = (*scope.cooling[:slot], tool.cooling + 1, *scope.cooling[slot + 1 :])
    if tool.cancels or (tool.weapon and scope.move.fragile):
        scope.stopping = "cancel"
    if tool.high:
        _hit(scope, tool, luck.attack(tool))
    else:
        scope.events.append(Attacked(scope.foe.name, tool.word or tool.name, 0, False, False, tool.name))
    _pay(scope, tool.oil)
    scope.fire("use")
    if not tool.weapon:
        scope.fire("use_tool")


def _hit(scope: Scope, tool: Tool, roll: int) -> None:
    options, place, off_guard = scope.stats.options, len(scope.events), scope.off_guard
    released = scope.stored if tool.weapon else 0
    damage = roll * scope.stats.multiplier + scope.mark + released
    scope.mark, scope.stored, scope.off_guard = 0, scope.stored - released, False
    damage = scope.fire("damage", damage) * (options.off_guard_multiplier if off_guard else 1)
    blunted = tool.weapon and scope.move.guards and not scope.stunned and bool(scope.fire("guard", 1))
    if blunted and damage:
        damage = max(1, damage // options.guard_divisor)
    # A hit is doubled only once, or one trick would end every fight.
    damage = scope.deal(damage * 2 if scope.move.exposed and not (scope.stunned or off_guard) else damage)
    scope.events.insert(place, Attacked(scope.foe.name, tool.word or tool.name, damage, blunted, off_guard, tool.name))
    if released:
        scope.fire("release")
    scope.fire("hit")


def _drink(scope: Scope) -> None:
    distracts = scope.stats.options.drinking_distracts
    scope.events.append(Drank(scope.heal(scope.stats.healing), distracts))
    scope.off_guard = scope.off_guard or distracts


def _tumble(scope: Scope, number: int) -> None:
    """A tumbler flips its neighbours too. When all are up, the next setting takes their place."""
    now, *later = scope.tumblers
    now = tuple([up ^ (abs(place - number) <= 1) for place, up in enumerate(now, 1)])
    scope.events.append(Tumbled(number, sum(now), len(now)))
    if all(now):
        scope.tumblers = tuple(later)
        scope.fire("unlock")
    else:
        scope.tumblers = (now, *later)


def _answer(scope: Scope, luck: Luck, others: Sources) -> None:
    """The monster burns, and then makes its move unless something stops it."""
    move = scope.move
    if scope.burn:
        if dealt := scope.deal(scope.burn):
            scope.events.append(Fired("Fire", "deal", dealt, f"deal {dealt}"))
        scope.burn -= 1
        if scope.foe_hp <= 0:
            scope.burnt_down = True
            return
    was_wary, scope.wary = scope.wary, False
    if was_wary and scope.stopping and not scope.stunned:
        scope.events.append(Fired("Wary", "zero", 1, "no effect"))
    if not scope.stunned and (was_wary or not (scope.stopping and scope.fire("stop", 1))):
        _strike(scope, move, luck, others)
        return
    delayed = scope.stopping == "delay" and not scope.stunned
    scope.events.append(Interrupted(scope.foe.name, move.name, delayed))
    if not delayed:
        # Cancelling a wind-up cancels the blow that it readies. A stunned monster loses just the one move.
        scope.beat += 2 if move.readies and not scope.stunned else 1
    # Otherwise a tool that cools quickly enough would keep it from ever moving.
    scope.wary = scope.foe.learns and not scope.stunned
    scope.stunned = False
    scope.fire("stopped")


def _strike(scope: Scope, move: Move, luck: Luck, others: Sources) -> None:
    foe, lamp = scope.foe, scope.stats.options.lamp
    roll = luck.blow(move)
    damage = scope.fire("blow", scope.force_of(roll)) if roll else 0
    healed = min(damage * move.heals // 100, foe.max_hp - scope.foe_hp) if scope.foe_hp > 0 else 0
    snuffed = min(move.snuffs, scope.oil + scope.flasks * lamp.flask_oil) if lamp else 0
    scope.events.append(Struck(foe.name, foe.kind, move.name, damage, healed, snuffed, bool(roll and not damage)))
    scope.hurt(damage, move.name)
    if not survives(scope, others):
        return
    scope.burn_oil(snuffed)
    scope.foe_hp += healed
    if damage:
        scope.has_hurt = True
        scope.fire("hurt")
    elif roll:
        scope.fire("blocked")
    scope.beat += 1
