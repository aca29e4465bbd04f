"""Plain mode in this process, played by a script that reads what it prints."""

import io
from contextlib import redirect_stdout, suppress

from underlock import new_game
from underlock.cli.plain import Plain
from underlock.play.played_game import PlayedGame
from underlock.storage.settings import load_settings
from underlock.storage.snapshot import Notes
from underlock.ui.app import App


def in_hand(rules, seed):
    return PlayedGame(new_game(rules, seed)[0], Notes())


def truth_of(game):
    state = game._state
    return {
        room.at: state.rules.monsters[room.foe.monster].threat if room.foe else room.slain for room in state.world.rooms
    }


def converse(game, script):
    """`script` is a generator. Each line that it yields is typed, and it is sent what was printed in answer.

    Returns what was printed before the first prompt, and then after each line.
    """
    printed, answers = io.StringIO(), []

    def take():
        answers.append(printed.getvalue())
        printed.seek(printed.truncate(0))

    class Scripted(Plain):
        def ask(self):
            take()
            assert len(answers) < 600, f"The script goes round in circles: {answers[-6:]}"
            try:
                return script.send(answers[-1] if answers[1:] else None)
            except StopIteration:
                raise EOFError from None

    plain = Scripted(App(load_settings(), {}))
    with redirect_stdout(printed), suppress(EOFError):
        while plain._turn(game):
            pass
        take()
    return answers


def typing(game, *lines):
    """What was printed in answer to each line."""
    return converse(game, (line for line in lines))[1:]
