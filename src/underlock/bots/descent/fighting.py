"""What a fight will cost, and what to do in one."""

from functools import lru_cache

from msgspec.structs import replace

from underlock.bots.descent.style import Skills
from underlock.core.combat.plans import Prices, best_course
from underlock.core.combat.round import Fight, FixedLuck, facing, fighter_in, open_fight, phases_begun, play_round
from underlock.core.effects.scope import Fighter
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.knowledge.forecast import forecast
from underlock.core.model.commands import DRINK, FLEE, Command
from underlock.core.model.stats import Stats
from underlock.core.model.view import FoeView, View
from underlock.core.puzzle.grid import BOSS

_WIDTH, _ESTIMATE_WIDTH = 10, 2
_PLENTY = 999
_WAY_ROUND = 4  # in oil


def is_boss_fight(view: View) -> bool:
    return view.room.place == "lair" or bool(view.foe and view.foe.threat == BOSS)


def oil_price(view: View) -> float:
    """The worth of one oil, in hit points. It is high while the lamp is low, and very low against a boss."""
    if is_boss_fight(view):
        return 0.1 if view.hero.level == view.floor.last or view.room.place == "lair" else 0.4
    oil = (view.hero.oil or 0) + view.stats.spare_oil
    return 0.8 if oil < 8 else 0.6 if oil < 16 else 0.5


@lru_cache(maxsize=256)
def _for_fights(stats: Stats) -> Stats:
    """The stats without anything that fights ignore, so that more estimates are found in the cache."""
    sources = tuple(s for s in stats.sources if any("foe" in TRIGGERS[e.when].context for e in s.effects))
    # With hit points to spare, an estimate never ends in death.
    return replace(stats, sources=sources, max_hp=_PLENTY, potions=0, flasks=0, spare_oil=0, full=False, instruments=())


def fight_cost(stats: Stats, foe: FoeView, ambushed: bool, planning: bool = True) -> float:
    """The estimated cost of a fight, for a hero in middling shape whose tools are ready."""
    return _fight_cost(_for_fights(stats), foe, ambushed, planning)


@lru_cache(maxsize=4096)
def _fight_cost(stats: Stats, foe: FoeView, ambushed: bool, planning: bool) -> float:
    hero = Fighter(_PLENTY * 2 // 3, 18, 0, 25, (0,) * len(stats.attacks), 0)
    fight = replace(facing(hero, foe), status=replace(foe.status, stunned=ambushed))
    met = open_fight(stats, foe, fight, ["meet", "ambush"] if ambushed else ["meet"]).fight
    prices = Prices()
    gained = met.hero.hp - hero.hp + prices.oil * (met.hero.oil - hero.oil) + prices.gold * (met.hero.gold - hero.gold)
    return best_course(stats, foe, met, prices, _ESTIMATE_WIDTH if planning else 1).cost - gained


class Duellist:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills
        self._plan: dict[Fight, Command] = {}

    def choose(self, view: View, foe: FoeView, may_run: bool) -> Command:
        fight = facing(fighter_in(view), foe)
        if (planned := self._plan.get(fight)) in view.commands and planned:
            return planned
        prices = Prices(oil=oil_price(view))
        whole = best_course(view.stats, foe, fight, prices, _WIDTH if self._skills.planning else 1)
        if FLEE in view.commands and may_run and not (running := forecast(view, FLEE)).fatal:
            spoils = 1.5 * foe.threat + (6 if foe.threat == 3 and self._skills.seeks_fights else 0)
            # With no oil for another way round, it would only have to come back.
            has_choice = (view.hero.oil or 0) + view.stats.spare_oil > _WAY_ROUND
            if (has_choice and whole.cost > running.blow[1] + spoils + 5) or whole.lost >= view.hero.hp:
                return FLEE
        if not self._skills.planning:
            return best_course(view.stats, foe, fight, prices, 1, rounds=1).commands[0]
        # Each position on the way is remembered with its command, as the next turn's view will show it.
        self._plan = {}
        for command in whole.commands:
            self._plan[replace(fight, beat=0)] = command
            fight = play_round(view.stats, foe, fight, command, FixedLuck()).fight
            if phases_begun(foe.phases, fight.foe_hp) or command == DRINK:
                break
        return whole.commands[0]
