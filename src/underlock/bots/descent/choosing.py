"""What a tool, a relic or a floor is worth, in hit points on each floor that is left."""

from msgspec.structs import replace

from underlock.bots.descent.fighting import fight_cost
from underlock.bots.descent.style import Skills
from underlock.bots.effect_worth import worth_per_floor
from underlock.core.dice import Dice
from underlock.core.effects.synergy import works_with
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.commands import Buy, Choose, Command
from underlock.core.model.effect import Effect
from underlock.core.model.stats import Stats
from underlock.core.model.things import Item, Tool
from underlock.core.model.view import Card, ChoiceView, FoeView, View

_FIGHTS = 3.5  # the usual number of fights on a floor
_WITHOUT_LOCKS = {"open_within_par": 0.2, "force": 3, "force_percent": 4, "free_tries": 2}


def _sample(view: View) -> list[FoeView]:
    """The monsters by which a build is judged: this floor's harder ones."""
    return [line.foe for line in view.census if line.threat > 1 and not line.is_boss] or [
        line.foe for line in view.census
    ]


def _build_cost(view: View, stats: Stats, skills: Skills) -> float:
    foes = _sample(view)
    return _FIGHTS * sum(fight_cost(stats, foe, skills.ambush, skills.planning) for foe in foes) / max(1, len(foes))


def tool_swaps(view: View, tool: Tool, skills: Skills) -> list[float]:
    """What is gained by giving up each of the hero's tools for this one."""
    stats, now = view.stats, _build_cost(view, view.stats, skills)
    first = len(stats.attacks) - len(view.hero.tools)
    swapped = ((*stats.attacks[:slot], tool, *stats.attacks[slot + 1 :]) for slot in range(first, len(stats.attacks)))
    return [now - _build_cost(view, replace(stats, attacks=attacks), skills) for attacks in swapped]


def _share(effect: Effect, skills: Skills) -> float:
    """How often an effect fires for this bot, against how often it does for the careful one."""
    if effect.when == "ambush":
        return float(skills.ambush)
    return 1 if skills.locks else _WITHOUT_LOCKS.get(effect.when, 1)


def card_worth(view: View, item: Item, skills: Skills) -> float:
    if item.tool:
        return max(tool_swaps(view, item.tool, skills), default=5)
    effects = [effect for effect in item.effects if _share(effect, skills)]
    fought = [effect for effect in effects if "foe" in TRIGGERS[effect.when].context]
    worth = sum(worth_per_floor(effect) * _share(effect, skills) for effect in effects if effect not in fought)
    if fought:
        wearing = replace(view.stats, sources=(*view.stats.sources, item))
        tried = _build_cost(view, view.stats, skills) - _build_cost(view, wearing, skills)
        # Two monsters are a small sample, so the general figure for such effects counts too.
        worth += 0.6 * tried + 0.25 * sum(map(worth_per_floor, fought)) + 0.4 * len(works_with(item, view.stats))
    return worth


def floor_cost(view: View, card: Card, skills: Skills) -> float:
    foes = [line.foe for line in card.census if not line.is_boss]
    return sum(fight_cost(view.stats, foe, skills.ambush, skills.planning) for foe in foes) - 2 * (
        "relic" in card.prize
    )


def choose_card(view: View, choice: ChoiceView, skills: Skills, dice: Dice) -> Command:
    cards, decline = choice.options[:-1], Choose(len(choice.options))
    if choice.kind == "floor":
        return Choose(1 + min(range(len(cards)), key=lambda index: floor_cost(view, cards[index], skills)))
    if choice.gained and choice.gained.tool:
        worths = tool_swaps(view, choice.gained.tool, skills)
        # A tool that came by chance may be worse than all three.
        return Choose(1 + worths.index(max(worths))) if skills.choosing or max(worths) > 0 else decline
    if not skills.choosing:
        return Choose(1 + dice.below(len(cards)))
    worths = [card_worth(view, card.item, skills) if card.item else 0 for card in cards]
    return Choose(1 + worths.index(max(worths))) if max(worths) > 0.3 else decline


def shop(view: View, skills: Skills) -> Command | None:
    hero, stats, floors_left = view.hero, view.stats, (view.floor.last or 0) + 1 - view.hero.level
    best, choice = 0.0, None
    for number, ware in enumerate(view.shop or (), 1):
        item = ware.item
        if Buy(number) not in view.commands or ware.refund is not None:
            continue
        if item.kind == "potion":
            worth = stats.healing * (1.3 if hero.hp + stats.potions * stats.healing < hero.max_hp else 0.7)
        elif item.kind == "flask":
            worth = 0 if stats.flasks else 4.0
        else:
            worth = card_worth(view, item, skills) * min(floors_left, 2 if item.tool else 4) * 0.8
        value = worth / max(1, stats.price(ware))
        if value > max(best, 0.26 if floors_left > 1 else 0.01):
            best, choice = value, Buy(number)
    return choice
