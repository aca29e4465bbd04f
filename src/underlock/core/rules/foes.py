"""The monster in a room: how the player sees it, and putting back what a round has done to it."""

from msgspec.structs import replace

from underlock.core.combat.round import Outcome
from underlock.core.model.state import Foe
from underlock.core.model.things import Move
from underlock.core.model.view import FoeView
from underlock.core.rules import survey
from underlock.core.rules.turn import Turn


def felt(turn: Turn, foe: Foe, roll: int) -> int:
    """The harm that a roll by this monster does to this hero."""
    monster, stats = turn.rules.monsters[foe.monster], turn.stats
    percent = stats.magical_percent if monster.kind == "magical" else stats.physical_percent
    harm = (roll * foe.damage_percent * percent + 5000) // 10000
    return max(0, harm + stats.foe_blow[monster.threat]) if harm else 0


def pattern_of(turn: Turn, foe: Foe) -> tuple[Move, ...]:
    monster = turn.rules.monsters[foe.monster]
    return monster.phases[foe.phase - 1].pattern if foe.phase else monster.pattern


def unhurt(turn: Turn, foe: Foe) -> Foe:
    """The monster with the health that this hero finds it with."""
    hp = max(1, foe.max_hp + turn.stats.foe_hp[turn.rules.monsters[foe.monster].threat])
    return replace(foe, hp=hp, max_hp=hp)


def foe_view(turn: Turn, foe: Foe) -> FoeView:
    def scaled(moves: tuple[Move, ...]) -> tuple[Move, ...]:
        return tuple([replace(move, low=felt(turn, foe, move.low), high=felt(turn, foe, move.high)) for move in moves])

    monster, pattern = turn.rules.monsters[foe.monster], pattern_of(turn, foe)
    ahead = pattern[foe.beat :] + pattern[: foe.beat]
    if not turn.rules.options.shows_patterns and foe.monster not in turn.hero.known_patterns:
        ahead = ahead[: 2 if ahead[0].readies else 1]
    traits = monster.phases[foe.phase - 1].traits if foe.phase else monster.traits
    phases = tuple([replace(phase, pattern=scaled(phase.pattern)) for phase in monster.phases[foe.phase :]])
    return FoeView(
        monster.name, monster.kind, foe.hp, foe.max_hp, monster.threat, scaled(ahead), foe.off_guard,
        monster.quip, monster.text, monster.picture, traits, foe.status, phases,
    )  # fmt: skip


def take_outcome(turn: Turn, foe: Foe, outcome: Outcome) -> Foe:
    """Change the hero as the outcome says. Returns the monster as it has left it."""
    fight = outcome.fight
    turn.events += outcome.events
    turn.put_fighter(fight.hero, outcome.broken)
    survey.tell_of_monsters(turn, outcome.reveals)
    beat = (foe.beat + fight.beat) % len(pattern_of(turn, foe))
    return replace(foe, hp=fight.foe_hp, beat=beat, off_guard=fight.off_guard, status=fight.status)
