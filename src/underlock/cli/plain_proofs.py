"""Proofs in plain mode: a technique's worked example, and a second try at a proof that was missed."""

from underlock.cli.console import Console
from underlock.cli.inquiries import answer_to
from underlock.cli.marking import no_such_room, pencil_answer, words_in
from underlock.core.knowledge.hints import Hint
from underlock.core.knowledge.pencil import reckon
from underlock.core.model.view import View
from underlock.core.puzzle.grid import room_name
from underlock.core.puzzle.technique import Technique
from underlock.narration.floor import census_sentence, clue_sentence, hearing_lines, live_clues, room_named
from underlock.narration.hints import hint_steps
from underlock.narration.techniques import NAMED, step_line
from underlock.play.review import Review
from underlock.play.second_try import SecondTry
from underlock.play.techniques import example_of


def _evidence(view: View) -> list[str]:
    reckoning = reckon(view, {})
    clues = [clue_sentence(view, reckoning, clue) for clue in live_clues(view, reckoning)]
    return [*hearing_lines(view), *clues, *map(census_sentence, view.census)]


def example_lines(technique: Technique) -> list[str]:
    named, example = NAMED[technique], example_of(technique)
    steps = map(step_line, example.proof.steps)
    return [f"{named.title}. {named.how}", "An example:", *_evidence(example.view), *steps]


def choose_proof(console: Console, review: Review) -> None:
    """Raises EOFError if the player leaves."""
    retries = review.retries()
    labels = [f"{review.tellings[index].title} ({review.place(index)})" for index in retries]
    choice = console.pick("Try which again?", labels) if retries[1:] else 0
    try_again(console, review.second_try(retries[choice]))


def try_again(console: Console, puzzle: SecondTry) -> None:
    """Until it is proved, or the player goes back. Raises EOFError if they leave."""
    name, clues = puzzle.name.lower(), " with those rooms' names after it" * bool(puzzle.most)
    mark = f"mark {name} 1 or 2" if puzzle.proof.threats[1:] else f"mark {name} 2"
    how = f"Type a mark, as in {mark}, and then prove{clues}. Also hint, clues, census, look {name}, map and back."
    console.say(*_evidence(puzzle.view), puzzle.question, how)
    hints = hint_steps(puzzle.view, Hint("proof", puzzle.proof))[1:]
    while not puzzle.solved:
        text = console.ask().lower()
        text = console.keys.action(text) if len(text) == 1 else text
        verb, _, rest = text.partition(" ")
        if verb == "quit":
            raise EOFError
        if verb == "back":
            return
        if verb == "hint":
            console.say(*hints[0].lines)
            hints = hints[1:] or hints
        elif verb == "prove":
            console.say(_prove(puzzle, [word for word in words_in(rest) if word not in ("from", "with")]))
        else:
            lines = pencil_answer(puzzle, verb, rest) or (verb != "help" and answer_to(puzzle, text, console.keys))
            console.say(*lines or (puzzle.question, how))


def _prove(puzzle: SecondTry, words: list[str]) -> str:
    picked = []
    for word in words:
        if not (at := room_named(puzzle.view, word)):
            return no_such_room(puzzle.view, word)
        if not puzzle.has_clue(at):
            return f"You have no clue from {room_name(at)}. Name the rooms in which you listened."
        picked.append(at)
    puzzle.picked = list(dict.fromkeys(picked))
    return puzzle.check()
