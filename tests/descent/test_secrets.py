"""Nothing gives away what must be worked out, and every situation of the descent can be imagined and stored."""

import json
from functools import cache

import pytest
from msgspec.structs import replace
from support.descent import descent_rules, opening, with_hero
from support.proofs import truth_of
from support.thorough import floor_of, whole_run

from underlock import (
    HEROES,
    dump_state,
    forecast,
    imagine,
    load_state,
    observe,
    parse_command,
    step,
)
from underlock.core.engine import restore
from underlock.core.validation import check_world

WAYS = ("north", "south", "east", "west")
EVERY = [
    parse_command(text)
    for text in (
        *("down", "exit", "hint", "force", "listen 1", "listen 2", "choose 5", "choose 6", *WAYS),
        *(f"ambush {way} {threat}" for way in WAYS for threat in (1, 2, 3, 4)),
        *(f"listen {number} {way}" for way in WAYS for number in (1, 2)),
    )
]
SITUATIONS = {
    "an answer had": lambda view: len(view.room.clues) > 1,
    "a monster caught": lambda view: view.room.slain == 1,
    "at the wards": lambda view: view.door,
    "in the roll call": lambda view: view.sheet.answers and not view.sheet.called,
    "rare cards": lambda view: view.sheet.called and view.choice.kind == "reward",
    "two floors": lambda view: view.choice and view.choice.kind == "floor" and view.boss_ahead,
    "a stair's cards": lambda view: view.floor.hunts and view.choice,
    "hunting": lambda view: view.floor.hunts and view.phase == "explore" and len(view.clues) > 3,
    "past the wards, hunting": lambda view: view.floor.hunts and view.room.place == "stair",
    "a weakened boss": lambda view: view.foe and view.foe.threat == 4,
    "a boss's cards": lambda view: view.room.slain == 4,
    "a roll call with a 4": lambda view: view.room.place == "exit" and view.sheet.answers,
    "called before the boss": lambda view: view.room.place == "exit" and view.sheet.called,
    "won": lambda view: view.over,
}


@cache
def situation(name):
    """Under every sentence, so a count is withheld and there are four wards. The instrument is an aimed one."""
    return next(each.after for each in whole_run(HEROES[1], 10) if SITUATIONS[name](observe(each.after)))


def all_that_is_told(state):
    view = observe(state)
    refusals = [step(state, command)[1] for command in EVERY if command not in view.commands]
    return view, refusals, [forecast(view, command) for command in view.commands]


@pytest.mark.parametrize("name", SITUATIONS)
def test_an_imagined_game_is_a_legal_one_of_which_the_player_is_told_just_the_same(name):
    state = situation(name)
    for seed in range(2):
        other = imagine(state, seed)
        check_world(other.rules, other.world)
        assert all_that_is_told(other) == all_that_is_told(state)


def test_neither_the_bosss_room_nor_a_withheld_count_is_told_or_kept_by_imagine():
    state = situation("a stair's cards")
    (withheld,) = [line.threat for line in observe(state).census if (line.left, line.total) == (None, None)]
    others = [imagine(state, seed) for seed in range(6)]
    assert all(all_that_is_told(other) == all_that_is_told(state) for other in others)
    assert len({at for other in others for at, threat in truth_of(other).items() if threat == 4}) > 1
    assert len({list(truth_of(other).values()).count(withheld) for other in others}) > 1


def test_an_imagined_stair_leads_to_the_floors_that_it_showed():
    state = situation("two floors")
    card, below = observe(state).choice.options[0], observe(step(imagine(state, 1), "choose 1")[0])
    assert (below.floor.title, below.census) == (card.name, card.census)


def test_where_a_guess_counts_as_a_miss_nothing_says_beforehand_what_would_be_one():
    for name in ("hunting", "at the wards", "in the roll call"):
        strict = situation(name)
        options = replace(strict.rules.options, guesses_miss=False)
        lax = restore(replace(strict.rules, options=options), strict.world)
        (view, *told), (lax_view, *lax_told) = all_that_is_told(strict), all_that_is_told(lax)
        assert (replace(view, stats=lax_view.stats), told) == (lax_view, lax_told)
        assert strict.rules.options.guesses_miss


def test_a_map_of_the_walls_does_not_show_the_finds_since_they_lie_where_no_monster_does():
    survey = next(each for hero in HEROES if (each := descent_rules(hero)) and opening(each).stats.surveys)
    state = opening(survey)
    view, finds = observe(state), set()
    unseen = [room for room in view.rooms if room.shown is None and room.place != "ward"]
    assert len(view.rooms) == len(state.world.rooms) and len(unseen) > 10
    assert len({replace(room, at=view.at, ways=()) for room in unseen}) == 1
    for other in (state, *[imagine(state, seed) for seed in range(3)]):
        kinds = {room.at: other.rules.kinds[room.kind] for room in other.world.rooms}
        finds.add(frozenset(room.at for room in unseen if kinds[room.at].loot or kinds[room.at].interact))
        assert observe(other) == view
    assert len(finds) > 2 and all(finds)


def test_a_relic_that_shows_monsters_shows_neither_a_boss_nor_a_ward():
    rules = descent_rules()
    tell = next(item for item in rules.relics if item.effects[0].actions[0].verb == "reveal")
    every = replace(tell.effects[0], when="arrive", actions=(replace(tell.effects[0].actions[0], amount=99),))
    rules = replace(rules, options=replace(rules.options, traits=(replace(rules.options.traits[0], effects=(every,)),)))
    was = situation("hunting").world
    state = floor_of(rules, 1, was.depth, was.route[-1])
    view, truth = observe(state), truth_of(state)
    hidden = {at for at in truth if truth[at] and at not in view.shown}
    assert hidden == {at for at in truth if truth[at] == 4 or (truth[at] and at in view.wards)}


@pytest.mark.parametrize("name", SITUATIONS)
def test_a_state_is_dumped_and_loaded_whole(name):
    state = situation(name)
    assert load_state(dump_state(state)) == state == restore(state.rules, state.world)


def test_an_imagined_stair_and_a_swap_of_instruments_are_dumped_and_loaded_whole():
    state = situation("a boss's cards")
    held = [item.instrument for item in state.rules.instruments if item not in state.world.choices[0].items][:2]
    number = 1 + [card.kind for card in observe(state).choice.options].index("instrument")
    swapping, _ = step(with_hero(state, instruments=tuple(held)), f"choose {number}")
    for each in (swapping, imagine(situation("two floors"), 1)):
        assert load_state(dump_state(each)) == each
    swapped = observe(step(swapping, "choose 2")[0]).hero.instruments
    assert [each.name for each in swapped] == [held[0].name, observe(swapping).choice.gained.name]


def first(rooms, key):
    return next(room for room in rooms if room.get(key))


def boss_room(dump):
    boss = dump["run"]["world"]["cast"][-1]["monster"]
    return next(room for room in dump["run"]["world"]["rooms"] if room.get("foe", {}).get("monster") == boss)


DAMAGE = {
    "a question of no room": lambda d, w: first(w["rooms"], "asked")["asked"][0].update(near=[99]),
    "a room asked twice": lambda d, w: first(w["rooms"], "asked")["asked"][0].update(near=[1, 1], weights=[]),
    "too few weights": lambda d, w: first(w["rooms"], "asked")["asked"][0].update(near=[1, 2], weights=[1]),
    "no boss": lambda d, w: boss_room(d).pop("foe"),
    "a boss that the census lacks": lambda d, w: w["cast"].pop(),
    "no voice for the boss": lambda d, w: w["floor"]["voices"].pop(),
    "no such boss ahead": lambda d, w: w["floor"].update(next_boss=9999),
    "monsters of no strength": lambda d, w: w["cast"][0].update(strength=0),
    "no such grade ahead": lambda d, w: w.update(foretold={"grades": [[1, 9]]}),
    "no such grade by depth": lambda d, w: d["rules"].update(grades=[1, 9]),
    "monsters that shrink": lambda d, w: d["rules"]["stages"][-1].update(growth=-200),
    "an instrument with no aim": lambda d, w: w["hero"]["instruments"][0].update(pattern=[], aimed=False),
    "such a one on a card": lambda d, w: d["rules"]["instruments"][0]["instrument"].update(pattern=[], aimed=False),
    "a deafening instrument": lambda d, w: w["hero"]["instruments"][0].update(pattern=[[1, 0, 10**9]]),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_state_is_refused(damage):
    dump = json.loads(dump_state(situation("hunting")))
    DAMAGE[damage](dump, dump["run"]["world"])
    with pytest.raises(ValueError, match="not a state that can be opened"):
        load_state(json.dumps(dump))
