"""A bot's choice in one round of a fight."""

from underlock.bots.atlas import Atlas
from underlock.bots.duel import plan, usual_blow
from underlock.bots.style import Style
from underlock.bots.worth import SPOILS
from underlock.core.knowledge.forecast import forecast
from underlock.core.model.commands import ATTACKS, DRINK, FLEE, Command
from underlock.core.model.view import FoeView, View

_DEATH = 400


def fight(view: View, foe: FoeView, style: Style, oil_worth: float, returned: bool) -> Command:
    """`returned` is whether the bot has run from this monster before."""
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
                retreat = duel.parting(0) + SPOILS[foe.threat] + _detour(view, style, oil_worth)
                costs[FLEE] = min(costs.get(FLEE, retreat), retreat)
    return min(costs, key=lambda command: costs[command] + _DEATH * _risk(view, foe, command, style))


def _detour(view: View, style: Style, oil_worth: float) -> float:
    """How much more the way on costs without this room."""
    atlas = Atlas(view, style, oil_worth)
    safe = [
        way.to for way in view.room.ways if not way.door and (r := atlas.rooms.get(way.to)) and r.visited and not r.foe
    ]
    through, around = atlas.way_on(view.at), atlas.way_on(safe[0], barred=view.at)
    return around[1] - through[1] if through and around and around[0] in atlas.goals() else _DEATH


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
