"""What a tool, a relic or a floor is worth, in hit points on each floor that is left."""

from math import sqrt

from msgspec.structs import replace

from underlock.bots.descent.fighting import fight_cost
from underlock.bots.descent.reading import share
from underlock.bots.descent.stakes import RELIC, floors_left, room_for_relics
from underlock.bots.descent.style import Skills
from underlock.bots.effect_worth import worth_per_floor
from underlock.core.dice import Dice
from underlock.core.effects.synergy import works_with
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.commands import Buy, Choose, Command
from underlock.core.model.effect import Effect
from underlock.core.model.stats import Stats
from underlock.core.model.things import Instrument, Item, Tool
from underlock.core.model.view import Card, ChoiceView, FoeView, View

_FIGHTS = 1.9  # the usual number of fights on a floor, with a boss counted as two
_WITHOUT_LOCKS = {"open_within_par": 0.6, "force": 3, "force_percent": 4, "free_tries": 2}
_RETRACING = 2.0  # a floor that must be named in full is crossed this much more often than one of the delve
_BOSS_AHEAD = 1.4  # what weakens a boss is worth this much more with one on the next floor
_QUESTIONS = 5  # how much the questions of one floor are worth, with an instrument of middling use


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


def instrument_worth(instrument: Instrument) -> float:
    """About half of the rooms that it takes in are still open, and aiming it is a choice of the best of four."""
    rooms = min(5, len(instrument.pattern)) if instrument.pattern else 7
    telling = share(max(1, rooms // 2)) * sqrt(rooms) * (0.6 if instrument.counts else 1) * (1 + instrument.aimed / 3)
    return _QUESTIONS * telling / (1 + instrument.oil)


def instrument_swaps(view: View, instrument: Instrument) -> list[float]:
    return [instrument_worth(instrument) - instrument_worth(held) for held in view.hero.instruments]


def _share(effect: Effect, skills: Skills) -> float:
    """How often an effect fires for this bot, against how often it does for the careful one."""
    able = {
        **dict.fromkeys(("ambush", "capture", "more_caught", "more_guards"), skills.ambush),
        **dict.fromkeys(("listen", "listen_oil"), skills.instruments),
        **dict.fromkeys(("call", "perfect_call"), skills.roll_call),
        "proved_together": skills.joins_clues,
        "retrace_oil": _RETRACING,
    }
    if effect.when in able:
        return float(able[effect.when])
    return 1 if skills.locks else _WITHOUT_LOCKS.get(effect.when, 1)


def _gear_worth(view: View, item: Item, skills: Skills) -> float:
    builds, hero = view.stats.options.builds, view.hero
    if item.tool:
        swaps, names = tool_swaps(view, item.tool, skills), [tool.name for tool in hero.tools]
        return swaps[names.index(item.replaces)] if item.replaces in names else max(swaps, default=5)
    assert item.instrument and builds
    if len(hero.instruments) < builds.instrument_slots:  # a second one is used for some of the questions
        return skills.instruments * instrument_worth(item.instrument) * 0.7
    return skills.instruments * max(instrument_swaps(view, item.instrument))


def card_worth(view: View, item: Item, skills: Skills) -> float:
    if item.tool or item.instrument:
        return _gear_worth(view, item, skills)
    return (
        max(relic_swaps(view, item, skills)) if view.stats.relics_full else _relic_worth(view, view.stats, item, skills)
    )


def relic_swaps(view: View, relic: Item, skills: Skills) -> list[float]:
    """What is gained by giving up each of the hero's relics for this one."""
    new, stats = _relic_worth(view, view.stats, relic, skills), view.stats
    return [
        new - _relic_worth(view, replace(stats, sources=tuple(s for s in stats.sources if s != old)), old, skills)
        for old in view.hero.relics
    ]


def _relic_worth(view: View, stats: Stats, item: Item, skills: Skills) -> float:
    """To a hero of these stats, who does not wear it."""
    effects = [effect for effect in item.effects if _share(effect, skills)]
    fought = [effect for effect in effects if "foe" in TRIGGERS[effect.when].context]
    worth = sum(worth_per_floor(effect) * _share(effect, skills) for effect in effects if effect not in fought)
    if view.boss_ahead and any(effect.when == "more_guards" for effect in effects):
        worth *= _BOSS_AHEAD
    if fought:
        wearing = replace(stats, sources=(*stats.sources, item))
        tried = _build_cost(view, stats, skills) - _build_cost(view, wearing, skills)
        # Two monsters are a small sample, so the general figure for such effects counts too.
        worth += 0.6 * tried + 0.25 * sum(map(worth_per_floor, fought)) + 0.4 * len(works_with(item, stats))
    return worth


def floor_cost(view: View, card: Card, skills: Skills) -> float:
    """A harder floor takes more listening, and much more of a bot that cannot put clues together."""
    foes = [line.foe for line in card.census if not line.is_boss and line.threat > view.floor.catches]
    fights = sum(fight_cost(view.stats, foe, skills.ambush, skills.planning) * (4 - foe.threat) / 1.5 for foe in foes)
    cards = card.pays * (1 if skills.joins_clues else 0.6) + ("relic" in card.prize) * 0.3 * room_for_relics(view)
    return fights + card.grade * (3 if skills.joins_clues else 5) - cards * RELIC * (floors_left(view) - 1)


def choose_card(view: View, choice: ChoiceView, skills: Skills, dice: Dice) -> Command:
    cards, decline = choice.options[:-1], Choose(len(choice.options))
    if choice.kind == "floor":
        return Choose(1 + min(range(len(cards)), key=lambda index: floor_cost(view, cards[index], skills)))
    if gained := choice.gained:
        worths = tool_swaps(view, gained.tool, skills) if gained.tool else []
        worths += instrument_swaps(view, gained.instrument) if gained.instrument else []
        worths += relic_swaps(view, gained, skills) if gained.kind == "relic" else []
        # One that came by chance may be worse than all that the hero has.
        return Choose(1 + worths.index(max(worths))) if skills.choosing or max(worths) > 0 else decline
    if not skills.choosing:
        return Choose(1 + dice.below(len(cards)))
    worths = [card_worth(view, card.item, skills) if card.item else 0 for card in cards]
    return Choose(1 + worths.index(max(worths))) if max(worths) > 0.3 else decline


def shop(view: View, skills: Skills) -> Command | None:
    hero, stats, floors = view.hero, view.stats, (view.floor.last or 0) + 1 - view.hero.level
    best, choice = 0.0, None
    for number, ware in enumerate(view.shop or (), 1):
        item = ware.item
        if Buy(number) not in view.commands or ware.refund is not None:
            continue
        if item.kind == "potion":
            worth = stats.healing * (1.3 if hero.hp + stats.potions * stats.healing < hero.max_hp else 0.7)
        elif item.kind == "flask":
            worth = 0 if stats.flasks else 5.5 if view.wards else 4.0
        else:
            worth = card_worth(view, item, skills) * min(floors, 2 if item.tool else 4) * 0.8
        value = worth / max(1, stats.price(ware))
        if value > max(best, 0.26 if floors > 1 else 0.01):
            best, choice = value, Buy(number)
    return choice
