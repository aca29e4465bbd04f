"""Fights with dice: their expected cost in hit points, and the best choice in each round.

The cost is worked out exactly, over every roll, from a table of the monster's hit points and its next move. The
descent's fights have no dice but far too many positions for a table, so they are searched by `core.combat.plans`.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from msgspec.structs import replace

from underlock.bots.delve.style import Style
from underlock.bots.delve.worth import SPOILS
from underlock.core.combat.round import Fight, FixedLuck, play_round
from underlock.core.effects.scope import Fighter
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.knowledge.forecast import forecast
from underlock.core.model.commands import ATTACKS, DRINK, FLEE, Command, attack_commands
from underlock.core.model.events import Attacked, Struck
from underlock.core.model.facts import UNTOUCHED
from underlock.core.model.stats import Stats
from underlock.core.model.things import FoeKind, Move, Picture
from underlock.core.model.view import FoeView, View

_DEATH = 400
_HORIZON = 90  # a monster with more hit points than this, in units of the level, is planned for as if it had this many
_PLENTY = 1 << 40  # the hit points and oil in a trial round, so many that neither runs out


class Duel:
    """It counts a monster's hit points in units of the hero's multiplier, which keeps its table small."""

    def __init__(
        self,
        stats: Stats,
        attacks: tuple[Command, ...],
        kind: FoeKind,
        moves: tuple[Move, ...],
        oil: float,
        feints: bool,
    ) -> None:
        self.stats, self.attacks, self.moves, self.oil, self.feints = stats, attacks, moves, oil, feints
        self._foe = FoeView("", kind, _PLENTY, _PLENTY, 1, moves, False, "", "", Picture(), (), UNTOUCHED)
        self._tools = dict(zip(attack_commands(stats.attacks), stats.attacks, strict=True))
        self._costs: dict[tuple[int, int, bool], float] = {}
        self._outcomes = cache(self._outcome)

    def _outcome(self, attack: Command, beat: int, off_guard: bool) -> tuple[list[tuple[int, int]], float, int]:
        """Returns three things about an attack.

        They are the damage of the hit and of the whole round for each roll, the monster's answering blow, and the index
        of its next move.
        """
        tool, hero = self._tools[attack], Fighter(_PLENTY, _PLENTY, 0, 0, (0,) * len(self._tools), 0)
        fight, damages = Fight(hero, _PLENTY, beat, off_guard, UNTOUCHED), []
        for above in range(0, tool.high - tool.low + 1, 1 + (tool.high - tool.low) // 8):
            outcome = play_round(self.stats, self._foe, fight, attack, FixedLuck(above))
            hit = sum(event.damage for event in outcome.events if isinstance(event, Attacked))
            damages.append((max(1, hit // self.stats.multiplier), max(1, outcome.dealt // self.stats.multiplier)))
        struck = any(isinstance(event, Struck) for event in outcome.events)
        return damages, self.blow(beat) if struck else 0, outcome.fight.beat % len(self.moves)

    def units(self, hp: int) -> int:
        return min(-(-hp // self.stats.multiplier), _HORIZON)

    def cost(self, units: int, beat: int, off_guard: bool) -> float:
        beat %= len(self.moves)
        cost = self._costs.get((units, beat, off_guard)) if units > 0 else 0
        if cost is None:
            cost = min([self.attack(attack, units, beat, off_guard) for attack in self.attacks])
            if self.feints and not off_guard:
                cost = min(cost, self.feint(units, beat))
            self._costs[units, beat, off_guard] = cost
        return cost

    def blow(self, beat: int) -> float:
        move = self.moves[beat]
        return (move.low + move.high) / 2 * (1 + move.heals / 200) + move.snuffs * self.oil

    def attack(self, attack: Command, units: int, beat: int, off_guard: bool) -> float:
        damages, blow, onward = self._outcomes(attack, beat, off_guard)
        total = 0.0
        for hit, dealt in damages:
            if hit < units:
                total += blow + self.cost(units - dealt, onward, False)
        return self._tools[attack].oil * self.oil + total / len(damages)

    def parting(self, beat: int) -> float:
        return self.blow(beat) if self.stats.parting_blow else 0

    def feint(self, units: int, beat: int) -> float:
        """Run, and come straight back to find it off guard."""
        onward = beat + self.stats.parting_blow
        return self.parting(beat) + self.oil * self.stats.retrace_oil + self.cost(units, onward, True)


_duel = lru_cache(maxsize=2048)(Duel)


def plan(stats: Stats, foe: FoeView, oil: int | None, oil_worth: float, style: Style) -> Duel:
    attacks = tuple(
        command
        for command, tool in zip(attack_commands(stats.attacks), stats.attacks, strict=True)
        if tool.weapon or (style.spells and (oil is None or max(1, tool.oil) <= oil))
    )
    feints = style.running and not style.runs_first and stats.options.running_distracts and bool(oil)
    # Leaving out what no fight depends on lets more plans be found in the cache.
    sources = tuple(s for s in stats.sources if any("round" in TRIGGERS[e.when].context for e in s.effects))
    stats = replace(stats, sources=sources, max_hp=0, potions=0, flasks=0, spare_oil=0, full=False)
    return _duel(stats, attacks, foe.kind, _expected(foe, stats.multiplier, style), round(oil_worth), feints)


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


def fight(
    view: View, foe: FoeView, style: Style, oil_worth: float, returned: bool, going_round: Callable[[], float]
) -> Command:
    """`returned` is whether the bot has run from this monster before, and `going_round` what leaving it would cost."""
    hero, stats = view.hero, view.stats
    oil = None if hero.oil is None else hero.oil + stats.spare_oil
    # The fewer hit points are left, the less oil is worth beside them.
    duel = plan(stats, foe, oil, oil_worth * min(1, 0.25 + hero.hp / hero.max_hp), style)
    units = duel.units(foe.hp)
    costs = {attack: duel.attack(attack, units, 0, foe.off_guard) for attack in duel.attacks if attack in view.commands}
    finish = min(costs.values())
    if DRINK in view.commands and style.fight_drinks:
        wasted = stats.healing - forecast(view, DRINK).heals
        urgency = 15 if finish > hero.hp else 0
        costs[DRINK] = duel.blow(0) + duel.cost(units, 1, stats.options.drinking_distracts) + wasted - urgency - 1
    if FLEE in view.commands and style.running:
        if duel.feints and not foe.off_guard and foe.hp < foe.max_hp:
            costs[FLEE] = duel.feint(units, 0)
        blind = not stats.options.runs_to_safety
        # Where running is free, a bot that runs never dies, which says nothing of the content. Only `coward` does.
        if blind and style.runs_first:
            return FLEE
        if not blind and not returned and view.room.place != "lair":
            if style.runs_first:
                costs[FLEE] = -100
            elif finish > duel.parting(0) + SPOILS[foe.threat]:
                retreat = duel.parting(0) + SPOILS[foe.threat] + min(_DEATH, going_round())
                costs[FLEE] = min(costs.get(FLEE, retreat), retreat)
    return min(costs, key=lambda command: costs[command] + _DEATH * _risk(view, foe, command, style))


def _risk(view: View, foe: FoeView, command: Command, style: Style) -> float:
    """The chance of dying in this round."""
    ahead = forecast(view, command)
    blow = ahead.blow[1]
    if not style.announcements and (ahead.damage[0] < foe.hp):
        blow = 0 if command == ATTACKS["thunderclap"] else usual_blow(foe.threat, view.hero.level)
    if blow < view.hero.hp + ahead.heals - ahead.hp:
        return 0
    low, high = ahead.damage
    return min(1, (foe.hp - low) / (high - low + 1))
