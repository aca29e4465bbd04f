"""A plan says exactly what `step` then does."""

import random
from collections import Counter

import pytest
from support.descent import descent_rules, facing
from support.sweeps import sized

from underlock import (
    HEROES,
    Drink,
    Flee,
    Item,
    Try,
    Use,
    load_rules,
    new_game,
    observe,
    parse_command,
    plan_fight,
    step,
)

SWORD = parse_command("sword")
POTION, FLASK = Item("Potion", "potion", 10), Item("Flask", "flask", 10)


def random_fight(seed):
    dice, hero = random.Random(seed), HEROES[seed % len(HEROES)]
    rules = descent_rules(hero)
    bosses = [monster for monster in rules.monsters if monster.phases or monster.tumblers]
    revivers = [item.name for item in rules.relics if any(effect.when == "death" for effect in item.effects)]
    relics = dice.sample([item.name for item in rules.relics], dice.randrange(16)) + revivers[: seed % 2]
    return dice, facing(
        dice.choice(bosses if seed % 3 == 0 else rules.monsters).name,
        hero=hero,
        tools=dice.sample([item.name for item in rules.tools], 3),
        relics=list(dict.fromkeys(relics)),
        ambush=False,
        oil=dice.choice((2, 4, 20)),
        inventory=(POTION,) * dice.randrange(3) + (FLASK,) * dice.randrange(2),
    )


def figures(view):
    hero = view.hero
    return view.foe, view.stats, view.commands, hero.oil, hero.gold, hero.cooling, hero.stored, hero.pack, hero.relics


def test_a_plan_is_what_then_happens():
    seen = Counter()
    wanted = ("slain", "dead", "fled", "Turned", "Drank", "Revived", "Poured", "Darkened", "Tumbled", "Interrupted")
    for seed in range(400):
        if seed >= sized(80, 400) and all(seen[each] for each in wanted):
            break
        dice, state = random_fight(seed)
        start, commands = observe(state), []
        while (view := observe(state)).foe:
            commands.append(dice.choice([c for c in view.commands if c != Flee() or dice.random() < 0.1]))
            plan, (state, events) = plan_fight(start, commands), step(state, commands[-1])
            last, now = plan.rounds[-1], observe(state)
            assert plan.commands == tuple(commands), seed
            seen.update([plan.end, *(type(event).__name__ for event in last.events)])
            assert last.hp == now.hero.hp, seed
            assert (plan.end == "dead") == (now.phase == "dead"), seed
            if now.foe:
                assert last.events == tuple(e for e in events if type(e).__name__ not in ("Hunted", "Revealed")), seed
                assert (last.foe_hp, last.oil) == (now.foe.hp, now.hero.oil), seed
                assert last.oil_spent == view.hero.oil + view.stats.spare_oil - now.hero.oil - now.stats.spare_oil
            if plan.end == "open":
                assert figures(plan.view) == figures(now), seed
            elif plan.end == "hidden":
                start, commands = now, []
            elif plan.end != "dead":
                assert not now.foe and (plan.end == "fled") == (now.at != view.at), seed
    assert all(seen[each] for each in wanted), seen


def test_a_plan_stops_at_the_next_setting_of_the_tumblers():
    name = next(monster.name for monster in descent_rules().monsters if monster.tumblers)
    plan = plan_fight(observe(facing(name)), [Try(1), SWORD])
    assert (plan.commands, plan.end, plan.view.commands) == ((Try(1),), "hidden", ())


@pytest.mark.parametrize("refused", [Use(1), Use(9), Drink(), parse_command("north"), parse_command("dance")])
def test_a_plan_stops_before_a_command_that_would_be_refused(refused):
    rules = descent_rules()
    slow = max(rules.tools, key=lambda item: item.tool.cooling)
    view = observe(facing(max(rules.monsters, key=lambda monster: monster.hp).name, tools=[slow.name], inventory=()))
    plan = plan_fight(view, ["use 1", refused, SWORD])
    assert (plan.commands, plan.end) == ((Use(1),), "open")


def test_there_is_no_plan_outside_a_fight_or_with_dice():
    state, dice = new_game(load_rules("dungeon"), 1)[0], random.Random(1)
    assert plan_fight(observe(state), [SWORD]).end == "hidden"
    while not observe(state).foe:
        state, _ = step(state, dice.choice(observe(state).commands))
    plan = plan_fight(observe(state), [SWORD])
    assert (plan.rounds, plan.end) == ((), "hidden")
