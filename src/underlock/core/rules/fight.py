"""A command in a fight: the round itself is in `combat/round.py`, and this is what it does to the world."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.combat.round import facing, phases_begun, play_round
from underlock.core.model.commands import Command, Drink, Flee
from underlock.core.model.events import Fled, Turned
from underlock.core.model.facts import Status
from underlock.core.model.level import Foe, Way
from underlock.core.model.things import Move, Tool
from underlock.core.puzzle.grid import BOSS
from underlock.core.rules import arrive, choose, ending, inventory
from underlock.core.rules.foes import as_first_met, felt, foe_view, pattern_of, take_outcome
from underlock.core.rules.turn import Turn


class _Rolls(Struct):
    turn: Turn
    foe: Foe

    def attack(self, tool: Tool) -> int:
        return self._roll(tool.low, tool.high)

    def blow(self, move: Move) -> int:
        # The move that is shown has been scaled already, so the roll is made on the monster's own figures.
        own = pattern_of(self.turn, self.foe)[self.foe.beat]
        return felt(self.turn, self.foe, self._roll(own.low, own.high))

    def _roll(self, low: int, high: int) -> int:
        return high if self.turn.rules.options.exact_fights else self.turn.dice.roll(low, high)


def retreats(turn: Turn) -> list[Way]:
    rooms, anywhere = turn.rooms, not turn.rules.options.runs_to_safety
    return [
        way
        for way in rooms[turn.here].ways
        if (way.to == turn.behind or not turn.rules.options.running_resets)
        and (anywhere or (rooms[way.to].visited and not rooms[way.to].foe))
        and not arrive.is_shut(turn, way)
    ]


def play(turn: Turn, command: Command) -> None:
    before = turn.room.foe
    assert before
    seen = turn.before.chart[turn.room.known - 1].foe if turn.before else None
    if isinstance(command, Drink):
        inventory.use_potion(turn)
    seen = seen or foe_view(turn, before)
    outcome = play_round(turn.stats, seen, facing(turn.fighter(), seen), command, _Rolls(turn, before))
    foe = take_outcome(turn, before, outcome)
    if isinstance(command, Flee):
        foe = _left_alone(turn, before, foe)
    elif begun := phases_begun(seen.phases, foe.hp if turn.hero.hp else 0):
        foe = replace(foe, phase=foe.phase + begun, beat=0)
        turn.events.append(Turned(seen.name, seen.phases[begun - 1].says))
    slain = seen.threat if foe.hp <= 0 and turn.cast else 0
    turn.put_room(turn.here, replace(turn.room, foe=foe if foe.hp > 0 else None, slain=slain))
    if not turn.hero.hp:
        own = any(
            thing.name == outcome.killer for things in (turn.stats.attacks, turn.stats.sources) for thing in things
        )
        ending.die(turn, "" if own else seen.name, outcome.killer)
    elif foe.hp <= 0:
        _slay(turn, foe)
    elif isinstance(command, Flee):
        turn.events.append(Fled(seen.name))
        arrive.enter(turn, turn.dice.pick(retreats(turn)))


def _left_alone(turn: Turn, before: Foe, foe: Foe) -> Foe:
    """The monster after the hero runs from it.

    With `running_resets` it recovers fully. Otherwise a wounded one may be left off guard, and an unhurt one must wind
    up again for any blow that it had readied.
    """
    if turn.rules.options.running_resets and foe.hp > 0:
        # Once-only effects stay spent, or the hero could farm them by running and coming back.
        status = Status(has_hurt=foe.status.has_hurt, spent=foe.status.spent, tumblers=foe.status.tumblers)
        return as_first_met(turn, replace(foe, hp=foe.max_hp, beat=0, phase=0, off_guard=False, status=status))
    pattern = pattern_of(turn, foe)
    wounded = before.hp < before.max_hp or before.off_guard
    if not wounded and pattern[foe.beat - 1].readies:
        foe = replace(foe, beat=(foe.beat - 1) % len(pattern))
    return replace(foe, off_guard=wounded and turn.rules.options.running_distracts)


def _slay(turn: Turn, foe: Foe) -> None:
    monster, hero = turn.rules.monsters[foe.monster], turn.hero
    turn.phase = "explore"
    if len(monster.pattern) > 1 and foe.monster not in hero.known_patterns:
        turn.hero = replace(hero, known_patterns=(*hero.known_patterns, foe.monster))
    turn.score("monsters", turn.rules.options.points.monster * monster.threat * turn.depth)
    inventory.collect(turn, (foe.item, *turn.room.items))
    if monster.threat == BOSS and turn.depth == turn.floor.last:
        ending.win(turn)
    else:
        choose.offer_trophy(turn)
