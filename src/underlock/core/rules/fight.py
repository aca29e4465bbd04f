"""A command in a fight: the round itself is in `combat/round.py`, and this is what it does to the world."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.core.combat.round import facing, play_round
from underlock.core.model.commands import Command, Drink, Flee
from underlock.core.model.events import Fled
from underlock.core.model.state import Foe, Way
from underlock.core.model.things import Move, Tool
from underlock.core.rules import arrive, ending, inventory
from underlock.core.rules.foes import felt, foe_view, take_outcome
from underlock.core.rules.turn import Turn


class _Rolls(Struct):
    turn: Turn
    foe: Foe

    def attack(self, tool: Tool) -> int:
        return self.turn.dice.roll(tool.low, tool.high)

    def blow(self, move: Move) -> int:
        # The move that is shown has been scaled already, so the roll is made on the monster's own figures.
        own = self.turn.rules.monsters[self.foe.monster].pattern[self.foe.beat]
        return felt(self.turn, self.foe, self.turn.dice.roll(own.low, own.high))


def retreats(turn: Turn) -> list[Way]:
    rooms, anywhere = turn.rooms, not turn.rules.options.runs_to_safety
    return [
        way
        for way in rooms[turn.here].ways
        if (anywhere or (rooms[way.to].visited and not rooms[way.to].foe)) and not arrive.is_shut(turn, way)
    ]


def play(turn: Turn, command: Command) -> None:
    before = turn.room.foe
    assert before
    if isinstance(command, Drink):
        inventory.use_potion(turn)
    seen = foe_view(turn, before)
    outcome = play_round(turn.stats, seen, facing(turn.fighter(), seen), command, _Rolls(turn, before))
    foe = take_outcome(turn, before, outcome)
    if isinstance(command, Flee):
        foe = _left_alone(turn, before, foe)
    turn.put_room(turn.here, replace(turn.room, foe=foe if foe.hp > 0 else None))
    if not turn.hero.hp:
        ending.die(turn, seen.name, outcome.killer)
    elif foe.hp <= 0:
        _slay(turn, foe)
    elif isinstance(command, Flee):
        turn.events.append(Fled(seen.name))
        arrive.enter(turn, turn.dice.pick(retreats(turn)))


def _left_alone(turn: Turn, before: Foe, foe: Foe) -> Foe:
    """A wounded monster turns to its wounds. Any other lets go of a blow that it has readied."""
    pattern = turn.rules.monsters[foe.monster].pattern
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
