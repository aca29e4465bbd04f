"""The roll call in sentences: what the pencil will answer, and afterwards the truth beside each answer."""

from underlock.core.knowledge.hints import Doubts
from underlock.core.knowledge.pencil import Reckoning
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.narration.floor import mark_words, room_names
from underlock.text import listed


def roll_lines(view: View, reckoning: Reckoning, doubts: Doubts) -> list[str]:
    """What would be called, for the rooms that the map does not answer and that have not been answered already."""
    settled = reckoning.known | dict(view.sheet.answers)
    every = [(x, y, 0) for x in range(view.floor.width) for y in range(view.floor.height)]
    marked = [f"{room_name(at)} {mark or 'clear'}" for at, mark in sorted(reckoning.marks.items()) if at not in settled]
    blank = [
        room_name(at) + (f" (you have {mark_words(doubts[at], view.floor.threats)})" if at in doubts else "")
        for at in every
        if at not in settled and at not in reckoning.marks
    ]
    return [
        *([f"Your marks will call: {', '.join(marked)}."] if marked else []),
        f"Unmarked, and so called clear: {listed(blank)}." if blank else "No room is unmarked.",
        *dict.fromkeys(reckoning.faults.values()),
    ]


def uncovered(view: View) -> list[str]:
    """The wrong answers come first."""
    truth, answers = view.shown, dict(view.sheet.answers)

    def what(threat: int) -> str:
        return f"a {threat}" if threat else "clear"

    lines = [
        f"Wrong: {room_name(at)} is {what(truth[at])}, and you called it {what(answer)}."
        for at, answer in sorted(answers.items())
        if answer != truth[at]
    ]
    hearsay = [at for at in answers if answers[at] == truth[at] and at in view.sheet.slips]
    hearsay = hearsay if view.stats.options.guesses_miss else []
    if hearsay:
        lines.append(f"Right, but with no proof, and so counted wrong: {room_names(hearsay)}.")
    for threat in sorted(set(answers.values()), reverse=True):
        if right := [at for at, answer in answers.items() if answer == truth[at] == threat and at not in hearsay]:
            lines.append(f"Rightly called {what(threat)}: {room_names(right)}.")
    if view.sheet.guesses:
        lines.append(f"Right, but not proved when you named it: {room_names(set(view.sheet.guesses))}.")
    return ["The floor, uncovered:", *lines] if answers else lines
