"""Following the hints, and nothing else, leads through every built-in floor."""

import re

import pytest
from msgspec.structs import replace
from support.descent import as_a_giant, descent_rules, threats_of, with_hero
from support.sweeps import sized
from support.warded import warded

from underlock import HEROES, Ambush, Choose, Go, Try, deduce, make_bot, new_game, observe, parse_command, step
from underlock.core.doors.wards import option_for
from underlock.core.engine import restore
from underlock.core.floors.choices import fair_stages
from underlock.core.knowledge.hints import next_hint, rooms_ahead
from underlock.core.knowledge.routes import route, safe_steps
from underlock.core.model.events import Called, Opened, Weakened
from underlock.core.model.state import Pending
from underlock.narration.hints import hint_steps
from underlock.testing import scene

STAGES = fair_stages(descent_rules())


def arrive(stage, seed, sentence=0):
    """On a floor of this recipe, with a hero who can lose no fight."""
    rules = descent_rules(HEROES[seed % len(HEROES)], sentence)
    giant = replace(rules.options.attacks[0], low=999, high=999)
    state = new_game(replace(rules, options=replace(rules.options, hp=9999, attacks=(giant,))), seed)[0]
    depth = STAGES[stage].depths[seed % len(STAGES[stage].depths)]
    route, choices = state.world.route * (depth - 1), (Pending("floor", stages=(stage,)),)
    if depth == 1:
        rules = replace(state.rules, stages=tuple(
            replace(each, depths=(2,)) if index != stage and 1 in each.depths else each
            for index, each in enumerate(state.rules.stages)
        ))  # fmt: skip
        return new_game(rules, seed)[0]
    world = replace(state.world, depth=depth - 1, route=route, choices=choices, phase="choice")
    return step(restore(state.rules, world), Choose(1))[0]


def beside(state, at):
    """The hero, with a full lamp, in a visited room that opens into this one, and the way in."""
    rooms = state.world.rooms
    here, way = next(
        (index, way) for index, room in enumerate(rooms) if room.visited for way in room.ways if rooms[way.to].at == at
    )
    return with_hero(restore(state.rules, replace(state.world, here=here)), oil=50), way.direction


def follow(state, until=lambda state, marks: False):
    """All that happens on the floor. Every hint must be true."""
    marks, truth, events = {}, threats_of(state), []
    while not (view := observe(state)).over and not view.sheet.called and not until(state, marks):
        named = marks | view.known
        if view.choice:
            command = Choose(named[view.choice.at] + 1) if view.choice.at else view.commands[-1]
        elif view.foe:
            command = parse_command("sword") if not view.foe.status.tumblers else view.commands[0]
        elif view.door:
            assert view.door.kind == "wards"
            command = Try(option_for([named[at] for at in view.wards]))
        else:
            hint = next_hint(view, marks)
            assert all(step.lines for step in hint_steps(view, hint))
            assert hint.kind in ("proof", "enter", "leave") and not hint.door
            assert not hint.proof or hint.proof.threats == (truth[hint.proof.at],)
            if hint.kind == "proof":
                assert hint.proof.at not in marks
                marks[hint.proof.at] = hint.proof.threats[0]
                continue
            at = hint.proof.at if hint.proof else next(r.at for r in view.rooms if r.place in ("stair", "exit"))
            if at == view.at:
                command = Go("down")
            else:
                state, direction = beside(state, at)
                command = Ambush(direction, truth[at]) if truth[at] else Go(direction)
        before, (state, happened) = state, step(state, command)
        assert state is not before
        events += happened
    return observe(state), events


@pytest.mark.parametrize("stage", list(STAGES)[:: sized(3, 1)], ids=lambda stage: STAGES[stage].title)
def test_hints_alone_lead_through_the_floor(stage):
    # Every other floor is under the hardest sentence, which withholds a count and marks no silence.
    state = arrive(stage, stage, 10 * (stage % 2))
    assert observe(state).floor.title == STAGES[stage].title
    view, events = follow(state)
    assert any(isinstance(event, Weakened) for event in events) == view.floor.hunts
    assert not view.sheet.slips
    if view.phase != "won":
        assert [event.within_par for event in events if isinstance(event, Opened)] == [True]
        assert [event.perfect for event in events if isinstance(event, Called)] == [True]


def test_a_low_lamp_is_sent_to_the_stair_and_not_to_one_more_room():
    def could_leave(state, marks):
        view = observe(state)
        found = any(room.at in rooms_ahead(view) for room in view.rooms if room.place == "stair")
        if view.phase == "explore" and found and all(at in marks | view.known for at in view.wards):
            kinds.append([next_hint(observe(with_hero(state, oil=oil)), marks).kind for oil in (50, 2)])
        return ["enter", "leave"] in kinds

    kinds = []
    for seed in range(30):
        if ["enter", "leave"] not in kinds:
            follow(new_game(as_a_giant(warded()), seed)[0], could_leave)
    assert ["enter", "leave"] in kinds
    assert "enter" not in [low for _, low in kinds]


def errands(seeds, **hero):
    """The hints of a careful player's first three floors, once all that can be proved has been marked."""
    for seed in seeds:
        state, bot = new_game(descent_rules(), seed)[0], make_bot("careful", seed)
        while not (view := observe(state)).over and view.hero.level < 4:
            if view.phase == "explore":
                given = with_hero(state, **hero)
                view = observe(given)
                marks = {each.at: each.threats[0] for each in deduce(view) if not each.threats[1:]} | view.known
                yield given, view, marks, next_hint(view, marks)
            state = step(state, bot(observe(state)))[0]


def test_a_room_that_is_advised_hears_what_the_hint_says_and_a_long_walk_has_its_price():
    walks = 0
    for state, view, marks, hint in errands(range(sized(2, 12))):
        if hint.kind != "enter" or hint.door or hint.proof.threats == (4,):
            continue
        text, rooms = " ".join(hint_steps(view, hint)[0].lines), state.world.rooms
        heard = {rooms[index].at for room in rooms if room.at == hint.proof.at for index in room.near}
        assert hint.passes == (heard <= set(marks))
        ways = route(safe_steps(view), hint.proof.at)
        if len(ways) < view.hero.oil and len(ways) > 2 and view.stats.retrace_oil == view.stats.action_oil == 1:
            assert f"The walk there burns {len(ways)} of your" in text
            walks += 1
    assert walks


def test_an_instrument_that_is_offered_is_cheaper_than_the_walk_and_settles_a_room():
    offers, every = 0, tuple(item.instrument for item in descent_rules().instruments)
    for state, view, marks, hint in errands(range(sized(1, 12)), instruments=every[:3]):
        if hint.listen:
            after = observe(step(state, hint.listen)[0])
            assert {each.at for each in deduce(after) if not each.threats[1:]} | set(after.known) > set(marks)
            assert after.hero.oil and (hint.kind != "enter" or view.hero.oil - after.hero.oil < hint.walk)
            assert f"Use the {every[hint.listen.number - 1].name} here" in " ".join(hint_steps(view, hint)[0].lines)
            offers += 1
    assert offers


def test_a_dead_end_that_hears_nothing_unknown_is_never_advised():
    game = scene("n n @ 3 n [1] n 1", warded(), oil=20).play("west east")
    assert game.view.known[0, 0, 0] == 0
    assert next_hint(game.view, {(3, 0, 0): 3}).kind == "stuck"


def test_in_the_dark_a_hint_says_the_way_to_the_stair_and_asks_for_no_name():
    leaves = 0
    for _, view, _, hint in errands([0], oil=0):
        text = " ".join(hint_steps(view, hint)[0].lines)
        assert not re.search("Catch it|Ambush it|Use the", text)
        if hint.kind == "leave":
            assert re.search(r"lamp is out.*(at [A-Z]\d, \d+ steps? away: (north|south|east|west)|standing)", text)
            leaves += 1
    assert leaves
