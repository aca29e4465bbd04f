"""The expected cost of a fight, in hit points, under the best choice in every round."""

from functools import lru_cache

from msgspec.structs import replace

from underlock.bots.style import Style
from underlock.core.powers import Powers
from underlock.core.ruleset import Weapon
from underlock.core.things import Move
from underlock.core.view import FoeView

_HORIZON = 90  # more hit points than this, in units of the level, are planned as this


class Duel:
    """It counts a monster's hit points in units of the hero's level, which keeps its table small."""

    def __init__(
        self, powers: Powers, weapons: tuple[Weapon, ...], moves: tuple[Move, ...], oil: float, feints: bool
    ) -> None:
        self.powers, self.weapons, self.moves, self.oil, self.feints = powers, weapons, moves, oil, feints
        self._costs: dict[tuple[int, int, bool], float] = {}
        self._outcomes = {
            (weapon.name, beat, off_guard): self._outcome(weapon, beat, off_guard)
            for weapon in weapons
            for beat in range(len(moves))
            for off_guard in (False, True)
        }

    def _outcome(self, weapon: Weapon, beat: int, off_guard: bool) -> tuple[list[int], float, int]:
        """The damage of each roll, the blow that answers it, and the next beat."""
        powers, move = self.powers, self.moves[beat]
        rolls = range(weapon.low, weapon.high + 1, 1 + (weapon.high - weapon.low) // 8)
        damages = [max(1, powers.damage(roll, weapon, move, off_guard) // powers.level) for roll in rolls]
        stopped = powers.interrupts(weapon, move)
        return damages, 0 if stopped else self.blow(beat), (beat + 1 + (stopped and move.readies)) % len(self.moves)

    def units(self, hp: int) -> int:
        return min(-(-hp // self.powers.level), _HORIZON)

    def cost(self, units: int, beat: int, off_guard: bool) -> float:
        beat %= len(self.moves)
        cost = self._costs.get((units, beat, off_guard))
        if cost is None:
            cost = min([self.attack(weapon, units, beat, off_guard) for weapon in self.weapons])
            if self.feints and not off_guard:
                cost = min(cost, self.feint(units, beat))
            self._costs[units, beat, off_guard] = cost
        return cost

    def blow(self, beat: int) -> float:
        move = self.moves[beat]
        return (move.low + move.high) / 2 * (1 + move.heals / 200) + move.snuffs * self.oil

    def attack(self, weapon: Weapon, units: int, beat: int, off_guard: bool) -> float:
        damages, blow, onward = self._outcomes[weapon.name, beat, off_guard]
        total = 0.0
        for damage in damages:
            if damage < units:
                total += blow + self.cost(units - damage, onward, False)
        return weapon.oil * self.oil + total / len(damages)

    def parting(self, beat: int) -> float:
        return self.blow(beat) if self.powers.parting_blow() else 0

    def feint(self, units: int, beat: int) -> float:
        """Run, and come straight back to find it off guard."""
        onward = beat + self.powers.parting_blow()
        return self.parting(beat) + self.oil * self.powers.step_oil(True) + self.cost(units, onward, True)


_duel = lru_cache(maxsize=2048)(Duel)


def plan(powers: Powers, foe: FoeView, oil: int | None, oil_worth: float, style: Style) -> Duel:
    weapons = tuple(
        weapon
        for weapon in powers.weapons
        if weapon.name == "sword" or (style.spells and (oil is None or max(1, weapon.oil) <= oil))
    )
    feints = style.running and not style.timid and powers.terms.edge > 1 and bool(oil)
    # Without what no fight depends on, more plans are found in the cache.
    powers = replace(powers, max_hp=0, potions=0, spare_oil=0, full=False)
    return _duel(powers, weapons, _expected(foe, powers.level, style), round(oil_worth), feints)


def usual_blow(threat: int, level: int) -> int:
    """What a player who has been here before expects of a monster's strike."""
    return round(5 * threat * min(0.2 + 0.6 * level, 3.6))


def _expected(foe: FoeView, level: int, style: Style) -> tuple[Move, ...]:
    blow = usual_blow(foe.threat, level)
    usual = Move("strike", blow, blow)
    if not style.announcements:
        return (usual,)
    whole = len(foe.moves) > 1 + foe.moves[0].readies or foe.moves[0].low != foe.moves[0].high
    return foe.moves if whole else (*foe.moves, usual, usual)
