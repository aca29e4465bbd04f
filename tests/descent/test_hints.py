"""Following the hints, and nothing else, leads through every built-in floor."""

import pytest
from msgspec.structs import replace
from support.descent import as_a_giant, descent_rules, threats_of, with_hero
from support.sweeps import sized
from support.warded import warded

from underlock import HEROES, Ambush, Choose, Go, Try, new_game, observe, parse_command, step
from underlock.core.doors.wards import option_for
from underlock.core.engine import restore
from underlock.core.floors.choices import fair_stages
from underlock.core.knowledge.hints import next_hint, rooms_ahead
from underlock.core.model.events import Called, Opened, Weakened
from underlock.core.model.state import Pending
from underlock.narration.hints import hint_steps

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
