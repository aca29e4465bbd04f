"""Every line of play in every lesson: none is a dead end, and none wins without the lesson's idea."""

import re
from copy import copy
from functools import cache
from itertools import combinations

import pytest
from support.sweeps import sized

from underlock import plan_fight
from underlock.cli.prose import LESSON_WORDS
from underlock.core.knowledge.hints import proof_of
from underlock.core.model.commands import Ambush, Try
from underlock.core.model.events import Entered
from underlock.core.puzzle.grid import room_name
from underlock.core.space import toward
from underlock.narration.floor import room_named
from underlock.narration.techniques import called
from underlock.play.lessons import Lessons
from underlock.ui.cells import wrap
from underlock.ui.keys import Bindings
from underlock.ui.screens.lesson_words import on_screen_words

ON_SCREEN = on_screen_words(Bindings("compass", {}))
LESSONS = range(1, 8)


def position(lessons):
    view = lessons.view
    rooms = frozenset((room.at, bool(room.items)) for room in view.rooms if room.visited)
    door = view.door and view.door.advised
    return view.at, view.phase, rooms, view.hero.hp, view.hero.oil, view.hero.cooling, view.foe, view.turnkey, door


def tries(view):
    """Of a lock's many wrong tries, which are all taken back alike, only some."""
    right = " ".join(str(proof_of(view, at).threats[0]) for at in view.wards)
    return [
        each
        for each in view.commands
        if isinstance(each, Try) and (each.number % sized(30, 7) == 0 or view.door.options[each.number - 1] == right)
    ]


@cache
def explored(number):
    """Each position that can be reached, and each step as (from, command, to, events, the lessons after it)."""
    first = Lessons()
    first.begin(number - 1)
    found, steps = {position(first): first}, []
    queue = [position(first)]
    for here in queue:
        view = found[here].view
        for command in [each for each in view.commands if not isinstance(each, Try)] + (
            tries(view) if view.door else []
        ):
            after = copy(found[here])
            after.log = []
            events = after.play(command)
            there = "won" if after.number == number else after.outcome or position(after)
            steps.append((here, command, there, events, after))
            if there not in ("won", "lost") and there not in found:
                found[there] = after
                queue.append(there)
    return found, steps


def leading_to(ends, steps):
    reached = set(ends)
    while more := {here for here, _, there, _, _ in steps if there in reached} - reached:
        reached |= more
    return reached


def can_win(number, allowed):
    found, steps = explored(number)
    return next(iter(found)) in leading_to({"won"}, [step for step in steps if allowed(found[step[0]].view, *step[1:])])


@pytest.mark.parametrize("number", LESSONS)
def test_no_line_is_a_dead_end_and_each_says_what_to_try(number):
    found, steps = explored(number)
    winnable = leading_to({"won"}, steps)
    assert next(iter(found)) in winnable
    assert set(found) <= leading_to({"won", "lost"}, steps)
    # Only wasted oil can doom a lesson before it is told to be lost.
    assert all(here in winnable or (number >= 5 and not lessons.view.foe) for here, lessons in found.items())
    for here, _, there, _, after in steps:
        words = after.coaching(ON_SCREEN)
        assert 0 < len(wrap(words, 38)) <= 6
        assert "{" not in words + after.coaching(LESSON_WORDS)
        if there == here:
            assert [line.tone for line in after.log[-1]] == ["bad", "tip"]
            assert len(wrap(" ".join(line.text for line in after.log[-1]), 78)) <= 4
        elif there == "lost":
            assert any(advice in words for advice in ("go straight to the oil", "use Thunderclap", "Each step burns"))
            again = copy(after)
            again.try_again()
            assert position(again) in winnable


@pytest.mark.parametrize(("number", "technique"), [(1, "last room"), (2, "silence"), (3, "difference"), (4, "habit")])
def test_no_line_wins_without_the_technique_that_is_taught(number, technique):
    def uses_it(view, events):
        proofs = [proof_of(view, event.at) for event in events if isinstance(event, Entered) and event.first]
        return any(
            step.technique == technique for proof in proofs if proof.at not in view.known for step in proof.steps
        )

    assert not can_win(number, lambda view, _, there, events, after: there == "won" or not uses_it(view, events))
    if number > 1:
        assert any(called(technique) in each.coaching(ON_SCREEN) for each in explored(number)[0].values())


@pytest.mark.parametrize("number", [1, 2, 3])
def test_no_proof_leans_on_the_census_before_it_is_shown(number):
    for lessons in explored(number)[0].values():
        view = lessons.view
        assert not [room_name(room.at) for room in view.rooms if proof_of(view, room.at).uses_census]


def test_no_line_wins_the_lamp_s_lesson_without_meeting_the_turnkey_and_a_catch():
    assert not can_win(5, lambda view, *_: not view.turnkey)
    assert not can_win(5, lambda _, command, *__: not isinstance(command, Ambush))


def test_the_fight_cannot_be_won_by_hitting_hardest():
    def hits_hardest(view, command, *_):
        left = {each: plan_fight(view, [each]).view.foe.hp for each in view.commands} if view.foe else {command: 0}
        return left[command] == min(left.values())

    assert not can_win(6, hits_hardest)


def test_the_last_door_opens_only_to_wards_that_are_proved():
    views = [lessons.view for lessons in explored(7)[0].values()]
    unproved = {id(view) for view in views if any(proof_of(view, at).threats[1:] for at in view.wards)}
    assert not can_win(7, lambda view, *_: id(view) in unproved)


def pencilled(number):
    """Each position, with each set of right marks that could be proved there. Of the oil, only the dark matters."""
    alike = {
        (*position(each)[:3], not each.view.hero.oil, each.view.foe): each for each in explored(number)[0].values()
    }
    for lessons in alike.values():
        view = lessons.view
        proofs = [proof_of(view, room.at) for room in view.rooms if room.at not in view.known]
        proved = [(p.at, p.threats) for p in proofs if not p.threats[1:] and (p.threats[0] or p.at in view.wards)]
        for size in range(len(proved) + 1):
            for marks in combinations(proved, size):
                marked = copy(lessons)
                marked._undo = []
                marked.pencil_all(dict(marks))
                yield marked


def untruths(lessons, text):
    """The orders and claims of a line that do not hold where it is said."""
    view, marks = lessons.view, lessons.marks
    rooms = {room.at: room for room in view.rooms}
    hidden = {room.at: room for room in lessons._state.world.rooms}
    checks = {
        r"(?:oil to find at|Get to) (\w\d)": lambda at: hidden[at].items,
        r"(?:[Ll]isten from|by the south, to|Walk into) (\w\d)": lambda at: not rooms[at].visited,
        r"type mark (\w\d)": lambda at: at not in marks | view.known and not proof_of(view, at).threats[1:],
        r"(\w\d) hear[sd] ": lambda at: rooms[at].visited,
        r"(\w\d) hears one ward alone": lambda at: at == view.at,
        r"(\w\d) is clear": lambda at: proof_of(view, at).threats == (0,),
        r"walking in from (\w\d)": lambda at: hidden[toward(at, "east")].foe and toward(at, "east") in marks,
        r"your \d at (\w\d)": lambda at: at in marks,
        r"[Gg]o (east)": lambda at: view.room.way("east") and not rooms[at].visited,
        r"Mark the 1()": lambda _: 1 not in marks.values(),
        r"All three are marked()": lambda _: set(view.wards) <= set(marks),
        r"lamp is out()": lambda _: not view.hero.oil,
        r"lamp is lit()": lambda _: view.hero.oil,
        r"no more oil()": lambda _: not any(room.items for room in hidden.values()),
    }
    for pattern, holds in checks.items():
        yield from (said[0] for said in re.finditer(pattern, text) if not holds(room_named(view, said[1].lower())))
    for name, total in re.findall(r"(\w\d) hears (\d)", text):
        if [clue.totals for clue in rooms[room_named(view, name.lower())].clues] != [(int(total),)]:
            yield f"{name} hears {total}"


@pytest.mark.parametrize("number", LESSONS)
def test_no_line_is_stale_or_false_wherever_it_is_said(number):
    said = set()
    for lessons in pencilled(number):
        text = lessons.coaching(LESSON_WORDS)
        said.add(text)
        assert not list(untruths(lessons, text)), (room_name(lessons.view.at), lessons.marks, text)
        assert len(wrap(lessons.coaching(ON_SCREEN), 38)) <= 6
    others = ("while planning", "if lost", "if won")
    written = {lessons.coaching(LESSON_WORDS, when) for when in lessons._lesson.words if when not in others}
    assert said == written


@pytest.mark.parametrize("number", LESSONS)
def test_a_step_that_is_taken_back_agrees_with_the_lesson_and_names_no_key_too_soon(number):
    for here, _, there, _, after in explored(number)[1]:
        if there == here:
            advice = after.log[-1][1].text
            assert "hint" not in advice or "hint" not in after.hidden
            for post in re.findall(r"isten from \w\d", advice):
                assert post in after.coaching(ON_SCREEN)
