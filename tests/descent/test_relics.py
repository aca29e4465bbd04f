"""The relics about hearing and reasoning really act, and every card gives the numbers of its effects."""

import re
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace
from support.descent import SENTENCES, descent_rules, with_hero
from support.thorough import whole_run

from underlock import HEROES, Weakened, observe, step
from underlock.core.engine import reopen, restore, settle
from underlock.core.rules.survey import survey

RULES = descent_rules()
OF_REASONING = {
    *("listen", "listen_oil", "proved", "proved_together", "capture", "more_caught", "more_guards", "ambush"),
    *("open_wards", "call", "perfect_call"),
}


def is_of_the_floor(effect):
    hears = any(re.match("hear_|count_|reveal", action.verb) for action in effect.actions)
    return hears or effect.when in OF_REASONING


THOUGHTFUL = {item.name: item for item in RULES.relics if any(map(is_of_the_floor, item.effects))}


def test_a_third_of_sixty_relics_or_more_are_about_hearing_or_reasoning():
    assert len(RULES.relics) >= 60
    assert 3 * len(THOUGHTFUL) >= len(RULES.relics)
    assert len({item.effects for item in RULES.relics}) == len(RULES.relics)


@cache
def moments():
    """The steps of a run, with one of each sort first. A step down the stair is given the floor that it dealt."""
    seen, ranked = Counter(), []
    for each in whole_run(HEROES[0], 0):
        sort = type(each.command), getattr(each.command, "threat", 0), frozenset(map(type, each.events))
        seen[sort] += 1
        rules = replace(each.before.rules, dealt=(each.after.dealt,)) if each.after.dealt else each.before.rules
        ranked.append((seen[sort], replace(each.before, rules=rules), each.command))
        if each.of_type(Weakened):  # this player leaves a boss no guard, so it is also met with them all unslain
            rooms = tuple(replace(room, slain=0) for room in each.before.world.rooms)
            ranked.append((1, restore(rules, replace(each.before.world, rooms=rooms)), each.command))
    return [pair for _, *pair in sorted(ranked, key=lambda each: each[0])]


def outcome(state, command, *relics):
    """What the command changes for the player. What a relic says of itself is left out."""
    dear = tuple(replace(each, oil=3) for each in state.world.hero.instruments)
    survey(turn := reopen(state.rules, with_hero(state, relics=relics, stored=0, instruments=dear).world))
    after, _ = step(settle(turn), command)
    view = observe(after)
    return view.hero.hp, view.hero.oil, view.hero.gold, view.hero.stored, view.foe, view.clues, view.shown


@cache
def bare_outcome(number):
    return outcome(*moments()[number])


@pytest.mark.parametrize("name", THOUGHTFUL)
def test_a_relic_about_hearing_or_reasoning_changes_what_some_step_of_a_run_comes_to(name):
    for effect in filter(is_of_the_floor, THOUGHTFUL[name].effects):
        alone = replace(THOUGHTFUL[name], effects=(effect,))
        assert any(outcome(*each, alone) != bare_outcome(number) for number, each in enumerate(moments())), effect


def test_a_relic_with_no_effect_changes_nothing():
    idle = replace(RULES.relics[0], effects=())
    assert all(outcome(*each, idle) == bare_outcome(number) for number, each in enumerate(moments()[:30]))


def things():
    tools = [item.tool for item in RULES.tools]
    traits = {trait for each in RULES.monsters for part in (each, *each.phases) for trait in part.traits}
    rules = [descent_rules(hero).options.traits[0] for hero in HEROES]
    return [*RULES.relics, *tools, *sorted(traits, key=str), *rules, *[each.trait for each in SENTENCES]]


def numbers_unsaid(thing):
    said = {int(each) for each in re.findall(r"\d+", thing.text)}
    figures = {condition.number for effect in thing.effects for condition in effect.conditions}
    for action in [action for effect in thing.effects for action in effect.actions]:
        # One for each point is "all of it". A count of 1 may be an article, as in "the nearest one".
        if action.amount == 1 and (action.per or action.verb == "reveal"):
            continue
        if not (action.amount == 1 and re.search("2s as well as 1s|every wall", thing.text)):
            figures.add(action.amount)
    return (figures | {getattr(thing, "high", 0)}) - {0} - said


def test_every_number_of_an_effect_is_in_its_words():
    assert {thing.name: numbers_unsaid(thing) for thing in things() if numbers_unsaid(thing)} == {}
    assert numbers_unsaid(replace(RULES.tools[0].tool, text="Deal a lot."))


def test_no_words_give_a_number_that_their_effect_lacks():
    for thing in things():
        figures = {getattr(thing, "high", 0)} | {
            *(condition.number for effect in thing.effects for condition in effect.conditions),
            *(action.amount for effect in thing.effects for action in effect.actions),
        }
        # A threat is written as "1s".
        assert {int(each) for each in re.findall(r"\b\d+\b", thing.text)} <= figures, thing.name
