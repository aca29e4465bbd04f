"""What the built-in descent is made of, and what its stairs offer."""

import random

import pytest
from msgspec.structs import replace
from support.built_in import PUZZLING, STAGES
from support.command_line import write_pack
from support.descent import SENTENCES, descent_rules
from support.routes import stood_at
from support.thorough import whole_run

from underlock import HEROES, Choose, load_rules, new_game, observe, step
from underlock.core.floors.choices import floors_offered, grades_at, last_depth


def test_three_floors_open_a_run_and_each_of_the_others_has_a_hearing_of_its_own():
    openers, others = ([stage for stage in STAGES if (1 in stage.depths) == first] for first in (True, False))
    assert len(STAGES) >= 16
    assert [(stage.depths, stage.hearing) for stage in openers] == [((1,), None)] * 3
    assert len({stage.hearing for stage in others} - {None}) == len(others)
    assert all(stage.wards == 3 and stage.grade and stage.catches == 1 for stage in STAGES)


def test_each_floor_has_its_own_cast():
    rules = descent_rules()
    casts = [frozenset(monster for rank in stage.ranks for monster in rank.monsters) for stage in rules.stages]
    assert len(set(casts)) == len(casts) and len(frozenset().union(*casts)) >= 40
    assert len({monster.habit for monster in rules.monsters} - {None}) >= 6
    assert len({stage.intro for stage in STAGES}) == len({stage.title for stage in STAGES}) == len(STAGES)


def test_each_hero_has_an_instrument_and_a_way_of_hearing_of_their_own():
    heroes = [descent_rules(hero) for hero in HEROES]
    assert len({rules.hero.instruments for rules in heroes} - {()}) == len(heroes) == 4
    assert len({(rules.stages[0].hearing, rules.options.hearing) for rules in heroes}) == 4


def test_six_of_the_ten_sentences_change_the_puzzle():
    def puzzle(sentence):
        rules = descent_rules(sentence=sentence)
        return rules.stages, rules.grades, rules.options.guesses_miss

    assert len(SENTENCES) == 10
    assert [number for number in range(1, 11) if puzzle(number) != puzzle(number - 1)] == PUZZLING
    assert len(PUZZLING) >= 6
    assert load_rules("descent", sentence=10) == descent_rules(sentence=10)


def stairs(rules, seed, route):
    """Each stair of every route onward from this one, as its depth and the floors that it offers."""
    if (depth := len(route) + 1) <= last_depth(rules):
        yield depth, route, (offered := floors_offered(rules, seed, depth, route))
        for stage in offered:
            yield from stairs(rules, seed, (*route, stage))


def check_stairs(rules, seeds):
    for seed in map(str, seeds):
        (opener,) = route = floors_offered(rules, seed, 1, ())[:1]
        grades = {depth: grades_at(rules, seed, depth) for depth in range(1, last_depth(rules) + 1)}
        assert grades[1][opener] == rules.grades[0], "the first floor does not have the grade of its depth"
        for depth, walked, (usual, harder) in stairs(rules, seed, route):
            where = seed, depth, [rules.stages[each].title for each in (*walked, usual, harder)]
            assert (grades[depth][usual], grades[depth][harder] - 1) == (rules.grades[depth - 1],) * 2, where
            assert rules.stages[usual].hearing != rules.stages[harder].hearing, where
            assert not {usual, harder} & set(walked), where


def test_at_sentence_0_the_grades_rise_with_depth():
    assert descent_rules().grades == (1, 1, 2, 2, 3, 3)


@pytest.mark.parametrize("sentence", [0, *[number for number in PUZZLING if SENTENCES[number - 1].grades], 10])
def test_every_stair_of_every_route_offers_the_usual_grade_and_one_harder_in_another_hearing(sentence):
    check_stairs(descent_rules(sentence=sentence), range(30))


def test_every_floor_is_offered_on_some_seed():
    rules = descent_rules()
    offered = {
        stage for seed in range(40) for depth in range(1, 7) for stage in floors_offered(rules, str(seed), depth, ())
    }
    assert len(offered) == len(STAGES)


def test_a_floors_card_is_what_lies_below():
    taken = [each for each in whole_run(HEROES[1], 10) if each.after.world.depth > each.before.world.depth]
    assert len(taken) == 5
    for each in taken:
        (card, harder, _), below = observe(each.before).choice.options, observe(each.after)
        assert (card.name, card.hearing, card.census) == (below.floor.title, below.floor.hears, below.census)
        assert (card.pays, below.floor.pays, harder.pays, harder.grade) == (False, False, True, card.grade + 1)
        assert below.floor.grade <= card.grade
        ahead, bosses = observe(each.before).boss_ahead, [line for line in below.census if line.is_boss]
        assert bosses == ([ahead] if ahead else [])


@pytest.mark.parametrize("hero", HEROES)
def test_no_stair_offers_a_card_that_another_has_or_that_the_hero_holds(hero, tmp_path):
    write_pack(tmp_path / "descent", Floors="[Hall]\ndepths: 1-6\nsize: 5x5\nmonsters: 1, 0, 0\noil: 30\nforce: 1")
    rules = load_rules("descent", tmp_path, hero=hero)
    rules = replace(rules, stages=(replace(rules.stages[0], bosses=(), hearing=None),))
    for seed in range(4):
        dice, state, offered = random.Random(seed), new_game(rules, seed)[0], []
        for _ in range(5):
            stair = next(room.at for room in observe(state).rooms if room.place == "stair")
            state = step(step(stood_at(state, stair), "down")[0], Choose(1))[0]
            view = observe(state)
            *cards, _ = view.choice.options
            assert all(card.name not in view.hero.build for card in cards)
            if view.hero.level < rules.options.builds.upgraded_from:  # from there on, any tool comes upgraded
                assert all(card.item.replaces in ("", *view.hero.build) for card in cards)
            offered += [card.item for card in cards]
            while observe(state).choice:
                state = step(state, dice.choice(observe(state).commands))[0]
        assert len(set(offered)) == len(offered) == 15
        assert {"upgrade", "bargain"} <= {item.deck for item in offered}
