"""Fights that can be planned, and the builds that change them."""

import random

import pytest
from support.command_line import write_pack
from support.descent import check_play, descent_rules, facing, the_forecast_is_the_round, with_hero, with_random_build
from support.promises import no_farming
from support.runs import of_type, refusal
from support.second_release import kept_rules
from support.sweeps import sized

from underlock import HEROES, Fired, Interrupted, Turned, load_rules, new_game, observe, step
from underlock.content.descent.heroes import hero_names
from underlock.content.effects import rules_text
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.effects.wording import parse_effects
from underlock.testing import Game

MONSTERS = [monster.name for monster in descent_rules().monsters]


def kept_fight(name, **changes):
    """The numbers of release 2's tables never change, so a test may name them."""
    return Game(facing(name, rules=kept_rules(), **changes))


@pytest.mark.parametrize("seed", [0, 5, 7, 10])  # each hero, at these sentences
def test_with_random_builds_no_harm_is_unwarned_and_no_loop_gains(seed):
    assert check_play(seed, most=sized(60, 120)) > 20


@pytest.mark.parametrize("seed", range(4))
def test_against_every_monster_with_random_builds_the_forecast_is_the_round(seed):
    dice, rounds, rules = random.Random(seed), 0, descent_rules(HEROES[seed], (0, 3, 0, 10)[seed])
    for name in MONSTERS:
        state = with_random_build(facing(name, rules=rules, ambush=dice.random() < 0.5), dice)
        state = with_hero(state, hp=dice.randint(1, 26), oil=dice.randrange(20), stored=dice.randrange(4))
        while (view := observe(state)).foe:
            command = dice.choice([c for c in view.commands if str(c) != "flee" or dice.random() < 0.2])
            after, events = step(state, command)
            the_forecast_is_the_round(state, command, after, events)
            state, rounds = after, rounds + 1
    assert rounds > 100


@pytest.mark.parametrize("seed", range(6))
def test_no_loop_of_fighting_running_and_coming_back_gains_anything(seed):
    dice = random.Random(seed)
    no_farming(with_random_build(facing(dice.choice(MONSTERS), ambush=True), dice), depth=4)


def test_running_lets_the_monster_recover_and_what_was_had_from_it_cannot_be_had_again():
    fight = kept_fight("Night Cook", tools=["Leech Jar", "Windlass", "Sledge"], hp=20, ambush=True)
    way = next(w.direction for w in fight.view.rooms[0].ways if w.to == fight.view.at)
    first = fight.play("use 1")
    back = first.play(f"use 2 flee {way}")
    assert (first.view.hero.hp, back.view.foe.hp, back.view.foe.status.stunned) == (22, back.view.foe.max_hp, False)
    assert not [fired for fired in of_type(back.play("use 1"), Fired) if fired.action == "heal"]


def test_a_tool_cools_for_its_rounds_of_fighting():
    fight = kept_fight("Night Cook", tools=["Sandbag"], oil=5).play("use 1")
    assert (refusal(fight, "use 1"), refusal(fight.play("sword"), "use 1")) == ("cooling", "cooling")
    assert "use 1" in map(str, fight.play("sword sword").view.commands)


def test_a_lost_move_is_stored_and_a_stored_blow_burns():
    fight = kept_fight("Night Cook", tools=["Thunderclap"], relics=["Debt Book", "Live Coal"], oil=5)
    stopped = fight.play("use 1")
    released = stopped.play("sword")
    assert (len(of_type(stopped, Interrupted)), stopped.view.hero.stored, released.view.hero.stored) == (1, 2, 0)
    assert stopped.view.foe.hp - released.view.foe.hp == 3 + 2 + 2


def test_a_delayed_move_comes_next_round_and_a_steadfast_monster_cannot_be_stopped():
    fight = kept_fight("Night Cook", tools=["Door Wedge"])
    assert (fight.play("use 1").view.foe.moves, fight.play("use 1").view.hero.hp) == (fight.view.foe.moves, 28)
    assert kept_fight("Hollow Bishop", tools=["Door Wedge"]).play("use 1").view.hero.hp < 30


def test_a_boss_changes_its_ways_at_the_health_that_was_shown():
    fight = kept_fight("Quartermaster", bonus_hp=200, hp=200)
    (phase,) = fight.view.foe.phases
    while not of_type(fight, Turned):
        assert fight.view.foe.hp > phase.hp
        fight = fight.play("sword")
    assert (fight.view.foe.hp <= phase.hp, fight.view.foe.moves, fight.view.foe.phases) == (True, phase.pattern, ())


def test_one_boss_is_a_lock():
    fight = kept_fight("Great Tumbler")
    hp, opened = fight.view.foe.hp, fight.play("try 1")
    assert (hp - fight.play("sword").view.foe.hp, hp - opened.view.foe.hp, opened.view.hero.hp) == (2, 14, 28)
    assert opened.view.foe.status.tumblers == ((1, 0, 0, 0),)


def test_there_is_enough_of_everything_and_few_relics_merely_change_a_number():
    rules = descent_rules(sentence=10)
    bosses = {depth: set(each) for stage in rules.stages for depth, each in stage.bosses}
    flat = [
        r
        for r in rules.relics
        if all(TRIGGERS[e.when].unit and not e.conditions for e in r.effects) and len(r.effects) == 1
    ]
    assert (len(rules.tools) >= 16, len(rules.relics) >= 50, len(flat) * 5 <= len(rules.relics)) == (True,) * 3
    assert {depth: len(each) for depth, each in bosses.items()} == {3: 2, 6: 3}
    assert len({trait for monster in rules.monsters for trait in monster.traits}) >= 10
    assert len({monster.picture for monster in rules.monsters}) == len(rules.monsters)
    assert all(len(monster.pattern) >= 3 for monster in rules.monsters)
    assert 5 * sum(not monster.pattern[0].high for monster in rules.monsters) < len(rules.monsters)
    assert len({descent_rules(hero).hero.picture for hero in HEROES}) == 4
    assert tuple(hero_names(None)) == HEROES


def test_rules_text_reads_back_as_its_effect():
    for relic in descent_rules().relics:
        assert parse_effects(rules_text(relic.effects)) == relic.effects


def test_a_pack_brings_its_own_hero_tool_relic_trait_and_monster_with_no_code(tmp_path):
    write_pack(
        tmp_path / "p" / "descent",
        Heroes="[Plumber]\nweapon: Spanner\ndamage: 4\ntools: Plunger\neffect: When you hit: mark it 1.",
        Tools="[Plunger]\ndamage: 1\ncooling: 2\neffect: Delay its move.",
        Relics="[Washer]\neffect: When it loses a move: heal 1.",
        Traits="[Dripping]\neffect: When a round ends: lose 1 oil.",
        Bestiary="[Drip]\nthreat: 1\nhabit: indoor\ntraits: Dripping\npattern: jab 1, strike 2",
    )
    view = observe(new_game(load_rules("descent", tmp_path / "p"), 1)[0])
    assert (view.hero.name, [tool.name for tool in view.hero.tools], view.census[0].name) == (
        "Plumber",
        ["Plunger"],
        "Drip",
    )
    assert view.census[0].foe.traits[0].text == "When a round ends: lose 1 oil."
    assert load_rules("delve", tmp_path / "p") == load_rules("delve")


@pytest.mark.parametrize("options", [{"hero": "Nobody"}, {"sentence": 11}, {"sentence": -1}])
def test_an_unknown_hero_or_sentence_is_named(options):
    with pytest.raises(ValueError, match="There is no"):
        load_rules("descent", **options)
