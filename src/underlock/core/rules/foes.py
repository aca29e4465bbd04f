"""The monster in a room: how the player sees it, and putting back what a round has done to it."""

from msgspec.structs import replace

from underlock.core.combat.round import Outcome
from underlock.core.model.state import Foe
from underlock.core.model.view import FoeView
from underlock.core.rules.turn import Turn


def felt(turn: Turn, foe: Foe, roll: int) -> int:
    """The harm that a roll by this monster does to this hero."""
    magical = turn.rules.monsters[foe.monster].kind == "magical"
    percent = turn.stats.magical_percent if magical else turn.stats.physical_percent
    return (roll * foe.damage_percent * percent + 5000) // 10000


def foe_view(turn: Turn, foe: Foe) -> FoeView:
    monster = turn.rules.monsters[foe.monster]
    ahead = monster.pattern[foe.beat :] + monster.pattern[: foe.beat]
    if foe.monster not in turn.hero.known_patterns:
        ahead = ahead[: 2 if ahead[0].readies else 1]
    moves = tuple([replace(move, low=felt(turn, foe, move.low), high=felt(turn, foe, move.high)) for move in ahead])
    return FoeView(
        monster.name, monster.kind, foe.hp, foe.max_hp, monster.threat, moves, foe.off_guard,
        monster.quip, monster.text, monster.picture, monster.traits, foe.status,
    )  # fmt: skip


def take_outcome(turn: Turn, foe: Foe, outcome: Outcome) -> Foe:
    """Change the hero as the outcome says. Returns the monster as it has left it."""
    fight = outcome.fight
    turn.events += outcome.events
    turn.put_fighter(fight.hero, outcome.broken)
    beat = (foe.beat + fight.beat) % len(turn.rules.monsters[foe.monster].pattern)
    return replace(foe, hp=fight.foe_hp, beat=beat, off_guard=fight.off_guard, status=fight.status)
