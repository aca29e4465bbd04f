"""The monster in a room: how the player sees it, and putting back what a round has done to it."""

from functools import lru_cache

from msgspec.structs import replace

from underlock.core.combat.round import Outcome
from underlock.core.doors.wards import WARDS
from underlock.core.model.effect import Trait
from underlock.core.model.facts import Status
from underlock.core.model.level import Foe
from underlock.core.model.things import Move, without_guards
from underlock.core.model.view import FoeView
from underlock.core.rules import asking, survey
from underlock.core.rules.turn import Turn


def _strength(turn: Turn, foe: Foe) -> tuple[int, int]:
    """What this monster's rolls are multiplied by, in parts of 10,000, and what is then added."""
    monster, stats = turn.rules.monsters[foe.monster], turn.stats
    percent = stats.magical_percent if monster.kind == "magical" else stats.physical_percent
    return foe.damage_percent * percent, stats.foe_blow[monster.threat]


def _harm(roll: int, strength: tuple[int, int]) -> int:
    harm = (roll * strength[0] + 5000) // 10000
    return max(0, harm + strength[1]) if harm else 0


def felt(turn: Turn, foe: Foe, roll: int) -> int:
    """The harm that a roll by this monster does to this hero."""
    return _harm(roll, _strength(turn, foe))


@lru_cache(maxsize=256)
def _scaled(moves: tuple[Move, ...], strength: tuple[int, int]) -> tuple[Move, ...]:
    return tuple([replace(move, low=_harm(move.low, strength), high=_harm(move.high, strength)) for move in moves])


def pattern_of(turn: Turn, foe: Foe) -> tuple[Move, ...]:
    return without_guards(turn.rules.monsters[foe.monster].pattern_in(foe.phase), foe.guards_down)


def unhurt(turn: Turn, foe: Foe) -> Foe:
    """The monster at full health, after the hero's effects have adjusted its maximum."""
    hp = max(1, foe.max_hp + turn.stats.foe_hp[turn.rules.monsters[foe.monster].threat])
    return replace(foe, hp=hp, max_hp=hp)


def as_first_met(turn: Turn, foe: Foe) -> Foe:
    """Where monsters learn, each begins a move later than the last of its kind, so that no plan serves twice."""
    monster = turn.rules.monsters[foe.monster]
    if not turn.floor.learns:
        return foe
    gone = sum([room.slain == monster.threat for room in turn.rooms])
    # A blow that has to be readied never comes first.
    openings = [beat for beat in range(len(monster.pattern)) if not beat or not monster.pattern[beat - 1].readies]
    return replace(foe, beat=openings[gone % len(openings)])


def wards_are_open(turn: Turn) -> bool:
    return any(door.open and door.lock.kind == WARDS for door in turn.doors)


def _in_force(turn: Turn, foe: Foe, traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    """A monster of the floor below keeps every trait, whatever becomes of this floor's wards."""
    kept = tuple([trait for trait in traits if not trait.until_wards])
    lost = len(kept) < len(traits) and wards_are_open(turn) and any(each.monster == foe.monster for each in turn.cast)
    return kept if lost else traits


def foe_view(turn: Turn, foe: Foe) -> FoeView:
    monster, strength = turn.rules.monsters[foe.monster], _strength(turn, foe)
    pattern = _scaled(pattern_of(turn, foe), strength)
    ahead = pattern[foe.beat :] + pattern[: foe.beat]
    if not turn.rules.options.shows_patterns and foe.monster not in turn.hero.known_patterns:
        ahead = ahead[: 2 if ahead[0].readies else 1]
    traits = _in_force(turn, foe, monster.phases[foe.phase - 1].traits if foe.phase else monster.traits)
    phases = monster.phases and tuple(
        [
            replace(
                p,
                pattern=_scaled(without_guards(p.pattern, foe.guards_down), strength),
                traits=_in_force(turn, foe, p.traits),
            )
            for p in monster.phases[foe.phase :]
        ]
    )
    limit = -(-foe.max_hp * turn.floor.first_round // 100) if turn.stats.limits_first_round else 0
    return FoeView(
        monster.name, monster.kind, foe.hp, foe.max_hp, monster.threat, ahead, foe.off_guard,
        monster.quip, monster.text, monster.picture, traits, _shown(foe.status), phases, limit, turn.floor.learns,
    )  # fmt: skip


def _shown(status: Status) -> Status:
    """The player knows how many settings of the tumblers are to come, but not what they are. So each is left empty."""
    now, later = status.tumblers[:1], status.tumblers[1:]
    return replace(status, tumblers=now + ((),) * len(later)) if later else status


def take_outcome(turn: Turn, foe: Foe, outcome: Outcome) -> Foe:
    """Apply the outcome to the hero, and return the monster as the outcome leaves it."""
    fight = outcome.fight
    turn.events += outcome.events
    turn.put_fighter(fight.hero, outcome.broken)
    survey.tell_of_monsters(turn, outcome.reveals)
    asking.ask_for_effects(turn, outcome.asks)
    beat = (foe.beat + fight.beat) % len(pattern_of(turn, foe))
    status = fight.status
    if seen := status.tumblers:  # the round was played on the view, which lacks the later settings
        real = foe.status.tumblers[-len(seen) :]
        status = replace(status, tumblers=(seen[0] or real[0], *real[1:]))
    return replace(foe, hp=fight.foe_hp, beat=beat, off_guard=fight.off_guard, status=status)
