"""What a lesson makes of a position: what to say of it, which steps to take back, and when it is lost."""

import re
from collections.abc import Iterator, Mapping

from underlock.content.descent.lessons import Lesson
from underlock.core.combat.plans import Prices, best_course
from underlock.core.combat.round import facing, fighter_in
from underlock.core.knowledge.hints import proof_of, rooms_ahead
from underlock.core.knowledge.pencil import reckon
from underlock.core.knowledge.position import Position, Proof
from underlock.core.model.commands import Command
from underlock.core.model.events import Ambushed, Entered, Events, Met, Tried
from underlock.core.model.state import State
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.space import Pos
from underlock.narration.floor import WAYS_ON
from underlock.narration.techniques import NAMED
from underlock.text import listed

Marks = Mapping[Pos, int]
_LONGEST_PROOF = 200  # letters, which is what the log has room for
_LINES_KEPT = 100  # by the search of a fight. A lesson's has fewer.


def words_for(lesson: Lesson, view: View, marks: Marks) -> str:
    """With its ways of doing things still in braces."""
    return next((lesson.words[when] for when in _whens(lesson, view, marks) if when in lesson.words), "")


def _whens(lesson: Lesson, view: View, marks: Marks) -> Iterator[str]:
    if view.foe or view.door:
        yield "in a fight" if view.foe else "at a door"
    else:
        here, position = f"at {room_name(view.at).lower()}", Position(view)
        done = {room_name(room.at).lower() for room in view.rooms if room.visited}
        done |= {f"{room_name(at).lower()} marked" for at, mark in marks.items() if position.is_certain(at, mark)}
        now = {
            "in the dark": view.hero.oil == 0,
            f"{here} marked": bool(marks and not reckon(view, marks).faults),
            here: True,
        }

        def holds(fact: str) -> bool:
            lead, _, what = fact.partition(" ")
            return (what in done) == (lead == "after") if lead in ("after", "until") else now.get(fact, False)

        fitting = [when for when in lesson.words if all(map(holds, when.split(" and ")))]
        for lead in (*now, "until", "after"):
            ranked = [when for when in fitting if when.startswith(lead)]
            yield from ranked if lead == "until" else reversed(ranked)
    yield "text"


def spelt(text: str, ways: Mapping[str, str]) -> str:
    """`ways` says how a front end does each thing. Its keys have ROOM and THREAT where the text has c1 and 2."""

    def way(found: re.Match[str]) -> str:
        name, room, threat = found.groups("")
        how = ways.get(name + " ROOM" * bool(room) + " THREAT" * bool(threat), found[0])
        return how.replace("ROOM", room.upper()).replace("THREAT", threat)

    return re.sub(r"\{([a-z]+(?: up)?)(?: ([a-f][1-6]))?(?: ([0-3]))?\}", way, text)


def wrong_mark(view: View, marks: Marks) -> Pos | None:
    """A room whose mark the clues rule out."""
    position = Position(view)
    wrong = (at for at, mark in marks.items() if mark not in position.threats(position.solved, at))
    return next((at for at in wrong if at not in view.known), None)


def correction(view: View, marks: Marks, at: Pos) -> str:
    """Of a wrong mark, and of any right one that the map flags along with it."""
    name, position, faults = room_name(at), Position(view), reckon(view, marks).faults
    right = [room_name(each) for each, mark in marks.items() if each in faults and position.is_certain(each, mark)]
    spared = f" {right[0]} is right, and clashes only with a wrong mark." if right else ""
    return f"{name} cannot be {marks[at]}: the clues do not allow it.{spared} To try again, {{mark {name.lower()}}}."


def objection(lesson: Lesson, view: View, marks: Marks, events: Events, *, hints: bool) -> tuple[str, str] | None:
    """If a step with these events is to be taken back: what is amiss, and what to try.

    `hints` is whether the player has been told of them.
    """
    if lesson.shows and view.wards and (tries := [event for event in events if isinstance(event, Tried)]):
        return _at_the_dials(view, opens=tries[0].clue is None)
    entered = [event.at for event in events if isinstance(event, Entered) and event.first]
    if not entered:
        return None
    name, proof = room_name(entered[0]), proof_of(view, entered[0])
    named = [event.named == event.threat for event in events if isinstance(event, Ambushed)]
    meets = any(isinstance(event, Met) for event in events)
    if lesson.shows and proof.threats[1:] and _can_go_on(lesson, view):
        return f"Wait: nothing proves what is in {name} yet.", _instead(lesson, view, marks)
    why = _reasoning(proof, hints)
    if not all(named):
        return f"Not quite: {name} is not a {marks.get(entered[0], 'that')}.", why
    if meets and not named and view.hero.oil == 0:
        return f"Wait: {name} holds a monster, and you cannot catch it in the dark.", "Find some oil first."
    if meets and lesson.shows and "fights" not in lesson.shows and proof.threats[0] > view.floor.catches:
        return f"Wait: {name} is too strong to catch, and would fight.", "That is for later. Find another way."
    if meets and not named:
        return f"Wait: {name} holds a monster, and you have not named it.", f"{why} Mark it, and then walk in."
    return None


def _reasoning(proof: Proof, hints: bool) -> str:
    if proof.threats[1:]:
        return "Nothing proves what is there, so try another mark."
    why = " ".join(proof.why)
    if len(why) > _LONGEST_PROOF and proof.technique:
        return NAMED[proof.technique].how + " A hint goes through it step by step." * hints
    return why


def _at_the_dials(view: View, *, opens: bool) -> tuple[str, str] | None:
    proofs = [proof_of(view, at) for at in view.wards]
    if unproved := [room_name(proof.at) for proof in proofs if proof.threats[1:]]:
        if any(not door for door in rooms_ahead(view).values()):
            return f"Wait: nothing proves {listed(unproved)} yet.", "Step back, and listen from more rooms."
        return None
    threats = listed([f"{room_name(proof.at)} is {proof.threats[0]}" for proof in proofs])
    return None if opens else ("Not quite. In a run, the next try would cost oil and HP.", f"By the clues, {threats}.")


def _can_go_on(lesson: Lesson, view: View) -> bool:
    """Whether there is a new room that is proved, and that the lesson lets the player into."""
    position, most = Position(view), 3 if lesson.shows and "fights" in lesson.shows else view.floor.catches
    return any(
        not door and len(threats := position.threats(position.solved, at)) == 1 and threats[0] <= most
        for at, door in rooms_ahead(view).items()
    )


def _instead(lesson: Lesson, view: View, marks: Marks) -> str:
    """It gives no order but the lesson's own, so that the two never disagree."""
    post = re.search("[Ll]isten from ([A-F][1-6])", words_for(lesson, view, marks))
    return f"Listen from {post[1]} first." if post else "Leave it for now, and follow the lesson."


def winning_line(view: View) -> tuple[Command, ...]:
    """Commands that slay the monster, or none if every line ends in death."""
    assert view.foe
    course = best_course(view.stats, view.foe, facing(fighter_in(view), view.foe), Prices(), _LINES_KEPT)
    return course.commands if course.fight.hero.hp else ()


def is_benighted(state: State) -> bool:
    """Whether the lamp is out for good, with a monster that cannot be named between the hero and the stair."""
    world = state.world
    if world.hero.oil:
        return False
    reached = [world.here]
    for index in reached:
        onward = [way.to for way in world.rooms[index].ways if not world.rooms[way.to].foe]
        reached += [each for each in onward if each not in reached]
    rooms = [world.rooms[index] for index in reached]
    return not any(room.items or state.rules.kinds[room.kind].place in WAYS_ON for room in rooms)
